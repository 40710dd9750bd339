"""`show`, and entities as results."""

from collections.abc import Collection

from neo4j_er.documents import moment_of
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import View
from neo4j_er.projection import EdgeSummary, Summary, edges_of, other_values, public_fields
from neo4j_er.results import Entity, EntityDetails, Fact, OtherValue
from neo4j_er.store import edges, entities, mentions
from neo4j_er.store.transaction import Row

_SOURCES_OF_A_FACT = 3


def entity_of(view: View, id: str, summary: str) -> Entity:
    return Entity(id=id, **public_fields(Summary.decode(summary), view.engine.config))


def entities_of(view: View, ids: Collection[str]) -> dict[str, Entity]:
    """The entity that each id leads to, leaving out those that are gone."""
    found = entities.follow(view.tx, ids)
    return {id: entity_of(view, entity, summary) for id, (entity, summary, _) in found.items() if summary}


def show(tenant: Tenant, entity_id: str, limit: int) -> EntityDetails:
    return tenant.read(lambda view: details(view, entity_id, limit))


def details(view: View, entity_id: str, limit: int) -> EntityDetails:
    ((id, text),) = view.follow([entity_id])
    summary = Summary.decode(text)
    others = other_values(summary)
    return EntityDetails(
        id=id,
        **public_fields(summary, view.engine.config),
        facts=[_fact(view, id, row) for row in edges.facts(view.tx, id, limit)],
        mentions=mentions.snippets(view.tx, [id], limit).get(id, []),
        other_values={
            name: [OtherValue(value=v, source=s) for v, s in said] for name, said in others.items()
        },
    )


def _fact(view: View, id: str, row: Row) -> Fact:
    predicate, outgoing, other, name, text, assertions = row
    edge, ends = EdgeSummary.decode(text), {True: (id, other), False: (other, id)}
    triple = (ends[outgoing][0], predicate, ends[outgoing][1])
    sources = {
        source
        for is_subject, said, source in assertions
        if triple in edges_of(ends[is_subject][0], said, ends[is_subject][1], view.engine.config)
    }
    return Fact(
        predicate=predicate,
        direction="out" if outgoing else "in",
        entity=other,
        name=name,
        support=edge.support,
        confidence=edge.confidence,
        first_seen=moment_of(edge.first_seen),
        last_seen=moment_of(edge.last_seen),
        properties=edge.extras(),
        sources=sorted(sources)[:_SOURCES_OF_A_FACT],
    )
