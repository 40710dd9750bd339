"""Takes mentions out of an entity."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from neo4j_er.errors import Conflict, quoted
from neo4j_er.operations import projecting, shelving, traces, verdicts
from neo4j_er.operations.kinship import Parent, Plan
from neo4j_er.operations.regrouping import regroup
from neo4j_er.operations.workspace import Edit
from neo4j_er.store import entities, families, hosts, mentions, records
from neo4j_er.store.families import Relative
from neo4j_er.store.mentions import StoredMention
from neo4j_er.store.records import Record


@dataclass(slots=True)
class Cut:
    """The division of one entity, as it is planned."""

    entity: str
    family: dict[str, Relative]
    members: list[StoredMention]
    plan: Plan = field(default_factory=Plan)
    target: str = ""  # the entity that the leaving mentions form
    kept: str = ""  # the other half: `entity`, unless that id leaves too
    undone: list[str] = field(default_factory=list)  # merge events
    records: list[Record] = field(default_factory=list)  # others to save with it
    tied: list[str] = field(default_factory=list)  # later mentions that match both halves

    def half(self, entity: str) -> list[StoredMention]:
        roots = {id: self.plan.root(self.family, id) for id in self.family}
        return [
            m for m in self.members if roots.get(home := self.plan.homes.get(m.id, m.home), home) == entity
        ]

    def lineage(self, id: str) -> set[str]:
        """The tombstones on the way from this node to the live entity."""
        found = set()
        while parent := self.family[id].parent:
            found.add(id)
            id = parent
        return found

    def branches(self) -> dict[str, list[StoredMention]]:
        """For each tombstone, the mentions at home in it or below it."""
        found: dict[str, list[StoredMention]] = {id: [] for id in self.family}
        for member in self.members:
            for id in self.lineage(member.home):
                found[id].append(member)
        return found


def begin(edit: Edit, ids: Collection[str]) -> dict[str, Cut]:
    cuts = {id: Cut(id, {}, members, kept=id) for id, members in mentions.of_entities(edit.tx, ids).items()}
    for id, relative in families.read_locked(edit.tx, ids).items():
        cuts[relative.root].family[id] = relative
    return cuts


def is_the_node(member: StoredMention, id: str) -> bool:
    """Whether the node with this id was adopted as this mention."""
    return member.home == id and hosts.is_adopted(member.reading.source)


def revivable(cut: Cut, taken: Collection[str]) -> str | None:
    """The merged-away entity whose mentions are just these."""
    wanted = set(taken)
    exact = [id for id, found in cut.branches().items() if {member.id for member in found} == wanted]
    return next((id for id in exact if cut.family[id].parent not in exact), None)


def take(edit: Edit, cut: Cut, taken: Collection[str]) -> None:
    """Plans for these mentions to leave. An id all of whose mentions leave goes with them."""
    if revived := revivable(cut, taken):
        cut.target, cut.plan.parents[revived] = revived, None
        cut.undone.append(str(cut.family[revived].event))
        return
    taken = set(taken)
    # An adopted node goes where its mention goes, and the oldest lives again to hold the others.
    nodes = {m.home for m in cut.members if m.id in taken and is_the_node(m, m.home)}
    if cut.entity in nodes:
        raise Conflict(f"That mention is the adopted node {quoted(cut.entity)} itself. Split the others off.")
    cut.target = min(nodes) if nodes else edit.new_id("e")
    cut.undone += [str(cut.family[cut.target].event)] if nodes else []
    whole = nodes | {
        id for id, found in cut.branches().items() if found and all(m.id in taken for m in found)
    }
    for id, relative in cut.family.items():
        if id in whole and relative.parent not in whole:
            cut.plan.parents[id] = Parent(cut.target, str(relative.event))
        elif id not in whole and relative.parent in nodes:
            cut.plan.parents[id] = Parent(cut.entity, str(relative.event))
    cut.plan.parents[cut.target] = None
    cut.plan.homes = {
        m.id: cut.target if m.id in taken else cut.entity
        for m in cut.members
        if (m.id in taken) != (m.home in whole)
    }


def apply(edit: Edit, cuts: Sequence[Cut], actor: str) -> list[str]:
    """Carries out the plans, and gives the verdicts that they revoked."""
    if not cuts:
        return []
    new = [cut.target for cut in cuts if cut.target not in cut.family]
    entities.create(edit.tx, [({"er_id": id, "er_tenant": edit.tx.tenant}, []) for id in new])
    family, plan = families.read(edit.tx, new), Plan()
    for cut in cuts:
        family |= cut.family
        plan.parents |= cut.plan.parents
        plan.homes |= cut.plan.homes
    regroup(edit, family, {cut.entity: cut.members for cut in cuts}, plan)
    _clear_joins(edit, cuts)
    halves = [half for cut in cuts for half in (cut.kept, cut.target)]
    members = projecting.recompute(edit, halves)
    other_half = {cut.kept: cut.target for cut in cuts} | {cut.target: cut.kept for cut in cuts}
    shelving.restore(edit, halves, other_half)
    traces.unname_tombstones(edit, families.read(edit.tx, halves), members)
    undone = records.read(edit.tx, [event for cut in cuts for event in cut.undone])
    for event in undone:
        event.undone = True
    records.save(edit.tx, [*undone, *(record for cut in cuts for record in cut.records)])
    return verdicts.follow(edit, {*halves, *(cut.entity for cut in cuts)}, actor)


def _clear_joins(edit: Edit, cuts: Sequence[Cut]) -> None:
    """A mention's score was that of joining the entity that it now leaves."""
    unjoined = {"score": None, "algorithm": None, "er_evidence": None, "reason": "placed by a split"}
    leaving = (id for cut in cuts for id, home in cut.plan.homes.items() if home == cut.target)
    mentions.update(edit.tx, [{"er_id": id, **unjoined} for id in leaving])
