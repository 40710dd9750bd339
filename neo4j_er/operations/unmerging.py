"""Plans the undoing of a merge or a join: what came later goes to the half that it matches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log
from typing import Literal

from neo4j_er.errors import Conflict, quoted
from neo4j_er.identity.decisions import Match
from neo4j_er.ids import tick_of
from neo4j_er.operations import cutting, merging
from neo4j_er.operations.cutting import Cut
from neo4j_er.operations.kinship import Parent
from neo4j_er.operations.projecting import profile_of
from neo4j_er.operations.workspace import Edit
from neo4j_er.store import records
from neo4j_er.store.mentions import StoredMention
from neo4j_er.store.records import Record

# A piece leaves only if it is this much likelier, in log-odds, to belong to the half that leaves.
_CLEAR_LEAD = 1.0


@dataclass(slots=True)
class _Piece:
    """What arrived at once: a mention, or an entity with the id `node`."""

    members: list[StoredMention]
    node: str | None = None
    absorbs: bool = False  # whether the merged entity was absorbed by this one, rather than the reverse
    side: Literal["stays", "leaves", "tied"] = "stays"
    match: Match | None = None


def unjoin(edit: Edit, cut: Cut, mention: StoredMention) -> None:
    if len(cut.members) == 1:
        raise Conflict(
            f"Mention {quoted(mention.id)} is the only one of entity {quoted(cut.entity)} already."
        )
    later = [_Piece([m]) for m in cut.members if m.home == mention.home and m.id > mention.id]
    arrived = {mention.id, *(piece.members[0].id for piece in later)}
    earlier = [m for m in cut.members if m.id not in arrived]
    if not earlier:  # It founded the entity, so the next oldest stands for what stays.
        earlier = later.pop(0).members
    _weigh(edit, cut, later, earlier, [mention])
    cutting.take(edit, cut, [mention.id, *(p.members[0].id for p in later if p.side == "leaves")])


def unmerge(edit: Edit, cut: Cut, revived: str, actor: str) -> None:
    """Plans for a tombstone to live again."""
    branches = cut.branches()
    original, *later = _pieces(cut, branches, revived)
    if not branches[revived] or len(branches[revived]) == len(cut.members):
        raise Conflict(
            f"Nothing is left to split: the mentions of one side of {cut.family[revived].event} are gone."
        )
    if original.members:
        _weigh(edit, cut, [piece for piece in later if piece.members], original.members, branches[revived])
    cut.target, cut.plan.parents[revived] = revived, None
    cut.undone.append(str(cut.family[revived].event))
    # `holder` is the highest node, on the way up from the revived one, that stays.
    holder, passed, events = str(original.node), str(original.node), {}
    for piece in later:
        if piece.absorbs and piece.node:
            passed = piece.node
            if piece.side == "leaves":
                cut.records.append(_swap(edit, cut, piece, holder, actor))
                events[cut.undone[-1]] = cut.records[-1].id
            else:
                holder = piece.node
        elif (home := revived if piece.side == "leaves" else holder) != passed:
            if piece.node:
                event = str(cut.family[piece.node].event)
                cut.plan.parents[piece.node] = Parent(home, event)
                events |= {event: event} if piece.side == "leaves" else {}
            else:
                cut.plan.homes[piece.members[0].id] = home
    cut.kept = holder
    cut.records += _reanchored(edit, cut, events, branches[revived][0].id)


def _pieces(cut: Cut, branches: dict[str, list[StoredMention]], revived: str) -> Iterator[_Piece]:
    """Going up from the revived node: each absorber as it was when it absorbed, then what it gained since."""
    node = revived
    while parent := cut.family[node].parent:
        merged_at = tick_of(str(cut.family[node].event))
        arrivals = [(tick_of(m.id), _Piece([m])) for m in cut.members if m.home == parent]
        arrivals += [
            (tick_of(str(relative.event)), _Piece(branches[id], id))
            for id, relative in cut.family.items()
            if relative.parent == parent and id != node
        ]
        yield _Piece(
            [m for at, piece in arrivals if at < merged_at for m in piece.members], parent, absorbs=True
        )
        yield from (piece for at, piece in arrivals if at > merged_at)
        node = parent


def _weigh(
    edit: Edit,
    cut: Cut,
    pieces: Sequence[_Piece],
    staying: Sequence[StoredMention],
    leaving: Sequence[StoredMention],
) -> None:
    matcher, halves = edit.engine.matcher, (profile_of(edit, staying), profile_of(edit, leaving))
    profiles = [profile_of(edit, piece.members) for piece in pieces]
    edit.load_blocks(key for profile in profiles for key in matcher.lookups(profile))
    for piece, profile in zip(pieces, profiles, strict=True):
        stay, piece.match = (matcher.compare(profile, half, edit.pool) for half in halves)
        lead = _log_odds(piece.match) - _log_odds(stay)
        if piece.match.confidence >= edit.engine.config.matching.review and lead >= -_CLEAR_LEAD:
            piece.side = "leaves" if lead > _CLEAR_LEAD else "tied"
    cut.tied = [piece.members[0].id for piece in pieces if piece.side == "tied" and not piece.node]


def _log_odds(match: Match) -> float:
    confidence = min(max(match.confidence, 1e-9), 1 - 1e-9)
    return log(confidence / (1 - confidence))


def _swap(edit: Edit, cut: Cut, piece: _Piece, holder: str, actor: str) -> Record:
    """An absorber leaves with the revived entity, and the node that it had absorbed takes its place."""
    assert piece.node and piece.match
    absorbed_by = cut.plan.parent(cut.family, holder)
    assert absorbed_by
    event = merging.event(edit, cut.target, piece.node, piece.match, actor)
    cut.undone.append(absorbed_by.event)
    cut.plan.parents[holder] = cut.plan.parent(cut.family, piece.node)
    cut.plan.parents[piece.node] = Parent(cut.target, event.id)
    return event


def _reanchored(edit: Edit, cut: Cut, events: dict[str, str], anchor: str) -> list[Record]:
    """A verdict that a piece is the merged entity now says that it is the half that it went to."""
    leaving = {member.id for member in cut.half(cut.target)}
    moved = [
        v
        for v in records.verdicts(edit.tx, [cut.entity] if events else ())
        if v.kind == "same" and v.event in events
    ]
    for verdict in moved:
        verdict.anchors = [id if id in leaving else anchor for id in verdict.anchors or ()]
        verdict.event = events[str(verdict.event)]
    return moved
