"""The cheapest tier: a spaCy pipeline, which knows a fixed set of types."""

import shlex
import sys
import tomllib
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from neo4j_er.config import Config
from neo4j_er.config.files import DATA
from neo4j_er.documents import MAX_NAME, Mention
from neo4j_er.errors import ExtractionError, needs_extra, quoted
from neo4j_er.extraction.protocol import Extraction, Wanted
from neo4j_er.extraction.sentences import context_at

SPACY_MODEL = "en_core_web_sm"
# spaCy gives no scores. This marks an entity in which its own tagger sees no proper noun.
_DOUBTFUL = 0.5


class SpacyExtractor:
    """`model` is an installed pipeline's name, or a folder."""

    def __init__(self, model: str = SPACY_MODEL) -> None:
        with needs_extra("Extraction with spaCy", "spacy"):
            import spacy
        try:
            self._pipeline = spacy.load(model, exclude=["parser", "lemmatizer"])
        except (OSError, ValueError) as error:
            raise ExtractionError(
                f"spaCy cannot load {quoted(model)}. If it is a published pipeline, run:\n"
                f"  {shlex.join([sys.executable, '-m', 'spacy', 'download', model])}"
            ) from error
        known = tomllib.loads((DATA / "extraction" / "spacy_labels.toml").read_text("utf-8"))
        labels = self._pipeline.pipe_labels.get("ner", ())
        self._meanings: dict[str, list[str]] = {label: known.get(label, [label]) for label in labels}

    def extract(self, text: str, wanted: Wanted) -> Extraction:
        types = self._types(wanted)
        parsed = self._pipeline(text)
        mentions = [
            _mention(span, text, types[span.label_], _DOUBTFUL if _looks_common(span) else None)
            for span in parsed.ents
            if span.label_ in types and span.text.strip()
        ]
        mentions += [_mention(span, text, None, _DOUBTFUL) for span in _unlabelled_names(parsed)]
        unknown = tuple(type_ for type_ in wanted.types if type_ not in types.values())
        return Extraction(mentions, unable=Wanted(unknown, wanted.predicates))

    def _types(self, wanted: Wanted) -> dict[str, str]:
        """The wanted type, as the user spells it, for each label that has one."""
        canonical = Config().types.canonical
        spelling = {canonical(type_): type_ for type_ in wanted.types}
        return {
            label: spelling[meaning]
            for label, meanings in self._meanings.items()
            for meaning in map(canonical, reversed(meanings))
            if meaning in spelling
        }


def _mention(span: Any, text: str, type_: str | None, confidence: float | None) -> Mention:
    name = " ".join(span.text.split()).removeprefix("the ").removesuffix("'s").removesuffix("’s")
    context = context_at(text, span.start_char)
    return Mention(
        name=(name.strip() or span.text)[:MAX_NAME], type=type_, context=context, confidence=confidence
    )


def _looks_common(span: Any) -> bool:
    return span.label_ not in ("DATE", "MONEY", "NORP") and all(
        word.pos_ not in ("PROPN", "") for word in span
    )


def _unlabelled_names(parsed: Any) -> Iterator[Any]:
    """Runs of proper nouns that are in no entity, unless they lead up to one, as a title does."""
    for is_name, run in groupby(parsed, key=lambda word: word.pos_ == "PROPN" and not word.ent_type_):
        words = list(run)
        span = parsed[words[0].i : words[-1].i + 1]
        leads_up = span.end < len(parsed) and parsed[span.end].ent_type_ == "PERSON"
        if is_name and not leads_up and span.text.strip():
            yield span
