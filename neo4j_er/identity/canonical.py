"""The naming cascade: which known name a mention goes by. It merges nothing, so namesakes share a name."""

from collections.abc import Sequence

from neo4j_er.identity.evidence import similarity
from neo4j_er.identity.labels import read_label
from neo4j_er.identity.name_evidence import compare_labels
from neo4j_er.identity.profile import Profile

_FUZZY = frozenset({"equal", "reordered", "inflection", "transliteration", "abbreviation", "typo"})
_LEAST_SIMILARITY = 0.85
_LEAST_COSINE = 0.9


def canonical_name(own: Profile, known: Sequence[Profile]) -> str:
    """By exact match, else fuzzy, else semantic, among entities of a compatible type; else its own name."""
    label = own.leading[0]
    return (_exact(label, known) or _fuzzy(label, known) or _semantic(own, known) or label)[1:]


def _exact(label: str, known: Sequence[Profile]) -> str | None:
    key = read_label(label).name.key
    for profile in known:
        names = profile.facts.names
        if spellings := [other for other in names if other == label or read_label(other).name.key == key]:
            return min(
                spellings, key=lambda other: (-names[other], other[1:].islower(), other[1:].isupper(), other)
            )
    return None


def _fuzzy(label: str, known: Sequence[Profile]) -> str | None:
    for profile in known:
        match = compare_labels(label, profile.leading[0]).match
        is_safe = not match.conflict and not match.near_twin
        if is_safe and match.relation in _FUZZY and match.similarity >= _LEAST_SIMILARITY:
            return profile.leading[0]
    return None


def _semantic(own: Profile, known: Sequence[Profile]) -> str | None:
    """A passage with a context or properties is near others for more reasons than its name."""
    for profile in known if _is_only_named(own) else ():
        if _is_only_named(profile) and (similarity(own, profile) or 0) >= _LEAST_COSINE:
            match = compare_labels(own.leading[0], profile.leading[0]).match
            if not match.conflict and not match.near_twin:
                return profile.leading[0]
    return None


def _is_only_named(profile: Profile) -> bool:
    facts = profile.facts
    return not (facts.told or facts.properties or facts.fixed or facts.neighbours)
