"""A graph whose relations name their ends loosely, as a document."""

import hashlib
import json
import unicodedata
from collections.abc import Iterable
from typing import Any

from neo4j_er.documents import MAX_NAME, Document, Mention, parse_document
from neo4j_er.errors import InputError, quoted

# The fields of a document. An end of a relation is a mention's id or name, or a whole mention.
Graph = dict[str, Any]

_ENDS = ("subject", "object")
_CONTEXT = 1_000


def digest_of(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=8).hexdigest()


def chunk_source(origin: object, text: str) -> str:
    """The same for the same text from the same place, whatever id a framework drew for it."""
    return f"{str(origin or 'chunk')[-MAX_NAME // 2 :]}#{digest_of(text)}"


def document_of(graph: Graph, where: str) -> Document:
    """An end that is not listed becomes a mention. A `text` gives each mention its sentence as context."""
    listed, relations = _distinct(graph.get("mentions", ())), graph.get("relations", ())
    origin = {field: graph.get(field) for field in ("source", "observed_at", "url")}
    try:
        mentions = _with_ends(listed, [relation[end] for relation in relations for end in _ENDS])
        if graph.get("text"):
            mentions = _with_contexts(mentions, graph["text"])
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    document = parse_document(origin | {"mentions": mentions}, where)
    if not relations:
        return document
    index = _Index(document.mentions, where)
    related = [relation | {end: index.id_of(relation[end]) for end in _ENDS} for relation in relations]
    return parse_document(origin | {"mentions": document.mentions, "relations": related}, where)


def _distinct(mentions: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """Repeats without ids are left for the document to fold."""
    return list({json.dumps(m, default=str) if "id" in m else n: m for n, m in enumerate(mentions)}.values())


def _folded(name: object) -> str:
    return " ".join(unicodedata.normalize("NFKC", str(name)).casefold().split())


def _with_ends(listed: list[dict[str, Any]], ends: list[Any]) -> list[dict[str, Any]]:
    """What an end says of a listed mention is added to it. Any other end is a mention of its own."""
    listed = [dict(mention) for mention in listed]
    by_id = {str(mention["id"]): mention for mention in listed if "id" in mention}
    has_codes = any(id != mention.get("name") for id, mention in by_id.items())
    by_name: dict[str, list[dict[str, Any]]] = {}
    for mention in listed:
        by_name.setdefault(_folded(mention.get("name")), []).append(mention)
    loose = [end if isinstance(end, dict) else {"name": end} for end in ends]
    types = {str(end.get("name")): end["type"] for end in loose if end.get("type")}
    added = []
    for end in loose:
        name = end.get("name")
        namesakes = () if "id" in end else by_name.get(_folded(name), ())
        known = by_id.get(str(end.get("id", name))) or next((m for m in namesakes if _fits(m, end)), None)
        if known:
            properties = {**end.get("properties", {}), **known.get("properties", {})}
            known |= end | known | {"properties": properties}
        elif len(end) == 1 and (has_codes or (listed and isinstance(name, int))):
            raise InputError(f"a relation has the end {quoted(name)}, which is no entity's id or name")
        else:
            added.append({"type": types.get(str(name))} | end)
    return listed + _distinct(added)


def _fits(mention: dict[str, Any], end: dict[str, Any]) -> bool:
    return not (mention.get("type") and end.get("type")) or _folded(mention["type"]) == _folded(end["type"])


def _with_contexts(mentions: list[dict[str, Any]], text: object) -> list[dict[str, Any]]:
    from neo4j_er.extraction.sentences import sentences

    if not isinstance(text, str):
        raise InputError(f"text: should be a string, not {quoted(text)}")
    said = [(_folded(sentence), sentence.strip()[:_CONTEXT]) for sentence in sentences(text)]

    def context_of(name: str) -> str | None:
        return next((sentence for folded, sentence in said if name in folded), None)

    return [{"context": context_of(_folded(mention.get("name")))} | mention for mention in mentions]


class _Index:
    def __init__(self, mentions: list[Mention], where: str) -> None:
        self._where = where
        self._coded = {mention.id for mention in mentions if mention.id != mention.name}
        self._named: dict[str, list[Mention]] = {}
        for mention in mentions:
            self._named.setdefault(_folded(mention.name), []).append(mention)

    def id_of(self, end: Any) -> str:
        end = end if isinstance(end, dict) else {"name": end}
        name = str(end.get("id", end.get("name")))
        if "id" in end or name in self._coded:
            return name
        found = self._named[_folded(name)]
        found = [
            mention for mention in found if _folded(mention.type) == _folded(end.get("type", ""))
        ] or found
        found = [mention for mention in found if mention.name == name] or found
        if len(found) > 1:
            raise InputError(f"{self._where}: a relation's end {quoted(name)} fits several entities; use ids")
        return found[0].id
