"""`check`: invariants 1 to 5. It takes the lock a page at a time, so writers cause no false alarm."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any
from zlib import crc32

from neo4j_er.documents import microseconds
from neo4j_er.identity.decisions import pair_of
from neo4j_er.operations import deriving, preparing, projecting
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import Edit, View
from neo4j_er.projection import CORE_FIELDS, EdgeSummary, project
from neo4j_er.results import CheckReport, Violation
from neo4j_er.store import blocks, edges, entities, integrity, mentions, pairs, records, sources
from neo4j_er.store.entities import Node
from neo4j_er.store.integrity import Fault
from neo4j_er.store.mentions import StoredMention

_PAGE = 500
_MOST_REPORTED = 100


class _Audit:
    def __init__(self) -> None:
        self.faults: list[Fault] = []
        self.entities = self.mentions = 0
        # Sums over what should be filed and what is, which are comparable if nobody wrote meanwhile.
        self.keys = 0
        self.tokens: set[str] = set()

    def entity_page(self, edit: Edit, after: str) -> tuple[str, int, int, list[Fault]] | None:
        self.tokens.update(edit.state.tokens[-1:])
        if not (ids := entities.page(edit.tx, after, _PAGE)):
            return None
        members, nodes = mentions.of_entities(edit.tx, ids), entities.nodes(edit.tx, ids)
        faults, keys = integrity.of_entities(edit.tx, ids), 0
        profiles = {stored.entity: stored.text for stored in entities.profiles(edit.tx, ids)}
        for id, found in members.items():
            if not found:
                faults.append((1, id, "has no mention"))
                continue
            profile = projecting.profile_of(edit, found)
            keys += sum(crc32(edit.tx.ids.key(key).encode()) for key in profile.keys())  # noqa: SIM118
            differing = [
                *_differing(edit, nodes[id], found),
                *["er_profile"] * (profile.encode() != profiles.get(id)),
            ]
            faults += [(2, id, f"differs from its mentions in {', '.join(differing)}")] if differing else []
        self.mentions += sum(map(len, members.values()))
        return ids[-1], len(ids), keys, [*faults, *_edge_faults(edit, ids), *_verdict_faults(edit, ids)]


def check(tenant: Tenant) -> CheckReport:
    audit, after = _Audit(), tenant.ids.prefix("e")
    while page := tenant.write(partial(audit.entity_page, after=after), commit=False):
        after = page[0]
        audit.entities += page[1]
        audit.keys += page[2]
        audit.faults += page[3][: _MOST_REPORTED - len(audit.faults)]
    filed, tokens = tenant.read(_filed)
    if len(audit.tokens | tokens) == 1 and filed != audit.keys and not audit.faults:
        audit.faults.append((2, tenant.name, "has key nodes that differ from its entities' keys"))
    audit.faults += tenant.read(_source_faults)
    # This one looks at the whole tenant, so it takes the lock only to confirm what it found without.
    if tenant.read(lambda view: integrity.of_tenant(view.tx)):
        audit.faults += tenant.write(lambda edit: integrity.of_tenant(edit.tx), commit=False)
    violations = [
        Violation(invariant=n, subject=id, problem=problem)
        for n, id, problem in sorted(map(tuple, audit.faults))
    ]
    return CheckReport(
        ok=not violations,
        entities=audit.entities,
        mentions=audit.mentions,
        violations=violations[:_MOST_REPORTED],
    )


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
        t: edge for t, edge in deriving.folded(view, edges.assertions(view.tx, ids)).items() if t[0] in page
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
    times = (properties.get(name) for name in ("first_seen", "last_seen"))
    seen = [
        microseconds(time.to_native()) if time and hasattr(time, "tzinfo") and time.tzinfo else None
        for time in times
    ]
    expected = deriving.properties_of(view, predicate, edge)
    return seen == [edge.first_seen, edge.last_seen] and all(
        properties.get(k) == v for k, v in expected.items()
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


def _filed(view: View) -> tuple[int, set[str]]:
    total, after = 0, view.tx.ids.prefix("k")
    while page := blocks.page(view.tx, after, 20 * _PAGE):
        total += sum(crc32(id.encode()) * count for id, count in page)
        after = page[-1][0]
    return total, set(view.state.tokens[-1:])


def _source_faults(view: View) -> list[Fault]:
    faults: list[Fault] = []
    after = None
    while len(faults) < _MOST_REPORTED and (names := sources.page(view.tx, after, 10 * _PAGE)):
        faults += integrity.of_sources(view.tx, names)
        faults += [
            fault for stored in sources.read(view.tx, names).values() for fault in _misread(view, stored)
        ]
        after = names[-1]
    return faults


def _misread(view: View, stored: sources.StoredSource) -> Iterator[Fault]:
    """Entities are folded from stored readings, so those must be what the mentions say."""
    for reading in preparing.reread(view.engine, stored).cleaned.readings:
        placed, reading.cast = stored.placed[reading.mention], stored.cast
        if placed.reading != reading:
            yield 2, placed.id, "says something other than its entity was made from"
