"""The config as a whole."""

import tomllib
from importlib.resources import files
from typing import Any

from pydantic import model_validator

from neo4j_er.config.embedder import EmbedderSection
from neo4j_er.config.matching import IdentitySection, MatchingSection
from neo4j_er.config.section import Section
from neo4j_er.config.types import TypesSection


class Config(Section):
    embedder: EmbedderSection
    matching: MatchingSection
    identity: IdentitySection
    types: TypesSection

    @model_validator(mode="before")
    @classmethod
    def _over_defaults(cls, given: dict[str, Any]) -> dict[str, Any]:
        folder = files("neo4j_er") / "data" / "config"
        defaults = tomllib.loads("\n".join(part.read_text("utf-8") for part in folder.iterdir()))
        return {name: defaults.get(name, {}) | given.get(name, {}) for name in defaults | given}
