"""Deletes mentions, and every trace of them in what was derived."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from neo4j_er.operations import projecting, regrouping, verdicts
from neo4j_er.operations.workspace import Edit
from neo4j_er.store import entities, families, mentions, pairs, records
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
    family = families.read(edit.tx, affected)
    _release_verdicts(edit, family, affected, ids, fate)
    mentions.delete(edit.tx, ids)
    members = projecting.recompute(edit, affected)
    said = {
        name.casefold()
        for found in members.values()
        for m in found
        for name in (m.reading.name, *m.reading.aliases)
    }
    unsaid = {
        name
        for p in gone
        if p.reading
        for name in (p.reading.name, *p.reading.aliases)
        if name.casefold() not in said
    }
    renamed = _return_names(edit, unsaid)
    empty = {entity for entity, found in members.items() if not found}
    verdicts.show_rejections(edit, affected)
    regrouping.retire(edit, empty)
    pairs.delete(edit.tx, pairs.touching(edit.tx, empty))
    _clear_tombstones(edit, family, members, fate)
    kind: records.Kind = "forget" if fate == "forgotten" else "withdraw"
    records.save(edit.tx, [Record(id=edit.new_id("r"), kind=kind, left=entity) for entity in sorted(empty)])
    return renamed


def _release_verdicts(
    edit: Edit, family: Collection[str], affected: Collection[str], gone: set[str], fate: Fate
) -> None:
    """A verdict moves to another mention of its side, or goes with the last."""
    found = records.touching(edit.tx, family)
    losing = [r for r in found if r.is_verdict and not r.undone and gone.intersection(r.anchors or ())]
    members = mentions.of_entities(
        edit.tx, {id for v in losing for id in verdicts.sides(v) if id in affected}
    )
    for verdict in losing:
        sides = zip(verdict.anchors or (), (verdict.left, verdict.right), strict=True)
        heirs = (
            _heir(id, members[str(entity)], gone, verdict.kind) if id in gone else id for id, entity in sides
        )
        verdict.anchors = [id for id in heirs if id]
    # A note may quote what is being forgotten.
    noted = [record for record in found if record.note and fate == "forgotten"]
    for record in noted:
        record.note = None
    records.save(edit.tx, [*losing, *noted])
    records.delete(edit.tx, [verdict for verdict in losing if len(set(verdict.anchors or ())) < 2])


def _heir(anchor: str, members: Sequence[StoredMention], gone: set[str], kind: records.Kind) -> str | None:
    """The sides of a `same` verdict are in one entity, so there only a mention's home tells them apart."""
    home = next(member.home for member in members if member.id == anchor)
    heirs = [m for m in members if m.id not in gone and (m.home == home or kind == "different")]
    return min(heirs, key=lambda m: m.home != home).id if heirs else None


def _return_names(edit: Edit, names: Collection[str]) -> set[str]:
    """A mention whose canonical name only the erased ones gave goes back to its own."""
    borrowers = mentions.borrowers(edit.tx, names)
    for _, _, reading in borrowers:
        reading.canonical_name = None
    rows = [
        {"er_id": id, "er_borrowed": None} | mentions.reading_properties(edit.tx, r) for id, _, r in borrowers
    ]
    mentions.update(edit.tx, rows)
    projecting.recompute(edit, {entity for _, entity, _ in borrowers})
    return {id for id, _, _ in borrowers}


def _clear_tombstones(
    edit: Edit, family: Mapping[str, Relative], members: Mapping[str, list[StoredMention]], fate: Fate
) -> None:
    said = {root: {m.reading.name for m in found} for root, found in members.items()}
    updates, stripped = [], []
    for id, relative in family.items():
        node = relative.node
        if not said[relative.root] and fate == "forgotten":
            stripped.append(node.element)
        elif not said[relative.root] and id == relative.root:
            has = regrouping.shown(edit, relative)
            properties = regrouping.burial(edit, relative, has.properties)
            properties |= {"name": None, "er_fate": fate, "er_labels": sorted(has.labels)}
            updates.append(Update(node.element, properties, node.labels, ["Tombstone"]))
        elif id != relative.root and node.properties.get("name") not in said[relative.root]:
            updates.append(Update(node.element, {"name": None}))
    entities.update(edit.tx, updates)
    families.strip(edit.tx, stripped)
