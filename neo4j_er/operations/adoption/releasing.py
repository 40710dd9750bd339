"""Gives nodes back to their host before their mentions are erased.

A stand-in of our own takes each one's id and place, and the node leaves the family as in a split, with its
properties, labels and edges. What erasing then does to an entity cannot touch the host's graph.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from neo4j_er.operations.kinship import Plan
from neo4j_er.operations.regrouping import regroup
from neo4j_er.operations.workspace import Edit
from neo4j_er.store import families, hosts, mentions
from neo4j_er.store.families import Relative
from neo4j_er.store.sources import Placed


def release(edit: Edit, gone: Sequence[Placed]) -> None:
    wanted = {p.id: p.entity for p in gone if p.entity and p.reading and hosts.is_adopted(p.reading.source)}
    if not wanted:
        return
    family, members = (
        families.read(edit.tx, {*wanted.values()}),
        mentions.of_entities(edit.tx, {*wanted.values()}),
    )
    homes = {m.home for found in members.values() for m in found if m.id in wanted}
    leaving = {id: family[id].node for id in homes if family[id].node.origin}
    if not leaving:
        return
    passing = {id: f"leaving-{id}" for id in leaving}
    hosts.readdress(edit.tx, {family[root].node.element: root for root in members}, passing)
    stand_ins = hosts.stand_in(edit.tx, {node.element: passing[id] for id, node in leaving.items()})
    with hosts.returning():
        regroup(
            edit,
            _with_stand_ins(family, passing, stand_ins),
            {passing.get(root, root): found for root, found in members.items()},
            Plan(dict.fromkeys(passing.values())),
        )
    ours = {n.element: [] if n.origin and n.origin.was_entity else ["Entity"] for n in leaving.values()}
    hosts.strip(edit.tx, ours)
    if edit.deletes_adopted:
        hosts.delete(edit.tx, ours)


def _with_stand_ins(
    family: Mapping[str, Relative], passing: Mapping[str, str], stand_ins: Mapping[str, str]
) -> dict[str, Relative]:
    """The family as it is stored now: mentions, edges and tombstones are still on the host's nodes."""
    renamed = {}
    for id, relative in family.items():
        borrowed = relative.borrowed
        for old in [x for x in passing if x in borrowed] if borrowed else ():
            borrowed = str(borrowed).replace(old, passing[old])
        renamed[passing.get(id, id)] = replace(
            relative, root=passing.get(relative.root, relative.root), borrowed=borrowed
        )
        if id in passing:
            labels = ["Tombstone" if relative.parent else "Entity"]
            node = replace(
                relative.node, element=stand_ins[id], labels=labels, properties={}, owned=[], origin=None
            )
            # A tombstone that stands in leads nowhere yet.
            root = "" if relative.parent else id
            renamed[id] = replace(relative, node=node, root=root, kept_labels=[], borrowed=None)
    return renamed
