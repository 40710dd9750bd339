"""Everything that an entity or a mention is matched on."""

from collections.abc import Set

import msgspec
from msgspec.structs import replace

from neo4j_er.embedding.vectors import Vector
from neo4j_er.identity.labels import read_label
from neo4j_er.identity.sketches import Table, digest, sample, sample_of_map, united, united_tables

MOST_NAMES = 32
MOST_ROWS = 24
MOST_VALUES = 8
MOST_KEY_VALUES = 32
MOST_NEIGHBOURS = 256
MOST_WORDS = 192
MOST_MARKS = 64
MOST_SOURCES = 16
_LEADING_NAMES = 3
_NOTHING: frozenset[str] = frozenset()


class Facts(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """A bounded fold over readings that ignores their order. Never changed in place, so it can be shared."""

    names: dict[str, int]  # mentions by label
    count: int = 1
    told: int = 0  # mentions with a description or context
    types: frozenset[str] = frozenset()  # generic ones left out
    aliases: frozenset[str] = frozenset()  # labels
    keys: Table = {}  # the blocks of each kind's values
    domains: frozenset[int] = frozenset()  # of mail addresses
    properties: Table = {}
    fixed: Table = {}  # apart from the other properties, so that those never push a veto out
    neighbours: frozenset[str] = frozenset()  # the blocks of the entities related to each name
    roles: frozenset[int] = frozenset()  # predicates with their direction
    objects: Table = {}  # the neighbours by each one-valued predicate
    neighbour_words: frozenset[int] = frozenset()
    cast: frozenset[int] = frozenset()
    sources: frozenset[int] = frozenset()
    words: frozenset[int] = frozenset()  # of contexts and descriptions
    described: frozenset[int] = frozenset()  # the words of descriptions alone
    described_by: frozenset[int] = frozenset()  # those of them that are capitalised within a sentence


_encode = msgspec.json.Encoder(order="deterministic").encode
decode_facts = msgspec.json.Decoder(Facts).decode


def property_block(name: str, value: str) -> str:
    return f"v:{name[:40]}={value}"


class Profile:
    """Facts, and the unit centroid of the `vectors` mentions that had a vector."""

    __slots__ = ("_keys", "_leading", "facts", "vector", "vectors")

    def __init__(self, facts: Facts, vector: Vector | None = None, vectors: int = 0) -> None:
        self.facts = facts
        self.vector = vector
        self.vectors = 0 if vector is None else max(vectors, 1)
        self._keys: frozenset[str] | None = None
        self._leading: list[str] | None = None

    @property
    def count(self) -> int:
        return self.facts.count

    @property
    def leading(self) -> list[str]:
        """The labels that stand for it: full names before short forms, then the commonest."""
        if self._leading is None:
            names = self.facts.names
            self._leading = [*names] if len(names) == 1 else sorted(names, key=self._rank)[:_LEADING_NAMES]
        return self._leading

    def copy(self) -> "Profile":
        return Profile(self.facts, self.vector, self.vectors)

    def joined(self, other: "Profile") -> "Profile":
        """A new profile of both."""
        both = Profile(_folded(self.facts, other.facts), self.vector, self.vectors)
        both._average(other)
        return both

    def absorb(self, other: "Profile") -> tuple[Set[str], Set[str]]:
        """Folds another profile in, and gives the keys gained and lost."""
        before, facts = self.keys(), self.facts
        self.facts = after = _folded(facts, other.facts)
        self._leading = None
        self._average(other)
        if (
            after.neighbours is facts.neighbours
            and after.names.keys() == facts.names.keys()
            and after.properties is facts.properties
            and after.fixed is facts.fixed
            and after.keys is facts.keys
            and after.aliases == facts.aliases
        ):
            return _NOTHING, _NOTHING
        self._keys = _keys_of(after)
        return self._keys - before, before - self._keys

    def keys(self) -> Set[str]:
        """The blocks that it is filed under."""
        if self._keys is None:
            self._keys = _keys_of(self.facts)
        return self._keys

    def is_filed_under(self, key: str) -> bool:
        return key in (self._keys or self.keys())

    def encode(self) -> str:
        """Canonical JSON, without the vector."""
        return _encode(self.facts).decode()

    def fingerprint(self) -> str:
        """Changes with new evidence, but not with one more bare mention of a known name."""
        names = dict.fromkeys(self.facts.names, 0)
        evidence = replace(self.facts, names=names, count=0, told=0, cast=frozenset(), sources=frozenset())
        return digest(_encode(evidence).decode(), 8)

    def _rank(self, label: str) -> tuple[bool, int, int, str]:
        name = read_label(label).name
        is_short = not name.is_full or name.is_acronym or name.is_opaque
        return is_short, -self.facts.names[label], -len(name.tokens), label

    def _average(self, other: "Profile") -> None:
        if other.vector is None:
            return
        total = other.vector * other.vectors
        if self.vector is not None:
            total += self.vector * self.vectors
        total /= float(total @ total) ** 0.5 or 1
        self.vector, self.vectors = total, self.vectors + other.vectors


def fingerprint(a: Profile, b: Profile) -> str:
    """The evidence about a pair, whichever comes first."""
    return digest(" ".join(sorted((a.fingerprint(), b.fingerprint()))), 8)


def _keys_of(facts: Facts) -> frozenset[str]:
    return facts.neighbours.union(
        *[read_label(label).filed for label in facts.names],
        [read_label(label).exact for label in facts.aliases],
        *facts.keys.values(),
        [
            property_block(name, value)
            for table in (facts.properties, facts.fixed)
            for name, values in table.items()
            for value in values
        ],
    )


def _folded(a: Facts, b: Facts) -> Facts:
    names = a.names | {label: count + a.names.get(label, 0) for label, count in b.names.items()}
    return Facts(
        sample_of_map(names, MOST_NAMES),
        a.count + b.count,
        a.told + b.told,
        sample(a.types | b.types, MOST_ROWS),
        sample(a.aliases | b.aliases, MOST_NAMES) if b.aliases else a.aliases,
        united_tables(a.keys, b.keys, MOST_ROWS, MOST_KEY_VALUES) if b.keys else a.keys,
        united(a.domains, b.domains, MOST_VALUES),
        united_tables(a.properties, b.properties, MOST_ROWS, MOST_VALUES) if b.properties else a.properties,
        united_tables(a.fixed, b.fixed, MOST_ROWS, MOST_VALUES) if b.fixed else a.fixed,
        united(a.neighbours, b.neighbours, MOST_NEIGHBOURS),
        united(a.roles, b.roles, MOST_ROWS),
        united_tables(a.objects, b.objects, MOST_ROWS, MOST_VALUES) if b.objects else a.objects,
        united(a.neighbour_words, b.neighbour_words, MOST_MARKS),
        united(a.cast, b.cast, MOST_MARKS),
        united(a.sources, b.sources, MOST_SOURCES),
        united(a.words, b.words, MOST_WORDS),
        united(a.described, b.described, MOST_MARKS),
        united(a.described_by, b.described_by, MOST_MARKS),
    )
