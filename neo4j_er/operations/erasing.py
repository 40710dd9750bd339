"""Deletes mentions, and every trace of them in what was derived."""

from collections.abc import Collection, Sequence
from typing import Literal

from neo4j_er.operations import belongings, projecting, regrouping, shelving, traces, verdicts
from neo4j_er.operations.adoption.releasing import release
from neo4j_er.operations.workspace import Edit
from neo4j_er.store import entities, families, mentions, pairs, records, sources
from neo4j_er.store.entities import Update
from neo4j_er.store.families import Relative
from neo4j_er.store.mentions import StoredMention
from neo4j_er.store.records import Record
from neo4j_er.store.sources import Placed

Fate = Literal["withdrawn", "forgotten"]


def erase(edit: Edit, gone: Sequence[Placed], fate: Fate) -> set[str]:
    """An entity left with no mention meets the fate. Gives the mentions that lost their canonical name."""
    ids, affected = {p.id for p in gone if p.entity}, {p.entity for p in gone if p.entity}
    if not ids:
        return set()
    release(edit, gone)
    family = families.read(edit.tx, affected)
    readings = [p.reading for p in gone if p.reading]
    spent = traces.amend_corrections(edit, family, ids) if fate == "forgotten" else []
    ids |= {correction.id for correction in spent}
    if fate == "forgotten":
        traces.drop_notes(edit, family, readings)
    _release_verdicts(edit, affected, ids)
    mentions.delete(edit.tx, ids)
    sources.delete(edit.tx, [correction.reading.source for correction in spent])
    members = projecting.recompute(edit, affected)
    if fate == "forgotten":
        shelving.drop_unasserted(edit, affected)
    renamed = traces.return_names(edit, readings, members)
    empty = {entity for entity, found in members.items() if not found}
    verdicts.show_rejections(edit, affected)
    regrouping.retire(edit, empty)
    pairs.delete(edit.tx, pairs.touching(edit.tx, empty))
    traces.unname_tombstones(edit, family, members)
    bury(edit, [relative for relative in family.values() if relative.root in empty], fate)
    return renamed


def bury(edit: Edit, family: Sequence[Relative], fate: Fate) -> None:
    """Ends entities that have no mention, given with their tombstones. The withdrawn keep users' data."""
    roots = sorted((r for r in family if r.node.id == r.root), key=lambda root: root.root)
    if fate == "forgotten":
        families.strip(edit.tx, [relative.node.element for relative in family])
    else:
        entities.update(edit.tx, [_withdrawal(edit, root) for root in roots])
    kind: records.Kind = "forget" if fate == "forgotten" else "withdraw"
    records.save(edit.tx, [Record(id=edit.new_id("r"), kind=kind, left=root.root) for root in roots])


def _withdrawal(edit: Edit, root: Relative) -> Update:
    has = belongings.shown(edit, root)
    properties = belongings.burial(edit, root, has.properties)
    properties |= {
        "name": has.properties.get("name"),
        "er_fate": "withdrawn",
        "er_labels": sorted(has.labels),
    }
    return Update(root.node.element, properties, root.node.labels, ["Tombstone"])


def _release_verdicts(edit: Edit, affected: Collection[str], gone: set[str]) -> None:
    """A verdict moves to another mention of its side, or goes with the last."""
    losing = [v for v in records.verdicts(edit.tx, affected) if gone.intersection(v.anchors or ())]
    members = mentions.of_entities(
        edit.tx, {id for v in losing for id in verdicts.sides(v) if id in affected}
    )
    for verdict in losing:
        sides = zip(verdict.anchors or (), (verdict.left, verdict.right), strict=True)
        heirs = (
            _heir(id, members[str(entity)], gone, verdict.kind) if id in gone else id for id, entity in sides
        )
        verdict.anchors = [id for id in heirs if id]
    records.save(edit.tx, losing)
    records.delete(edit.tx, [verdict for verdict in losing if len(set(verdict.anchors or ())) < 2])


def _heir(anchor: str, members: Sequence[StoredMention], gone: set[str], kind: records.Kind) -> str | None:
    """The sides of a `same` verdict are in one entity, so there only a mention's home tells them apart."""
    home = next(member.home for member in members if member.id == anchor)
    heirs = [m for m in members if m.id not in gone and (m.home == home or kind == "different")]
    return min(heirs, key=lambda m: m.home != home).id if heirs else None
