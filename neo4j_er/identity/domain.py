"""What the config says about identity, in the forms that matching asks for."""

from functools import lru_cache

from neo4j_er.config import Config
from neo4j_er.identity.labels import IDEA, LETTERS
from neo4j_er.identity.marks import bare_form
from neo4j_er.naming.vocabulary import sections

_STANDARD_KINDS = {
    synonym: kind for kind in ("email", "phone", "url") for synonym in sections("identifiers")[f"{kind} kind"]
} | {"handles": "handle"}


def key_kind(kind: str) -> str:
    return _STANDARD_KINDS.get(bare_form(kind), bare_form(kind))


class Domain:
    def __init__(self, config: Config) -> None:
        identity = config.identity
        self.types = config.types
        self.unique_keys = frozenset(map(key_kind, identity.unique_keys))
        self.single_valued_keys = frozenset(map(key_kind, identity.single_valued_keys))
        self.fixed_properties = frozenset(map(bare_form, identity.fixed_properties))
        self.one_valued_properties = frozenset(map(bare_form, identity.one_valued_properties))
        edges = (config.predicates.fold(predicate).edges[0] for predicate in identity.one_valued_predicates)
        # Each as the `predicate` and `outgoing` of its subject's link.
        self.one_valued_links = frozenset((predicate, not backward) for predicate, backward in edges)
        self.is_naming = lru_cache(maxsize=1 << 12)(config.predicates.is_naming)
        self.letter = lru_cache(maxsize=1 << 10)(self._letter)
        self.specific = lru_cache(maxsize=1 << 10)(self._specific)
        self.shelves = lru_cache(maxsize=1 << 10)(self._shelves)
        self.fit_of_types = lru_cache(maxsize=1 << 12)(self._fit_of_types)

    def _letter(self, type: str | None) -> str:
        kind = self.types.kind(type)
        return IDEA if kind == "other" and self.types.is_generic(type) else LETTERS[kind]

    def _specific(self, type: str | None) -> frozenset[str]:
        name = self.types.canonical(type)
        return frozenset() if name is None or self.types.is_generic(name) else frozenset({name})

    def _shelves(self, types: frozenset[str]) -> str:
        """The letters that namesakes of a compatible type are filed under."""
        kinds = {kind for type in types or {""} for kind in self.types.kinds_beside(type)}
        return "".join(sorted(LETTERS[kind] for kind in kinds))

    def _fit_of_types(self, a: frozenset[str], b: frozenset[str]) -> str:
        """The name of the evidence or veto that two sets of types give; empty if they agree."""
        if not a or not b:
            return "untyped" if a or b else "both_untyped"
        if not all(self.types.compatible(left, right) for left in a - b for right in b - a):
            return "incompatible_types"
        if not a.isdisjoint(b):
            return ""
        if not (any(map(self.types.is_known, a)) and any(map(self.types.is_known, b))):
            return "unknown_types_differ"
        return "" if not (a | b).isdisjoint(self.types.groups) else "sibling_types"
