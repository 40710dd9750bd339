import pytest

from neo4j_er.naming import parse_name
from neo4j_er.naming.vocabulary import lines


@pytest.mark.parametrize(
    ("file", "kind"),
    [("regions", "location"), ("cities", "location"), ("countries", "location"), ("bodies", "organization")],
)
def test_every_name_of_a_line_gives_one_key_that_no_other_line_has(file, kind):
    keys = {
        line: {parse_name(name.lstrip("?"), kind).key for name in line.split("|")} for line in lines(file)
    }
    assert {line: found for line, found in keys.items() if len(found) > 1} == {}
    assert len(set().union(*keys.values())) == len(keys)
