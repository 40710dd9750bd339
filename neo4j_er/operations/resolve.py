"""Verbs that add one mention: `resolve`, and a user's corrections."""

from typing import Any

from neo4j_er.cleaning import Cleaned
from neo4j_er.documents import MAX_NAME, Document, Mention, parse_document
from neo4j_er.errors import InputError, quoted
from neo4j_er.ids import digest
from neo4j_er.operations import preparing, storing
from neo4j_er.operations.arguments import text_argument
from neo4j_er.operations.engine import Engine
from neo4j_er.operations.ingest import embed, require_engine
from neo4j_er.operations.preparing import Item
from neo4j_er.operations.show import entity_of
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import Edit, View
from neo4j_er.reading import Reading
from neo4j_er.results import Entity
from neo4j_er.store import sources
from neo4j_er.store.sources import Namesakes

_OF_THE_DOCUMENT = ("observed_at", "url")


def single(fields: dict[str, Any], source: str, verb: str) -> Document:
    """A document of one mention, from a verb's arguments."""
    mention = {name: value for name, value in fields.items() if name not in _OF_THE_DOCUMENT}
    own = {name: fields[name] for name in _OF_THE_DOCUMENT if name in fields}
    return parse_document({"source": source, "mentions": [mention], **own}, verb)


def resolve(tenant: Tenant, fields: dict[str, Any], source: str | None) -> Entity:
    document = single(fields, "resolve" if source is None else source, "resolve")
    if source is None:
        document.source = f"resolve/{document.digest()}"
    (mention,), has_id = document.mentions, bool(fields.get("id"))

    def look(view: View, engine: Engine) -> tuple[Engine, Item, str, Namesakes, Entity | None]:
        item = preparing.read(engine, document, "")
        key = engine.matcher.name_key(item.cleaned.readings[0]) if item.cleaned.readings else ""
        stored = sources.named(view.tx, document.source, mention, key)
        view.state = stored.state
        return engine, item, key, stored, _repeated(view, stored, mention, has_id)

    engine, item, key, seen, entity = tenant.read_at_once(look)
    if entity:
        return entity
    if set_aside := item.cleaned.set_aside:
        raise InputError(
            f"resolve: {quoted(fields['name'])} names no entity ({', '.join(set_aside.values())})"
        )
    embed(tenant, engine, [item], {key} if seen.is_filed else set())

    def work(edit: Edit) -> Entity:
        require_engine(edit, engine)
        is_current = edit.state.token == seen.state.token
        stored = seen if is_current else sources.named(edit.tx, document.source, mention, key)
        return _repeated(edit, stored, mention, has_id) or _add(edit, _appended(edit, item, stored, has_id))

    return tenant.write(work, seen=seen.state)


def rename(tenant: Tenant, entity_id: str, name: str) -> Entity:
    name = " ".join(single({"name": name}, "rename", "rename").mentions[0].name.split())
    return tenant.write(lambda edit: _correct(edit, entity_id, name, None))


def drop_alias(tenant: Tenant, entity_id: str, alias: str) -> Entity:
    return tenant.write(lambda edit: _correct(edit, entity_id, None, text_argument("alias", alias)))


def _repeated(view: View, stored: Namesakes, mention: Mention, has_id: bool) -> Entity | None:
    """The entity of the source's mention that says just this, if it has one."""
    ignored = set() if has_id else {"id"}
    for other, entity, summary in stored.mentions:
        if other.model_dump(exclude=ignored) == mention.model_dump(exclude=ignored):
            return entity_of(view, entity, summary)
    return None


def _appended(edit: Edit, item: Item, stored: Namesakes, has_id: bool) -> Item:
    """The item as an addition to its source, under an id that is free there."""
    source, (mention,) = item.document.source, item.document.mentions
    id = mention.id
    if stored.has_id:
        if has_id:
            raise InputError(f"resolve: source {quoted(source)} has another mention with the id {quoted(id)}")
        id = f"{id[: MAX_NAME - 20]} #{digest(item.document.digest(), 4)}"
    document = item.document.model_copy(update={"mentions": [mention.model_copy(update={"id": id})]})
    added = preparing.read(edit.engine, document, document.digest())
    added.vectors = {id: item.vectors[mention.id]} if item.vectors else {}
    if stored.cast is not None:
        added.appends, added.cleaned.readings[0].cast = True, stored.cast
    return added


def _correct(edit: Edit, entity_id: str, name: str | None, alias: str | None) -> Entity:
    """A correction is a mention by the user, so it follows the entity through merges and splits."""
    entity = entity_of(edit, *edit.follow([entity_id])[0])
    if alias and alias.casefold() not in {
        other.casefold() for other in (*entity.aliases, *entity.descriptors)
    }:
        raise InputError(f"{quoted(alias)} is no alias of {quoted(entity.name)}")
    mention = Mention(id="correction", name=name or entity.name)
    document = Document(source=f"correction/{edit.new_id('s')}", mentions=[mention])
    reading = Reading(
        name=mention.name,
        source=document.source,
        mention=mention.id,
        observed_at=preparing.now(),
        renames=name is not None,
        dropped_aliases=(alias,) if alias else (),
    )
    return _add(
        edit,
        Item(document, document.digest(), reading.observed_at, Cleaned([reading], {}, {}), entity=entity.id),
    )


def _add(edit: Edit, item: Item) -> Entity:
    (entity,) = storing.store(edit, [item], {}).entities.values()
    storing.embed_missing(edit)
    return entity_of(edit, str(entity), edit.summaries[str(entity)])
