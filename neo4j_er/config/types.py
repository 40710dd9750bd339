"""The types of things: what each may be called, and which of them can describe one thing."""

import re
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from neo4j_er.config.section import Section

if TYPE_CHECKING:
    from neo4j_er.naming import Kind

_WORD = re.compile(r"[^\s_\-/.:]+")
_KINDS: "dict[str, Kind]" = {"Person": "person", "Location": "location", "Organization": "organization"}
# These fit anything, but their names are common nouns.
_IDEAS = ("Concept", "Abstract", "Term", "Keyword")
_MOST_REMEMBERED = 10_000


class _Type(NamedTuple):
    name: str | None
    groups: frozenset[str] = frozenset()
    generic: bool = False
    kind: "Kind" = "unknown"


class TypesSection(Section):
    generic: tuple[str, ...]
    groups: dict[str, tuple[str, ...]]
    synonyms: dict[str, tuple[str, ...]]

    def canonical(self, raw: str | None) -> str | None:
        """The type's standard name. An unknown type is tidied but kept, and a blank one is None."""
        return self._type(raw).name

    def is_generic(self, type: str | None) -> bool:
        """Whether it says nothing of what a thing is. A missing type is generic."""
        return self._type(type).generic

    def is_known(self, type: str | None) -> bool:
        found = self._type(type)
        return found.name is not None and (found.generic or bool(found.groups))

    def kind(self, type: str | None) -> "Kind":
        """How the names of this type are read."""
        return self._type(type).kind

    def groups_of(self, type: str | None) -> frozenset[str]:
        """Empty for a generic or unknown type."""
        return self._type(type).groups

    def kinds_beside(self, type: str | None) -> "frozenset[Kind]":
        """The kinds of the types that share a group with this one, or of all if it has no group."""
        groups = self._type(type).groups
        known = (other for other in self._known.values() if not groups or other.groups & groups)
        return frozenset({"unknown", *(other.kind for other in known)})

    def compatible(self, a: str | None, b: str | None) -> bool:
        """False only for two known types that share no group."""
        left, right = self._type(a).groups, self._type(b).groups
        return not (left and right) or not left.isdisjoint(right)

    def _type(self, raw: str | None) -> _Type:
        found = self._seen.get(raw)
        if found is None:
            if len(self._seen) > _MOST_REMEMBERED:
                self._seen.clear()
            found = self._seen[raw] = self._read(raw or "")
        return found

    def _read(self, raw: str) -> _Type:
        form = _form(raw.rpartition("schema.org/")[2])
        if not form:
            return _Type(None, generic=True)
        for spelling in (form, form.removesuffix("s"), form.removesuffix("es"), re.sub("ies$", "y", form)):
            if spelling in self._known:
                return self._known[spelling]
        words = _WORD.findall(raw)
        return _Type("".join(w.capitalize() if w.isupper() else w[0].upper() + w[1:] for w in words))

    @cached_property
    def _seen(self) -> dict[str | None, _Type]:
        return {}

    @cached_property
    def _known(self) -> dict[str, _Type]:
        memberships: dict[str, list[str]] = {name: [name] for name in self.groups}
        for group, members in self.groups.items():
            for name in members:
                memberships.setdefault(name, []).append(group)
        types = {
            name: _Type(name, generic=True, kind="other" if name in _IDEAS else "unknown")
            for name in self.generic
        }
        for name, groups in memberships.items():
            kind: Kind = next((kind for group, kind in _KINDS.items() if group in groups), "other")
            types[name] = _Type(name, frozenset(groups), kind=_KINDS.get(name, kind))
        known = {
            _form(synonym): types.setdefault(name, _Type(name, frozenset({name}), kind="other"))
            for name, synonyms in self.synonyms.items()
            for synonym in (name, *synonyms)
        }
        return known | {_form(name): found for name, found in types.items()}


def _form(raw: str) -> str:
    return "".join(_WORD.findall(raw.casefold()))
