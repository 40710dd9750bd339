"""The one way that stored mentions change entity."""

from collections.abc import Iterable, Mapping

from neo4j_er.operations import belongings, shelving
from neo4j_er.operations.kinship import Family, Plan
from neo4j_er.operations.workspace import Edit
from neo4j_er.store import edges, families, hosts, mentions, pairs
from neo4j_er.store.mentions import StoredMention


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
        belongings.redistribute(edit, family, plan, roots)
    element = {id: relative.node.element for id, relative in family.items()}
    moved = [id for id, relative in family.items() if relative.root != roots[id]]
    families.point(edit.tx, [(element[id], None if roots[id] == id else element[roots[id]]) for id in moved])
    families.move_user_edges(
        edit.tx,
        [element[id] for id in members],
        {id: element[root] for id, root in roots.items()},
        {origin.ends for r in family.values() if (origin := r.node.origin) and origin.ends},
    )
    _move_mentions(edit, members, plan, roots)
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


def _move_mentions(
    edit: Edit, members: Mapping[str, list[StoredMention]], plan: Plan, roots: Mapping[str, str]
) -> None:
    moves: dict[str, list[tuple[str, str]]] = {}
    for entity, found in members.items():
        for member in found:
            home = plan.homes.get(member.id, member.home)
            if (roots[home], home) != (entity, member.home):
                moves.setdefault(roots[home], []).append((member.id, home))
    mentions.move(edit.tx, list(moves.items()))
