"""The steps of `rebuild`. A call does the page after a place, and gives the next place or None at the end.

Readers go on meanwhile: each entity stays filed under its keys, and no two embedders' vectors ever meet.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

import msgspec

from neo4j_er.embedding.passage import passage
from neo4j_er.embedding.vectors import pack
from neo4j_er.operations import filing, preparing, projecting, shelving, storing, verdicts
from neo4j_er.operations.preparing import Item
from neo4j_er.operations.workspace import Edit
from neo4j_er.reading import Reading
from neo4j_er.results import Rebuilt
from neo4j_er.store import blocks, edges, entities, mentions, sources
from neo4j_er.store.entities import Update
from neo4j_er.store.sources import Placed, StoredSource

_PAGE = 1_000

_Read = tuple[Placed, Reading]


def _drop_vectors(edit: Edit, after: str | None, done: Rebuilt) -> str | None:
    """The one step that runs before the tenant records the new embedder."""
    ids = _entity_page(edit, after)
    entities.drop_vectors(edit.tx, ids)
    nodes = entities.nodes(edit.tx, ids).values()
    entities.update(edit.tx, [Update(node.element, {"er_centroid": None}) for node in nodes])
    return _last(ids)


def _embed_mentions(edit: Edit, after: str | None, done: Rebuilt) -> str | None:
    page = _source_page(edit, after)
    _embed(edit, [(p, p.reading) for source in page.values() for p in source.placed.values() if p.reading])
    return _last([*page])


def _read_mentions(edit: Edit, after: str | None, done: Rebuilt) -> str | None:
    page = _source_page(edit, after)
    read = [each for source in page.values() for each in _readings(edit, source)]
    rows = [{"er_id": p.id} | mentions.reading_properties(edit.tx, r) for p, r in read if r != p.reading]
    mentions.update(edit.tx, rows)
    _embed(edit, [each for each in read if not _has_current_vector(edit, *each)])
    done.sources = len(page)
    return _last([*page])


def _readings(edit: Edit, source: StoredSource) -> Iterator[_Read]:
    for reading in preparing.reread(edit.engine, source).cleaned.readings:
        if (placed := source.placed[reading.mention]).entity:
            yield placed, reading


def _has_current_vector(edit: Edit, placed: Placed, reading: Reading) -> bool:
    old, config = placed.reading, edit.engine.config
    if not (old and placed.has_vector):
        return False
    return old == reading or passage(old, config) == passage(reading, config)


def _embed(edit: Edit, read: Sequence[_Read]) -> None:
    """A bare mention that did without a vector still does."""
    if encoder := edit.engine.encoder:
        wanted = {p.id: passage(r, edit.engine.config) for p, r in read if p.has_vector or not r.is_bare}
        vectors = zip(wanted, encoder.encode([*wanted.values()]), strict=True)
        mentions.update(edit.tx, [{"er_id": id, "er_vector": pack(vector)} for id, vector in vectors])
    else:
        mentions.update(edit.tx, [{"er_id": p.id, "er_vector": None} for p, _ in read if p.has_vector])


def _project_entities(edit: Edit, after: str | None, done: Rebuilt) -> str | None:
    ids = mentions.holding(edit.tx, _entity_page(edit, after), 5 * _PAGE)
    with suppress(msgspec.DecodeError):  # Its entity is then filed twice, which the next step mends.
        edit.load(ids)
    _drop_mistyped_edges(edit, ids)
    projecting.recompute(edit, ids, afresh=True)
    storing.embed_missing(edit)
    verdicts.show_rejections(edit, ids)
    done.entities = len(ids)
    return _last(ids)


def _drop_mistyped_edges(edit: Edit, ids: list[str]) -> None:
    """An edge cannot change its type, so one whose predicate gained or lost its own is made again."""
    mistyped = {
        (start, fields["er_predicate"], end)
        for start, type_, end, fields in edges.outgoing(edit.tx, ids)
        if type_ != edit.relationship_type(fields["er_predicate"])
    }
    found, _ = edges.between(edit.tx, {(start, end) for start, _, end in mistyped})
    shelving.discard(edit, [edge for edge in found if edge.triple in mistyped])


def _drop_damaged_blocks(edit: Edit, after: str | None, done: Rebuilt) -> str | None:
    if after is None and filing.is_sound(edit):
        return None
    ids = [id for id, _ in blocks.page(edit.tx, after or edit.tx.ids.prefix("k"), 10 * _PAGE)]
    blocks.delete(edit.tx, ids)
    edit.state.entities = 0
    return _last(ids)


def _file_entities(edit: Edit, after: str | None, done: Rebuilt) -> str | None:
    if after is None and edit.state.entities:  # The blocks were sound.
        return None
    ids = _entity_page(edit, after)
    for stored in entities.profiles(edit.tx, ids):
        edit.pool.create(stored.entity, edit.engine.matcher.decode(stored.text, None, 0))
    return _last(ids)


def _sift_mentions(edit: Edit, after: str | None, done: Rebuilt) -> str | None:
    """Rewrites the documents of which cleaning now sets aside other parts than before."""
    page = _source_page(edit, after)
    read = {name: preparing.reread(edit.engine, source) for name, source in page.items()}
    items = {name: item for name, item in read.items() if _sets_aside_otherwise(item, page[name])}
    admitted = [
        (item, reading)
        for name, item in items.items()
        for reading in item.cleaned.readings
        if not page[name].placed[reading.mention].entity
    ]
    preparing.embed(edit.engine, admitted)
    storing.store(edit, [*items.values()], {name: page[name] for name in items})
    storing.embed_missing(edit)
    return _last([*page])


def _sets_aside_otherwise(item: Item, source: StoredSource) -> bool:
    before = {id for id, placed in source.placed.items() if not placed.entity}, source.set_aside_relations
    return (set(item.cleaned.set_aside), set(item.cleaned.set_aside_relations)) != before


def _entity_page(edit: Edit, after: str | None) -> list[str]:
    return entities.page(edit.tx, after or edit.tx.ids.prefix("e"), _PAGE)


def _source_page(edit: Edit, after: str | None) -> dict[str, StoredSource]:
    return sources.read(edit.tx, sources.page(edit.tx, after, _PAGE))


def _last(places: Sequence[str]) -> str | None:
    return places[-1] if places else None


STEPS: tuple[Callable[[Edit, str | None, Rebuilt], str | None], ...] = (
    _drop_vectors,
    _embed_mentions,
    _read_mentions,
    _project_entities,
    _drop_damaged_blocks,
    _file_entities,
    _sift_mentions,
)
FIRST_WITH_VECTORS_KEPT = STEPS.index(_read_mentions)
