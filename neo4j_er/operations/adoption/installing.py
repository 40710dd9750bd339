"""Writes a batch: a node that founds an entity becomes it, and one that joins is merged into it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from neo4j_er.identity.decisions import Placement
from neo4j_er.operations import merging, projecting, storing
from neo4j_er.operations.adoption import placing
from neo4j_er.operations.adoption.profile import HostProfile
from neo4j_er.operations.adoption.reading import Batch
from neo4j_er.operations.adoption.tally import Outcome
from neo4j_er.operations.ingest import require_engine
from neo4j_er.operations.kinship import Parent, Plan
from neo4j_er.operations.preparing import Item
from neo4j_er.operations.regrouping import regroup
from neo4j_er.operations.workspace import Edit
from neo4j_er.projection import Summary
from neo4j_er.store import entities, families, hosts, mentions, records
from neo4j_er.store.entities import Update
from neo4j_er.store.records import Record

_ACTOR = "adopt"
_NOT_A_JOIN = {"score": None, "algorithm": None, "er_evidence": None, "reason": "its node was adopted"}


class Installer:
    def __init__(self, profile: HostProfile, run: str, constrained: Collection[str]) -> None:
        self._profile, self._run, self._constrained = profile, run, constrained

    def install(self, edit: Edit, batch: Batch) -> Outcome:
        require_engine(edit, batch.engine)
        items = self._claimed(edit, batch.items)
        placed = placing.place(edit, items, batch.neighbours(), lambda: edit.new_id("e"))
        self._store(edit, batch, items, placed)
        events = {
            element: merging.event(edit, p.entity, edit.new_id("e"), p.joined, _ACTOR, self._run)
            for element, p in placed.items()
            if p.joined
        }
        sources = [item.document.source for item in items]
        homes = {element: {"er_home": event.right} for element, event in events.items()}
        ids = hosts.members(edit.tx, sources)
        mentions.update(edit.tx, [{"er_id": ids[x]} | _NOT_A_JOIN | homes.get(x, {}) for x in placed])
        self._merge(edit, batch, events)
        storing.embed_missing(edit)
        edit.state.has_adopted = True
        return Outcome.of(edit, items, placed, events)

    def _claimed(self, edit: Edit, items: Sequence[Item]) -> list[Item]:
        """The host takes no lock of ours, so a chunk with a node that it changed waits for the next run."""
        names = {m.id: m.name for item in items for m in item.document.mentions}
        free = hosts.claim(edit.tx, self._profile.shape(), names)
        return [item for item in items if all(m.id in free for m in item.document.mentions)]

    def _store(self, edit: Edit, batch: Batch, items: Sequence[Item], placed: dict[str, Placement]) -> None:
        """A founder starts as an entity with no mentions, so that storing treats what it has as a user's."""
        empty = {"er_summary": Summary().encode()}
        founders = [
            Update(element, self._stamp(edit, batch, element, p.entity) | empty, add=["Entity"])
            for element, p in placed.items()
            if p.created
        ]
        entities.update(edit.tx, founders)
        decided = [{m.id: replace(placed[m.id], created=False) for m in x.document.mentions} for x in items]
        storing.store(edit, items, {}, placed=decided)

    def _merge(self, edit: Edit, batch: Batch, events: Mapping[str, Record]) -> None:
        """Their mentions are in the survivors already, so only what is the host's has to move."""
        if not events:
            return
        stamps = [
            Update(element, self._stamp(edit, batch, element, str(event.right)), add=["Tombstone"])
            for element, event in events.items()
        ]
        entities.update(edit.tx, stamps)
        parents = {str(event.right): Parent(event.left, event.id) for event in events.values()}
        survivors = {event.left for event in events.values()}
        family = families.read(edit.tx, [*survivors, *parents], lenders_only=True)
        for id in parents:
            family[id].root = ""  # It was never a live entity, so there is nothing to retire.
        regroup(edit, family, {id: [] for id in parents}, Plan(dict(parents)))
        projecting.recompute(edit, [id for id in survivors if not family[id].node.origin])
        records.save(edit.tx, events.values())

    def _stamp(self, edit: Edit, batch: Batch, element: str, id: str) -> dict[str, Any]:
        labels, ends = batch.nodes[element].labels, self._profile.edge_ends
        origin = hosts.Origin(
            "Entity" in labels,
            tuple(label for label in labels if label in self._constrained),
            (ends.key, ends.start, ends.end) if ends else None,
        )
        return {"er_id": id, "er_tenant": edit.tx.tenant, "er_origin": origin.encode()}
