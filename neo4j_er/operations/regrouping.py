"""The one way that stored mentions change entity.

An entity and the tombstones merged into it form a tree. Each mention, and each edge, label and property
of a user's, has its home at one node of that tree and shows on its root. A merge or a split only says
which nodes get another parent and which mentions another home.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec

from neo4j_er.operations import shelving
from neo4j_er.operations.projecting import users_properties
from neo4j_er.operations.workspace import Edit
from neo4j_er.store import edges, entities, families, hosts, mentions, pairs
from neo4j_er.store.entities import Update
from neo4j_er.store.families import Relative
from neo4j_er.store.mentions import StoredMention

Family = Mapping[str, Relative]

_OF_THE_LIVING = (
    "er_summary",
    "er_profile",
    "er_centroid",
    "er_vectors",
    "er_marked",
    "er_unembedded",
    "er_holds",
    "er_label",
)
_OF_THE_DEAD = ("er_parent", "er_event", "er_labels")


class Parent(NamedTuple):
    id: str
    event: str


@dataclass(slots=True)
class Plan:
    parents: dict[str, Parent | None] = field(default_factory=dict)  # None makes a node a live entity
    homes: dict[str, str] = field(default_factory=dict)  # by mention

    def parent(self, family: Family, id: str) -> Parent | None:
        if id in self.parents:
            return self.parents[id]
        relative = family[id]
        return Parent(relative.parent, relative.event) if relative.parent and relative.event else None

    def root(self, family: Family, id: str) -> str:
        while parent := self.parent(family, id):
            id = parent.id
        return id


class _Belongings(msgspec.Struct):
    """A user's properties and labels on one node."""

    properties: dict[str, Any] = {}
    labels: set[str] = set()


class _Loans(msgspec.Struct):
    """The tombstone that each of a root's properties and labels came from."""

    properties: dict[str, str] = {}
    labels: dict[str, str] = {}


def regroup(
    edit: Edit, family: Family, members: Mapping[str, list[StoredMention]], plan: Plan
) -> list[pairs.StoredPair]:
    """Carries out the plan, but for what the live entities say.

    `members` are the mentions of each entity that loses any. Gives the new tombstones' pending pairs.
    """
    roots = {id: plan.root(family, id) for id in family}
    retired = [id for id, relative in family.items() if relative.root == id != roots[id]]
    pending = retire(edit, retired)
    # Which half a user's values go to is known only once both have their edges.
    divided = edges.touching(edit.tx, members.keys() - retired)
    shelving.discard(edit, [edge for edge in divided if shelving.homes_of(edge)])
    nodes = {relative.node.element: relative.node.properties for relative in family.values()}
    with hosts.unveiled(edit.tx, nodes, edit.state.expected):
        _write_nodes(edit, family, plan, roots)
    element = {id: relative.node.element for id, relative in family.items()}
    moved = [id for id, relative in family.items() if relative.root != roots[id]]
    families.point(edit.tx, [(element[id], None if roots[id] == id else element[roots[id]]) for id in moved])
    families.move_user_edges(
        edit.tx,
        [element[id] for id in members],
        {id: element[root] for id, root in roots.items()},
        {origin.ends for r in family.values() if (origin := r.node.origin) and origin.ends},
    )
    moves: dict[str, list[tuple[str, str]]] = {}
    for entity, found in members.items():
        for member in found:
            home = plan.homes.get(member.id, member.home)
            if (roots[home], home) != (entity, member.home):
                moves.setdefault(roots[home], []).append((member.id, home))
    mentions.move(edit.tx, list(moves.items()))
    return pending


def retire(edit: Edit, ids: Iterable[str]) -> list[pairs.StoredPair]:
    """Takes entities out of their blocks, the derived graph and the queue, and gives their pending pairs."""
    ids = list(ids)
    edit.load(ids)
    for id in ids:
        edit.pool.remove(id)
    shelving.discard(edit, edges.touching(edit.tx, ids))
    ours = [pair for pair in pairs.touching(edit.tx, ids) if not pair.is_answer]
    pairs.delete(edit.tx, ours)
    return [pair for pair in ours if pair.status == "pending"]


def burial(edit: Edit, relative: Relative, users: Iterable[str]) -> dict[str, Any]:
    """The changes that leave a node with none of what we derived, but for its name."""
    ours = {name: None for name in relative.node.owned if name != "name" and name not in users}
    vector = [edit.index] if edit.index else []
    owned = ["name"] if "name" in relative.node.owned else []
    return ours | dict.fromkeys([*_OF_THE_LIVING, *vector]) | {"er_owned": owned}


def shown(edit: Edit, relative: Relative) -> _Belongings:
    node = relative.node
    labels = {*node.labels, *relative.kept_labels} - {"Entity", "Tombstone", node.label}
    return _Belongings(users_properties(edit, node), labels)


def _write_nodes(edit: Edit, family: Family, plan: Plan, roots: Mapping[str, str]) -> None:
    before = {id: shown(edit, relative) for id, relative in family.items()}
    after = _sent_home(family, before)
    loans = _lent_to_roots(family, plan, roots, after)
    # All that leaves a node goes first, so that a user's uniqueness constraint never sees a value twice.
    leaving, arriving = [], []
    for id, relative in family.items():
        node, parent, has = relative.node, plan.parent(family, id), after[id]
        if parent and relative.root != id and id not in plan.parents and has == before[id]:
            continue
        gone: dict[str, Any] = {name: None for name in before[id].properties if name not in has.properties}
        if parent:
            labels = {"Tombstone"}
            gone |= burial(edit, relative, before[id].properties)
            own = {
                "er_parent": parent.id,
                "er_event": parent.event,
                "er_labels": sorted(has.labels),
                "er_borrowed": None,
            }
        else:
            labels = has.labels | {"Entity", *filter(None, [node.label])}
            owned = [name for name in node.owned if name not in has.properties and name not in gone]
            borrowed = msgspec.json.encode(loans[id]).decode() if loans[id] != _Loans() else None
            own = dict.fromkeys(_OF_THE_DEAD) | {"er_owned": owned, "er_borrowed": borrowed}
        leaving.append(Update(node.element, gone, remove=sorted(set(node.labels) - labels)))
        # What stays is not written again, as its user may have changed it since it was read.
        new = {
            name: value for name, value in has.properties.items() if value is not node.properties.get(name)
        }
        arriving.append(Update(node.element, new | own, add=sorted(labels - set(node.labels))))
    entities.update(edit.tx, leaving)
    entities.update(edit.tx, arriving)


def _sent_home(family: Family, shown: Mapping[str, _Belongings]) -> dict[str, _Belongings]:
    """What each node has of its own. A borrowed value goes home as the user last left it."""
    own = {id: _Belongings(dict(has.properties), set(has.labels)) for id, has in shown.items()}
    for id, relative in family.items():
        loans = msgspec.json.decode(relative.borrowed, type=_Loans) if relative.borrowed else _Loans()
        for name, home in loans.properties.items():
            if name in own[id].properties:
                own[home].properties[name] = own[id].properties.pop(name)
        for label, home in loans.labels.items():
            if label in own[id].labels:
                own[id].labels.remove(label)
                own[home].labels.add(label)
    return own


def _lent_to_roots(
    family: Family, plan: Plan, roots: Mapping[str, str], own: dict[str, _Belongings]
) -> dict[str, _Loans]:
    """Moves to each root what its tombstones have and it lacks. The earliest merged lends first."""
    loans = {id: _Loans() for id in family}
    for id in sorted(family, key=lambda id: _merges_above(family, plan, id)):
        root, has = roots[id], own[id]
        for name in has.properties.keys() - own[root].properties.keys():
            own[root].properties[name], loans[root].properties[name] = has.properties.pop(name), id
        # Under such a label, the root's own key could clash with that of another node of the host's.
        origin = family[id].node.origin
        bound = origin.constrained if origin and family[root].node.origin else ()
        for label in has.labels.difference(own[root].labels, [family[root].node.label], bound):
            has.labels.remove(label)
            own[root].labels.add(label)
            loans[root].labels[label] = id
    return loans


def _merges_above(family: Family, plan: Plan, id: str) -> list[str]:
    events = []
    while parent := plan.parent(family, id):
        id = parent.id
        events.append(parent.event)
    return events[::-1]
