"""What to set aside or repair in extractor output."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from neo4j_er.config.section import Section, Term


def _compilable(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"is not a regular expression: {error}") from None
    return pattern


class JunkSection(Section):
    enabled: bool
    names: tuple[Term, ...]
    placeholders: tuple[str, ...]


class StructureSection(Section):
    enabled: bool
    types: tuple[Term, ...]
    patterns: tuple[Annotated[Term, AfterValidator(_compilable)], ...]
    exempt_types: tuple[Term, ...]


class OntologySection(Section):
    types: tuple[Term, ...]
    property_types: tuple[Term, ...]
    only_listed_predicates: bool
    predicates: dict[Term, tuple[tuple[Term, Term], ...]]
    keywords: dict[Term, tuple[Term, ...]]


class ProjectionSection(Section):
    label_limit: int = Field(ge=0)
