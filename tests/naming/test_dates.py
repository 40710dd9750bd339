import pytest

from neo4j_er.naming.dates import compare_dates, parse_date


@pytest.mark.parametrize(
    ("expected", "texts"),
    [
        (
            "1964-07-23",
            ["1964-07-23", "1964-07-23T09:00:00Z", "19640723", "23.7.1964", "07/23/1964", "1964年7月23日"],
        ),
        ("1964-07-23", ["July 23rd, 1964", "23 juillet 1964", "23 июля 1964 года", "23-Jul-1964"]),
        ("1964-04-03", ["03/04/1964"]),
        ("1964-07", ["1964-07", "July 1964", "7/1964", "1964-07-00"]),
        ("1964", ["1964", "c. 1964"]),
        ("1964-07-83", ["1964-07-83"]),
        (
            None,
            ["", "unknown", "July 23", "23/07/64", "1964 or 1965", "1964-1965", "0000-00-00", "room 1964"],
        ),
    ],
)
def test_parse_date(expected, texts):
    assert [parse_date(text) for text in texts] == [expected] * len(texts)


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("1964-07-23", "1964-07-23", "equal"),
        ("1964-07-23", "1964", "coarser"),
        ("1964-07-23", "1964-07-28", "typo"),
        ("1964-07-23", "1946-07-23", "typo"),
        ("1964-04-11", "1964-11-04", "typo"),
        ("1964-07-23", "1964-08-24", "different"),
        ("1964", "1965", "different"),
    ],
)
def test_compare_dates(a, b, expected):
    assert compare_dates(a, b) == compare_dates(b, a) == expected
