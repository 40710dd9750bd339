"""From a predicate as written to the edges that it gives."""

import tomllib
from collections.abc import Iterable
from functools import cache, cached_property
from typing import Any, NamedTuple, Self

from pydantic import Field, model_validator

from neo4j_er.config.files import DATA
from neo4j_er.config.phrases import Words, read_phrase, type_name, words_of
from neo4j_er.config.section import Section, Term
from neo4j_er.errors import quoted

_MOST_REMEMBERED = 20_000


class Folded(NamedTuple):
    edges: tuple[tuple[str, bool], ...]
    """Each relationship type, and whether it runs from object to subject. The canonical one is first."""
    symmetric: bool


class PredicatesSection(Section):
    """Its tables add to the built-in vocabulary, and win where the two disagree."""

    limit: int = Field(ge=0)
    both_directions: bool
    symmetric: tuple[Term, ...]
    naming: tuple[Term, ...]
    synonyms: dict[Term, tuple[Term, ...]]
    inverses: dict[Term, Term]

    def fold(self, predicate: str) -> Folded:
        folded = self._seen.get(predicate)
        if folded is None:
            if len(self._seen) > _MOST_REMEMBERED:
                self._seen.clear()
            folded = self._seen[predicate] = self._fold(predicate)
        return folded

    def is_naming(self, folded_type: str) -> bool:
        """Whether it says that its ends are two names of one thing."""
        return folded_type in self._naming

    def _fold(self, predicate: str) -> Folded:
        modifiers, phrase = read_phrase(predicate)
        name = self._own_synonyms.get(modifiers + phrase) if modifiers else None
        modifiers, name = ((), name) if name else (modifiers, self._standard(phrase))
        edges = self._directions.get(name, ((name, False),))
        kept = edges if self.both_directions else edges[:1]
        return Folded(
            tuple((type_name(modifiers + words), back) for words, back in kept),
            name in self._symmetric and len(edges) == 1,
        )

    def _standard(self, phrase: Words) -> Words:
        built_in = _built_in_synonyms().get(phrase, phrase)
        own = self._own_synonyms
        return own.get(phrase) or (own and own.get(_key(" ".join(built_in)))) or built_in

    def _names(self, predicates: Iterable[str]) -> list[Words]:
        return [self._standard(_key(predicate)) for predicate in predicates]

    @cached_property
    def _seen(self) -> dict[str, Folded]:
        return {}

    @cached_property
    def _own_synonyms(self) -> dict[Words, Words]:
        return _synonym_table(self.synonyms)

    @cached_property
    def _symmetric(self) -> frozenset[Words]:
        return frozenset(self._names([*_vocabulary()["symmetric"], *self.symmetric]))

    @cached_property
    def _naming(self) -> frozenset[str]:
        return frozenset(map(type_name, self._names([*_vocabulary()["naming"], *self.naming])))

    @cached_property
    def _directions(self) -> dict[Words, tuple[tuple[Words, bool], ...]]:
        directions: dict[Words, tuple[tuple[Words, bool], ...]] = {}
        taken = set(self._names(self.symmetric))
        for first, second in map(self._names, [*self.inverses.items(), *_vocabulary()["inverses"].items()]):
            if first != second and taken.isdisjoint((first, second)):
                taken |= {first, second}
                directions[first] = ((first, False), (second, True))
                directions[second] = ((first, True), (second, False))
        return directions

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for name, synonyms in sorted(self.synonyms.items()):
            for synonym in (name, *synonyms):
                if self._own_synonyms[_key(synonym)] != words_of(name):
                    raise ValueError(f"{quoted(synonym)} folds to two entries of `synonyms`; keep one")
        if self.inverses:
            names = self._names([*self.inverses, *self.inverses.values()])
            for words in names:
                if (names + self._names(self.symmetric)).count(words) > 1:
                    raise ValueError(
                        f"{type_name(words)} stands twice in `inverses` and `symmetric`; keep one"
                    )
        return self


def _key(predicate: str) -> Words:
    modifiers, phrase = read_phrase(predicate)
    return modifiers + phrase


def _synonym_table(synonyms: dict[str, tuple[str, ...]]) -> dict[Words, Words]:
    return {_key(other): words_of(name) for name, others in synonyms.items() for other in (name, *others)}


@cache
def _vocabulary() -> dict[str, Any]:
    return tomllib.loads((DATA / "predicates" / "vocabulary.toml").read_text("utf-8"))


@cache
def _built_in_synonyms() -> dict[Words, Words]:
    return _synonym_table(_vocabulary()["synonyms"])
