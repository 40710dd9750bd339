"""Reads a batch of a host's nodes as documents, one for each chunk."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from neo4j_er.cleaning import Cleaned
from neo4j_er.cleaning.values import tidy
from neo4j_er.documents import MAX_NAME, Document, Mention, Relation
from neo4j_er.operations.adoption.describing import mention_of, obstacle, type_of
from neo4j_er.operations.adoption.profile import HostProfile
from neo4j_er.operations.adoption.surveying import Passage
from neo4j_er.operations.engine import Engine
from neo4j_er.operations.preparing import Item, now
from neo4j_er.operations.workspace import View
from neo4j_er.reading import CAST_LIMIT
from neo4j_er.store import hosts
from neo4j_er.store.hosts import Chunk, HostNode


@dataclass(slots=True)
class Batch:
    """A mention's id in its source is the element id of its node."""

    engine: Engine
    nodes: dict[str, HostNode]
    items: list[Item] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)

    def neighbours(self, view: View) -> dict[str, str]:
        """The entity of each neighbour that has one now, which may be a batch later than it was read."""
        return hosts.entities(view.tx, {x.element for node in self.nodes.values() for x in node.neighbours})


def source_prefix(run: str) -> str:
    return f"{hosts.SOURCE_PREFIX}{run}/"


def read(view: View, profile: HostProfile, passages: Sequence[Passage], run: str) -> Batch:
    shape = profile.shape()
    batch = Batch(view.engine, hosts.nodes(view.tx, shape, [x for p in passages for x in p.elements]))
    wanted = {id for node in batch.nodes.values() for id in node.chunks}
    chunks = hosts.chunks(view.tx, shape, wanted.union(p.chunk for p in passages if p.chunk))
    for passage in passages:
        nodes = []
        for node in map(batch.nodes.get, passage.elements):
            if reason := obstacle(node, profile) if node else "changed_meanwhile":
                batch.skipped[reason] += 1
            elif node:
                nodes.append(node)
        item = _item(batch, profile, nodes, chunks, run)
        if chunk := chunks.get(passage.chunk or ""):
            cast = tuple(sorted(set(map(tidy, chunk.names)))[:CAST_LIMIT])
            for reading in item.cleaned.readings:
                reading.cast = cast
        batch.items += [item] if item.cleaned.readings else []
    return batch


def _item(
    batch: Batch, profile: HostProfile, nodes: Sequence[HostNode], chunks: Mapping[str, Chunk], run: str
) -> Item:
    """Neighbours are cleaned with the nodes, to give those their links, and are then left out.

    The document thus asserts nothing, and the host's edges get no derived twin.
    """
    config, at = batch.engine.config, now()
    source = f"{source_prefix(run)}{at:013x}"
    own = {
        node.element: mention_of(node, [chunks[id] for id in node.chunks if id in chunks], profile, config)
        for node in nodes
    }
    others, relations = {}, []
    for node in nodes:
        for x in node.neighbours:
            if x.element not in own and x.element not in others:
                type = type_of(x.labels, x.type, profile, config)
                others[x.element] = Mention(id=x.element, name=x.name.strip()[:MAX_NAME] or "?", type=type)
            start, end = (node.element, x.element) if x.outgoing else (x.element, node.element)
            predicate = x.predicate.strip()[:MAX_NAME] or "RELATED_TO"
            relations.append(Relation(subject=start, predicate=predicate, object=end))
    cleaned = batch.engine.cleaner.clean(_document(source, [*(own | others).values()], relations), at)
    batch.skipped.update(reason for id, reason in cleaned.set_aside.items() if id in own)
    readings = [reading for reading in cleaned.readings if reading.mention in own]
    document = _document(source, [own[reading.mention] for reading in readings], [])
    return Item(document, "adopted", at, Cleaned(readings, {}, {}))


def _document(source: str, mentions: list[Mention], relations: list[Relation]) -> Document:
    return Document.model_construct(source=source, mentions=mentions, relations=relations)
