"""Finds what breaks an invariant in one page of entities or of sources."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from neo4j_er.identity.decisions import pair_of
from neo4j_er.operations import deriving, filing, preparing, projecting
from neo4j_er.operations.workspace import View
from neo4j_er.projection import CORE_FIELDS, EdgeSummary, project
from neo4j_er.store import edges, entities, integrity, mentions, pairs, records, sources
from neo4j_er.store.entities import Node
from neo4j_er.store.integrity import Fault
from neo4j_er.store.mentions import StoredMention


@dataclass(slots=True)
class Audit:
    """What some entities showed. `keys` is a sum over the keys that they should be filed under."""

    faults: list[Fault] = field(default_factory=list)
    entities: int = 0
    mentions: int = 0
    keys: int = 0


def of_entities(view: View, ids: Sequence[str]) -> Audit:
    tx = view.tx
    members, nodes = mentions.of_entities(tx, ids), entities.nodes(tx, ids)
    page, ids = Audit(entities=len(nodes)), list(nodes)  # Some may have been merged away since.
    profiles = {stored.entity: stored.text for stored in entities.profiles(tx, ids)}
    for id, node in nodes.items():
        if not (found := members.get(id)):
            page.faults.append((1, id, "has no mention"))
            continue
        profile = projecting.profile_of(view, found)
        page.mentions += len(found)
        page.keys += filing.sum_of(view, profile)
        differing = list(_differing(view, node, found))
        if profile.encode() != profiles.get(id):
            differing.append("er_profile")
        if differing:
            page.faults.append((2, id, f"differs from its mentions in {', '.join(differing)}"))
    page.faults += [*integrity.of_entities(tx, ids), *_edge_faults(view, ids), *_verdict_faults(view, ids)]
    return page


def _differing(view: View, node: Node, members: Sequence[StoredMention]) -> Iterator[str]:
    summary = projecting.summary_of(members)
    if summary.encode() != node.summary:
        yield "er_summary"
        return
    projected, users = project(summary, view.engine.config), projecting.users_properties(view, node)
    expected = projecting.fields_of(projected)
    for name in sorted({*expected, *node.owned, *CORE_FIELDS} - users.keys()):
        if expected.get(name) != node.properties.get(name):
            yield name
    if not node.origin and (label := view.label(projected.label)) and label not in node.labels:
        yield "its label"


def _edge_faults(view: View, ids: Sequence[str]) -> Iterator[Fault]:
    page = set(ids)
    expected = {
        t: edge
        for t, edge in deriving.folded(view.engine, edges.assertions(view.tx, ids)).items()
        if t[0] in page
    }
    for start, type_, end, properties in edges.outgoing(view.tx, ids):
        predicate = properties["er_predicate"]
        edge = expected.pop((start, predicate, end), None)
        if edge is None:
            yield 2, start, f"has a {type_} edge to {end} that nothing asserts"
        elif type_ != view.relationship_type(predicate) or not _says(view, predicate, edge, properties):
            yield 2, start, f"has a {type_} edge to {end} that differs from its assertions"
    for start, predicate, end in expected:
        yield 2, start, f"lacks its {predicate} edge to {end}"


def _says(view: View, predicate: str, edge: EdgeSummary, properties: dict[str, Any]) -> bool:
    seen = properties["first_seen"], properties["last_seen"]
    # Another value under a name that a source gave is the user's.
    extras = edge.extras()
    return seen == (edge.first_seen, edge.last_seen) and all(
        name in properties and (name in extras or properties[name] == value)
        for name, value in deriving.properties_of(view, predicate, edge).items()
    )


def _verdict_faults(view: View, ids: Sequence[str]) -> Iterator[Fault]:
    verdicts = records.verdicts(view.tx, ids)
    holders = mentions.holders(view.tx, [anchor for verdict in verdicts for anchor in verdict.anchors or ()])
    statuses = {(pair_of(s.start, s.end), s.status) for s in pairs.touching(view.tx, ids if verdicts else ())}
    for verdict in verdicts:
        left, right = (holders.get(anchor) for anchor in verdict.anchors or ())
        if left is None or right is None or (left, right) != (verdict.left, verdict.right):
            yield 5, verdict.id, "is a verdict that has lost track of its mentions"
        elif (left == right) != (verdict.kind == "same"):
            yield 5, verdict.id, f"says `{verdict.kind}`, but its sides are {left} and {right}"
        elif left != right and not statuses & {
            (pair_of(left, right), "rejected"),
            (pair_of(left, right), "accepted"),
        }:
            yield 5, verdict.id, f"keeps {left} and {right} apart, but no rejected SAME_AS shows it"


def of_sources(view: View, names: Sequence[str]) -> list[Fault]:
    misread = (fault for stored in sources.read(view.tx, names).values() for fault in _misread(view, stored))
    return [*integrity.of_sources(view.tx, names), *misread]


def _misread(view: View, stored: sources.StoredSource) -> Iterator[Fault]:
    """Entities are folded from stored readings, so those must be what the mentions say."""
    for reading in preparing.reread(view.engine, stored).cleaned.readings:
        placed, reading.cast = stored.placed[reading.mention], stored.cast
        if placed.reading != reading:
            yield 2, placed.id, "says something other than its entity was made from"
