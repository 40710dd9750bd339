"""The config as a whole."""

import os
from functools import cache
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationError

from neo4j_er.config import files
from neo4j_er.config.cleaning import JunkSection, OntologySection, ProjectionSection, StructureSection
from neo4j_er.config.embedder import EmbedderSection
from neo4j_er.config.layers import differing_keys, laid_over, lifted_off
from neo4j_er.config.matching import IdentitySection, MatchingSection
from neo4j_er.config.predicates import PredicatesSection
from neo4j_er.config.problems import described
from neo4j_er.config.section import Section
from neo4j_er.config.types import TypesSection
from neo4j_er.errors import ConfigError


class Config(Section):
    """The domain. Each argument is a table of the TOML file, laid over the preset or the defaults."""

    embedder: EmbedderSection
    matching: MatchingSection
    identity: IdentitySection
    junk: JunkSection
    structure: StructureSection
    ontology: OntologySection
    predicates: PredicatesSection
    projection: ProjectionSection
    types: TypesSection

    def __init__(self, /, **tables: Any) -> None:
        base = files.defaults()
        if (preset := tables.pop("preset", None)) is not None:
            base = laid_over(base, files.read_preset(preset))
        whole = laid_over(base, tables)
        # Unchanged sections are shared between configs, and so are their caches.
        unchanged = {name: _default(name) for name, table in files.defaults().items() if whole[name] == table}
        try:
            super().__init__(**whole | unchanged)
        except ValidationError as error:
            raise ConfigError(described(error, files.defaults())) from None

    @classmethod
    def load(cls, path: str | os.PathLike[str], /, **tables: Any) -> Self:
        """Reads a TOML file, and lays any further tables over it."""
        given = files.read_toml(Path(path))
        try:
            return cls(**laid_over(given, tables))
        except ConfigError as error:
            raise ConfigError("\n".join(f"{path}: {line}" for line in str(error).splitlines())) from None

    @classmethod
    def preset(cls, name: str, /, **tables: Any) -> Self:
        """A preset by its name, with any tables laid over it."""
        return cls(**tables | {"preset": name})

    @staticmethod
    def default_text() -> str:
        """The defaults as commented TOML."""
        return files.default_text()

    def overrides(self) -> dict[str, Any]:
        """What differs from the defaults, as JSON or TOML can hold it. `Config(**overrides)` is equal."""
        overrides: dict[str, Any] = lifted_off(Config()._plain(), self._plain())
        return overrides

    def differences(self, other: "Config") -> list[str]:
        """The dotted keys by which the two would shape stored data differently."""
        return [key for key in differing_keys(self._plain(), other._plain()) if _shapes_data(key)]

    def _plain(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)


@cache
def _default(name: str) -> Section:
    section: Any = Config.model_fields[name].annotation
    default: Section = section(**files.defaults()[name])
    return default


def _shapes_data(key: str) -> bool:
    # The rest of matching only weighs what is stored.
    return key == "matching.embed" or not key.startswith("matching.")
