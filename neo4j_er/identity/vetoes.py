"""What rules out two profiles being one thing, whatever their score. Vetoes hold between whole entities."""

import re
from collections.abc import Set

from neo4j_er.identity.domain import Domain
from neo4j_er.identity.labels import read_label
from neo4j_er.identity.name_evidence import compare_labels
from neo4j_er.identity.profile import Facts
from neo4j_er.naming.dates import compare_dates

_DATE = re.compile(r"\d{4}(-\d\d){0,2}")


def veto_of_facts(a: Facts, b: Facts, domain: Domain) -> str | None:
    if domain.fit_of_types(a.types, b.types) == "incompatible_types":
        return "incompatible_types"
    if a.keys and b.keys:
        kinds = a.keys.keys() & b.keys.keys() & domain.single_valued_keys
        if any(a.keys[kind].isdisjoint(b.keys[kind]) for kind in kinds):
            return "key_conflict"
    for name, values in a.fixed.items():
        if name in b.fixed and fit_of_values(values, b.fixed[name]) == "different":
            return "fixed_property_conflict"
    return None


def veto_of_names(a: Facts, b: Facts) -> str | None:
    """A name that both sides bear vetoes nothing: it was let in before, perhaps by a person's verdict."""
    if a.names.keys() <= b.names.keys() or b.names.keys() <= a.names.keys():
        return None
    left, right = _own_names(a, b), _own_names(b, a)
    for one in left:
        for other in right:
            conflict = compare_labels(one, other).match.conflict
            if conflict and not (conflict == "opaque_id" and share_a_key(a, b)):
                return f"{conflict}_conflict"
    return None


def fit_of_values(a: Set[str], b: Set[str]) -> str:
    """ "equal", "coarser", "typo" or "different". A bare year is no bridge between two days in it."""
    if len(a) > 1 or len(b) > 1:
        a, b = _finest(a), _finest(b)
    if not a.isdisjoint(b):
        return "equal"
    fits = {compare_dates(x, y) for x in a if _DATE.fullmatch(x) for y in b if _DATE.fullmatch(y)}
    return "coarser" if "coarser" in fits else "typo" if "typo" in fits else "different"


def _finest(values: Set[str]) -> Set[str]:
    return {value for value in values if not any(other.startswith(value + "-") for other in values)}


def _own_names(facts: Facts, other: Facts) -> list[str]:
    if len(facts.names) == 1 == len(other.names) and not other.aliases:
        return [*facts.names]
    theirs = {_identity(label) for label in (*other.names, *other.aliases)}
    own = {_identity(label): label for label in sorted(facts.names)}
    return [label for identity, label in own.items() if identity not in theirs]


def _identity(label: str) -> tuple[str, str, str]:
    name = read_label(label).name
    return name.key, name.gender, name.generation


def share_a_key(a: Facts, b: Facts) -> bool:
    return any(not blocks.isdisjoint(b.keys.get(kind, ())) for kind, blocks in a.keys.items())
