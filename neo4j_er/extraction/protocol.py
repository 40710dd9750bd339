"""What an extractor is asked, and what it answers."""

from dataclasses import dataclass, field
from typing import Protocol

from neo4j_er.config import Config
from neo4j_er.documents import Mention, Relation

DEFAULT_TYPES = ("Person", "Organization", "Location", "Product", "Event")


@dataclass(frozen=True, slots=True)
class Wanted:
    """The types to find, and the predicates. With no predicates, relations are welcome but not needed."""

    types: tuple[str, ...]
    predicates: tuple[str, ...] = ()

    @staticmethod
    def of(config: Config) -> "Wanted":
        return Wanted(config.ontology.types or DEFAULT_TYPES, tuple(config.ontology.predicates))


@dataclass(slots=True)
class Extraction:
    """Mentions need no ids: relations name their ends."""

    mentions: list[Mention] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    unable: Wanted = Wanted(())
    """What was wanted, but is beyond this extractor."""


class Extractor(Protocol):
    def extract(self, text: str, wanted: Wanted) -> Extraction:
        """Reads one chunk. A mention with no type or a low confidence is one that it doubts."""
