"""What a framework extracted from its chunks, as documents."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from neo4j_er.documents import Document
from neo4j_er.errors import InputError, quoted
from neo4j_er.formats.graph import Graph, chunk_source, document_of


class Sources:
    """Gives chunks sources that are the same in every run, although frameworks draw their ids at random."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def graph(self, origin: object, text: str, mentions: list[Any], relations: list[Any]) -> Graph:
        """A chunk whose text is not known is told by what was found in it."""
        source = chunk_source(origin, text or json.dumps([mentions, relations], default=str))
        self._seen[source] += 1
        source += f"-{self._seen[source]}" if self._seen[source] > 1 else ""
        return {"source": source, "text": text, "mentions": mentions, "relations": relations}


def mention(name: object, type: str | None, properties: Mapping[str, Any]) -> dict[str, Any]:
    """Frameworks keep among the properties what a mention has fields for."""
    rest = dict(properties)
    fields = {field: rest.pop(field) for field in ("description", "aliases") if rest.get(field)}
    return {"name": name, "type": type, "properties": rest, **fields}


def documents(graphs: Iterable[Graph]) -> Iterator[Document | InputError]:
    for graph in graphs:
        try:
            if graph["mentions"] or graph["relations"]:
                yield document_of(graph, f"the chunk {quoted(graph['text'])}")
        except InputError as error:
            yield error
