"""The middle tier: a GLiNER model, which finds any type that it is told to."""

from neo4j_er.config.phrases import words_of
from neo4j_er.documents import MAX_NAME, Mention
from neo4j_er.errors import ExtractionError, needs_extra, quoted
from neo4j_er.extraction.chunking import chunks
from neo4j_er.extraction.protocol import Extraction, Wanted
from neo4j_er.extraction.sentences import context_at

GLINER_MODEL = "urchade/gliner_small-v2.1"


class GlinerExtractor:
    """`model` is a name on huggingface.co, or a folder. Spans scored below `threshold` are left out."""

    def __init__(self, model: str = GLINER_MODEL, threshold: float = 0.4) -> None:
        with needs_extra("Extraction with GLiNER", "gliner"):
            from gliner import GLiNER
        try:
            self._model = GLiNER.from_pretrained(model)
        except Exception as error:  # The hub, torch and GLiNER share no exception family.
            raise ExtractionError(f"GLiNER cannot load {quoted(model)}: {error}") from error
        self._threshold = threshold

    def extract(self, text: str, wanted: Wanted) -> Extraction:
        # The models were trained on labels in plain words.
        types = {" ".join(words_of(type_)): type_ for type_ in wanted.types}
        mentions = [
            Mention(
                name=" ".join(span["text"].split())[:MAX_NAME],
                type=types[span["label"]],
                context=context_at(part, span["start"]),
                confidence=round(span["score"], 3),
            )
            for part in self._parts(text)
            for span in self._model.predict_entities(part, list(types), threshold=self._threshold)
        ]
        return Extraction(mentions, unable=Wanted((), wanted.predicates))

    def _parts(self, text: str) -> list[str]:
        """GLiNER drops the words past its limit, and counts each punctuation mark as one."""
        if len(list(self._model.data_processor.words_splitter(text))) <= self._model.config.max_len:
            return [text]
        return [part for half in chunks(text, (len(text) + 1) // 2) for part in self._parts(half)]
