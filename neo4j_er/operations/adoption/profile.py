"""Where a host keeps its entities, their names and their provenance."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, StringConstraints, ValidationError, model_validator

from neo4j_er.config.files import DATA, read_toml
from neo4j_er.config.problems import suggestion
from neo4j_er.config.section import Section
from neo4j_er.errors import ConfigError, quoted

_SHIPPED = DATA / "profiles"


def _not_ours(name: str) -> str:
    if name.startswith("er_"):
        raise ValueError("starts with er_, as only our own properties do")
    return name


Token = Annotated[str, StringConstraints(min_length=1, max_length=1_000, pattern=r"^[^\x00]*$")]
Property = Annotated[Token, AfterValidator(_not_ours)]


class EdgeEnds(Section):
    key: Property
    start: Property
    end: Property


class HostProfile(Section):
    """docs/existing-graphs.md describes the fields. None of them ever becomes part of a query's text."""

    labels: Annotated[tuple[Token, ...], Field(min_length=1)]
    labels_optional: bool = False
    excluded_labels: tuple[Token, ...] = ()
    name_property: Property = "name"
    type_property: Property | None = None
    description_property: Property | None = None
    aliases_property: Property | None = None
    ignored_properties: tuple[Property, ...] = ()
    group_property: Property | None = None
    predicate_property: Property | None = None
    provenance: Token | None = None
    chunk_label: Token | None = None
    text_property: Property = "text"
    edge_ends: EdgeEnds | None = None
    expected_property: Property | None = None
    note: str | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.provenance is None) != (self.chunk_label is None):
            raise ValueError("provenance and chunk_label go together")
        return self

    def shape(self) -> dict[str, Any]:
        return {
            "labels": self.labels,
            "optional": self.labels_optional,
            "excluded": [*self.excluded_labels, *filter(None, [self.chunk_label])],
            "name": self.name_property,
            "type": self.type_property,
            "group": self.group_property,
            "predicate": self.predicate_property,
            "provenance": self.provenance,
            "chunk": self.chunk_label,
            "text": self.text_property,
        }


def load_profile(given: str | Path | Mapping[str, Any]) -> HostProfile:
    """A shipped profile's name, a TOML file, or the fields. Fields may `extend` either of the first two."""
    try:
        return HostProfile.model_validate(_fields(given))
    except ValidationError as error:
        problem = error.errors(include_url=False)[0]
        field = ".".join(quoted(step).strip("'") for step in problem["loc"])
        cause = problem["msg"].removeprefix("Value error, ")
        if problem["type"] == "extra_forbidden":
            cause = f"is not a field; {suggestion(field, HostProfile.model_fields)}"
        raise ConfigError(": ".join(filter(None, ["profile", field, cause]))) from None


def _fields(given: object, depth: int = 0) -> dict[str, Any]:
    if depth > 8:
        raise ConfigError("profile: extends: leads in a circle")
    if isinstance(given, Mapping):
        fields = dict(given)
        return (_fields(fields.pop("extends"), depth + 1) if "extends" in fields else {}) | fields
    names = sorted(path.stem for path in _SHIPPED.glob("*.toml"))
    if given in names:
        return read_toml(_SHIPPED / f"{given}.toml")
    if isinstance(given, Path) or (isinstance(given, str) and given.endswith(".toml")):
        return _fields(read_toml(Path(given)), depth)
    raise ConfigError(f"{quoted(given)} is no profile or .toml file; {suggestion(str(given), names)}")
