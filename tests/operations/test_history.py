import pytest

from neo4j_er import InputError
from tests.building import document, firm
from tests.inspecting import ingest

BRELIX = firm("Brelix", keys={"url": "brelix.example"})


@pytest.fixture
def story(plain):
    a, _, b, c = ingest(plain, *map(document, "a2bc", [BRELIX, BRELIX, firm("Quorvane"), firm("Tamberlow")]))
    plain.revoke(plain.split(plain.merge(a, b, actor="ana", note="renamed").id).verdict)
    plain.ingest([document("c")], replace=True)
    return a, b, c


def test_events_come_in_order_with_the_ids_to_use(plain, story):
    a, b, _ = story
    events = plain.history()
    assert [(event.kind, event.undone) for event in events] == [
        ("join", False),
        ("merge", True),
        ("same", True),
        ("revoke", False),
        ("split", False),
        ("different", True),
        ("revoke", False),
        ("withdraw", False),
    ]
    join, merge, same, *_ = events
    assert (join.entity, join.source, join.mention, join.name) == (a, "2", "m0", "Brelix")
    assert (merge.entity, merge.other, merge.actor, same.note) == (a, b, "ana", "renamed")
    assert plain.split(join.id).mentions == [("2", "m0")]


def test_an_entitys_history_has_its_own_events_even_once_it_is_gone(plain, story):
    a, b, c = story
    assert plain.history(a) == plain.history()[:-1]
    assert plain.history(b) == plain.history()[1:-1]
    assert plain.history(c) == plain.history()[-1:]


def test_a_feed_misses_and_repeats_nothing(plain, story):
    whole, fed = plain.history(), []
    while page := plain.history(since=fed[-1].id if fed else None, limit=3):
        fed += page
    assert fed == whole
    assert plain.history(since=whole[2].at) == plain.history(since=whole[2].at.isoformat()) == whole[3:]
    assert (plain.history(since="0001-01-01"), plain.history(since="9999-12-31")) == (whole, [])


@pytest.mark.parametrize("options", [{"since": "last week"}, {"since": 7}, {"limit": -1}, {"entity_id": 7}])
def test_bad_arguments_are_refused(plain, options):
    with pytest.raises(InputError):
        plain.history(**options)
