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


def is_supported(found: Mapping[str, float]) -> bool:
    return _is_identified(found) or not found.keys().isdisjoint(
        ("unique_key", "shared_neighbour", "variant_in_document", "short_form_in_document")
    )


def _doubt(names: NamePair, found: Mapping[str, float]) -> str | None:
    if names.relation in ("unlike", "overlap") and names.sort != "address":
        identified = (
            found.get("fixed_property", 0) >= _RARE_BITS or found.get("shared_property", 0) >= _RARE_BITS
        )
        if not identified and not (names.relation == "overlap" and "local_key" in found):
            return "rule_unlike_names"
    if names.match.near_twin and names.sort != "address" and not _is_identified(found):
        return "rule_near_twin"
    if not _CLASHES.isdisjoint(found) and not is_supported(found) and "well_known_name" not in found:
        agree = "descriptions_agree" in found and "unknown_types_differ" in found
        return None if agree or found.get("shared_company", 0) > 3 else "rule_clash"
    return None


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
