"""A long text as documents, one a chunk."""

import hashlib
from collections import Counter
from collections.abc import Iterator

from neo4j_er.config import Config
from neo4j_er.documents import Document, Mention, parse_document
from neo4j_er.errors import ExtractionError, InputError, quoted
from neo4j_er.extraction.protocol import Extraction, Extractor, Wanted
from neo4j_er.extraction.sentences import sentences

CHUNK_SIZE = 1_200
_SMALLEST_CHUNK_SIZE = 50


def extract(
    text: str, source: str, extractor: Extractor, config: Config | None = None, chunk_size: int = CHUNK_SIZE
) -> Iterator[Document]:
    """One document for each chunk in which anything was found.

    A chunk's source is `source`, "#" and a digest of its text. So equal text gets its id again, and two texts
    never share one, even if they were given the same `source`.
    """
    if chunk_size < _SMALLEST_CHUNK_SIZE:
        raise InputError(f"chunk_size: {chunk_size} is below {_SMALLEST_CHUNK_SIZE} characters")
    wanted = Wanted.of(config or Config())
    seen: Counter[str] = Counter()
    for chunk in chunks(text, chunk_size):
        digest = hashlib.blake2b(chunk.encode(errors="replace"), digest_size=8).hexdigest()
        seen[digest] += 1
        chunk_id = f"{source}#{digest}" + (f"-{seen[digest]}" if seen[digest] > 1 else "")
        try:
            found = extractor.extract(chunk, wanted)
        except ExtractionError as error:
            raise ExtractionError(f"source {quoted(source)}, at {quoted(chunk)}: {error}") from error
        if found.mentions:
            yield _document(chunk_id, found)


def chunks(text: str, size: int) -> Iterator[str]:
    """Whole sentences up to `size` characters, ending at a paragraph's end once half full."""
    chunk = ""
    for sentence in sentences(text.replace("\r\n", "\n")):
        for piece in [sentence] if len(sentence) <= size else _pieces(sentence, size):
            at_a_break = 2 * len(chunk) >= size and chunk[len(chunk.rstrip()) :].count("\n") > 1
            if at_a_break or len(chunk) + len(piece) > size:
                yield from filter(None, [chunk.strip()])
                chunk = ""
            chunk += piece
    yield from filter(None, [chunk.strip()])


def _pieces(sentence: str, size: int) -> Iterator[str]:
    """Cut at spaces, or anywhere if there are none."""
    start = 0
    while start < len(sentence):
        space = max(sentence.rfind(blank, start, start + size) for blank in " \n")
        end = space + 1 if space > start and start + size < len(sentence) else start + size
        yield sentence[start:end]
        start = end


def _document(source: str, found: Extraction) -> Document:
    """One mention a name, of its most confident type. A relation to a name that is no mention goes."""
    best: dict[str, Mention] = {}
    for mention in sorted(found.mentions, key=_sureness, reverse=True):
        best.setdefault(mention.name, mention)
    mentions = [m.model_copy(update={"id": "", "type": best[m.name].type}) for m in found.mentions]
    relations = {
        (relation.subject, relation.predicate, relation.object): relation
        for relation in found.relations
        if relation.subject in best and relation.object in best
    }
    return parse_document(
        {"source": source, "mentions": mentions, "relations": [*relations.values()]}, "extract"
    )


def _sureness(mention: Mention) -> tuple[bool, float]:
    return bool(mention.type), 1.0 if mention.confidence is None else mention.confidence
