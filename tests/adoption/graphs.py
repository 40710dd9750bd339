"""Graphs in the shapes that the libraries write, under labels that only one test uses."""

import uuid
from collections import Counter

from neo4j_er.operations.adoption.profile import load_profile

# Each chunk is its text, its (name, type) nodes, and edges between their places.
STORY = [
    (
        "Dr. Marisol Quintanar runs Halvorsen Shipping from Bergen.",
        [("Dr. Marisol Quintanar", "Person"), ("Halvorsen Shipping", "Organization"), ("Bergen", "Location")],
        [(0, "WORKS_AT", 1), (1, "BASED_IN", 2)],
    ),
    (
        "Marisol Quintanar of Halvorsen Shipping Ltd hired Tobias Wrenfield.",
        [
            ("Marisol Quintanar", "Person"),
            ("Halvorsen Shipping Ltd", "Company"),
            ("Tobias Wrenfield", "Person"),
        ],
        [(0, "WORKS_AT", 1), (0, "HIRED", 2)],
    ),
    (
        "HALVORSEN SHIPPING paid Tobias  Wrenfield, they say.",
        [("HALVORSEN SHIPPING", "Organization"), ("Tobias  Wrenfield", "Person"), ("they", "Person")],
        [(0, "PAID", 1)],
    ),
]
MERGED_AWAY = ["Dr. Marisol Quintanar", "HALVORSEN SHIPPING", "Halvorsen Shipping Ltd", "Tobias  Wrenfield"]


def snapshot(cypher, where="true", **parameters):
    """Nodes by element id, with all that they have, and every edge that touches one."""
    nodes = cypher(
        f"MATCH (n) WHERE {where} RETURN elementId(n) AS id, labels(n) AS labels, properties(n) AS has",
        **parameters,
    )
    edges = cypher(
        f"MATCH (n)-[r]-() WHERE {where} WITH DISTINCT r"
        " RETURN elementId(startNode(r)) AS a, type(r) AS type, elementId(endNode(r)) AS b,"
        " properties(r) AS has",
        **parameters,
    )
    return (
        {n["id"]: (sorted(n["labels"]), repr(sorted(n["has"].items()))) for n in nodes},
        Counter((e["a"], e["type"], e["b"], repr(sorted(e["has"].items()))) for e in edges),
    )


class Host:
    """Writes as the library of this profile does, with one more label that keeps tests apart."""

    def __init__(self, cypher, kind):
        self.cypher, self.kind, self.base = cypher, kind, load_profile(kind)
        self.label = f"__{uuid.uuid4().hex}"
        self.profile = {"extends": kind, "labels": [*self.base.labels, self.label], "labels_optional": False}
        self.elements, self.blanks = [], []

    def write(self, chunks, group=None):
        for text, nodes, edges in chunks:
            chunk = self._create(
                [self.base.chunk_label], {self.base.text_property: text, "url": "a.example/p"}
            )
            made = [self.node(*node, group=group) for node in nodes]
            for node in made:
                ends = (node, chunk) if self.kind == "graphrag" else (chunk, node)
                self.edge(ends[0], self.base.provenance, ends[1])
            for a, predicate, b in edges:
                self.edge(made[a], predicate, made[b])
        return self

    def node(self, name, type, properties=(), group=None):
        own = {self.base.name_property: name, "embedding": [0.25, len(self.elements) / 7], **dict(properties)}
        if self.kind == "llamaindex":
            own |= {"id": f"{name}", "url": "a.example/p"}
        if self.kind == "graphiti":
            own |= {"uuid": str(uuid.uuid4()), "group_id": group, "summary": ""}
        return self._create([*self.profile["labels"], type], own)

    def edge(self, a, type, b):
        has = {"weight": 0.5}
        if self.kind == "graphiti" and type != "MENTIONS":
            has |= {"name": type, "source_node_uuid": a["uuid"], "target_node_uuid": b["uuid"]}
            type = "RELATES_TO"
        self.cypher(
            "MATCH (a), (b) WHERE elementId(a) = $a AND elementId(b) = $b CREATE (a)-[r:$($type)]->(b)"
            " SET r = $has",
            a=a["element"],
            b=b["element"],
            type=type,
            has=has,
        )

    def _create(self, labels, has):
        # A run meets nodes in the order of their ids, which Neo4j reuses. This makes that the story's order.
        self.blanks = self.blanks or self.cypher(
            "UNWIND range(1, 40) AS _ CREATE (n) WITH n ORDER BY id(n) RETURN elementId(n) AS element"
        )
        made = self.blanks.pop(0)
        query = "MATCH (n) WHERE elementId(n) = $element SET n:$($labels), n = $has"
        self.cypher(query, labels=labels, has=has, **made)
        self.elements.append(made["element"])
        return has | made

    def snapshot(self):
        return snapshot(self.cypher, "elementId(n) IN $elements", elements=self.elements)

    def live(self):
        """The properties of each node that the host's own queries find, by name."""
        rows = self.cypher("MATCH (n:$($label)) RETURN properties(n) AS has", label=self.label)
        return sorted((row["has"] for row in rows), key=lambda has: str(has.get(self.base.name_property)))

    def names(self):
        return [has.get(self.base.name_property) for has in self.live()]

    def id_of(self, name):
        (id,) = [has["er_id"] for has in self.live() if has[self.base.name_property] == name]
        return id

    def facts(self):
        rows = self.cypher(
            "MATCH (a:$($label))-[r]->(b:$($label)) WHERE r.er_tenant IS NULL"
            " RETURN a[$name] AS a, coalesce(r.name, type(r)) AS type, b[$name] AS b",
            label=self.label,
            name=self.base.name_property,
        )
        return sorted(tuple(row.values()) for row in rows)
