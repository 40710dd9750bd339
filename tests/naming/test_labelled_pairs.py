"""What naming alone must say of each model-labelled pair for its outcome to be within the scorer's reach."""

import csv
from pathlib import Path

import pytest

from neo4j_er.naming import compare_names, parse_name

KINDS = {"Person": "person", "Organization": "organization", "Location": "location"}
# Short forms that do not follow from the starts of words.
BEYOND_THE_RULES = {"ECG", "W3C"}


def labelled(*outcomes):
    with (Path(__file__).parent.parent / "data" / "pairs.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [
        pytest.param(
            row["left"],
            row["right"],
            KINDS.get(row["type"], "other"),
            marks=[pytest.mark.xfail(strict=True)] * (row["left"] in BEYOND_THE_RULES),
        )
        for row in rows
        if row["expect"] in outcomes
    ]


@pytest.mark.parametrize(("left", "right", "kind"), labelled("same", "linked"))
@pytest.mark.parametrize("typed", [True, False])
def test_variants_find_each_other_and_nothing_speaks_against_them(left, right, kind, typed):
    a, b = parse_name(left, kind), parse_name(right, kind if typed else "unknown")
    match = compare_names(a, b)
    assert set(a.search_keys) & set(b.index_keys)
    assert set(b.search_keys) & set(a.index_keys)
    assert match.relation not in ("overlap", "unlike")
    assert (match.conflict, match.near_twin) == (None, None)


@pytest.mark.parametrize(("left", "right", "kind"), labelled("same"))
def test_one_name(left, right, kind):
    match = compare_names(parse_name(left, kind), parse_name(right, kind))
    assert match.relation in ("equal", "known_alias", "middle_name")


@pytest.mark.parametrize(("left", "right", "kind"), labelled("apart", "distinct"))
@pytest.mark.parametrize("typed", [True, False])
def test_different_things_are_told_apart(left, right, kind, typed):
    a, b = (parse_name(text, kind if typed else "unknown") for text in (left, right))
    match = compare_names(a, b)
    assert a.key != b.key
    assert match.conflict or match.near_twin or match.relation == "unlike"
