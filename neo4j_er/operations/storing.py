"""Places and writes a batch of documents, under the lock, in a fixed number of round trips."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from neo4j_er.embedding.passage import passage
from neo4j_er.embedding.vectors import pack
from neo4j_er.identity.batch import place_batch
from neo4j_er.identity.decisions import Placement, Subject, pair_of
from neo4j_er.identity.profile import Profile
from neo4j_er.operations import candidates, deriving, erasing, preparing, projecting, queueing, reasons
from neo4j_er.operations.preparing import Item
from neo4j_er.operations.workspace import Edit
from neo4j_er.projection import Summary
from neo4j_er.reading import Reading
from neo4j_er.results import IngestReport
from neo4j_er.store import entities, hosts, mentions, sources
from neo4j_er.store.edges import Assertion
from neo4j_er.store.sources import Placed, SourceRow, StoredSource

_EMBEDDED_AT_ONCE = 1_000

_Placements = dict[str, Placement]  # by mention id


def store(
    edit: Edit,
    items: Sequence[Item],
    stored: Mapping[str, StoredSource],
    fate: erasing.Fate = "withdrawn",
    placed: Sequence[_Placements] | None = None,
) -> IngestReport:
    """Writes the items over what is `stored` of their sources. An entity left empty meets `fate`.

    `placed` is given if the items are in the pool already.
    """
    if vector_size := next((len(vector) for item in items for vector in item.vectors.values()), 0):
        edit.require_size(vector_size)
    kept = [_kept(item, stored.get(item.document.source)) for item in items]
    staying = {placed.id for found in kept for placed in found.values()}
    sources.clear(edit.tx, stored)
    before = [placed for source in stored.values() for placed in source.placed.values()]
    renamed = erasing.erase(edit, [placed for placed in before if placed.id not in staying], fate)
    for id, _, reading, _ in before:
        if reading and id in renamed:
            reading.canonical_name = None

    placed = placed or _place(edit, items, kept)
    _embed_founders(edit, items, placed)
    created = {p.entity for found in placed for p in found.values() if p.created}
    doubts = {pair_of(p.entity, d.entity): d for found in placed for p in found.values() for d in p.doubts}
    assertions = [a for item, found in zip(items, placed, strict=True) for a in _assertions(item, found)]
    _write_entities(edit, items, placed, kept, created)
    parts = zip(items, placed, kept, strict=True)
    sources.write(edit.tx, [_row(edit, *part, stored.get(part[0].document.source)) for part in parts])
    hosts.pad(edit.tx, [item.document.source for item in items], edit.state.expected)
    deriving.add(edit, assertions, created)
    # What a kept mention said before cannot be taken out of a fold.
    projecting.recompute(edit, {p.entity for found in kept for p in found.values() if p.entity})
    report = _report(items, placed)
    report.replaced = len(stored)
    report.queued = len(queueing.enqueue(edit, doubts, new=all(b in created for _, b in doubts)))
    return report


def embed_missing(edit: Edit) -> None:
    """Gives a vector to entities that have none: a split or `forget` left them only bare mentions."""
    encoder = edit.engine.encoder
    while encoder and edit.lacks_vectors:
        ids = entities.unembedded(edit.tx, _EMBEDDED_AT_ONCE)
        founders = [found[0] for found in mentions.of_entities(edit.tx, ids).values() if found]
        vectors = encoder.encode([passage(founder.reading, edit.engine.config) for founder in founders])
        if founders:
            edit.require_size(vectors.shape[1])
        mentions.update(
            edit.tx, [{"er_id": m.id, "er_vector": pack(v)} for m, v in zip(founders, vectors, strict=True)]
        )
        projecting.recompute(edit, ids)
        edit.lacks_vectors = len(founders) == _EMBEDDED_AT_ONCE


def _kept(item: Item, stored: StoredSource | None) -> dict[str, Placed]:
    """The stored mention that each new one continues: one of equal name and type, and id if possible."""
    if stored is None:
        return {}
    waiting: dict[tuple[str, str | None], dict[str, Placed]] = {}
    for old in stored.document.mentions:
        if stored.placed[old.id].entity:
            waiting.setdefault((old.name, old.type), {})[old.id] = stored.placed[old.id]
    new = {
        m.id: waiting.get((m.name, m.type), {})
        for m in item.document.mentions
        if m.id not in item.cleaned.set_aside
    }
    kept = {id: alike.pop(id) for id, alike in new.items() if id in alike}
    return kept | {id: alike.pop(next(iter(alike))) for id, alike in new.items() if id not in kept and alike}


def _place(edit: Edit, items: Sequence[Item], kept: Sequence[dict[str, Placed]]) -> list[_Placements]:
    matcher = edit.engine.matcher
    documents = [
        [
            Subject(
                r,
                matcher.profile(r, item.vectors.get(r.mention)),
                entity=old[r.mention].entity if r.mention in old else item.entity,
            )
            for r in item.cleaned.readings
        ]
        for item, old in zip(items, kept, strict=True)
    ]
    candidates.fetch(edit, documents)
    placements = place_batch(documents, edit.pool, matcher, lambda: edit.new_id("e"))
    return [
        {subject.reading.mention: placement for subject, placement in zip(subjects, found, strict=True)}
        for subjects, found in zip(documents, placements, strict=True)
    ]


def _embed_founders(edit: Edit, items: Sequence[Item], placed: Sequence[_Placements]) -> None:
    """A bare known name comes with no vector, and may yet found an entity."""
    profiles = edit.pool.profiles
    founders = {
        placement.entity: (item, reading)
        for item, placements in zip(items, placed, strict=True)
        for reading in item.cleaned.readings
        if (placement := placements[reading.mention]).created and profiles[placement.entity].vector is None
    }
    if edit.engine.encoder and founders:
        edit.require_size(preparing.embed(edit.engine, list(founders.values())))
        for entity, (item, reading) in founders.items():
            edit.pool.replace(entity, Profile(profiles[entity].facts, item.vectors[reading.mention], 1))


def _write_entities(
    edit: Edit,
    items: Sequence[Item],
    placed: Sequence[_Placements],
    kept: Sequence[dict[str, Placed]],
    created: set[str],
) -> None:
    summaries: dict[str, Summary] = {}
    for item, placements, old in zip(items, placed, kept, strict=True):
        for reading in item.cleaned.readings:
            entity = placements[reading.mention].entity
            if reading.mention in old:
                continue
            if entity in summaries:
                summaries[entity].absorb(Summary.of(reading))
            else:
                summaries[entity] = Summary.of(reading)
    projecting.extend(edit, {entity: added for entity, added in summaries.items() if entity not in created})
    projecting.create(edit, {entity: summaries[entity] for entity in sorted(created)})


def _row(
    edit: Edit, item: Item, placed: _Placements, kept: dict[str, Placed], stored: StoredSource | None
) -> SourceRow:
    document, set_aside = item.document, item.cleaned.set_aside
    verbatim = {mention.id: sources.mention_properties(mention) for mention in document.mentions}
    new, continued = {}, {}
    for reading in item.cleaned.readings:
        id = reading.mention
        if id in kept:
            continued[id] = sources.CLEARED | verbatim[id] | _kept_properties(edit, item, reading, kept[id])
        else:
            new[id] = (verbatim[id] | _new_properties(edit, item, reading, placed[id]), placed[id].entity)
    aside = [verbatim[id] | {"er_id": edit.new_id("m"), "reason": reason} for id, reason in set_aside.items()]
    place = (
        {id: index for index, id in enumerate([*new, *set_aside, *continued])} if document.relations else {}
    )
    assertions = [
        (
            place[r.subject],
            place[r.object],
            sources.assertion_properties(r, item.observed_at, item.cleaned.set_aside_relations.get(index)),
        )
        for index, r in enumerate(document.relations)
    ]
    own = (
        {}
        if item.appends
        else sources.source_properties(
            document, stored.id if stored else edit.new_id("s"), item.digest, item.cast
        )
    )
    return SourceRow(
        document.source,
        sources.time_text(item.observed_at),
        own,
        [*new.values()],
        aside,
        [*continued.values()],
        assertions,
    )


def _new_properties(edit: Edit, item: Item, reading: Reading, placement: Placement) -> dict[str, Any]:
    properties = mentions.reading_properties(edit.tx, reading)
    properties["er_id"] = edit.new_id("m")
    if (vector := item.vectors.get(reading.mention)) is not None:
        properties["er_vector"] = pack(vector)
    if placement.joined:
        return properties | reasons.properties(edit.engine.matcher, placement.joined, "score")
    properties["reason"] = "founded its entity" if placement.created else "placed by a user"
    return properties


def _kept_properties(edit: Edit, item: Item, reading: Reading, old: Placed) -> dict[str, Any]:
    assert old.reading
    reading.canonical_name, reading.borderline = old.reading.canonical_name, old.reading.borderline
    properties = mentions.reading_properties(edit.tx, reading)
    properties |= {"er_id": old.id, "observed_at": sources.time_text(reading.observed_at)}
    if (vector := item.vectors.get(reading.mention)) is not None:
        properties["er_vector"] = pack(vector)
    elif passage(reading, edit.engine.config) != passage(old.reading, edit.engine.config):
        properties["er_vector"] = None  # It holds words that are no longer said.
    return properties


def _assertions(item: Item, placed: _Placements) -> Iterator[Assertion]:
    for index, r in enumerate(item.document.relations):
        if index not in item.cleaned.set_aside_relations:
            subject, object = placed[r.subject].entity, placed[r.object].entity
            yield Assertion(subject, r.predicate, object, item.observed_at, r.confidence, r.properties)


def _report(items: Sequence[Item], placed: Sequence[_Placements]) -> IngestReport:
    report, set_aside = IngestReport(documents=len(items)), Counter[str]()
    for item, placements in zip(items, placed, strict=True):
        source = item.document.source
        report.entities |= {
            (source, m.id): placements[m.id].entity if m.id in placements else None
            for m in item.document.mentions
        }
        report.created += sum(placement.created for placement in placements.values())
        report.relations_set_aside += len(item.cleaned.set_aside_relations)
        set_aside.update(item.cleaned.set_aside.values())
    report.mentions, report.set_aside, report.set_aside_reasons = (
        len(report.entities),
        set_aside.total(),
        dict(set_aside),
    )
    report.joined = report.mentions - report.set_aside - report.created
    return report
