import pytest

from neo4j_er.config import Config

TYPES = Config().types


@pytest.mark.parametrize(
    ("raw", "canonical", "kind"),
    [
        ("ORG", "Organization", "organization"),
        ("companies", "Organization", "organization"),
        ("https://schema.org/Person", "Person", "person"),
        ("city", "City", "location"),
        ("WORK_OF_ART", "Work", "other"),
        ("concept", "Concept", "other"),
        ("space  ship", "SpaceShip", "unknown"),
        ("Thing", "Thing", "unknown"),
        (" ", None, "unknown"),
        (None, None, "unknown"),
    ],
)
def test_canonical(raw, canonical, kind):
    assert (TYPES.canonical(raw), TYPES.kind(raw)) == (canonical, kind)
    assert TYPES.canonical(canonical) == canonical


@pytest.mark.parametrize(
    ("a", "b", "compatible"),
    [
        ("City", "GPE", True),
        ("Hospital", "Company", True),
        ("Hospital", "Location", True),
        ("Company", "Location", False),
        ("Drug", "Disease", False),
        ("Person", "Misc", True),
        ("Person", "Starship", True),
    ],
)
def test_compatible(a, b, compatible):
    assert TYPES.compatible(a, b) == TYPES.compatible(b, a) == compatible


def test_a_user_adds_types():
    types = Config(types={"groups": {"Vessel": ["Starship"]}, "synonyms": {"Starship": ["craft"]}}).types
    assert types.canonical("CRAFT") == "Starship"
    assert types.is_known("Starship") and not TYPES.is_known("Starship")
    assert not types.compatible("Starship", "Person")
