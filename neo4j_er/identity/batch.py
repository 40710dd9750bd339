"""Placing a batch of documents, with the vector stage among what is in memory."""

from collections.abc import Callable, Sequence

import numpy as np

from neo4j_er.identity.decisions import Placement, Subject
from neo4j_er.identity.matcher import Matcher
from neo4j_er.identity.nearest import top
from neo4j_er.identity.pool import Pool


def place_batch(
    documents: Sequence[Sequence[Subject]], pool: Pool, matcher: Matcher, new_id: Callable[[], str]
) -> list[list[Placement]]:
    """Places the documents in order. Each mention sees the pool's vectors and those of earlier documents."""
    peers = _propose([subject for document in documents for subject in document], pool, matcher)
    entities: list[str] = []
    placements = []
    for document in documents:
        for index, subject in enumerate(document, len(entities)) if peers else ():
            earlier = [entities[peer] for peer in peers.get(index, ()) if peer < len(entities)]
            subject.proposed += earlier[: matcher.NEAREST]
        placements.append(matcher.place(document, pool, new_id))
        entities += [placement.entity for placement in placements[-1]]
    return placements


def _propose(subjects: list[Subject], pool: Pool, matcher: Matcher) -> dict[int, list[int]]:
    """Adds the pool's nearest entities to those that seek them, and gives the nearest subjects of each."""
    vectors = {i: vector for i, x in enumerate(subjects) if (vector := x.profile.vector) is not None}
    seekers = [i for i in vectors if subjects[i].entity is None and _seeks(subjects[i], pool, matcher)]
    if not seekers:
        return {}
    queries, indexes = np.stack([vectors[index] for index in seekers]), list(vectors)
    nearest = pool.nearest.find(pool.profiles, queries, matcher.NEAREST, matcher.NEAR)
    for index, entities in zip(seekers, nearest, strict=True):
        subjects[index].proposed += entities
    peers = top(queries, np.stack(list(vectors.values())), 4 * matcher.NEAREST, matcher.NEAR)
    return {index: [indexes[row] for row in rows] for index, rows in zip(seekers, peers, strict=True)}


def _seeks(subject: Subject, pool: Pool, matcher: Matcher) -> bool:
    return matcher.seeks_vectors(subject.profile, pool) and not matcher.sure(subject.profile, pool)
