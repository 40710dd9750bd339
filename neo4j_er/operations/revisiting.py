"""What the matcher reads from the graph when it weighs stored entities again."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from neo4j_er.embedding.vectors import unpack
from neo4j_er.identity.decisions import MOST_PARTNERS, Match, Member, Pair, Round, Ties, likeliest, pair_of
from neo4j_er.identity.profile import Profile, fingerprint
from neo4j_er.identity.revisit import revisit
from neo4j_er.ids import tick_of
from neo4j_er.operations import queueing, verdicts
from neo4j_er.operations.cutting import is_the_node
from neo4j_er.operations.workspace import Edit, View
from neo4j_er.store import edges, entities, hosts, mentions, pairs, records

# The hold that keeps an entity's mentions together. Any other keeps apart the entities that share it.
PINNED = "pinned"
# A user's change is weighed in one round only, and should show in the queue at once.
_MOST_PARTNERS_OF_A_CHANGE = 200


class StoredLedger:
    def __init__(self, view: View, partners: int = MOST_PARTNERS) -> None:
        self._view, self._tx, self._partners = view, view.tx, partners

    def gather(self, profiles: Sequence[Profile]) -> None:
        self._view.gather(profiles)

    def nearest(self, profiles: Sequence[Profile]) -> Sequence[Sequence[str]]:
        pool, matcher = self._view.pool, self._view.engine.matcher
        vectors = [profile.vector for profile in profiles if profile.vector is not None]
        # Each finds itself too.
        if pool.complete and vectors:
            return pool.nearest.find(pool.profiles, np.stack(vectors), matcher.NEAREST + 1, matcher.NEAR)
        found = self._view.stored_nearest(vectors, matcher.NEAREST + 1, matcher.NEAR)
        return [[id for id in ids if id in pool.profiles] for ids in found]

    def pending(self, entities: Collection[str]) -> Mapping[str, Sequence[str]]:
        queued: dict[str, dict[str, float]] = {}
        for pair in pairs.touching(self._tx, entities):
            if pair.status == "pending":
                queued.setdefault(pair.start, {})[pair.end] = pair.confidence
                queued.setdefault(pair.end, {})[pair.start] = pair.confidence
        found = {entity: likeliest(queued[entity], self._partners) for entity in entities if entity in queued}
        self._view.load(other for others in found.values() for other in others)
        return found

    def ties(self, pairs: Collection[Pair]) -> Mapping[Pair, Ties]:
        predicates, newer = edges.predicates(self._tx, pairs), {b for _, b in pairs}
        for a, b, said in hosts.predicates(self._tx, pairs if self._view.state.has_adopted else ()):
            folded, _ = self._view.engine.config.predicates.fold(said)
            predicates.setdefault((a, b), []).append(folded[0][0])
        statuses = self._statuses(newer)
        apart = {verdicts.sides(v) for v in records.verdicts(self._tx, newer) if v.kind == "different"}
        holds, profiles = (
            holds_of(self._view, {id for pair in pairs for id in pair}),
            self._view.pool.profiles,
        )
        return {
            (a, b): Ties(
                predicates.get((a, b), ()),
                (a, b) in apart or ((a, b), "rejected") in statuses,
                ((a, b), "pending") in statuses,
                fingerprint(profiles[a], profiles[b])
                if holds.get(a, set()) & holds.get(b, set()) - {PINNED}
                else None,
            )
            for a, b in pairs
        }

    def members(self, entities: Collection[str]) -> Mapping[str, Sequence[Member]]:
        """A verdict, or an answer that waits to become one, pins the mentions that the user saw."""
        matcher, holds = self._view.engine.matcher, holds_of(self._view, entities)
        answered = {id for p in pairs.touching(self._tx, entities) if p.is_answer for id in (p.start, p.end)}
        given = records.verdicts(self._tx, entities)
        found = {}
        for entity, members in mentions.of_entities(self._tx, entities).items():
            whole = entity in answered or PINNED in holds.get(entity, ())
            pins = [
                (tick_of(v.id), set(v.mentions or ()), v.anchors or ())
                for v in given
                if entity in (v.left, v.right)
            ]
            found[entity] = [
                Member(
                    m.id,
                    m.reading,
                    matcher.profile(m.reading, unpack(m.vector) if m.vector else None),
                    whole
                    or m.reading.is_correction
                    or is_the_node(m, entity)
                    or any(
                        m.id in anchors or (tick_of(m.id) < at and m.id not in tied)
                        for at, tied, anchors in pins
                    ),
                )
                for m in members
            ]
        return found

    def _statuses(self, entities: Collection[str]) -> set[tuple[Pair, str]]:
        return {(pair_of(pair.start, pair.end), pair.status) for pair in pairs.touching(self._tx, entities)}


def holds_of(view: View, ids: Collection[str]) -> dict[str, set[str]]:
    """The holds that are in force: each lapses when its entity's evidence changes."""
    stored = entities.holds(view.tx, ids)
    view.load(stored)
    found = {}
    for id, holds in stored.items():
        evidence = view.pool.profiles[id].fingerprint()
        found[id] = {name for name, _, then in (hold.partition(" ") for hold in holds) if then == evidence}
    return found


def hold(edit: Edit, holds: Collection[tuple[str, str]]) -> None:
    """Puts each named hold on its entity."""
    ids = {id for id, _ in holds}
    edit.load(ids)
    names = holds_of(edit, ids)
    for id, name in holds:
        names.setdefault(id, set()).add(name)
    profiles = edit.pool.profiles
    entities.set_holds(
        edit.tx, {id: [f"{name} {profiles[id].fingerprint()}" for name in sorted(names[id])] for id in ids}
    )


def weigh(view: View, ids: Collection[str], earlier_rounds: int = 0, partners: int = MOST_PARTNERS) -> Round:
    view.load(ids)
    return revisit(ids, view.pool, view.engine.matcher, StoredLedger(view, partners), earlier_rounds)


def reweigh(edit: Edit, ids: Collection[str]) -> None:
    """Brings the queue up to date around entities that a user changed. Merging is left to `dream`."""
    found = weigh(edit, ids, partners=_MOST_PARTNERS_OF_A_CHANGE)
    queueing.unqueue(edit, found.unqueue)
    queueing.enqueue(edit, found.queue | {merge.pair: merge.match for merge in found.merges})


def compare(view: View, a: str, b: str) -> Match:
    """The score of two live entities, the newer being weighed against the older."""
    older, newer = pair_of(a, b)
    view.load((a, b))
    matcher, profiles = view.engine.matcher, view.pool.profiles
    view.load_blocks(key for id in (a, b) for key in matcher.lookups(profiles[id]))
    return matcher.compare(profiles[newer], profiles[older], view.pool, older)
