"""`find`: the cascade and the score of ingest, with nothing written."""

from typing import Any

from neo4j_er.embedding.passage import passage
from neo4j_er.embedding.vectors import Vector
from neo4j_er.identity.decisions import Match
from neo4j_er.operations import reasons
from neo4j_er.operations.resolve import single
from neo4j_er.operations.show import entities_of
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import View
from neo4j_er.reading import Reading
from neo4j_er.results import Found

# Below this, an entity that merely shares a key with the name is not worth showing.
_LEAST = 0.01
# Looser than for ingest: a search may well describe what it cannot name.
_NEAR = 0.55


def find(tenant: Tenant, fields: dict[str, Any], limit: int) -> list[Found]:
    document = single(fields, "find", "find")

    def work(view: View) -> list[Found]:
        readings = view.engine.cleaner.clean(document, 0).readings
        matches = _matches(view, readings[0], limit)[:limit] if readings and view.pool.size else []
        found = entities_of(view, [match.entity for match in matches])
        return [
            Found(
                entity=found[m.entity],
                confidence=m.confidence,
                evidence=reasons.shown(view.engine.matcher, m.evidence),
            )
            for m in matches
            if m.entity in found
        ]

    return tenant.read(work)


def _matches(view: View, reading: Reading, limit: int) -> list[Match]:
    matcher = view.engine.matcher
    vector = None if reading.is_bare else _vector(view, reading)
    profile = matcher.profile(reading, vector)
    view.gather([profile])
    matches, nearest = matcher.rank(profile, view.pool), []
    is_known = view.pool.block(matcher.name_key(reading)).count and matches
    if not (is_known or (matches and matches[0].confidence >= view.engine.config.matching.join)):
        vector = _vector(view, reading) if vector is None else vector
        if vector is not None:
            (nearest,) = view.stored_nearest([vector], min(limit, 50) or 1, _NEAR)
            matches = matcher.rank(matcher.profile(reading, vector), view.pool, nearest)
    return [match for match in matches if match.confidence >= _LEAST or match.entity in nearest]


def _vector(view: View, reading: Reading) -> Vector | None:
    encoder = view.engine.encoder
    if not (encoder and view.index):
        return None
    vector: Vector = encoder.encode([passage(reading, view.engine.config)])[0]
    view.require_size(len(vector))
    return vector
