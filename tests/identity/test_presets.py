import numpy as np
import pytest

from neo4j_er.config import Config
from neo4j_er.embedding.passage import passage
from neo4j_er.identity.matcher import Matcher
from neo4j_er.identity.pool import Pool
from tests.identity.stories import CONFIG, person, read, thing

KEYED = {"keys": {"email": ["desk@quillon.example"]}}


def compare(config, left, right, cosine):
    matcher = Matcher(config)
    vectors = (
        [None, None] if cosine is None else np.array([[1, 0], [cosine, (1 - cosine**2) ** 0.5]], np.float32)
    )
    a, b = (matcher.profile(read(x)[0], vector) for x, vector in zip((left, right), vectors, strict=True))
    return matcher.compare(a, b, Pool())


@pytest.mark.parametrize(
    ("preset", "left", "right", "cosine", "confidence"),
    [
        ("exact", thing("Quillon Ltd"), thing("quillon"), None, 1),
        ("exact", thing("Quillon", aliases=["Vantry"]), thing("Vantry"), None, 1),
        ("exact", thing("Quillon"), thing("Quilon"), None, 0),
        ("cascade", thing("Quillon"), thing("Vantry"), 0.86, 0.86),
        ("cascade", thing("Quillon"), thing("QUILLON"), 0.5, 1),
        ("cascade", thing("Quillon"), thing("Quilion"), None, 6 / 7),
        ("consolidate", thing("Quillon"), thing("Vantry"), 0.95, 0.87),
        ("consolidate", thing("Quillon", aliases=["QV"]), thing("Vantry", aliases=["QV"]), 0.82, 0.92),
        ("consolidate", thing("Quillon"), thing("Quillon Ferry Lines"), 0.3, 0.9),
        ("consolidate", person("Ines"), person("Ines"), 0.6, 0.8),
        ("signals", thing("Quillon", **KEYED), thing("Quillon", **KEYED), 0.5, 0.25 + 0.35 + 0.1),
        ("signals", thing("Quillon"), thing("Quillon"), 0.5, 0.25 + 0.1),
        ("blend", thing("Quillon"), thing("Quilion"), 0.9, 0.7 * 0.9 + 0.3 * 6 / 7),
    ],
)
def test_recipe(preset, left, right, cosine, confidence):
    assert compare(Config.preset(preset), left, right, cosine).confidence == pytest.approx(
        confidence, abs=1e-5
    )


@pytest.mark.parametrize("preset", ["exact", "cascade", "consolidate", "signals", "blend"])
def test_vetoes_still_apply(preset):
    assert compare(Config.preset(preset), thing("Dock 4"), thing("Dock 5"), 1.0).veto == "number_conflict"


def test_a_recipes_weights_can_be_changed():
    config = Config.preset("blend", matching={"weights": {"cosine": 0.2, "fuzzy": 0.5}})
    assert compare(config, thing("Quillon"), thing("Quillon"), 0.5).confidence == pytest.approx(0.6)


def test_what_is_embedded():
    mention = person(
        "Ines Halvorsen",
        aliases=["Nessa"],
        description="Biologist",
        properties={"office": "Tromsø"},
        context="x " * 500 + "Ines Halvorsen dived. " + "y " * 500,
    )
    reading = read(mention, works_at=thing("Quillon"))[0]
    text = passage(reading, CONFIG)
    assert text.startswith("Ines Halvorsen (Person). Nessa. Biologist. Tromsø. works at Quillon. ")
    assert "Halvorsen dived" in text and len(text) < 300
    assert passage(reading, Config.preset("cascade")) == "Ines Halvorsen"
