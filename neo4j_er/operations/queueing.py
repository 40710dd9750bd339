"""Puts pairs into the review queue, and takes them out."""

from collections.abc import Collection, Mapping

from neo4j_er.identity.decisions import Match, Pair, pair_of
from neo4j_er.operations import reasons
from neo4j_er.operations.workspace import Edit
from neo4j_er.store import pairs

# A confidence drifts as the tenant's statistics do. A drift this small is not worth a write.
_DRIFT = 0.02


def enqueue(edit: Edit, matches: Mapping[Pair, Match], *, new: bool = False) -> list[Pair]:
    """Queues pairs, or brings their scores up to date, and gives those that were not queued before.

    An edge runs from the newer entity to the older. `new` says that the newer ones have no edges yet.
    """
    matcher, missing, updates = edit.engine.matcher, dict(matches), []
    for stored in () if new else pairs.touching(edit.tx, {newer for _, newer in matches}):
        match = missing.pop(pair_of(stored.start, stored.end), None)
        if match and stored.status == "pending" and abs(match.confidence - stored.confidence) > _DRIFT:
            updates.append((stored.element, reasons.properties(matcher, match, "confidence")))
    pairs.update(edit.tx, updates)
    rows = [
        (newer, older, reasons.properties(matcher, match, "confidence") | {"status": "pending"})
        for (older, newer), match in missing.items()
    ]
    pairs.create(edit.tx, rows)
    return list(missing)


def unqueue(edit: Edit, unwanted: Collection[Pair]) -> None:
    stored, unwanted = pairs.touching(edit.tx, {newer for _, newer in unwanted}), set(unwanted)
    pairs.delete(
        edit.tx, [s for s in stored if s.status == "pending" and pair_of(s.start, s.end) in unwanted]
    )
