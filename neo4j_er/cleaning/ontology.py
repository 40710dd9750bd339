"""The allowed types and predicates, and the rescue of what falls outside them."""

import re

from neo4j_er.cleaning.words import WORDS
from neo4j_er.config import Config
from neo4j_er.config.phrases import words_of
from neo4j_er.reading import Reading

_WORD = re.compile(r"[^\W_]+")
_DEFINING_WORDS = 12
_UNSPACED = "\u2e80-\ud7af"


class Ontology:
    def __init__(self, config: Config) -> None:
        section, self._types, self._fold = config.ontology, config.types, config.predicates.fold
        self._allowed = frozenset(map(self._types.canonical, section.types))
        self._property_words = frozenset(words_of(word)[-1] for word in section.property_types)
        self._closed = section.only_listed_predicates
        self._keywords = {
            keyword.casefold(): type_
            for name, keywords in sorted(section.keywords.items())
            if (type_ := self._types.canonical(name)) in self._allowed or not self._allowed
            for keyword in keywords
        }
        self._find_keyword = _keyword_pattern(list(self._keywords)).search
        self._signatures: dict[str, set[tuple[str | None, str | None]]] = {}
        for predicate, pairs in section.predicates.items():
            type_, back = self._fold(predicate).edges[0]
            for pair in pairs:
                start, end = map(self._types.canonical, pair[::-1] if back else pair)
                self._signatures.setdefault(type_, set()).add((start, end))
            self._signatures.setdefault(type_, set())

    def admit(self, reading: Reading) -> bool:
        """Whether its type is allowed, after retyping it in place where a rule applies."""
        given = reading.type
        if self._keywords and self._types.is_generic(given):
            self._retype(reading, self._by_keyword(reading))
        if not self._allowed or reading.type in self._allowed:
            return True
        if self.property_name(given):
            return False
        self._retype(
            reading, self._broader(given) or self._by_keyword(reading) or self._by_definition(reading)
        )
        # A mention without a type breaks no rule: `resolve("Acme")` has to work.
        return reading.type is None or reading.type in self._allowed

    def property_name(self, type_: str | None) -> str | None:
        """The property that a mention of this type would be, if it describes another thing."""
        words = words_of(type_) if type_ else ("",)
        is_property = not self._property_words.isdisjoint((words[-1], words[-1].removesuffix("s")))
        return "_".join(words) if is_property else None

    def misfit(self, predicate: str, start: str | None, end: str | None, symmetric: bool) -> str | None:
        """Why a folded predicate may not join these types, if it may not."""
        pairs = self._signatures.get(predicate)
        if not pairs:
            return "unknown_predicate" if pairs is None and self._closed else None
        ways = [(start, end), (end, start)] if symmetric else [(start, end)]
        fits = any(self._is_a(a, left) and self._is_a(b, right) for a, b in ways for left, right in pairs)
        return None if fits else "wrong_types"

    def _is_a(self, type_: str | None, wanted: str | None) -> bool:
        generic = self._types.is_generic
        return type_ == wanted or generic(type_) or generic(wanted) or wanted in self._types.groups_of(type_)

    def _retype(self, reading: Reading, type_: str | None) -> None:
        if type_:
            reading.type_normalized_from, reading.type = reading.type, type_

    def _broader(self, type_: str | None) -> str | None:
        """The one allowed type that this is a sort of: Organization for University, or for "Tech Company"."""
        last_word = self._types.canonical(words_of(type_)[-1]) if type_ else None
        return self._allowed_form(type_) or self._allowed_form(last_word)

    def _allowed_form(self, type_: str | None) -> str | None:
        if type_ in self._allowed:
            return None if self._types.is_generic(type_) else type_
        groups = self._allowed & self._types.groups_of(type_)
        return next(iter(groups)) if len(groups) == 1 else None

    def _by_keyword(self, reading: Reading) -> str | None:
        """The first keyword decides: a description starts with what the thing is."""
        found = self._keywords and self._find_keyword((reading.description or "").casefold())
        return self._keywords[found[1]] if found else None

    def _by_definition(self, reading: Reading) -> str | None:
        """An allowed type or a synonym of it that the description opens with: "A small company that..."."""
        words = _WORD.findall((reading.description or "")[:200].casefold())[:_DEFINING_WORDS]
        found = None
        for word in words:
            if word in WORDS["ends_a_definition"]:
                break
            found = self._allowed_form(self._types.canonical(word))
        return found


def _keyword_pattern(keywords: list[str]) -> re.Pattern[str]:
    """Whole words or their plurals, longest first; in Chinese, Japanese and Korean, anywhere."""
    choices = "|".join(map(re.escape, sorted(keywords, key=lambda keyword: (-len(keyword), keyword))))
    letter = rf"[^\W{_UNSPACED}]"
    return re.compile(
        rf"(?:(?<!{letter})|(?=[{_UNSPACED}]))({choices})(?:(?<=[{_UNSPACED}])|(?:e?s)?(?!{letter}))"
    )
