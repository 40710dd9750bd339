import datetime
import uuid

import pytest
from neo4j.spatial import WGS84Point

from neo4j_er import Conflict, DatabaseError, Resolver
from tests.building import NO_VECTORS, WordEmbedder, document, firm, person
from tests.inspecting import assert_sound, dump, edges, ingest, link, node, on, picture, queue


@pytest.fixture
def three(plain):
    names = ["Brelix", "Quorvane", "Tamberlow"]
    return ingest(plain, *(document(name.lower(), firm(name)) for name in names))


def test_the_older_survives_unless_the_other_is_better_connected(plain, three):
    a, b, c = three
    assert plain.merge(b, a).survivor == a
    (d,) = ingest(plain, document("d", firm("Wexmoor"), person("Odile Farrant"), relations=[(1, "runs", 0)]))
    event = plain.merge(c, d)
    assert (event.survivor, event.absorbed) == (d, c)
    assert_sound(plain)


def test_a_tombstone_leads_to_the_survivor_and_is_in_no_search(driver, tenant):
    er = Resolver(driver, tenant, NO_VECTORS, embedder=WordEmbedder())
    a, b, c = ingest(er, *(document(name, firm(name)) for name in ["Brelix", "Quorvane", "Tamberlow"]))
    er.merge(b, c)
    er.merge(a, c)
    assert node(er, c) == ({"Tombstone"}, {"name": "Tamberlow"})
    assert on(er, c, "MATCH (e)-[:MERGED_INTO]->(to:Entity) RETURN to.er_id AS id") == [{"id": a}]
    assert on(er, c, "RETURN [k IN keys(e) WHERE k STARTS WITH 'er_vector'] AS left") == [{"left": []}]
    assert er.show(c).id == er.find("Tamberlow", "Organization")[0].entity.id == a
    assert {found.entity.id for found in er.find("Quorvane")} == {a}
    assert_sound(er)


def test_the_event_records_the_decision(plain, wary):
    a, b = ingest(wary, *(document(source, person("Odile Farrant")) for source in "ab"))
    event = plain.merge(a, b, actor="ana")
    (row,) = plain.cypher("MATCH (m:ErRecord:MergeEvent {er_id: $id}) RETURN properties(m) AS m", id=event.id)
    stored = row["m"]
    assert (stored["survivor"], stored["absorbed"], stored["actor"], stored["undone"]) == (a, b, "ana", False)
    assert (stored["score"], stored["algorithm"]) == (event.score, event.algorithm)
    assert stored["at"].to_native() == event.at
    assert event.score > 0.5
    assert event.evidence
    assert all(reason.name in stored["evidence"] for reason in event.evidence)
    assert plain.explain(event.id).evidence == plain.explain(a, b).evidence == event.evidence


def test_derived_edges_fold_and_one_between_the_two_goes(plain):
    odile = person("Odile Farrant", keys={"email": "odile@brelix.example"})
    a, b, _ = ingest(
        plain,
        document("a", firm("Brelix"), odile, relations=[(1, "works at", 0)]),
        document("b", firm("Quorvane"), odile, relations=[(1, "works at", 0)]),
        document("c", firm("Brelix"), firm("Quorvane"), relations=[(0, "supplies", 1)]),
    )
    before = picture(plain)
    event = plain.merge(a, b)
    assert [(type, fields["support"]) for _, type, _, fields in edges(plain)] == [("WORKS_AT", 2)]
    assert_sound(plain)
    plain.split(event.id)
    assert picture(plain) == before


@pytest.mark.parametrize("type", ["LIKES", "WORKS_AT", "SAME_AS", "MERGED_INTO", "EXTRACTED_FROM", "a `b`"])
def test_users_edges_move_and_come_back(plain, three, type):
    a, b, c = three
    ends = [(a, c), (b, c), (b, c), (c, b), (a, b), (b, a), (b, b), (a, a), (a, c), (a, c), (a, c)]
    for number, (start, end) in enumerate(ends):
        link(plain, start, type, end, number=number)
    before, event = picture(plain), plain.merge(a, b)
    into = {a: event.survivor, b: event.survivor, c: c}
    moved = sorted((fields["number"], start, end) for start, _, end, fields in edges(plain, type))
    assert moved == [(number, into[start], into[end]) for number, (start, end) in enumerate(ends)]
    assert_sound(plain)
    plain.split(event.id)
    assert picture(plain) == before


def test_an_edge_to_a_node_of_the_users_moves_too(plain, three):
    a, b, _ = three
    on(plain, a, "CREATE (e)<-[:ABOUT]-(:Note), (e)<-[:ABOUT]-(:Note)")
    on(plain, b, "CREATE (e)<-[:ABOUT {page: 3}]-(:Note {text: 'mine'})")
    notes = "MATCH (e)<-[r:ABOUT]-({text: 'mine'}) RETURN properties(r) AS edge"
    event = plain.merge(a, b)
    assert on(plain, a, notes) == [{"edge": {"page": 3, "er_end": b}}]
    plain.split(event.id)
    assert (on(plain, a, notes), on(plain, b, notes)) == ([], [{"edge": {"page": 3}}])


def test_labels_and_values_move_and_a_clashing_one_stays_on_the_tombstone(plain, three):
    a, b, _ = three
    rich = {"seen": datetime.date(2020, 2, 29), "at": WGS84Point((1.5, 2.5)), "raw": b"\0\1", "all": [0.5]}
    on(plain, a, "SET e:Vip, e.tier = 1")
    on(plain, b, "SET e:Vip:Star, e.tier = 2, e += $rich", rich=rich)
    before, event = picture(plain), plain.merge(a, b)
    labels, properties = node(plain, a)
    assert labels == {"Entity", "Organization", "Vip", "Star"}
    assert properties.items() >= {"tier": 1, **rich}.items()
    assert node(plain, b) == ({"Tombstone"}, {"name": "Quorvane", "tier": 2})
    plain.split(event.id)
    assert picture(plain) == before


def test_a_moved_value_goes_home_as_the_user_last_left_it(plain, three):
    a, b, _ = three
    on(plain, b, "SET e:Star, e.tier = 2, e.owner = 'ana'")
    event = plain.merge(a, b)
    on(plain, a, "SET e.tier = 3, e.later = true REMOVE e.owner, e:Star")
    plain.split(event.id)
    assert node(plain, b)[0] == {"Entity", "Organization"}
    own = [[node(plain, id)[1].get(name) for name in ("tier", "owner", "later")] for id in (a, b)]
    assert own == [[None, None, True], [3, None, None]]


def test_a_users_value_wins_over_a_sources_through_merge_and_split(plain):
    a, b = ingest(
        plain,
        document("a", firm("Brelix", description="Makes pumps", properties={"office": "Turin"})),
        document("b", firm("Quorvane", properties={"office": "Oslo"})),
    )
    on(plain, b, "SET e.office = 'mine', e.description = 'my words'")
    before, event = picture(plain), plain.merge(a, b)
    assert node(plain, a)[1].items() >= {"office": "mine", "description": "my words"}.items()
    assert_sound(plain)
    plain.split(event.id)
    assert picture(plain) == before


def test_a_name_that_is_the_users_is_kept(plain, three):
    a, b, _ = three
    for id in (a, b):
        on(plain, id, "SET e.name = 'my ' + e.name, e.er_owned = [k IN e.er_owned WHERE k <> 'name']")
    before, event = picture(plain), plain.merge(a, b)
    assert [node(plain, id)[1]["name"] for id in (a, b)] == ["my Brelix", "my Quorvane"]
    plain.split(event.id)
    assert picture(plain) == before
    plain.ingest([document("quorvane")], replace=True)
    assert node(plain, b) == ({"Tombstone"}, {"name": "my Quorvane"})


@pytest.fixture
def unique(plain):
    """A label whose nodes, and a type whose edges, must differ in `code`."""
    name = f"U{uuid.uuid4().hex}"
    plain.cypher(f"CREATE CONSTRAINT n{name} FOR (n:{name}) REQUIRE n.code IS UNIQUE")
    plain.cypher(f"CREATE CONSTRAINT r{name} FOR ()-[r:{name}]-() REQUIRE r.code IS UNIQUE")
    yield name
    plain.cypher(f"DROP CONSTRAINT n{name}")
    plain.cypher(f"DROP CONSTRAINT r{name}")


def test_users_uniqueness_constraints_hold(plain, three, unique):
    a, b, c = three
    for code, id in enumerate((b, c)):
        on(plain, id, f"SET e:{unique}, e.code = $code", code=code)
        link(plain, a, unique, id, code=code)
    before, events = picture(plain), [plain.merge(a, b), plain.merge(a, c)]
    assert node(plain, a)[1]["code"] == 0
    for event in events:
        plain.split(event.id)
    assert picture(plain) == before


def test_a_merge_that_a_constraint_forbids_changes_nothing(plain, three, unique):
    a, b, c = three
    on(plain, a, "SET e.code = 1")
    on(plain, b, f"SET e:{unique}, e.code = 2")
    on(plain, c, f"SET e:{unique}, e.code = 1")
    before = dump(plain)
    with pytest.raises(DatabaseError, match="ConstraintValidationFailed"):
        plain.merge(a, b)
    assert dump(plain) == before
    assert plain.resolve("Quorvane", "Organization").id == b


def test_the_survivor_inherits_questions(plain, wary):
    a, b, c = ingest(wary, *map(document, "abc", [firm("Brelix"), firm("Quorvane"), firm("Quorvane")]))
    wary.merge(a, b)
    assert queue(wary) == {frozenset((a, c))}


def test_one_entity_is_not_merged_with_itself(plain, three):
    a, b, _ = three
    plain.merge(a, b)
    for pair in ((a, a), (a, b)):
        with pytest.raises(Conflict, match="one entity already"):
            plain.merge(*pair)
