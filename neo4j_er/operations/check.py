"""`check`: invariants 1 to 5. What it finds, it confirms under the lock, so writers cause no false alarm."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from neo4j_er.identity.decisions import pair_of
from neo4j_er.operations import deriving, filing, preparing, projecting
from neo4j_er.operations.collecting import rare_collections
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import View
from neo4j_er.projection import CORE_FIELDS, EdgeSummary, project
from neo4j_er.results import CheckReport, Violation
from neo4j_er.store import edges, entities, integrity, mentions, pairs, records, sources
from neo4j_er.store.entities import Node
from neo4j_er.store.integrity import Fault
from neo4j_er.store.mentions import StoredMention

_ENTITIES_AT_ONCE = 1_000
_MENTIONS_AT_ONCE = 5_000
_MOST_REPORTED = 100


@dataclass(slots=True)
class _Audit:
    """What some pages of entities showed."""

    last: str
    faults: list[Fault] = field(default_factory=list)
    entities: int = 0
    mentions: int = 0
    # A sum over the keys that should be filed, and the latest write that each page saw.
    keys: int = 0
    tokens: set[str] = field(default_factory=set)

    def add(self, page: "_Audit") -> None:
        self.last = page.last
        self.faults = [*self.faults, *page.faults][:_MOST_REPORTED]
        self.entities += page.entities
        self.mentions += page.mentions
        self.keys += page.keys
        self.tokens |= page.tokens


@rare_collections()
def check(tenant: Tenant) -> CheckReport:
    tenant.write(lambda _: None, commit=False)  # This refuses a tenant in the middle of a job.
    audit = _Audit(tenant.ids.prefix("e"))
    while audit.last:
        look = partial(_entity_page, after=audit.last)
        page = tenant.read(look)
        audit.add(tenant.write(look, commit=False) if page.faults else page)
    faults = audit.faults
    filed, tokens = tenant.read(lambda view: (filing.filed_sum(view), set(view.state.tokens[-1:])))
    # The two sums are comparable only if nobody wrote meanwhile.
    if len(audit.tokens | tokens) == 1 and filed != audit.keys and not faults:
        faults.append((2, tenant.name, "has key nodes that differ from its entities' keys"))
    for names in _source_pages(tenant):
        if len(faults) < _MOST_REPORTED:
            faults += _confirmed(tenant, partial(_source_faults, names=names))
    faults += _confirmed(tenant, lambda view: integrity.of_tenant(view.tx))
    violations = [
        Violation(invariant=n, subject=id, problem=text) for n, id, text in sorted(faults, key=tuple)
    ]
    return CheckReport(
        ok=not violations,
        entities=audit.entities,
        mentions=audit.mentions,
        violations=violations[:_MOST_REPORTED],
    )


def _confirmed(tenant: Tenant, look: Callable[[View], list[Fault]]) -> list[Fault]:
    """A long look is taken without the lock, and again with it only if it finds something."""
    return tenant.read(look) and tenant.write(look, commit=False)


def _entity_page(view: View, after: str) -> _Audit:
    tokens, tx = set(view.state.tokens[-1:]), view.tx
    ids = mentions.holding(tx, entities.page(tx, after, _ENTITIES_AT_ONCE), _MENTIONS_AT_ONCE)
    page = _Audit(ids[-1] if ids else "", entities=len(ids), tokens=tokens)
    members, nodes = mentions.of_entities(tx, ids), entities.nodes(tx, ids)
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


def _source_pages(tenant: Tenant) -> Iterator[list[str]]:
    names: list[str] = []
    while names := tenant.read(
        lambda view: sources.page(view.tx, names[-1] if names else None, _MENTIONS_AT_ONCE)
    ):
        yield names


def _source_faults(view: View, names: Sequence[str]) -> list[Fault]:
    misread = (fault for stored in sources.read(view.tx, names).values() for fault in _misread(view, stored))
    return [*integrity.of_sources(view.tx, names), *misread]


def _misread(view: View, stored: sources.StoredSource) -> Iterator[Fault]:
    """Entities are folded from stored readings, so those must be what the mentions say."""
    for reading in preparing.reread(view.engine, stored).cleaned.readings:
        placed, reading.cast = stored.placed[reading.mention], stored.cast
        if placed.reading != reading:
            yield 2, placed.id, "says something other than its entity was made from"
