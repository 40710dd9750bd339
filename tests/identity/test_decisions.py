"""Whole decisions: small stories through ingest and dream, in both orders. The labels are model-labelled."""

import csv
import random
from functools import cache
from pathlib import Path

import pytest

from tests.identity.stories import outcomes, person, read, thing

JOINED, QUEUED, APART = {"joined"}, {"queued"}, {"apart"}
LINKED, UNJOINED = JOINED | QUEUED, QUEUED | APART
FIRM, OTHER_FIRM = thing("Quillon"), thing("Vantry Mills")
TOWN = thing("Tromsø", "Location")


def mail(address):
    return {"email": [address]}


# Each story is about the first mentions of its first two documents.
STORIES = {
    "an equal name": (JOINED, read(person("Ines Halvorsen")), read(person("ines halvorsen"))),
    "an equal name with no type": (
        JOINED,
        read(person("Ines Halvorsen")),
        read(thing("Ines Halvorsen", None)),
    ),
    "an equal name and other acquaintances": (
        JOINED,
        read(person("Ines Halvorsen"), knows=person("Pavel Oyelaran")),
        read(person("Ines Halvorsen"), knows=person("Mirela Tanaka")),
    ),
    "an equal name and a new title": (
        JOINED,
        read(person("Ines Halvorsen", properties={"title": "Analyst"})),
        read(person("Ines Halvorsen", properties={"title": "Partner"})),
    ),
    "an initial, the same colleagues and another job": (
        QUEUED,
        read(
            person("Ines Halvorsen", description="Head of payroll", properties={"team": "Finance"}),
            works_at=FIRM,
            lives_in=TOWN,
        ),
        read(
            person("I. Halvorsen", description="Forklift driver", properties={"team": "Finance"}),
            works_at=FIRM,
            lives_in=TOWN,
        ),
    ),
    "a plural alias with no type": (
        JOINED,
        read(thing("Quillon", aliases=["Harbour Foundries"])),
        read(thing("Harbour Foundries", None)),
    ),
    "two employers": (
        QUEUED,
        read(person("Ines Halvorsen"), works_at=FIRM),
        read(person("Ines Halvorsen"), works_for=OTHER_FIRM),
    ),
    "descriptions that name other places": (
        QUEUED,
        read(thing("Athens", "City", description="A city in Greece")),
        read(thing("Athens", "City", description="A city in Ohio")),
    ),
    "a household's phone": (
        QUEUED,
        *(
            read(person(x, keys={"phone": ["+47 22 55 01 00"]}))
            for x in ("Ines Halvorsen", "Pavel Halvorsen")
        ),
    ),
    "one employer, spelt twice": (
        JOINED,
        read(person("Ines Halvorsen"), works_at=FIRM),
        read(person("Ines Halvorsen"), works_at=thing("Quillon Ltd")),
    ),
    "two employers and one address": (
        JOINED,
        read(person("Ines Halvorsen", keys=mail("ines@post.example")), works_at=FIRM),
        read(person("I. Halvorsen", keys=mail("Ines@post.example")), works_at=OTHER_FIRM),
    ),
    "two countries": (
        QUEUED,
        read(thing("Meridian Transit Company", properties={"country": "Peru"})),
        read(thing("Meridian Transit Company", properties={"country": "Kenya"})),
    ),
    "one country, spelt twice": (
        JOINED,
        read(thing("Meridian Transit Company", properties={"country": "USA"})),
        read(thing("Meridian Transit Company", properties={"country": "United States"})),
    ),
    "descriptions that clash": (
        QUEUED,
        read(person("Ines Halvorsen", description="Violinist in a chamber orchestra")),
        read(person("Ines Halvorsen", description="Marine biologist who studies kelp")),
    ),
    "descriptions that agree": (
        JOINED,
        read(person("Ines Halvorsen", description="Biologist at the kelp station")),
        read(person("Ines Halvorsen", description="Marine biologist who studies kelp")),
    ),
    "a nickname and an employer": (
        JOINED,
        read(person("Robert Halvorsen"), works_at=FIRM),
        read(person("Bob Halvorsen"), works_at=FIRM),
    ),
    "a nickname alone": (QUEUED, read(person("Robert Halvorsen")), read(person("Bob Halvorsen"))),
    "birth dates a slip apart": (
        JOINED,
        read(person("Ines Halvorsen", properties={"birth_date": "1974-06-12"})),
        read(person("Ines Halvorsen", properties={"birth_date": "1974-06-21"})),
    ),
    "a birth year and a birth date": (
        JOINED,
        read(person("Ines Halvorsen", properties={"birth_date": 1974})),
        read(person("Ines Halvorsen", properties={"Birth Date": "12 June 1974"})),
    ),
    "a birth year bridges no two days": (
        APART,
        read(person("Ines Halvorsen", properties={"birth_date": "1974-06-12"})),
        read(person("Ines Halvorsen", properties={"birth_date": "1974-11-30"})),
        read(person("Ines Halvorsen", properties={"birth_date": "1974"})),
    ),
    "a unique key and unlike names": (
        JOINED,
        read(thing("Quillon", keys={"url": ["https://www.quillon.example/"]})),
        read(thing("Blue Fern Trading", keys={"website": ["quillon.example"]})),
    ),
    "a name that is a key": (
        JOINED,
        read(person("Ines Halvorsen", keys={"phone": ["+47 22 55 01 99"]})),
        read(person("+47 2255 0199")),
    ),
    "a staff number and unlike names": (
        UNJOINED,
        read(person("Ines Halvorsen", keys={"employee_id": ["77"]}), works_at=FIRM),
        read(person("Pavel Oyelaran", keys={"employee_id": ["77"]}), works_at=OTHER_FIRM),
    ),
    "a staff number and one given name": (
        UNJOINED,
        read(person("Ines Halvorsen", keys={"employee_id": ["77"]})),
        read(person("Ines Oyelaran", keys={"employee_id": ["77"]})),
    ),
    "a number that an office shares": (
        UNJOINED,
        *(
            read(person(name, keys={"phone": ["+47 22 55 01 00"]}))
            for name in ("Ines Halvorsen", "Pavel Oyelaran", "Mirela Tanaka")
        ),
    ),
    "one mail domain": (
        UNJOINED,
        read(person("Ines Halvorsen", keys=mail("ines@quillon.example"))),
        read(person("Ines Oyelaran", keys=mail("io@quillon.example"))),
    ),
    "siblings share an address": (
        UNJOINED,
        *(
            read(person(name, properties={"address": "4 Kelp Lane", "postcode": "TR1 4XQ"}), lives_in=TOWN)
            for name in ("Ines Halvorsen", "Pavel Halvorsen")
        ),
    ),
    "twins share a birth date": (
        UNJOINED,
        read(person("Ines Halvorsen", properties={"birth_date": "1974-06-12"})),
        read(person("Pavel Halvorsen", properties={"birth_date": "1974-06-12"})),
    ),
    "strangers share a birth date": (
        UNJOINED,
        read(person("Ines Halvorsen", properties={"birth_date": "1974-06-12"})),
        read(person("Ines Oyelaran", properties={"birth_date": "1974-06-12"})),
    ),
    "a model and its larger one": (
        UNJOINED,
        read(thing("Kestro 9", "Product", properties={"maker": "Quillon"}), made_by=FIRM),
        read(thing("Kestro 9 Max", "Product", properties={"maker": "Quillon"}), made_by=FIRM),
    ),
    "drugs a letter apart": (
        UNJOINED,
        read(thing("velotrazine", "Drug"), treats=thing("migraine", "Disease")),
        read(thing("velotrizine", "Drug"), treats=thing("migraine", "Disease")),
    ),
    "a known other name": (
        JOINED,
        read(thing("Quillon")),
        read(thing("Blue Fern Trading"), also_known_as=FIRM),
    ),
    "an alias that is a name": (
        JOINED,
        read(thing("Quillon", aliases=["Blue Fern Trading"])),
        read(thing("Blue Fern Trading")),
    ),
    "an alias that two have": (
        APART,
        read(thing("Quillon", aliases=["Blue Fern"])),
        read(thing("Vantry Mills", aliases=["Blue Fern"])),
    ),
    "two unknown types": (QUEUED, read(thing("Zephyrine", "Starship")), read(thing("Zephyrine", "Spell"))),
    "one unknown type": (JOINED, read(thing("Zephyrine", "Starship")), read(thing("Zephyrine", "STARSHIP"))),
    "a subtype": (JOINED, read(thing("Tromsø", "City")), read(thing("Tromso", "GPE"))),
    "incompatible types": (APART, read(thing("Quillon", "Person")), read(thing("Quillon", "City"))),
    "a generic type bridges nothing": (
        APART,
        *(read(thing("Quillon", type)) for type in ("Person", "City", "Thing")),
    ),
    "a bare name beside two namesakes": (
        QUEUED,
        read(person("Ines Halvorsen")),
        read(person("Ines Halvorsen", properties={"birth_date": "1974-06-12"})),
        read(person("Ines Halvorsen", properties={"birth_date": "1931-01-30"})),
        read(person("Ines Halvorsen")),
    ),
    "a bare name beside namesakes at two firms": (
        QUEUED,
        read(person("Ines Halvorsen")),
        read(person("Ines Halvorsen"), works_at=FIRM),
        read(person("Ines Halvorsen"), works_at=OTHER_FIRM),
    ),
    "a given name that two colleagues have": (
        QUEUED,
        read(person("Ines"), works_at=FIRM),
        read(person("Ines Halvorsen"), works_at=FIRM),
        read(person("Ines Oyelaran"), works_at=FIRM),
    ),
    "a mention follows its employer": (
        JOINED,
        read(person("Ines Halvorsen"), works_at=FIRM),
        read(person("Ines Halvorsen", keys={"employee_id": ["77"]}), works_at=FIRM),
        read(person("Ines Halvorsen", keys={"employee_id": ["12"]}), works_at=OTHER_FIRM),
    ),
    "a third mention has both keys": (
        JOINED,
        read(person("Ines Halvorsen", keys=mail("ines@quillon.example"))),
        read(person("Nessa", keys={"phone": ["+47 22 55 01 99"]})),
        read(person("Ines H.", keys={"phone": ["+47 22 55 01 99"], **mail("ines@quillon.example")})),
    ),
}

# Each is about the first two mentions of one document.
WITHIN_A_DOCUMENT = {
    "a surname": (JOINED, read(person("Halvorsen"), person("Ines Halvorsen"))),
    "a surname that two have": (
        QUEUED,
        read(person("Halvorsen"), person("Ines Marie Halvorsen"), person("Pavel Halvorsen")),
    ),
    "an acronym": (JOINED, read(thing("CFA"), thing("Coastal Ferry Authority"))),
    "an acronym of a concept": (
        JOINED,
        read(thing("CKD", "Disease"), thing("chronic kidney disease", "Disease")),
    ),
    "a narrower concept": (
        UNJOINED,
        read(thing("neuropathy", "Disease"), thing("optic neuropathy", "Disease")),
    ),
    "a relation": (APART, read(person("Ines Halvorsen"), mother_of=person("Ines Halvorsen"))),
    "a subsidiary": (APART, read(thing("Quillon Labs"), subsidiary_of=FIRM)),
}

# Pairs of tests/data/pairs.tsv that are missed: acronyms of letters within words, or with a digit.
MOST_MISSED_PAIRS = 2
ALLOWED = {"same": JOINED, "linked": LINKED, "review": QUEUED, "apart": UNJOINED, "distinct": APART}


@cache
def crowd():
    """Strangers enough to make the memory a large one."""
    chance = random.Random(5)
    words = [
        "".join(chance.choices("bdgkxz", k=2)) + "".join(chance.choices("aouwxyj", k=6)) for _ in range(400)
    ]
    return read(*(thing(word, "Event") for word in words))


@pytest.mark.parametrize("name", STORIES)
def test_story(name):
    allowed, *documents = STORIES[name]
    assert outcomes(documents, documents[0][0], documents[1][0]) <= allowed


@pytest.mark.parametrize("name", STORIES)
def test_story_in_a_larger_memory_joins_nothing_wrongly(name):
    allowed, *documents = STORIES[name]
    found = outcomes([crowd(), *documents, read(thing("Zzyx", "Event"))], documents[0][0], documents[1][0])
    assert found <= (LINKED if allowed == JOINED else UNJOINED)


@pytest.mark.parametrize("name", WITHIN_A_DOCUMENT)
def test_within_a_document(name):
    allowed, document = WITHIN_A_DOCUMENT[name]
    assert outcomes([document], *document[:2]) <= allowed


def test_a_town_in_common_does_not_outweigh_two_employers():
    a, b = (read(person("Ines Halvorsen"), works_at=firm, lives_in=TOWN) for firm in (FIRM, OTHER_FIRM))
    assert outcomes([a, b], a[0], b[0]) == QUEUED


def test_labelled_pairs():
    with (Path(__file__).parents[1] / "data" / "pairs.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    wrong, judged = {}, 0
    for row in rows:
        left, right = (read(thing(row[side], row["type"])) for side in ("left", "right"))
        # Cleaning sets a few aside as document structure.
        if left and right:
            judged += 1
            if found := outcomes([left, right], left[0], right[0]) - ALLOWED[row["expect"]]:
                wrong[row["left"], row["right"]] = found
    assert judged > 300
    assert not [pair for pair, found in wrong.items() if "joined" in found]
    assert len(wrong) <= MOST_MISSED_PAIRS, wrong
