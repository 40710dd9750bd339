"""From a document to the readings of its mentions."""

from itertools import groupby
from typing import Any

from msgspec import Struct

from neo4j_er.cleaning.filters import Junk, Structure
from neo4j_er.cleaning.ontology import Ontology
from neo4j_er.cleaning.values import MentionReader
from neo4j_er.cleaning.words import WORDS
from neo4j_er.config import Config
from neo4j_er.config.phrases import read_phrase
from neo4j_er.documents import Document, Mention, Relation
from neo4j_er.reading import CAST_LIMIT, Link, Reading

MAX_LINKS = 64


class Cleaned(Struct, gc=False):
    """Reasons are fixed codes that hold none of the document's text."""

    readings: list[Reading]
    set_aside: dict[str, str]
    """The reason, by mention id."""
    set_aside_relations: dict[int, str]
    """The reason, by index in the document's relations."""


class Cleaner:
    """Pure: the result depends on the config and the document, but not on the order within the document."""

    def __init__(self, config: Config) -> None:
        self._fold = config.predicates.fold
        self._reader = MentionReader(config)
        self._junk = Junk(config)
        self._structure = Structure(config)
        self._ontology = Ontology(config)

    def clean(self, document: Document, observed_at: int) -> Cleaned:
        kept: dict[str, Reading] = {}
        strangers: dict[str, Reading] = {}
        set_aside: dict[str, str] = {}
        for mention in document.mentions:
            reading = self._reader.read(mention, document.source, observed_at)
            if reason := self._reason(reading, mention):
                set_aside[mention.id] = reason
            elif self._ontology.admit(reading):
                kept[mention.id] = reading
            else:
                strangers[mention.id] = reading
                set_aside[mention.id] = "unknown_type"
        if strangers:
            set_aside |= self._make_properties(document.relations, kept, strangers)
        set_aside_relations = self._link(document.relations, kept) if document.relations else {}
        cast = tuple(sorted({reading.name for reading in kept.values()})[:CAST_LIMIT])
        for reading in kept.values():
            reading.cast = cast
            if reading.aliases:
                reading.aliases = tuple(a for a in reading.aliases if not self._junk.is_junk_alias(a))
        return Cleaned(list(kept.values()), set_aside, set_aside_relations)

    def properties(self, given: dict[str, Any]) -> dict[str, Any]:
        """A relation's properties, cleaned as a mention's are."""
        return self._reader.properties(given)

    def _reason(self, reading: Reading, mention: Mention) -> str | None:
        return self._junk.reason(reading, mention.type) or self._structure.reason(reading, mention.type)

    def _make_properties(
        self, relations: list[Relation], kept: dict[str, Reading], strangers: dict[str, Reading]
    ) -> dict[str, str]:
        """Turns each property-like stranger into a list item on the mentions that it is related to."""
        values: dict[tuple[str, str], set[str]] = {}
        rescued = {}
        for relation in relations:
            for owner, other in ((relation.subject, relation.object), (relation.object, relation.subject)):
                name = other in strangers and self._ontology.property_name(strangers[other].type)
                if name and owner in kept:
                    name = _qualified(name, relation.predicate)
                    values.setdefault((owner, name), set()).add(strangers[other].name)
                    rescued[other] = "became_property"
        for (owner, name), found in sorted(values.items()):
            given = kept[owner].properties.get(name, [])
            given = given if isinstance(given, list) else [given]
            kept[owner].properties[name] = given + [value for value in sorted(found) if value not in given]
        return rescued

    def _link(self, relations: list[Relation], kept: dict[str, Reading]) -> dict[int, str]:
        """Gives each reading its links, and returns the relations that are set aside."""
        set_aside = {}
        links: dict[str, set[tuple[str, bool, str]]] = {}
        for index, relation in enumerate(relations):
            edges, symmetric = self._fold(relation.predicate)
            predicate, back = edges[0]
            start, end = (relation.object, relation.subject) if back else (relation.subject, relation.object)
            if start not in kept or end not in kept:
                set_aside[index] = "end_set_aside"
            elif reason := self._ontology.misfit(predicate, kept[start].type, kept[end].type, symmetric):
                set_aside[index] = reason
            elif start != end:
                links.setdefault(start, set()).add((predicate, True, end))
                links.setdefault(end, set()).add((predicate, symmetric, start))
        for mention, found in links.items():
            kept[mention].links = tuple(
                [Link(p, out, other, kept[other].name, kept[other].type) for p, out, other in _varied(found)]
            )
        return set_aside


def _qualified(name: str, predicate: str) -> str:
    """Who "lacks" courage or "formerly" had it must not come out as having it."""
    modifiers, phrase = read_phrase(predicate)
    if not WORDS["denial"].isdisjoint(modifiers + phrase):
        return f"not_{name}"
    return f"former_{name}" if "former" in modifiers + phrase else name


def _varied(links: set[tuple[str, bool, str]]) -> list[tuple[str, bool, str]]:
    """Sorted. Where there are too many, predicates take turns, so that one does not crowd out the rest."""
    ordered = sorted(links)
    if len(ordered) <= MAX_LINKS:
        return ordered
    groups = groupby(ordered, key=lambda link: link[:2])
    turns = sorted(turn for _, group in groups for turn in enumerate(group))
    return sorted(link for _, link in turns[:MAX_LINKS])
