"""Looks at a tenant's graph directly, as a user's own queries would."""

import json

from neo4j_er.ids import Ids


def ingest(er, *documents, **options):
    """The entity of each document's first mention."""
    found = er.ingest(documents, **options).entities
    return [found[each["source"], "m0"] for each in documents]


def assert_sound(er):
    assert er.check().violations == []


def assignments(er):
    return {(row["source"], row["mention"]): row["entity"] for row in er.export(assignments=True)}


def sources_of(er, entity):
    return sorted(mention.source for mention in er.show(entity, limit=1000).mentions)


def queue(er):
    return {frozenset((pair.left.id, pair.right.id)) for pair in er.pending(limit=10_000)}


def on(er, entity, clause, **parameters):
    """Runs a clause with `e` bound to the live entity or the tombstone that has this id."""
    match = (
        "CALL () { MATCH (e:Entity {er_id: $id}) RETURN e UNION MATCH (e:Tombstone {er_id: $id}) RETURN e }"
    )
    return er.cypher(f"{match} {clause}", id=entity, **parameters)


def node(er, entity):
    """Its labels, and its properties but for the bookkeeping."""
    (row,) = on(er, entity, "RETURN labels(e) AS labels, properties(e) AS properties")
    return set(row["labels"]), _public(row["properties"])


def link(er, a, type, b, **properties):
    """Makes an edge of the user's own."""
    er.cypher(
        "MATCH (a:Entity {er_id: $a}), (b:Entity {er_id: $b}) CREATE (a)-[r:$($type)]->(b) SET r = $fields",
        a=a,
        b=b,
        type=type,
        fields=properties,
    )


def edges(er, type=None):
    """Start, type, end and public properties of the edges between live entities, but for the queue's."""
    rows = er.cypher(
        """MATCH (a:Entity {er_tenant: $tenant})-[r]->(b:Entity)
        WHERE type(r) = coalesce($type, type(r)) AND r.er_tenant IS NULL
        RETURN a.er_id AS a, type(r) AS type, b.er_id AS b, properties(r) AS properties""",
        type=type,
    )
    return sorted(((r["a"], r["type"], r["b"], _public(r["properties"])) for r in rows), key=_text)


def picture(er):
    """All that a merge and its split must leave as it was: entities, ids, edges, mentions, users' data."""
    rows = er.cypher(
        """MATCH (e:Entity {er_tenant: $tenant})
        RETURN e.er_id AS id, labels(e) AS labels, properties(e) AS properties,
               [(e)-[:EXTRACTED_FROM]->(m:Mention) | m.er_id] AS mentions,
               [(e)<-[:MERGED_INTO]-(t) | t.er_id] AS tombstones"""
    )
    entities = {
        r["id"]: (set(r["labels"]), _public(r["properties"]), set(r["mentions"]), set(r["tombstones"]))
        for r in rows
    }
    return entities, edges(er)


def dump(er):
    """Every node and edge of the tenant, bookkeeping included, as text."""
    rows = er.cypher(
        """CALL () {
          MATCH (n:Entity {er_tenant: $tenant}) RETURN n
          UNION MATCH (n:Source {er_tenant: $tenant}) WHERE n.source IS NOT NULL RETURN n
          UNION MATCH (n:SetAside {er_tenant: $tenant}) RETURN n
          UNION MATCH (n:ErTenant {er_id: $own}) RETURN n
          UNION MATCH (n:Mention) WHERE n.er_id STARTS WITH $m RETURN n
          UNION MATCH (n:Tombstone) WHERE n.er_id STARTS WITH $e RETURN n
          UNION MATCH (n:ErRecord) WHERE n.er_id STARTS WITH $r RETURN n
          UNION MATCH (n:ErKey) WHERE n.er_id STARTS WITH $k RETURN n
        }
        RETURN labels(n) AS labels, properties(n) AS properties,
               [(n)-[r]->(other) | [type(r), other.er_id, properties(r)]] AS edges""",
        own=Ids(er.tenant).tenant_node,
        **{kind: Ids(er.tenant).prefix(kind) for kind in "merk"},
    )
    lines = (_text([sorted(r["labels"]), r["properties"], sorted(map(_text, r["edges"]))]) for r in rows)
    return "\n".join(sorted(lines))


def traces(er, word):
    """The nodes that hold the word, in any case, themselves or on an edge."""
    return [line for line in dump(er).splitlines() if word.casefold() in line.casefold()]


def _public(properties):
    return {name: value for name, value in properties.items() if not name.startswith("er_")}


def _text(value):
    return json.dumps(value, sort_keys=True, default=repr)
