"""Decides where a batch of nodes goes, as `ingest` would. It writes nothing."""

from collections.abc import Callable, Sequence

from neo4j_er.identity.batch import place_batch
from neo4j_er.identity.decisions import Placement, Subject
from neo4j_er.identity.matcher import Matcher
from neo4j_er.identity.placing import Placer
from neo4j_er.identity.pool import Pool
from neo4j_er.operations import candidates
from neo4j_er.operations.preparing import Item
from neo4j_er.operations.workspace import View


class _AcrossChunks(Matcher):
    """A host's edge keeps its two ends apart even if they are from different chunks."""

    def __init__(self, matcher: Matcher, entities: dict[str, str]) -> None:
        vars(self).update(vars(matcher))
        self._entities = entities

    def place(self, subjects: Sequence[Subject], pool: Pool, new_id: Callable[[], str]) -> list[Placement]:
        return Placer(self.scales, pool, new_id, self._entities).place(subjects)


def place(
    view: View, items: Sequence[Item], entities: dict[str, str], new_id: Callable[[], str]
) -> dict[str, Placement]:
    """By element id. `entities` holds the entities of the nodes' neighbours, and gains the nodes' own."""
    matcher = view.engine.matcher
    documents = [
        [Subject(r, matcher.profile(r, item.vectors.get(r.mention))) for r in item.cleaned.readings]
        for item in items
    ]
    candidates.fetch(view, documents)
    placements = place_batch(documents, view.pool, _AcrossChunks(matcher, entities), new_id)
    return {
        subject.reading.mention: placement
        for subjects, found in zip(documents, placements, strict=True)
        for subject, placement in zip(subjects, found, strict=True)
    }
