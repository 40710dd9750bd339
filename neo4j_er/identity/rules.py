"""Bounds on the model's score, for what corpora cannot teach. Each shows as one more line of evidence."""

from collections.abc import Mapping

from neo4j_er.identity.name_evidence import ONE_NAME, Feature, NamePair

# In log-odds: 0.98, 0.92 and 0.52.
CERTAIN, LIKELY, DOUBTFUL = 4.0, 2.5, 0.1
SMALL_MEMORY = 100

_SPELLINGS = frozenset({"reordered", "middle_name", "inflection"})
_VARIANTS = _SPELLINGS | {
    "transliteration",
    "abbreviation",
    "nickname",
    "typo",
    "initials",
    "acronym",
    "contained",
}
# Likenesses that different things have too often for them to join with nothing else.
_GUESSES = frozenset({"typo", "contained", "acronym", "initials", "nickname"})
_LONG_NAME = 6
_CLASHES = frozenset(
    {
        "descriptions_clash",
        "one_valued_property_differs",
        "one_valued_relation_differs",
        "other_local_key",
        "unknown_types_differ",
    }
)
_UNCOMMON = 9.0
_RARE_BITS = 8
_FEW_NAMESAKES = 2


def bound(score: float, names: NamePair, found: Mapping[str, float], size: int) -> Feature | None:
    """The rule that moves this score, if one does, and by how much."""
    if "unique_key" in found:
        return _at_least(score, CERTAIN, "rule_unique_key")
    if score > DOUBTFUL and (doubt := _doubt(names, found)):
        return doubt, DOUBTFUL - score
    if score < CERTAIN and (names.relation in ONE_NAME or names.relation in _VARIANTS):
        return _floor(score, names, found, size)
    return None


def _at_least(score: float, least: float, rule: str) -> Feature | None:
    return (rule, least - score) if score < least else None


def _is_identified(found: Mapping[str, float]) -> bool:
    """Whether they agree in something that relatives and colleagues would not share."""
    return (
        "local_key" in found
        or "fixed_property" in found
        or "fixed_property_typo" in found
        or found.get("shared_property", 0) >= _RARE_BITS
    )


def is_backed_by_facts(found: Mapping[str, float]) -> bool:
    return "unique_key" in found or "shared_neighbour" in found or _is_identified(found)


def is_supported(found: Mapping[str, float]) -> bool:
    return "variant_in_document" in found or "short_form_in_document" in found or is_backed_by_facts(found)


def _is_hinted(found: Mapping[str, float]) -> bool:
    """Whether anything at all speaks for them beside their names."""
    return (
        is_supported(found)
        or not found.keys().isdisjoint(
            ("descriptions_agree", "mail_domain", "property_typo", "neighbours_alike")
        )
        or any(found.get(name, 0) >= 3 for name in ("shared_company", "shared_words", "shared_property"))
    )


def _is_long(names: NamePair) -> bool:
    """In an affiliation or a title, words come and go."""
    if names.match.near_twin not in (None, "different_word", "real_words", "word_order"):
        return names.sort == "address" and names.left.kind != "location"
    if names.sort == "address" and "location" not in (names.left.kind, names.right.kind):
        return not names.match.near_twin or len(names.match.pairs) > 2
    return len(names.match.pairs) >= _LONG_NAME


def _doubt(names: NamePair, found: Mapping[str, float]) -> str | None:
    if names.relation not in ONE_NAME and not _is_long(names) and (doubt := _doubt_of_names(names, found)):
        return doubt
    if _CLASHES.isdisjoint(found) or is_supported(found) or "well_known_name" in found:
        return None
    agree = "descriptions_agree" in found and "unknown_types_differ" in found
    return None if agree or found.get("shared_company", 0) > 3 else "rule_clash"


def _doubt_of_names(names: NamePair, found: Mapping[str, float]) -> str | None:
    if names.relation in ("unlike", "overlap"):
        rarest = max(found.get("fixed_property", 0), found.get("shared_property", 0))
        is_keyed = names.relation == "overlap" and "local_key" in found
        return None if rarest >= _RARE_BITS or is_keyed else "rule_unlike_names"
    if names.match.near_twin:
        return None if _is_identified(found) else "rule_near_twin"
    return "rule_variant" if names.relation in _GUESSES and not _is_hinted(found) else None


def _floor(score: float, names: NamePair, found: Mapping[str, float], size: int) -> Feature | None:
    if names.match.near_twin or "main_names_differ" in found or found.get("namesakes", 0) > _FEW_NAMESAKES:
        return None
    small = size <= SMALL_MEMORY
    plain = names.relation in ONE_NAME or names.relation in _SPELLINGS
    if not _CLASHES.isdisjoint(found):
        return _at_least(score, DOUBTFUL, "rule_clash") if plain and (small or names.is_full) else None
    if small and is_supported(found):
        return _at_least(score, CERTAIN if plain else LIKELY, "rule_supported_name")
    if plain and (small or _is_uncommon(names, found)):
        return _at_least(score, LIKELY, "rule_one_name")
    return _at_least(score, DOUBTFUL, "rule_variant") if small else None


def _is_uncommon(names: NamePair, found: Mapping[str, float]) -> bool:
    return (
        names.is_full
        and names.relation in ONE_NAME
        and names.left.rarity >= _UNCOMMON
        and "other_neighbours" not in found
        and "property_differs" not in found
    )
