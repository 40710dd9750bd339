"""Makes pairs of entities one."""

from collections.abc import Sequence

from neo4j_er.identity.decisions import Match, Merge, Pair, pair_of
from neo4j_er.operations import deriving, projecting, queueing, reasons, shelving, verdicts
from neo4j_er.operations.kinship import Parent, Plan
from neo4j_er.operations.regrouping import regroup
from neo4j_er.operations.workspace import Edit
from neo4j_er.projection import Summary
from neo4j_er.store import edges, entities, families, mentions, pairs, records
from neo4j_er.store.records import Record


def events_for(edit: Edit, merges: Sequence[Merge], actor: str, run: str | None = None) -> list[Record]:
    """The survivor of each is the better connected, then the older."""
    degrees = entities.degrees(edit.tx, [id for merge in merges for id in merge.pair]) if merges else {}
    ordered = (sorted(merge.pair, key=lambda id: (-degrees[id], id)) for merge in merges)
    return [event(edit, a, b, merge.match, actor, run) for (a, b), merge in zip(ordered, merges, strict=True)]


def event(
    edit: Edit, survivor: str, absorbed: str, match: Match, actor: str, run: str | None = None
) -> Record:
    return Record(
        id=edit.new_id("r"),
        kind="merge",
        left=survivor,
        right=absorbed,
        score=round(match.confidence, 4),
        evidence=reasons.encode(match.evidence),
        algorithm=edit.engine.matcher.version,
        actor=actor,
        run=run,
    )


def merge(edit: Edit, events: Sequence[Record]) -> list[str]:
    """Carries out merges, no entity being in two, and gives the verdicts that they revoked.

    The cost is that of the absorbed entities, however large the survivors are.
    """
    if not events:
        return []
    into = {str(event.right): event.left for event in events}
    involved = [*into, *into.values()]
    edit.load(involved)
    family, members = families.read_locked(edit.tx, involved), mentions.of_entities(edit.tx, into)
    assertions = edges.assertions(edit.tx, into)
    for absorbed, survivor in into.items():
        edit.pool.absorb(survivor, edit.pool.profiles[absorbed])
    pending = regroup(edit, family, members, Plan({str(e.right): Parent(e.left, e.id) for e in events}))
    projecting.extend(edit, {into[id]: Summary.decode(family[id].node.summary or "") for id in into})
    deriving.add(
        edit,
        [
            a._replace(subject=into.get(a.subject, a.subject), object=into.get(a.object, a.object))
            for a in assertions
        ],
    )
    shelving.restore(edit, into.values())
    records.save(edit.tx, events)
    queueing.enqueue(edit, _inherited(pending, into))
    # A reviewer's answer about the two is overtaken by their merge.
    pairs.delete(edit.tx, [pair for pair in pairs.touching(edit.tx, into.values()) if pair.start == pair.end])
    return verdicts.follow(edit, involved, events[0].actor)


def _inherited(pending: Sequence[pairs.StoredPair], into: dict[str, str]) -> dict[Pair, Match]:
    moved = ((into.get(pair.start, pair.start), into.get(pair.end, pair.end), pair) for pair in pending)
    return {
        pair_of(a, b): Match(b, pair.confidence, reasons.decode(pair.evidence))
        for a, b, pair in moved
        if a != b
    }
