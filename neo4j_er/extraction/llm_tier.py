"""The dearest tier: a language model behind an OpenAI-compatible endpoint. It alone finds relations."""

import os
from typing import Any

import msgspec

from neo4j_er.config.files import DATA
from neo4j_er.documents import MAX_NAME, Mention, Relation
from neo4j_er.errors import ExtractionError, needs_extra, quoted
from neo4j_er.extraction.protocol import Extraction, Wanted
from neo4j_er.extraction.sentences import context_at, find_name

# Not OPENAI_API_KEY, which must not go to whatever endpoint is named.
API_KEY_VARIABLE = "NEO4J_ER_LLM_API_KEY"
_HEADERS_SENT = ("accept", "authorization", "content-type", "user-agent")
_CHARACTERS_A_FINDING = 10


class _Mention(msgspec.Struct):
    name: str
    type: str | None = None
    description: str | None = None


class _Relation(msgspec.Struct):
    subject: str
    predicate: str
    object: str


class _Answer(msgspec.Struct):
    mentions: list[_Mention]
    relations: list[_Relation] = []


class LLMExtractor:
    """Sends text to `url`, such as http://127.0.0.1:11434/v1, which must take a JSON schema for its answer.

    A name that is not in the text is left out, and so are its relations.
    """

    def __init__(self, url: str, model: str, api_key: str | None = None, timeout: float = 120) -> None:
        with needs_extra("Extraction with a language model", "llm"):
            from openai import Omit, OpenAI
        if not url.startswith(("http://", "https://")):
            raise ExtractionError("the endpoint's URL must start with http:// or https://")
        key = api_key or os.environ.get(API_KEY_VARIABLE) or "none"
        self._client = OpenAI(base_url=url, api_key=key, timeout=timeout)
        # The library adds headers from OPENAI_* variables, which are meant for another endpoint.
        self._headers: dict[str, Any] = {
            name: Omit() for name in self._client.default_headers if name.lower() not in _HEADERS_SENT
        } | {"Authorization": f"Bearer {key}"}
        self._model = model
        self._prompt = (DATA / "extraction" / "prompt.txt").read_text("utf-8")

    def extract(self, text: str, wanted: Wanted) -> Extraction:
        reply = self._ask(text, wanted)
        try:
            answer = msgspec.json.decode(reply[reply.find("{") : reply.rfind("}") + 1], type=_Answer)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise ExtractionError(
                f"{quoted(self._model)} answered {quoted(reply)}, not the JSON asked for ({error}). "
                "Try smaller chunks or a stronger model"
            ) from None
        return _grounded(answer, text)

    def _ask(self, text: str, wanted: Wanted) -> str:
        from openai import OpenAIError

        predicates = f"one of {', '.join(wanted.predicates)}" if wanted.predicates else "a short verb phrase"
        prompt = self._prompt.format(types=", ".join(wanted.types), predicates=predicates)
        schema = _schema(wanted, most=len(text) // _CHARACTERS_A_FINDING + 2)
        try:
            completion = self._client.chat.completions.create(
                model=self._model,
                messages=[{"role": "system", "content": prompt}, {"role": "user", "content": text}],
                response_format={
                    "type": "json_schema",
                    "json_schema": {"name": "extraction", "strict": True, "schema": schema},
                },
                extra_headers=self._headers,
            )
            return str(completion.choices[0].message.content or "")
        except OpenAIError as error:
            raise ExtractionError(f"{self._client.base_url.host} failed: {str(error)[:300]}") from error
        except (AttributeError, IndexError, TypeError, ValueError):
            raise ExtractionError(
                f"{self._client.base_url.host} gave no chat completion; check the URL"
            ) from None


def _schema(wanted: Wanted, most: int) -> dict[str, Any]:
    """The lists are bounded, since a small model would otherwise repeat itself without end."""
    text = {"type": "string"}
    predicate = text | {"enum": list(wanted.predicates)} if wanted.predicates else text
    mention = _object(name=text, type=text | {"enum": list(wanted.types)}, description=text)
    relation = _object(subject=text, predicate=predicate, object=text)
    return _object(
        mentions={"type": "array", "items": mention, "maxItems": most},
        relations={"type": "array", "items": relation, "maxItems": most},
    )


def _object(**fields: Any) -> dict[str, Any]:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


def _grounded(answer: _Answer, text: str) -> Extraction:
    """Only what is in the text, spelt as it is there."""
    found, names = Extraction(), {}
    for said in answer.mentions:
        if len(said.name) <= MAX_NAME and (place := find_name(said.name, text)):
            name = names[said.name.casefold()] = " ".join(place[0].split())
            type_, description = ((field or "")[:MAX_NAME] or None for field in (said.type, said.description))
            context = context_at(text, place.start())
            found.mentions.append(Mention(name=name, type=type_, description=description, context=context))
    for relation in answer.relations:
        start, end = names.get(relation.subject.casefold()), names.get(relation.object.casefold())
        if start and end and start != end and (predicate := relation.predicate.strip()[:MAX_NAME]):
            found.relations.append(Relation(subject=start, predicate=predicate, object=end))
    return found
