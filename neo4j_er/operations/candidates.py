"""The cascade that brings a batch's candidates into the pool: keys, the neighbourhood, the vector index."""

from collections.abc import Sequence

from neo4j_er.embedding.vectors import Vector, pack
from neo4j_er.identity.decisions import Subject
from neo4j_er.operations.workspace import View
from neo4j_er.store import search

_Doubtful = list[tuple[Subject, Vector]]


def fetch(view: View, documents: Sequence[Sequence[Subject]]) -> None:
    """A complete pool needs none of this: the matcher searches all its vectors, exactly."""
    view.expect(sum(map(len, documents)))
    if view.pool.complete:
        return
    view.gather([subject.profile for document in documents for subject in document])
    view.load(subject.entity for document in documents for subject in document if subject.entity)
    groups = [_divided(view, document) for document in documents]
    _add_neighbourhood(view, [(anchors, doubtful) for anchors, doubtful in groups if anchors and doubtful])
    _add_nearest(view, [entry for _, doubtful in groups for entry in doubtful])


def _divided(view: View, document: Sequence[Subject]) -> tuple[list[str], _Doubtful]:
    """The entities that its keys settle, and the other mentions, where vectors might settle them."""
    matcher, anchors, doubtful = view.engine.matcher, set(), []
    for subject in document:
        profile = subject.profile
        if entity := subject.entity or matcher.sure(profile, view.pool):
            anchors.add(entity)
        elif profile.vector is not None and (
            subject.reading.links or matcher.seeks_vectors(profile, view.pool)
        ):
            doubtful.append((subject, profile.vector))
    return sorted(anchors), doubtful


def _add_neighbourhood(view: View, groups: Sequence[tuple[list[str], _Doubtful]]) -> None:
    if not view.index:
        return
    matcher = view.engine.matcher
    queries = [
        (anchors, [view.indexable(pack(vector)) for _, vector in doubtful]) for anchors, doubtful in groups
    ]
    found = search.neighbourhood(view.tx, view.index, queries, matcher.NEAREST, matcher.NEAR)
    for (subject, _), ids in zip((entry for _, doubtful in groups for entry in doubtful), found, strict=True):
        subject.proposed += ids
    view.load(id for ids in found for id in ids)


def _add_nearest(view: View, doubtful: _Doubtful) -> None:
    matcher = view.engine.matcher
    seekers = [
        (s, v)
        for s, v in doubtful
        if matcher.seeks_vectors(s.profile, view.pool) and not _is_answered(view, s)
    ]
    for (subject, _), ids in zip(
        seekers, view.stored_nearest([v for _, v in seekers], matcher.NEAREST, matcher.NEAR), strict=True
    ):
        subject.proposed += ids


def _is_answered(view: View, subject: Subject) -> bool:
    matches = view.engine.matcher.rank(subject.profile, view.pool, subject.proposed)
    return bool(matches) and matches[0].confidence >= view.engine.config.matching.join
