"""A mention as cleaning read it: the one input of both identity and projection."""

from typing import Any

from msgspec import Struct


class Link(Struct, frozen=True, array_like=True, gc=False):
    """One relation of a mention, seen from that mention."""

    predicate: str  # folded, as in a derived edge's type
    outgoing: bool  # always true for a symmetric predicate
    mention: str  # the other end's id in the same document
    name: str
    type: str | None


class Reading(Struct, kw_only=True, omit_defaults=True, gc=False):
    """Everything that a mention contributes to its entity.

    Readings are stored with their mentions, so an entity can be recomputed from them alone.
    """

    name: str
    source: str = ""
    mention: str = ""
    observed_at: int = 0  # microseconds since 1970, UTC
    type: str | None = None
    type_normalized_from: str | None = None
    description: str | None = None
    context: str | None = None
    confidence: float | None = None
    aliases: tuple[str, ...] = ()
    keys: dict[str, list[str]] = {}
    properties: dict[str, Any] = {}
    links: tuple[Link, ...] = ()
    # The names in its document, its own included, up to CAST_LIMIT. One tuple serves the whole document.
    cast: tuple[str, ...] = ()
    # Set once the mention is placed. No canonical name means that its own name is the canonical one.
    canonical_name: str | None = None
    borderline: bool = False
    # Set on mentions by which a user corrects an entity.
    renames: bool = False
    dropped_aliases: tuple[str, ...] = ()

    @property
    def is_correction(self) -> bool:
        return self.renames or bool(self.dropped_aliases)

    @property
    def is_bare(self) -> bool:
        """Whether it says nothing that a vector could add to its name."""
        return not (self.description or self.context or self.properties)


CAST_LIMIT = 32
