"""The review sheet: pending pairs out, answers back in."""

from collections.abc import Sequence

from neo4j_er.errors import InputError, quoted
from neo4j_er.formats.answers import meaning_of
from neo4j_er.formats.table import filled, read_table
from neo4j_er.formats.text import FilePath
from neo4j_er.results import PendingPair, Snippet

SHEET_COLUMNS = (
    *("answer", "left_name", "right_name", "confidence", "left_type", "right_type"),
    *("left_mentions", "right_mentions", "evidence", "left", "right"),
)
_COLUMNS = {
    "left": ("left_id", "left"),
    "right": ("right_id", "right"),
    "answer": ("answer", "verdict", "decision", "same", "label", "status"),
}
_SNIPPET_LENGTH = 300


def sheet_row(pair: PendingPair) -> list[str]:
    """The cells under SHEET_COLUMNS, with the answer left blank."""
    left, right = pair.left, pair.right
    evidence = "; ".join(f"{reason.meaning} ({reason.weight:+.1f})" for reason in pair.evidence)
    return [
        *("", left.name, right.name, f"{pair.confidence:.2f}", left.type or "", right.type or ""),
        *(_snippets(pair.left_mentions), _snippets(pair.right_mentions), evidence, left.id, right.id),
    ]


def read_verdicts(path: FilePath, encoding: str = "utf-8") -> list[tuple[str, str, bool]]:
    """The answered rows as (left, right, same). One answer that is not understood refuses the file."""
    advice = ". `pending --csv` prints such a sheet"
    rows = read_table(path, _COLUMNS, _answer, advice=advice, encoding=encoding)
    return [answer for answer in rows if answer]


def _answer(row: dict[str, str]) -> tuple[str, str, bool] | None:
    meaning = meaning_of(row["answer"]) if row["answer"].strip() else "unsure"
    if meaning is None:
        raise InputError(f"the answer {quoted(row['answer'])} is not understood; write yes or no, or nothing")
    if meaning == "unsure":
        return None
    return filled(row, "left").strip(), filled(row, "right").strip(), meaning == "yes"


def _snippets(mentions: Sequence[Snippet]) -> str:
    said = ((m.source, m.context or m.description or m.name) for m in mentions)
    return " | ".join(f"{source}: {' '.join(text[:_SNIPPET_LENGTH].split())}" for source, text in said)
