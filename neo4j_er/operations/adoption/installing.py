"""Writes a batch: a node that founds an entity becomes it, and one that joins is merged with it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from neo4j_er.identity.decisions import Match, Placement
from neo4j_er.operations import ingest, merging, projecting, storing
from neo4j_er.operations.adoption import placing
from neo4j_er.operations.adoption.profile import HostProfile
from neo4j_er.operations.adoption.reading import Batch
from neo4j_er.operations.adoption.surviving import Survivors
from neo4j_er.operations.adoption.tally import Outcome
from neo4j_er.operations.kinship import Parent, Plan
from neo4j_er.operations.preparing import Item
from neo4j_er.operations.regrouping import regroup
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import Edit
from neo4j_er.projection import Summary
from neo4j_er.store import entities, families, hosts, mentions, records
from neo4j_er.store.entities import Update
from neo4j_er.store.records import Record

_ACTOR = "adopt"
_NOT_A_JOIN = {"score": None, "algorithm": None, "er_evidence": None, "reason": "its node was adopted"}


class Installer:
    def __init__(self, tenant: Tenant, survivors: Survivors, profile: HostProfile, run: str) -> None:
        self._tenant, self._survivors, self._profile, self._run = tenant, survivors, profile, run
        self._constrained = tenant.read(lambda view: hosts.constrained(view.tx))
        self._names: set[str] = set()

    def embed(self, batch: Batch) -> None:
        ingest.embed(self._tenant, batch.engine, batch.items, self._names)

    def take(self, batch: Batch) -> Outcome:
        return self._tenant.write(partial(self._install, batch=batch))

    def _install(self, edit: Edit, batch: Batch) -> Outcome:
        """An heir is stored as an entity of its own, which then absorbs the one that it joined."""
        ingest.require_engine(edit, batch.engine)
        items = self._claimed(edit, batch.items)
        placed = placing.place(edit, items, batch.neighbours(edit), lambda: edit.new_id("e"))
        ids = {element: p.entity if p.created else edit.new_id("e") for element, p in placed.items()}
        outcome = Outcome.of(edit, items, placed, ids, self._survivors.heirs(placed))
        events = {
            element: self._event(edit, ids[element], p.joined, element in outcome.heirs)
            for element, p in placed.items()
            if p.joined
        }
        for element, event in events.items():
            outcome.merged[element].event = event.id
        takeovers = {element: events.pop(element) for element in sorted(outcome.heirs)}
        for element, event in takeovers.items():
            edit.pool.create(event.left, edit.pool.profiles[placed[element].entity].copy())
            placed[element] = Placement(event.left, created=True)
        self._store(edit, batch, items, placed)
        _settle_mentions(edit, items, events)
        self._bury(edit, batch, events)
        merging.merge(edit, [*takeovers.values()])
        projecting.recompute(edit, [event.left for event in takeovers.values()])  # Each began as a copy.
        storing.embed_missing(edit)
        edit.state.has_adopted = True
        return outcome

    def _claimed(self, edit: Edit, items: Sequence[Item]) -> list[Item]:
        """The host takes no lock of ours, so a chunk with a node that it changed waits for the next run."""
        names = {m.id: m.name for item in items for m in item.document.mentions}
        free = hosts.claim(edit.tx, self._profile.shape(), names)
        return [item for item in items if all(m.id in free for m in item.document.mentions)]

    def _event(self, edit: Edit, node: str, match: Match, is_heir: bool) -> Record:
        survivor, absorbed = (node, match.entity) if is_heir else (match.entity, node)
        return merging.event(edit, survivor, absorbed, match, _ACTOR, self._run)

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

    def _bury(self, edit: Edit, batch: Batch, events: Mapping[str, Record]) -> None:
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


def _settle_mentions(edit: Edit, items: Sequence[Item], events: Mapping[str, Record]) -> None:
    """A mention is at home on its own node, and the reason why that joined is in the merge's record."""
    homes = {element: {"er_home": event.right} for element, event in events.items()}
    ids = hosts.members(edit.tx, [item.document.source for item in items])
    mentions.update(edit.tx, [{"er_id": id} | _NOT_A_JOIN | homes.get(x, {}) for x, id in ids.items()])
