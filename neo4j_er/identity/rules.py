"""Bounds on the model's score, for what corpora cannot teach. Each shows as one more line of evidence."""

from collections.abc import Mapping

from neo4j_er.identity.name_evidence import ONE_NAME, Feature, NamePair

Found = Mapping[str, float]

# In log-odds: confidences of 0.98, 0.92 and 0.52.
CERTAIN, LIKELY, DOUBTFUL = 4.0, 2.5, 0.1
# Up to this many entities, two like names are hardly ever a coincidence.
SMALL_MEMORY = 100

_SPELLINGS = frozenset({"reordered", "middle_name", "inflection"})
# Likenesses that different things have too often for them to join with nothing else.
_GUESSES = frozenset({"typo", "contained", "acronym", "initials", "nickname"})
_LIKE_NAMES = ONE_NAME | _SPELLINGS | _GUESSES | {"transliteration", "abbreviation", "same_head"}
# Near twins that a slip or a change of wording also makes. The others mark a sibling on purpose.
_LOOSE_TWINS = frozenset(
    {"real_words", "short_word", "different_word", "function_word", "word_order", "title"}
)
_CLASHES = frozenset(
    {
        "descriptions_clash",
        "one_valued_property_differs",
        "one_valued_relation_differs",
        "other_local_key",
        "unknown_types_differ",
    }
)
_FIXED = ("fixed_property", "fixed_property_typo")
_LONG_NAME = 5
_UNCOMMON = 9.0
_RARE_BITS = 8
# Both in doublings.
_FEW_NAMESAKES = 2
_OFTEN_MENTIONED = 3


def bound(score: float, names: NamePair, found: Found, size: int) -> Feature | None:
    """The rule that moves this score, if one does, and by how much."""
    if "unique_key" in found:
        return _at_least(score, CERTAIN, "rule_unique_key")
    if "household_key" in found:
        return "rule_household_key", DOUBTFUL - score
    is_like = names.relation in _LIKE_NAMES
    if score <= DOUBTFUL and not is_like:
        return None
    floor = _floor(names, found, size) if is_like and score < CERTAIN else None
    if doubt := _doubt(names, found):
        return (doubt, DOUBTFUL - score) if score > DOUBTFUL or floor else None
    return _at_least(score, *floor) if floor else None


def is_backed_by_facts(found: Found) -> bool:
    return "unique_key" in found or "shared_neighbour" in found or _shares_a_value(found)


def is_supported(found: Found) -> bool:
    return "variant_in_document" in found or "short_form_in_document" in found or is_backed_by_facts(found)


def _at_least(score: float, least: float, rule: str) -> Feature | None:
    return (rule, least - score) if score < least else None


def _is_identified(found: Found) -> bool:
    """Whether they agree in something that relatives and colleagues would not share."""
    return not found.keys().isdisjoint(_FIXED) or ("local_key" in found and "shared_neighbour" in found)


def _is_same_record(found: Found) -> bool:
    return _is_identified(found) or "short_form_in_document" in found


def _shares_a_value(found: Found) -> bool:
    return "local_key" in found or found.get("shared_property", 0) >= _RARE_BITS or _is_identified(found)


def _is_hinted(found: Found) -> bool:
    """Whether anything at all speaks for them beside their names."""
    return (
        is_supported(found)
        or not found.keys().isdisjoint(
            ("descriptions_agree", "mail_domain", "property_typo", "neighbours_alike")
        )
        or any(found.get(name, 0) >= 3 for name in ("shared_company", "shared_words", "shared_property"))
    )


def _doubt(names: NamePair, found: Found) -> str | None:
    """The rule that leaves the pair to a review, however high its score."""
    if (
        names.relation not in ONE_NAME
        and not _is_long(names, found)
        and (doubt := _doubt_of_names(names, found))
    ):
        return doubt
    # Colleagues share their neighbours and their team, so those cannot make up for a guess and a clash.
    if names.relation in _GUESSES and "descriptions_clash" in found and not _is_same_record(found):
        return "rule_clash"
    if _CLASHES.isdisjoint(found) or _outweighs_a_clash(found):
        return None
    if "descriptions_agree" in found and "unknown_types_differ" in found:
        return None
    is_title = (
        names.sort == "thing" and names.left.kind != "organization" and len(names.left.tokens) >= _LONG_NAME
    )
    return None if is_title else "rule_clash"


def _outweighs_a_clash(found: Found) -> bool:
    """Namesakes at two firms may well share one everyday neighbour, such as their town."""
    is_established = "well_known_name" in found and found.get("mentions", 0) >= _OFTEN_MENTIONED
    if is_established or found.get("shared_company", 0) >= _RARE_BITS:
        return True
    if "one_valued_relation_differs" in found and "more_shared_neighbours" not in found:
        return is_supported(
            {name: x for name, x in found.items() if name != "shared_neighbour" or x >= _RARE_BITS}
        )
    return is_supported(found)


def _is_long(names: NamePair, found: Found) -> bool:
    """In an affiliation or a title, words come and go."""
    match = names.match
    if names.sort == "address" and "location" not in (names.left.kind, names.right.kind):
        return not match.near_twin or (len(match.pairs) > 2 and match.near_twin != "locality")
    is_alike = len(match.pairs) >= _LONG_NAME and match.similarity >= 0.7
    return is_alike and (not match.near_twin or (match.near_twin in _LOOSE_TWINS and _is_hinted(found)))


def _doubt_of_names(names: NamePair, found: Found) -> str | None:
    match = names.match
    # Twins share a birth date, and so now and then do strangers.
    if names.relation == "unlike" or (names.relation == "overlap" and names.sort == "person"):
        is_known = _is_identified(found) and (
            "local_key" in found or found.get("shared_property", 0) >= _RARE_BITS
        )
        return None if is_known else "rule_unlike_names"
    if _is_identified(found):
        return None
    if match.near_twin or names.relation == "overlap":
        is_slip = match.near_twin in _LOOSE_TWINS and (names.relation != "overlap" or match.similarity >= 0.7)
        return None if is_slip and _shares_a_value(found) else "rule_near_twin"
    is_respelt = (
        names.sort != "person"
        and len(match.pairs) == 1
        and (names.relation == "typo" or (names.relation == "abbreviation" and match.similarity < 0.85))
    )
    # Drugs and towns a letter apart share their company, and so do a concept and its narrower one.
    is_narrower = names.relation == "contained" and names.left.kind == "other" == names.right.kind
    if is_narrower or is_respelt:
        return None if _shares_a_value(found) else "rule_variant"
    return None if names.relation not in _GUESSES or _is_hinted(found) else "rule_variant"


def _floor(names: NamePair, found: Found, size: int) -> tuple[float, str] | None:
    if names.match.near_twin or "main_names_differ" in found or found.get("namesakes", 0) > _FEW_NAMESAKES:
        return None
    is_plain = names.relation in ONE_NAME or names.relation in _SPELLINGS
    if size > SMALL_MEMORY:
        return (LIKELY, "rule_one_name") if _is_uncommon(names, found) else None
    if is_supported(found) and (names.relation != "contained" or names.sort == "person"):
        return CERTAIN if is_plain else LIKELY, "rule_supported_name"
    return (LIKELY, "rule_one_name") if is_plain else (DOUBTFUL, "rule_variant")


def _is_uncommon(names: NamePair, found: Found) -> bool:
    if names.relation not in ONE_NAME or not names.is_full or "property_differs" in found:
        return False
    if names.sort == "person":
        return names.left.rarity >= _UNCOMMON and "other_neighbours" not in found
    return "only_an_acronym" not in found and "untyped" not in found
