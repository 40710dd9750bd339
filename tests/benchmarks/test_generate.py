import json
import subprocess
import sys
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path

import pytest

from benchmarks import extremes
from benchmarks.generate import documents, labelled
from neo4j_er.documents import parse_document
from neo4j_er.formats.labels import read_gold

SIZE = 20_000


@pytest.fixture(scope="module")
def corpus():
    return list(labelled(SIZE, seed=3))


@pytest.fixture(scope="module")
def mentions(corpus):
    return [pair for document, gold in corpus for pair in zip(document["mentions"], gold, strict=True)]


@pytest.mark.parametrize("count", [0, 1, 2, 7, 500])
def test_gives_exactly_the_mentions_asked_for(count):
    assert sum(len(document["mentions"]) for document in documents(count)) == count


def test_seed_and_part_decide_everything():
    def names(*arguments):
        return [m["name"] for document in documents(300, *arguments) for m in document["mentions"]]

    assert list(labelled(300, 1)) == list(labelled(300, 1))
    assert names(1, "a") != names(1, "b")
    same_world, other_world = (set(names(1, "a")) & set(names(seed, "b")) for seed in (1, 2))
    assert len(same_world) > len(other_world) + 5


def test_streams():
    assert len(list(islice(documents(10**15), 3))) == 3


def test_documents_are_valid_input(corpus):
    odd = [*extremes.about_firm(1, 9, "a"), *extremes.namesakes(9, 0), extremes.one_long_document(300, 0)]
    given = [*(document for document, _ in corpus), *odd]
    assert len({parse_document(document, "generated").source for document in given}) == len(given)


def test_has_hubs_and_a_population_that_keeps_growing(mentions):
    sizes = Counter(entity for _, entity in mentions)
    assert 0.005 < max(sizes.values()) / SIZE < 0.05
    assert sum(size == 1 for size in sizes.values()) > len(sizes) / 2
    before_last_tenth = {entity for _, entity in mentions[: -SIZE // 10]}
    assert len(sizes) - len(before_last_tenth) > 0.25 * SIZE / 10


def test_has_variants_and_namesakes(mentions):
    names, bearers = defaultdict(set), defaultdict(set)
    for mention, entity in mentions:
        names[entity].add(mention["name"])
        if " " in mention["name"] and "." not in mention["name"]:
            bearers[mention["name"]].add(entity)
    assert sum(len(forms) > 2 for forms in names.values()) > 200
    assert 0.005 < sum(len(entities) > 1 for entities in bearers.values()) / len(bearers) < 0.1


def test_surnames_are_both_common_and_rare(mentions):
    people = {entity: m["name"].split()[-1] for m, entity in mentions if m["type"] == "Person"}
    bearers = Counter(people.values())
    assert max(bearers.values()) > 10
    assert sum(count == 1 for count in bearers.values()) > len(bearers) / 2


def test_relations_are_stable(corpus):
    objects = defaultdict(list)
    for document, gold in corpus:
        entity = dict(zip((m["id"] for m in document["mentions"]), gold, strict=True))
        for relation in document["relations"]:
            objects[entity[relation["subject"]], relation["predicate"]].append(entity[relation["object"]])
    assert sum(len(found) > 1 for found in objects.values()) > 200
    assert all(len(set(found)) == 1 for found in objects.values())


@pytest.mark.parametrize(
    ("field", "least", "most"), [("context", 0.7, 0.9), ("description", 0.1, 0.2), ("properties", 0.05, 0.15)]
)
def test_share_of_mentions_with_a_field(mentions, field, least, most):
    assert least < sum(field in mention for mention, _ in mentions) / SIZE < most


def test_command_writes_documents_and_gold(tmp_path):
    command = [sys.executable, "-m", "benchmarks.generate", "50", "--seed", "4", "--gold", tmp_path / "g.csv"]
    output = subprocess.check_output(command, cwd=Path(__file__).parents[2])
    made = list(labelled(50, 4))
    assert [json.loads(line) for line in output.splitlines()] == [document for document, _ in made]
    gold = {(d["source"], m["id"]): e for d, ids in made for m, e in zip(d["mentions"], ids, strict=True)}
    assert read_gold(tmp_path / "g.csv", gold) == gold
