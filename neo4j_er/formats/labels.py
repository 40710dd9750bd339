"""Labels to measure against: pairs of names, or each mention's true entity."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass

from neo4j_er.documents import MAX_NAME
from neo4j_er.errors import InputError, quoted
from neo4j_er.formats.answers import keyword, meaning_of
from neo4j_er.formats.cells import is_no_value, unguarded
from neo4j_er.formats.table import filled, read_table
from neo4j_er.formats.text import FilePath

MentionKey = tuple[str, str]  # a source, and a mention's id there

# Each label, with the outcomes that meet it.
ALLOWED = {
    "same": ("joined",),
    "linked": ("joined", "queued"),
    "review": ("queued",),
    "apart": ("queued", "apart"),
    "distinct": ("apart",),
}
_PAIR_COLUMNS = {
    "left": ("left_name", "left", "name_a", "name_1", "name1"),
    "right": ("right_name", "right", "name_b", "name_2", "name2"),
    "label": ("label", "expect", "expected", "same", "match", "is_match", "answer", "verdict"),
    "type": ("type",),
    "left_type": ("left_type",),
    "right_type": ("right_type",),
}
_GOLD_COLUMNS = {
    "source": ("source", "source_id"),
    "mention": ("mention", "mention_id"),
    "entity": ("entity", "entity_id"),
}


@dataclass(frozen=True, slots=True)
class LabelledPair:
    """Two names, and a key of ALLOWED."""

    left: str
    right: str
    label: str
    left_type: str | None = None
    right_type: str | None = None

    @property
    def same(self) -> bool:
        return "joined" in ALLOWED[self.label]


def read_pairs(path: FilePath, encoding: str = "utf-8") -> list[LabelledPair]:
    optional = ("type", "left_type", "right_type")
    advice = ". A gold file goes with its --documents"
    return read_table(path, _PAIR_COLUMNS, _pair, optional=optional, advice=advice, encoding=encoding)


def read_gold(
    path: FilePath, mentions: Collection[MentionKey], encoding: str = "utf-8"
) -> dict[MentionKey, str]:
    """Each row must name one of `mentions`. A row with no entity labels nothing."""
    gold: dict[MentionKey, str] = {}

    def add(row: dict[str, str]) -> None:
        key, entity = _known(filled(row, "source"), filled(row, "mention"), mentions), _entity(row)
        if entity and gold.setdefault(key, entity) != entity:
            raise InputError(f"an earlier row puts this mention in {quoted(gold[key])}, not {quoted(entity)}")

    read_table(path, _GOLD_COLUMNS, add, encoding=encoding)
    return gold


def label_of(value: object) -> str:
    """The key of ALLOWED that a cell or a Python value means."""
    text = keyword(str(value))
    label = text if text in ALLOWED else {"yes": "same", "no": "apart"}.get(meaning_of(text) or "")
    if label is None:
        raise InputError(f"the label {quoted(value)} is not understood; write yes, no, {', '.join(ALLOWED)}")
    return label


def _pair(row: dict[str, str]) -> LabelledPair:
    for column, cell in row.items():
        if len(cell) > MAX_NAME:
            raise InputError(f"the column {column} is over {MAX_NAME:,} characters long")
    left, right = (unguarded(filled(row, side).strip()) for side in ("left", "right"))
    types = (row[side].strip() or row["type"].strip() or None for side in ("left_type", "right_type"))
    return LabelledPair(left, right, label_of(filled(row, "label")), *types)


def _entity(row: dict[str, str]) -> str | None:
    """Taken for a label, `n/a` or a spreadsheet's error would make one entity of all its rows."""
    cell = unicodedata.normalize("NFKC", row["entity"]).strip()
    if re.fullmatch(r"#[A-Z/0]+[!?]", cell):
        raise InputError(f"the entity {quoted(cell)} is a spreadsheet's error; correct it or leave it empty")
    return None if is_no_value(cell) else cell


def _known(source: str, mention: str, mentions: Collection[MentionKey]) -> MentionKey:
    """Ids are exact, so padding, a guard and Unicode's forms give way only if nothing matches."""
    for form in str, unguarded, str.strip, lambda cell: unicodedata.normalize("NFC", cell):
        if (key := (form(source), form(mention))) in mentions:
            return key
    raise InputError(f"the documents have no mention {quoted(mention)} in a source {quoted(source)}")
