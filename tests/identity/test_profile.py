import os
import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from msgspec.structs import replace

from neo4j_er.identity.profile import fingerprint
from tests.identity.stories import MATCHER, person, profile, read, thing


def varied(count, seed):
    """Enough different values to overflow every bound of a profile."""
    chance = random.Random(seed)

    def word():
        return "".join(chance.choices("aeioubdklmnrst", k=7))

    documents = [
        read(
            person(
                f"Ines {word()}",
                aliases=[word()],
                description=" ".join(word() for _ in range(6)),
                keys={chance.choice(["email", word()]): [f"{word()}@{word()}.example"]},
                properties={word(): word(), "office": word(), "birth_date": chance.randint(1900, 2000)},
            ),
            works_at=thing(word()),
            knows=person(word()),
            **{word(): thing(word())},
        )
        for _ in range(count)
    ]
    return [MATCHER.profile(replace(document[0], source=word()), None) for document in documents]


def folded(profiles):
    whole = profiles[0].copy()
    for other in profiles[1:]:
        whole.absorb(other)
    return whole


@pytest.mark.parametrize("seed", range(3))
def test_neither_order_nor_grouping_changes_the_fold(seed):
    profiles = varied(120, seed)
    profiles += profiles[:40]
    expected = folded(profiles)
    random.Random(seed).shuffle(profiles)
    grouped = folded([folded(profiles[start : start + 50]) for start in range(0, len(profiles), 50)])
    assert grouped.encode() == expected.encode()
    assert grouped.keys() == expected.keys()
    assert grouped.count == 160


def test_a_profile_stops_growing():
    profiles = varied(600, 0)
    assert len(folded(profiles).encode()) < 1.05 * len(folded(profiles[:200]).encode())


def test_absorb_reports_each_change_of_keys_and_leaves_the_other_alone():
    first, *others = varied(120, 1)
    whole, filed, losses = first.copy(), Counter(first.keys()), 0
    for other in others:
        before = other.encode()
        gained, lost = whole.absorb(other)
        filed.update(gained)
        filed.subtract(lost)
        losses += len(lost)
        assert other.encode() == before
    assert losses
    assert +filed == Counter(MATCHER.decode(whole.encode(), None, 0).keys())
    assert first.count == 1


def test_the_encoding_is_the_same_in_every_process():
    code = "from tests.identity.test_profile import *; print(folded(varied(50, 2)).encode())"
    child = subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert child.stdout.strip() == folded(varied(50, 2)).encode()


def test_what_placing_writes_on_a_reading_is_no_evidence():
    (reading,) = read(person("Ines Halvorsen"))
    placed = replace(reading, canonical_name="Inés Halvorsen", borderline=True)
    assert MATCHER.profile(placed, None).encode() == MATCHER.profile(reading, None).encode()


def test_only_new_evidence_changes_a_fingerprint():
    whole, other = profile(person("Ines Halvorsen")), profile(person("Pavel Oyelaran"))
    before = fingerprint(whole, other)
    whole.absorb(profile(person("Ines Halvorsen"), thing("Quillon")))
    assert fingerprint(other, whole) == before
    whole.absorb(profile(person("Ines Halvorsen"), works_at=thing("Quillon")))
    assert fingerprint(whole, other) != before


def test_the_vector_is_the_centroid_of_those_that_have_one():
    (reading,) = read(person("Ines Halvorsen"))
    east, north = np.eye(2, dtype=np.float32)
    whole = folded([MATCHER.profile(reading, vector) for vector in (None, east, None, north)])
    assert (whole.count, whole.vectors) == (4, 2)
    assert whole.vector == pytest.approx([0.5**0.5] * 2)
    assert east.tolist() == [1, 0]


@pytest.mark.parametrize("name", ["…", "🌿", "a" * 1000, "\x00", "n:x", "#1", "ß İ ǅ", "1", "@", ", ,"])
def test_any_text_gives_a_profile(name):
    reading = replace(read(thing("x1"))[0], name=name, aliases=(name + "!",), context=name, cast=(name, "y"))
    found = MATCHER.profile(
        replace(reading, properties={name: [name, {name: 1.5}]}, keys={name: [name]}), None
    )
    assert MATCHER.name_key(reading) in found.keys() & set(MATCHER.lookups(found))
    assert MATCHER.decode(found.encode(), None, 0).facts == found.facts
