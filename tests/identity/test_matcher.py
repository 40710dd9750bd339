import copy
import math
import random
import re
from pathlib import Path

import numpy as np
import pytest

from neo4j_er import naming
from neo4j_er.config import Config
from neo4j_er.errors import ConfigError
from neo4j_er.identity.batch import place_batch
from neo4j_er.identity.decisions import Subject
from neo4j_er.identity.matcher import Matcher
from neo4j_er.identity.model import SORTS, data_file
from neo4j_er.identity.pool import Pool
from tests.identity.stories import MATCHER, new_id, person, place, profile, read, thing


def entities(pool, *documents):
    return [place(document, pool)[0].entity for document in documents]


def staff(number, name="Ines Halvorsen"):
    return read(
        person(name, keys={"employee_id": [str(100 + number)]}, properties={"desk": f"D{number}"}),
        works_at=thing(f"Firm {number}"),
    )


@pytest.mark.parametrize(
    ("left", "right", "veto"),
    [
        (thing("Dock 4", "Location"), thing("Dock 5", "Location"), "number_conflict"),
        (person("Ole Brandt Jr."), person("Ole Brandt Sr."), "generation_conflict"),
        (thing("Quillon"), thing("Quillon", "Disease"), "incompatible_types"),
        (
            thing("Quillon", keys={"Tax ID": ["81"]}),
            thing("Quillon", keys={"tax_id": ["82"]}),
            "key_conflict",
        ),
        (
            person("Ole Brandt", properties={"birth_date": "1960-01-05"}),
            person("Ole Brandt", properties={"birth_date": "1983-10-27"}),
            "fixed_property_conflict",
        ),
    ],
)
def test_a_veto_outranks_a_unique_key(left, right, veto):
    a, b = (profile(x | {"keys": x.get("keys", {}) | {"email": ["o@b.example"]}}) for x in (left, right))
    match = MATCHER.compare(a, b, Pool())
    assert (match.veto, match.confidence) == (veto, 0)
    assert MATCHER.describe(veto) != veto.replace("_", " ")


def test_a_name_that_was_let_in_vetoes_nothing():
    both = profile(thing("Dock 4", "Location")).joined(profile(thing("Dock 5", "Location")))
    assert MATCHER.compare(profile(thing("dock 5", "Location")), both, Pool()).veto is None
    assert MATCHER.compare(profile(thing("Dock 6", "Location")), both, Pool()).veto == "number_conflict"


def test_the_lines_add_up_and_hold_no_text():
    pool = Pool()
    entities(pool, staff(1), staff(2))
    matches = MATCHER.rank(profile(person("Ines Halvorsen"), works_at=thing("Firm 2")), pool)
    assert len(matches) == 2
    known = data_file("evidence")["terms"].keys() | data_file("evidence")["phrases"].keys()
    for match in matches:
        assert 1 / (1 + math.exp(-sum(line.weight for line in match.evidence))) == pytest.approx(
            match.confidence
        )
        assert {"rivals"} <= {line.name for line in match.evidence} <= known


def test_every_near_twin_and_conflict_that_naming_reports_is_known():
    source = (Path(naming.__file__).parent / "model.py").read_text(encoding="utf-8")
    twins = re.findall(r"\w+", re.sub(r"On [\w ]+:", "", source[source.index("On one side only:") :]))
    conflicts = re.split(r",\s+|\s+or\s+", re.search(r"A veto: ([^.]+)", source)[1])
    assert {f"twin_{name}" for name in twins} <= data_file("evidence")["terms"].keys()
    assert {f"{name}_conflict" for name in conflicts} <= data_file("evidence")["phrases"].keys()


def test_fitted_curves_keep_their_priors_shape():
    assert len(data_file("weights")) > 40
    for name, by_sort in data_file("weights").items():
        prior = data_file("evidence")["terms"][name]["prior"]
        for sort in SORTS:
            assert len(by_sort[sort]) == len(prior)
            assert by_sort[sort] == sorted(by_sort[sort], reverse=prior[-1] < prior[0]), name


def test_a_weight_can_be_changed_and_a_misspelt_one_is_refused():
    a, b = (
        profile(person(name), knows=person("Mirela Tanaka")) for name in ("Ines Halvorsen", "Ines Halvorsen")
    )

    def weight(matcher):
        return {line.name: line.weight for line in matcher.compare(a, b, Pool()).evidence}["equal_name"]

    assert weight(Matcher(Config(matching={"weights": {"equal_name": 0.5}}))) == weight(MATCHER) / 2
    with pytest.raises(ConfigError, match="shared_neighbour"):
        Matcher(Config(matching={"weights": {"shared_neighbor": 2}}))


def test_a_partly_loaded_pool_gives_the_same_answers():
    chance, whole = random.Random(3), Pool()

    def document():
        given = chance.choice(["Ines", "I.", "Pavel", ""])
        name = f"{given} {chance.choice(['Halvorsen', 'Halvorson', 'Tanaka'])}"
        fields = {"birth_date": chance.randint(1950, 1990), "office": chance.choice("ABC")}
        return read(
            person(name, properties=dict(chance.sample(sorted(fields.items()), 1))),
            knows=person(f"Ole {chance.choice(['Brandt', 'Ek', 'Moss'])}"),
        )

    entities(whole, *(document() for _ in range(150)))
    for _ in range(40):
        subject, part = MATCHER.profile(document()[0], None), Pool(whole.size, complete=False)
        for key in MATCHER.lookups(subject):
            part.load_block(key, copy.deepcopy(whole.block(key)))
        for entity in MATCHER.shortlist(subject, part):
            part.profiles[entity] = MATCHER.decode(whole.profiles[entity].encode(), None, 0)
        assert MATCHER.rank(subject, part) == MATCHER.rank(subject, whole)
        assert len(part.profiles) <= 50


@pytest.mark.parametrize(
    "clue",
    [
        lambda: read(person("Ines Halvorsen"), works_at=thing("Firm 7")),
        lambda: read(person("Ines Halvorsen", keys={"employee_id": ["107"]})),
        lambda: read(person("Ines Halvorsen", properties={"desk": "D7"})),
    ],
)
def test_an_old_namesake_is_found_in_a_crowd(clue):
    pool = Pool()
    for number in range(1000):
        pool.create(f"e{number}", MATCHER.profile(staff(number)[0], None))
    assert place(clue(), pool)[0].entity == "e7"
    assert place(read(person("Ines Halvorsen")), pool)[0].created


def test_a_crowd_of_one_kind_hides_no_namesake_of_another():
    pool = Pool()
    (town,) = entities(pool, read(thing("Marlen", "City")))
    for number in range(200):
        pool.create(f"e{number}", profile(person("Marlen", keys={"employee_id": [str(100 + number)]})))
    assert MATCHER.sure(profile(thing("Marlen", "Location")), pool) == town
    assert MATCHER.sure(profile(thing("Marlen", None)), pool) is None
    assert place(read(thing("Marlen", "Location")), pool)[0].entity == town


def test_a_given_entity_is_not_questioned():
    pool = Pool()
    (entity,) = entities(pool, read(thing("Quillon")))
    (reading,) = read(person("Ines Halvorsen"))
    (placement,) = MATCHER.place(
        [Subject(reading, MATCHER.profile(reading, None), entity=entity)], pool, new_id
    )
    assert (placement.entity, placement.created, placement.joined) == (entity, False, None)
    assert (pool.size, pool.profiles[entity].count) == (1, 2)


@pytest.mark.parametrize(
    ("mention", "canonical"),
    [
        (person("INES HALVORSEN", keys={"employee_id": ["5"]}), "Ines Halvorsen"),
        (person("Ines Halvorsenn"), "Ines Halvorsen"),
        (person("Ines Halvorsen"), None),
        (person("Pavel Halvorsen"), None),
        (thing("INES HALVORSEN", "Product"), None),
    ],
)
def test_a_mention_goes_by_a_known_name_whether_or_not_it_joins(mention, canonical):
    pool, readings = Pool(), read(mention)
    entities(pool, staff(1))
    place(readings, pool)
    assert readings[0].canonical_name == canonical


def test_near_vectors_propose_and_name_but_never_merge():
    vector, pool = np.array([0.6, 0.8], np.float32), Pool()
    readings = [read(thing(name, description="A ferry line"))[0] for name in ("Quillon", "Vantry", "Oskel")]
    subjects = [Subject(reading, MATCHER.profile(reading, vector)) for reading in readings]
    (first,), (second,) = place_batch([subjects[:1], subjects[1:2]], pool, MATCHER, new_id)
    ((third,),) = place_batch([subjects[2:]], pool, MATCHER, new_id)
    assert subjects[1].proposed == [first.entity]
    assert sorted(subjects[2].proposed) == [first.entity, second.entity]
    assert second.created and third.created

    (car,), (automobile,) = read(thing("car", "Concept")), read(thing("automobile", "Concept"))
    (known,) = MATCHER.place([Subject(car, MATCHER.profile(car, vector))], pool, new_id)
    (new,) = MATCHER.place(
        [Subject(automobile, MATCHER.profile(automobile, vector), [known.entity])], pool, new_id
    )
    assert (automobile.canonical_name, new.created) == ("car", True)


def test_the_nearest_follow_the_pool():
    pool, (reading,) = Pool(), read(thing("Quillon"))
    axes = np.eye(100, dtype=np.float32)
    for number, axis in enumerate(axes):
        pool.create(f"e{number}", MATCHER.profile(reading, axis))
    assert pool.nearest.find(pool.profiles, axes[[3, 99]], 2, 0.5) == [["e3"], ["e99"]]
    pool.remove("e3")
    pool.replace("e5", MATCHER.profile(reading, None))
    pool.absorb("e0", MATCHER.profile(reading, axes[99]))
    assert pool.nearest.find(pool.profiles, axes[[3, 5, 99]], 2, 0.5) == [[], [], ["e99", "e0"]]


def test_work_for_a_mention_does_not_grow_with_its_document(monkeypatch):
    scored, score = [], MATCHER.scales.scorer.score
    monkeypatch.setattr(MATCHER.scales.scorer, "score", lambda *args: scored.append(1) or score(*args))
    pool = Pool()
    place(read(*(thing(f"Harbour Gate {number}", "Location") for number in range(500))), pool)
    assert pool.size == 500
    assert 0 < len(scored) <= 16 * 500


def test_a_phrase_agrees_with_its_weight():
    assert MATCHER.describe("context_cosine", 1) == "their passages are near"
    assert MATCHER.describe("context_cosine", -1) == "their passages are far apart"
    terms = data_file("evidence")["terms"]
    crossing = {name for name, term in terms.items() if min(term["prior"]) < 0 < max(term["prior"])}
    assert crossing == {name for name, term in terms.items() if "otherwise" in term}
