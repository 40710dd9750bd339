"""Which column or JSON key holds which field."""

import tomllib
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Literal, get_args

from neo4j_er.errors import InputError, quoted
from neo4j_er.formats.dates import Dates
from neo4j_er.formats.table import heading_of

# A node and an edge stand in a graph's lists. A mention and a relation are rows, with their own origin.
Kind = Literal["graph", "node", "edge", "mention", "relation"]
# Each field with its key.
Fields = dict[str, str]

KEY = "keys."
_WORDS = tomllib.loads((Path(__file__).parent.parent / "data" / "formats" / "fields.toml").read_text("utf-8"))
_EDGE = {"subject": [], "object": [], **_WORDS["relation"]}
_HEADINGS: dict[Kind, dict[str, list[str]]] = {
    "graph": _WORDS["graph"],
    "node": {field: [*usual, *_WORDS["node"].get(field, ())] for field, usual in _WORDS["mention"].items()},
    "edge": _EDGE,
    "mention": _WORDS["mention"] | _WORDS["origin"],
    "relation": _EDGE | _WORDS["origin"],
}
_FIELDS = list(dict.fromkeys(field for headings in _HEADINGS.values() for field in headings))


class Layout:
    """What the user said about the files, over the usual headings."""

    def __init__(
        self,
        columns: Mapping[str, str] | None = None,
        ignore: Collection[str] = (),
        dates: Dates | None = None,
    ) -> None:
        self.columns = dict(columns or {})
        self.dates = dates
        self.ignored = {bare(key) for key in ([ignore] if isinstance(ignore, str) else ignore)}
        self.fields = lru_cache(maxsize=256)(self._fields)
        if dates not in (None, *get_args(Dates)):
            raise InputError(f"--dates is one of {', '.join(get_args(Dates))}, not {quoted(dates)}")
        for field in self.columns:
            if field not in _FIELDS and not (field.startswith(KEY) and field != KEY):
                raise InputError(
                    f"--column takes FIELD=HEADING, and {quoted(field)} is not a field; "
                    f"they are {', '.join(_FIELDS)} and {KEY}KIND"
                )

    def ignores(self, key: str) -> bool:
        return bool(self.ignored) and bare(key) in self.ignored

    def kind_of(self, keys: tuple[str, ...]) -> Kind | None:
        """What a row with these keys is. Beside a name, `from` and `to` are not the ends of a relation."""
        relation = self.fields("relation", keys)
        is_relation = relation.keys() >= {"subject", "predicate", "object"}
        if is_relation and ("subject" in self.columns or bare(relation["subject"]) == "subject"):
            return "relation"
        return "mention" if "name" in self.fields("mention", keys) else "relation" if is_relation else None

    def absent(self, keys: Iterable[str]) -> list[str]:
        """The headings that the user named and that are not among the keys."""
        present = set(map(bare, keys))
        return [heading for heading in self.columns.values() if bare(heading) not in present]

    def _fields(self, kind: Kind, keys: tuple[str, ...]) -> Fields:
        free = {bare(key): key for key in reversed(keys) if not self.ignores(key)}
        headings = _HEADINGS[kind]
        takes_keys = "keys" in headings
        fields = {
            field: free[bare(heading)]
            for field, heading in self.columns.items()
            if bare(heading) in free and (field in headings or (takes_keys and field.startswith(KEY)))
        }
        free = {word: key for word, key in free.items() if key not in fields.values()}
        if "subject" in headings:
            fields |= _ends([end for end in ("subject", "object") if end not in fields], free)
        for field, usual in headings.items():
            if field not in fields and (word := next((w for w in map(bare, usual) if w in free), None)):
                fields[field] = free.pop(word)
        if takes_keys:
            named = (key for key in free.values() if heading_of(key).startswith("keys_"))
            fields = {KEY + heading_of(key).removeprefix("keys_"): key for key in named} | fields
        return fields


@lru_cache(maxsize=1 << 12)
def bare(key: str) -> str:
    return heading_of(key).replace("_", "")


def _ends(wanted: Sequence[str], free: dict[str, str]) -> Fields:
    for pair in _WORDS["ends"]:
        words = dict(zip(("subject", "object"), map(bare, pair), strict=True))
        if all(words[end] in free for end in wanted):
            return {end: free.pop(words[end]) for end in wanted}
    return {}
