"""What an extractor hands in, and the limits on it."""

import hashlib
import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta
from typing import Annotated, Any, NamedTuple, Self

import msgspec
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from neo4j_er.errors import InputError, quoted

MAX_NAME = 1_000
MAX_TEXT = 100_000
MAX_VALUES = 1_000
MAX_MENTIONS = 20_000
MAX_RELATIONS = 100_000
MAX_NESTING = 32
MAX_DOCUMENT_BYTES = 32 * 2**20

_MAX_INTEGER_BITS = 4_096
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SMALL_NUMBER = re.compile(r"\s*[-+]?\d{1,8}(\.\d*)?\s*")
_MICROSECOND = timedelta(microseconds=1)


def microseconds(moment: datetime) -> int:
    return (moment - _EPOCH) // _MICROSECOND


def moment_of(microseconds: int) -> datetime:
    return _EPOCH + microseconds * _MICROSECOND


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("is blank")
    return text


def _plain(value: Any, depth: int = 0) -> Any:
    """The value as JSON can hold it."""
    if depth > MAX_NESTING:
        raise ValueError(f"is nested more than {MAX_NESTING} levels deep")
    if isinstance(value, str):
        value.encode()  # Refuses a lone surrogate.
    elif isinstance(value, float) and value - value != 0:
        raise ValueError(f"holds {value}, which is not a number that can be stored")
    elif isinstance(value, int) and value.bit_length() > _MAX_INTEGER_BITS:
        raise ValueError("holds an integer that is too long to store; give it as text")
    elif isinstance(value, Mapping):
        return {_plain(str(name)): _plain(item, depth + 1) for name, item in value.items()}
    elif isinstance(value, list | tuple):
        return [_plain(item, depth + 1) for item in value]
    elif isinstance(value, date):
        return value.isoformat()
    elif not (value is None or isinstance(value, int | float)):
        raise ValueError(f"holds a {type(value).__name__}, which is not a JSON value")
    return value


def _listed(value: Any) -> Any:
    values = value if isinstance(value, list | tuple) else [value]
    return [item for item in values if item is not None]


def _not_a_bare_year(value: Any) -> Any:
    """Pydantic would read 2026 and 20260302 as seconds since 1970."""
    if isinstance(value, str | int | float) and _SMALL_NUMBER.fullmatch(str(value)):
        raise ValueError(f"{quoted(value)} is no time; write it as ISO 8601, such as 2026-03-02")
    return value


def _in_utc(moment: datetime) -> datetime:
    try:
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except OverflowError:
        raise ValueError("is out of range") from None


_NULL_IS_NO_LIST = BeforeValidator(lambda value: [] if value is None else value)
_NULL_IS_NO_MAP = BeforeValidator(lambda value: {} if value is None else value)

Short = Annotated[str, Field(max_length=MAX_NAME)]
Name = Annotated[Short, AfterValidator(_not_blank)]
Text = Annotated[str, Field(max_length=MAX_TEXT)]
Confidence = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False)]
Values = Annotated[list[Short], Field(max_length=MAX_VALUES), BeforeValidator(_listed)]
Keys = Annotated[dict[Name, Values], Field(max_length=MAX_VALUES), _NULL_IS_NO_MAP]
Properties = Annotated[dict[Name, Any], Field(max_length=MAX_VALUES), _NULL_IS_NO_MAP, AfterValidator(_plain)]


class _Input(BaseModel):
    # An unknown field is refused because ignoring it would lose what it says.
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, from_attributes=True)


class Mention(_Input):
    """One appearance of a thing in a source. Its `id` defaults to its name."""

    name: Name
    id: Short = ""
    type: Short | None = None
    description: Text | None = None
    context: Text | None = None
    aliases: Values = Field(default_factory=list)
    keys: Keys = Field(default_factory=dict)
    properties: Properties = Field(default_factory=dict)
    confidence: Confidence | None = None

    @model_validator(mode="before")
    @classmethod
    def _null_id_is_no_id(cls, value: Any) -> Any:
        return {**value, "id": ""} if isinstance(value, dict) and value.get("id", "") is None else value


class Relation(_Input):
    """What a source says of two of its mentions, named by their ids."""

    subject: Name
    predicate: Name
    object: Name
    confidence: Confidence | None = None
    properties: Properties = Field(default_factory=dict)


class Document(_Input):
    """What an extractor got from one source. A time without a zone is read as UTC."""

    source: Name
    observed_at: Annotated[datetime, BeforeValidator(_not_a_bare_year), AfterValidator(_in_utc)] | None = None
    url: Text | None = None
    mentions: Annotated[list[Mention], Field(max_length=MAX_MENTIONS), _NULL_IS_NO_LIST] = []
    relations: Annotated[list[Relation], Field(max_length=MAX_RELATIONS), _NULL_IS_NO_LIST] = []

    @model_validator(mode="after")
    def _identify(self) -> Self:
        ambiguous: set[str] = set()
        if not all(mention.id for mention in self.mentions):
            self.mentions, ambiguous = _with_ids(self.mentions)
        ids: set[str] = set()
        for index, mention in enumerate(self.mentions):
            if mention.id in ids:
                raise ValueError(
                    f"mentions[{index}].id: {quoted(mention.id)} is the id of an earlier mention"
                )
            ids.add(mention.id)
        for index, relation in enumerate(self.relations):
            for field, end in (("subject", relation.subject), ("object", relation.object)):
                if end in ambiguous or end not in ids:
                    cause = (
                        "names mentions of several types; give them ids"
                        if end in ids
                        else "is no mention's id"
                    )
                    raise ValueError(f"relations[{index}].{field}: {quoted(end)} {cause}")
        return self

    def digest(self) -> str:
        """Equal for equal content, whatever the order of its mentions and relations."""
        content = self.model_dump(exclude_defaults=True)
        parts = [*content.pop("mentions", ()), *content.pop("relations", ()), content]
        encoded = b"\n".join(sorted(msgspec.json.encode(part, order="sorted") for part in parts))
        if len(encoded) > MAX_DOCUMENT_BYTES:
            raise InputError(
                f"source {quoted(self.source)}: is over {MAX_DOCUMENT_BYTES >> 20} MB; divide it"
            )
        return hashlib.blake2b(encoded, digest_size=12).hexdigest()


def _with_ids(mentions: list[Mention]) -> tuple[list[Mention], set[str]]:
    """Names each mention that has no id, folding repeats. Also gives the names that several types share."""
    groups: dict[int | tuple[str, str | None], list[Mention]] = {}
    for index, mention in enumerate(mentions):
        groups.setdefault(index if mention.id else (mention.name, mention.type), []).append(mention)
    named, seen, ambiguous = [], set(), set()
    for group in groups.values():
        mention = group[0]
        if not mention.id:
            if mention.name in seen:
                ambiguous.add(mention.name)
            own = f"{mention.name} ({mention.type})"[-MAX_NAME:] if mention.name in seen else mention.name
            seen.add(mention.name)
            mention = (_folded(group) if len(group) > 1 else mention).model_copy(update={"id": own})
        named.append(mention)
    return named, ambiguous


def _folded(repeats: list[Mention]) -> Mention:
    """One mention that says all that the repeats do; differing values of a property become a list."""
    keys: dict[str, list[str]] = {}
    values: dict[str, dict[bytes, Any]] = {}
    for mention in repeats:
        for kind, found in mention.keys.items():
            keys.setdefault(kind, []).extend(found)
        for name, value in mention.properties.items():
            values.setdefault(name, {})[msgspec.json.encode(value)] = value
    return Mention(
        name=repeats[0].name,
        type=repeats[0].type,
        description="\n".join(dict.fromkeys(m.description for m in repeats if m.description)) or None,
        context="\n".join(dict.fromkeys(m.context for m in repeats if m.context)) or None,
        aliases=list(dict.fromkeys(alias for m in repeats for alias in m.aliases)),
        keys={kind: list(dict.fromkeys(found)) for kind, found in keys.items()},
        properties={
            n: [*said.values()] if len(said) > 1 else next(iter(said.values())) for n, said in values.items()
        },
        confidence=max((m.confidence for m in repeats if m.confidence is not None), default=None),
    )


class Validated(NamedTuple):
    """A document that no caller can have changed since it was parsed, as any other may have been."""

    document: Document


def parse_document(raw: object, where: str) -> Document:
    """Validates a dict or model. `where` stands in for the source in an error if there is none."""
    if isinstance(raw, Validated):
        return raw.document
    if isinstance(raw, BaseModel):
        raw = raw.model_dump(exclude_defaults=isinstance(raw, Document))
    try:
        return Document.model_validate(raw, from_attributes=not isinstance(raw, str | bytes | list))
    except ValidationError as error:
        source = raw.get("source") if isinstance(raw, Mapping) else None
        origin = f"{where}, source {quoted(source)}" if source else where
        raise InputError(f"{origin}: {_first_problem(error)}") from None


def _first_problem(error: ValidationError) -> str:
    problem = error.errors(include_url=False)[0]
    steps = (f"[{step}]" if isinstance(step, int) else f".{quoted(step)[1:-1]}" for step in problem["loc"])
    field = "".join(steps).lstrip(".")
    cause = {
        "missing": "is required",
        "extra_forbidden": "is not a known field; your own data goes in `properties`",
        "model_attributes_type": f"should be a dict of fields, not {_shown(problem['input'])}",
        "string_unicode": "holds a lone surrogate, which is not text",
        "value_error": problem["msg"].removeprefix("Value error, "),
    }.get(problem["type"]) or f"{problem['msg']}, not {_shown(problem['input'])}"
    return f"{field}: {cause}" if field else cause


def _shown(value: object) -> str:
    return f"a {type(value).__name__} of {len(value):,}" if isinstance(value, list | dict) else quoted(value)
