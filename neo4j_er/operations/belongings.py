"""Users' properties and labels, which tombstones lend to their entity and take back in a split."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from neo4j_er.operations.kinship import Family, Plan
from neo4j_er.operations.projecting import users_properties
from neo4j_er.operations.workspace import Edit
from neo4j_er.store import entities
from neo4j_er.store.entities import Update
from neo4j_er.store.families import Relative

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


class _Belongings(msgspec.Struct):
    """A user's properties and labels on one node."""

    properties: dict[str, Any] = {}
    labels: set[str] = set()


class _Loans(msgspec.Struct):
    """The tombstone that each of a root's properties and labels came from."""

    properties: dict[str, str] = {}
    labels: dict[str, str] = {}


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


def redistribute(edit: Edit, family: Family, plan: Plan, roots: Mapping[str, str]) -> None:
    """Makes each node an entity or a tombstone as planned, with what it then shows of the user's."""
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
    for id in sorted(family, key=lambda id: plan.merges_above(family, id)):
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
