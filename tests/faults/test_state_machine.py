"""Every verb in any order, in two tenants, by two resolvers each.

NEO4J_ER_TEST_EXAMPLES  how many sequences to try, each with a fresh seed, for a long run
"""

import contextlib
import itertools
import os
import uuid

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from neo4j_er import Config, Conflict, NotFound, Resolver
from tests import inspecting
from tests.building import WordEmbedder, document, firm, person

CAST = [
    person("Sam Lee"),
    person("Sam Lee", keys={"email": "sam@acme.example"}),
    person("Samuel Lee", keys={"email": "sam@acme.example"}, properties={"office": "Lisbon"}),
    person("Sam Lee", properties={"birth_date": "1970-03-14"}),
    person("Sam Lee", properties={"birth_date": "1991-05-05"}),
    person("Sam"),
    person("Odile Farrant", properties={"office": "Turin"}),
    person("O. Farrant"),
    person("Oscar Farrant", aliases=["Ozzie"]),
    person("Farrant"),
    firm("Brelix", keys={"url": "brelix.example"}),
    firm("Brelix Labs", keys={"url": "labs.example"}),
    firm("BRELIX, Inc.", keys={"url": ["brelix.example", "labs.example"]}),
    {"name": "Brelix"},
    {"name": "he"},
]
PREDICATES = ["works at", "married to", "knows"]

# Rules choose by number among whatever exists when they run.
picks = st.integers(0, 50)
casts = st.lists(st.sampled_from(CAST), min_size=1, max_size=3)
relations = st.lists(st.tuples(picks, st.sampled_from(PREDICATES), picks), max_size=2)


def pick(items, number):
    items = list(items)
    return items[number % len(items)] if items else None


class Side:
    """One tenant, and what must be true of it."""

    def __init__(self, driver, embedder):
        tenant = f"test-{uuid.uuid4().hex}"
        # The second has other bands, so its dream changes what the first one decided.
        self.resolvers = [
            Resolver(driver, tenant, Config(embedder={"backend": "none"}, matching=bands), embedder=embedder)
            for bands in ({"join": 0.95, "review": 0.1}, {"join": 0.6, "review": 0.2})
        ]
        self.ids = {}  # every entity id handed out, in order
        self.secrets = {}  # by source: a word that only it has
        self.belongings = {}  # by a mark that is in just one label, value or edge: the ids that it is on
        self.on_edges = set()  # marks that were put on derived edges
        self.runs, self.dump = [], ""


class Machine(RuleBasedStateMachine):
    def __init__(self, driver):
        super().__init__()
        self.sides = [Side(driver, WordEmbedder(16)), Side(driver, None)]
        self.side, self.er = self.sides[0], self.sides[0].resolvers[0]
        self.numbers = itertools.count()

    def word(self):
        return "zq" + "".join("bcdfghjklm"[int(digit)] for digit in str(next(self.numbers))) + "x"

    def entity(self, number):
        """Any id that leads to a live entity."""
        return pick([id for id, live in self.side.ids.items() if live], number)

    def two(self, a, b):
        a = self.entity(a)
        others = [id for id, live in self.side.ids.items() if live and live != self.side.ids.get(a)]
        return (a, pick(others, b)) if others else None

    def event(self, number, *kinds):
        return pick([e for e in self.er.history() if e.kind in kinds and not e.undone], number)

    def write(self, source, cast, relations, replace=False):
        secret, places = self.word(), len(cast)
        first = {**cast[0], "context": f"about {secret}", "aliases": [secret.title()]}
        first["properties"] = {**first.get("properties", {}), "code": secret}
        said = [(a % places, predicate, b % places) for a, predicate, b in relations]
        self.er.ingest([document(source, first, *cast[1:], relations=said)], replace=replace)
        self.side.secrets[source] = secret

    @initialize(first=st.lists(casts, min_size=3, max_size=6), second=st.lists(casts, min_size=2, max_size=4))
    def fill(self, first, second):
        for side, documents in zip(self.sides[::-1], (second, first), strict=True):
            self.side, self.er = side, side.resolvers[0]
            for cast in documents:
                self.write(f"d/{next(self.numbers)}", cast, [(0, "works at", 1)])
            self.follow_ids()
            for number, kind in enumerate(["label", "value", "edge", "value"] * 2):
                self.annotate(number, number // 4, kind)
            for number in range(3):
                self.annotate_derived_edge(number)
            self.side.dump = inspecting.dump(self.er)

    @rule(side=st.sampled_from([0, 0, 1]), resolver=st.sampled_from([0, 1]))
    def take_turns(self, side, resolver):
        self.side = self.sides[side]
        self.er = self.side.resolvers[resolver]
        assert inspecting.dump(self.er) == self.side.dump

    @rule(cast=casts, relations=relations)
    def ingest(self, cast, relations):
        self.write(f"d/{next(self.numbers)}", cast, relations)

    @rule(source=picks, cast=casts, relations=relations)
    def replace(self, source, cast, relations):
        self.write(pick(self.side.secrets, source) or "d/again", cast, relations, replace=True)

    @rule(mention=st.sampled_from(CAST[:-1]), source=st.none() | picks)
    def resolve(self, mention, source):
        source = None if source is None else pick(self.side.secrets, source)
        assert self.er.resolve(source=source, **mention).id == self.er.resolve(source=source, **mention).id

    @rule(number=picks, drops=st.booleans())
    def correct(self, number, drops):
        if entity := self.entity(number):
            if alias := drops and pick(self.er.show(entity).aliases, number):
                assert alias not in self.er.drop_alias(entity, alias).aliases
            else:
                assert self.er.rename(entity, "Our Own Name").name == "Our Own Name"

    @rule(a=picks, b=picks)
    def merge(self, a, b):
        if pair := self.two(a, b):
            survivor = self.er.merge(*pair, note=str(self.er.show(pair[0]))).survivor
            assert {self.er.show(id).id for id in pair} == {survivor}

    @rule(a=picks, b=picks)
    def merge_and_split(self, a, b):
        if pair := self.two(a, b):
            before = inspecting.picture(self.er)
            event = self.er.merge(*pair)
            inspecting.assert_sound(self.er)
            self.er.split(event.id)
            assert inspecting.picture(self.er) == before

    @rule(number=picks, kind=st.sampled_from(["merge", "merge", "join"]))
    def split_event(self, number, kind):
        if event := self.event(number, kind):
            with contextlib.suppress(Conflict):
                done = self.er.split(event.id)
                assert self.er.show(done.kept).id == done.kept != done.entity == self.er.show(done.entity).id

    @rule(number=picks, taken=st.lists(picks, min_size=1, max_size=3))
    def split_mentions(self, number, taken):
        if entity := self.entity(number):
            mentions = sorted((m.source, m.mention) for m in self.er.show(entity, limit=100).mentions)
            if len(wanted := {pick(mentions, each) for each in taken}) < len(mentions):
                done = self.er.split(entity, wanted)
                placed = inspecting.assignments(self.er)
                assert {mention for mention, id in placed.items() if id == done.entity} == wanted

    @rule(a=picks, b=picks, same=st.booleans(), how=st.sampled_from(["direct", "bulk"]))
    def answer(self, a, b, same, how):
        if (a := self.entity(a)) != (b := self.entity(b)):
            if how == "bulk" and self.er.answer([(a, b, same)]).refused:
                return
            with contextlib.suppress(Conflict):
                if how == "direct":
                    (self.er.accept if same else self.er.reject)(a, b)
                assert (self.er.show(a).id == self.er.show(b).id) == same

    @rule(number=picks, status=st.sampled_from(["accepted", "rejected"]))
    def set_status(self, number, status):
        self.er.cypher(
            """MATCH (a:Entity {er_tenant: $tenant})-[s:SAME_AS]->(b) WITH s ORDER BY a.er_id, b.er_id
            WITH collect(s) AS found WHERE size(found) > 0
            WITH found[$number % size(found)] AS s SET s.status = $status""",
            number=number,
            status=status,
        )

    @rule(number=picks)
    def revoke(self, number):
        if verdict := self.event(number, "same", "different"):
            before = inspecting.assignments(self.er)
            self.er.revoke(verdict.id)
            assert inspecting.assignments(self.er) == before

    @rule(everything=st.booleans())
    def dream(self, everything):
        before = inspecting.dump(self.er)
        planned = self.er.dream(dry_run=True, all=everything)
        assert inspecting.dump(self.er) == before
        run = self.er.dream(all=everything)
        self.side.runs.append(run.id)
        assert (len(planned.merged), len(planned.detached)) == (len(run.merged), len(run.detached))
        after = inspecting.picture(self.er), inspecting.queue(self.er)
        assert self.er.dream().visited == 0
        assert (inspecting.picture(self.er), inspecting.queue(self.er)) == after

    @rule(number=picks)
    def undo(self, number):
        if run := pick(self.side.runs[::-1], number // 20):
            verdicts = self.er.stats().verdicts
            self.er.undo(run)
            assert self.er.stats().verdicts == verdicts

    @rule(number=picks, other=picks, kind=st.sampled_from(["label", "value", "edge"]))
    def annotate(self, number, other, kind):
        if entity := self.entity(number):
            mark, ends = self.word(), [self.side.ids[entity]]
            if kind == "edge":
                ends.append(self.side.ids[self.entity(other)])
                inspecting.link(self.er, ends[0], "WORKS_AT", ends[1], mark=mark)
            elif kind == "label":
                inspecting.on(self.er, ends[0], "SET e:$($mark)", mark=mark)
            else:
                name = pick(["tier", "office"], other)
                old = inspecting.node(self.er, ends[0])[1].get(name)
                self.side.belongings.pop(old, None)
                inspecting.on(self.er, ends[0], "SET e[$name] = $mark", name=name, mark=mark)
            self.side.belongings[mark] = ends

    @rule(number=picks)
    def annotate_derived_edge(self, number):
        mark = self.word()
        rows = self.er.cypher(
            """MATCH (a:Entity {er_tenant: $tenant})-[r]->(b) WHERE r.support IS NOT NULL
            WITH r ORDER BY a.er_id, type(r), b.er_id
            WITH collect(r) AS found WHERE size(found) > 0
            WITH found[$number % size(found)] AS r WITH r, r.checked AS old SET r.checked = $mark
            RETURN old""",
            number=number,
            mark=mark,
        )
        for row in rows:
            self.side.on_edges = self.side.on_edges - {row["old"]} | {mark}

    @rule(number=picks)
    def forget_source(self, number):
        if source := pick(self.side.secrets, number):
            with self.forgetting():
                self.er.forget(source=source)
            assert inspecting.traces(self.er, self.side.secrets.pop(source)) == []

    @rule(number=picks)
    def forget_entity(self, number):
        if entity := self.entity(number):
            own = [m.source for m in self.er.show(entity, limit=100).mentions if m.mention == "m0"]
            with self.forgetting():
                assert self.er.forget(entity=entity).entities == 1
            for source in own:
                assert inspecting.traces(self.er, self.side.secrets.pop(source)) == []

    @contextlib.contextmanager
    def forgetting(self):
        """Only an entity or a derived edge that ends takes users' data with it."""
        before = dict(self.side.ids)
        held = {mark: self.holders(mark) for mark in self.side.belongings}
        yield
        self.follow_ids()
        ended = {id for id, live in self.side.ids.items() if before[id] and not live}
        self.side.belongings = {mark: ids for mark, ids in held.items() if ended.isdisjoint(ids)}
        self.side.on_edges = {mark for mark in self.side.on_edges if inspecting.traces(self.er, mark)}

    def holders(self, mark):
        (line,) = (line for line in self.side.dump.splitlines() if mark in line)
        ends = self.side.belongings[mark]
        return ends if len(ends) == 2 else [id for id in self.side.ids if f'"er_id": "{id}"' in line]

    @rule()
    def rebuild(self):
        before = inspecting.picture(self.er)
        self.er.rebuild()
        assert inspecting.picture(self.er) == before

    def follow_ids(self):
        known = self.side.ids
        rows = self.er.cypher(
            """MATCH (e:Entity {er_tenant: $tenant})
            UNWIND [e.er_id] + [(e)<-[:MERGED_INTO]-(t:Tombstone) | t.er_id] AS id
            RETURN id, e.er_id AS live ORDER BY id"""
        )
        now = dict.fromkeys(known) | {row["id"]: row["live"] for row in rows}
        for id in (id for id in known if now[id] != known[id]):
            if now[id]:
                assert self.er.show(id, limit=0).id == now[id]
            else:
                with pytest.raises(NotFound, match=r"was withdrawn|was forgotten in"):
                    self.er.show(id)
        self.side.ids = now

    @invariant()
    def holds(self):
        inspecting.assert_sound(self.er)
        self.follow_ids()
        self.side.dump = inspecting.dump(self.er)
        for mark in (*self.side.belongings, *self.side.on_edges):
            # A moved label is named a second time, as a key in the note of where it came from.
            assert self.side.dump.count(mark) - self.side.dump.count(f'{mark}\\":') == 1

    def teardown(self):
        for side in self.sides:
            assert side is self.side or inspecting.dump(side.resolvers[0]) == side.dump
            side.resolvers[0].forget(everything=True)
            assert inspecting.dump(side.resolvers[0]) == ""


def test_no_sequence_of_verbs_breaks_an_invariant(driver):
    examples = os.environ.get("NEO4J_ER_TEST_EXAMPLES")
    run_state_machine_as_test(
        lambda: Machine(driver),
        settings=settings(
            max_examples=int(examples or 8),
            derandomize=not examples,
            stateful_step_count=40,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
