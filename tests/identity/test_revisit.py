import random

import pytest

from neo4j_er.identity.clustering import Memory
from neo4j_er.identity.decisions import Member, Ties
from neo4j_er.identity.pool import Pool
from neo4j_er.identity.revisit import fingerprint, revisit
from tests.identity.stories import MATCHER, person, read, thing


class Graph:
    """A ledger over given entities, each a list of documents' first readings."""

    def __init__(self, ties=None, pinned=False, **entities):
        self.pool, self.known, self.asked = Pool(), ties or {}, []
        self._members = {
            entity: [
                Member(f"{entity}{n}", x[0], MATCHER.profile(x[0], None), pinned) for n, x in enumerate(found)
            ]
            for entity, found in entities.items()
        }
        for entity, (first, *others) in self._members.items():
            self.pool.create(entity, first.profile.copy())
            for member in others:
                self.pool.absorb(entity, member.profile)

    def round(self, *entities):
        return revisit(entities or list(self.pool.profiles), self.pool, MATCHER, self)

    def gather(self, profiles):
        pass

    def pending(self, entities):
        queued = [pair for pair, ties in self.known.items() if ties.pending]
        return {x: [other for pair in queued if x in pair for other in pair if other != x] for x in entities}

    def ties(self, pairs):
        return {pair: self.known[pair] for pair in pairs if pair in self.known}

    def members(self, entities):
        self.asked += entities
        return {entity: self._members[entity] for entity in entities}


def ines(born=None):
    return read(person("Ines Halvorsen", properties={"birth_date": born}))


@pytest.mark.parametrize(
    ("ties", "merges"),
    [
        (Ties(), True),
        (Ties(pending=True), True),
        (Ties(predicates=["KNOWN_AS"]), True),
        (Ties(held="older evidence"), True),
        (Ties(predicates=["PARENT_OF"]), False),
        (Ties(rejected=True), False),
    ],
)
def test_what_keeps_a_pair_from_merging(ties, merges):
    found = Graph({("a", "b"): ties}, a=[ines()], b=[ines()]).round("b")
    assert [merge.pair for merge in found.merges] == [("a", "b")] * merges
    assert not found.queue


def test_a_held_pair_stays_queued_while_its_evidence_is_unchanged():
    graph = Graph(a=[ines()], b=[ines()])
    graph.known["a", "b"] = Ties(pending=True, held=fingerprint(*graph.pool.profiles.values()))
    found = graph.round()
    assert (found.merges, list(found.queue), found.unqueue) == ([], [("a", "b")], [])


def test_a_vetoed_pair_leaves_the_queue():
    found = Graph({("a", "b"): Ties(pending=True)}, a=[ines("1974")], b=[ines("1931")]).round("a")
    assert (found.merges, found.unqueue) == ([], [("a", "b")])


def test_equal_entities_merge_one_pair_at_a_time():
    found = Graph(**{name: [ines()] for name in "abcde"}).round()
    merged = [entity for merge in found.merges for entity in merge.pair]
    assert len(merged) == len(set(merged)) == 4
    assert found.again == set("abcde") - set(merged)


def test_three_duplicates_do_not_make_their_key_a_common_one():
    names = {"a": "Robert Ek", "b": "Bob Ek", "c": "R. Ek"}
    found = Graph(
        **{x: [read(person(name, keys={"email": ["ek@post.example"]}))] for x, name in names.items()}
    ).round()
    assert "unique_key" in [line.name for line in found.merges[0].match.evidence]


def test_no_third_entity_bridges_a_rejected_pair():
    found = Graph({("a", "b"): Ties(rejected=True)}, a=[ines()], b=[ines()], c=[ines()]).round()
    assert (found.merges, sorted(found.queue)) == ([], [("a", "c"), ("b", "c")])


def test_a_new_namesake_detaches_the_bare_mentions_of_its_rival():
    graph = Graph(a=[ines(), ines("1974"), ines()], b=[ines("1931")])
    before = {entity: profile.encode() for entity, profile in graph.pool.profiles.items()}
    (detach,) = graph.round("b").detachments
    assert (detach.entity, detach.mentions) == ("a", ["a0", "a2"])
    assert [doubt.entity for doubt in detach.doubts] == ["a", "b"]
    assert {entity: profile.encode() for entity, profile in graph.pool.profiles.items()} == before


def test_a_verdict_makes_a_name_ambiguous():
    graph = Graph(
        {("a", "b"): Ties(rejected=True)}, a=[ines("1974"), *(ines() for _ in range(3))], b=[ines()]
    )
    graph._members["a"][0] = graph._members["a"][0]._replace(pinned=True)
    (detach,) = graph.round("a").detachments
    assert detach.mentions == ["a1", "a2", "a3"]


def test_a_pinned_mention_stays():
    assert not Graph(pinned=True, a=[ines(), ines("1974")], b=[ines("1931")]).round().detachments


def test_mentions_are_read_only_where_a_name_is_contested():
    graph = Graph(a=[ines(), ines("1974")], b=[read(person("Pavel Halvorsen"))])
    graph.round()
    assert graph.asked == []


@pytest.mark.parametrize("seed", range(25))
def test_dreaming_settles(seed):
    chance = random.Random(seed)

    def document():
        name = chance.choice(["Ines Halvorsen", "Ines", "I. Halvorsen", "Ines Tanaka", "Ines M. Halvorsen"])
        clue = chance.choice([{}, {}, {"properties": {"birth_date": chance.choice([1931, 1974])}}])
        job = {"works_at": thing(chance.choice(["Quillon", "Vantry", "Oskel"]))}
        return read(person(name, **clue), **chance.choice([{}, job]))

    memory = Memory(MATCHER, None)
    for _ in range(14):
        memory.ingest([document()])
    assert memory.dream() < 20
    before = memory.clusters()
    assert memory.dream() == 0
    assert memory.clusters().pending.keys() == before.pending.keys()
    for members in before.members.values():
        assert len({x.properties["birth_date"] for x in members if x.properties}) <= 1
