"""How the results that several commands print look."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from neo4j_er.cli.output import to_json
from neo4j_er.cli.tables import table
from neo4j_er.cli.terminal import Cell, counted, excerpt, ident, line, say, text

if TYPE_CHECKING:
    from neo4j_er.results import Entity, Fact, Reason, Snippet

MEASURES = {"pair": "pair", "b_cubed": "B-cubed"}
_BAR = 12


def named(entity: Entity) -> Text:
    return line(text(entity.name, "bold"), text(f" ({entity.type})" if entity.type else "", "dim"))


def score(confidence: float | None) -> Text:
    return Text("" if confidence is None else f"{confidence:.2f}", "yellow", no_wrap=True)


def plain(value: object) -> str:
    return value if isinstance(value, str) else to_json(value).removeprefix('"').removesuffix('"')


def said(mention: Snippet) -> Text:
    """What a mention says of its entity, best told by its context."""
    words = mention.context or mention.description
    return excerpt(words, style="italic") if words else text(mention.name, "dim")


def fact_cells(fact: Fact) -> tuple[Cell, ...]:
    dates = " to ".join(dict.fromkeys(f"{at.date()}" for at in (fact.first_seen, fact.last_seen)))
    arrow = "→" if fact.direction == "out" else "←"
    support = text(f"{counted(fact.support, 'time')}, {dates}", "dim")
    return f"{arrow} {fact.predicate}", text(fact.name, "bold"), ident(fact.entity), support


def print_entity(entity: Entity) -> None:
    say(named(entity), "  ", ident(entity.id), text(f"  {counted(entity.mention_count, 'mention')}", "dim"))
    rows: list[tuple[str, Cell]] = [
        ("also called", " · ".join(entity.aliases)),
        ("described as", " · ".join(entity.descriptors)),
        ("description", entity.description and excerpt(entity.description, 1000)),
        *((kind, ", ".join(values)) for kind, values in entity.keys.items()),
        *((name, plain(value)) for name, value in entity.properties.items()),
    ]
    table([(text(label, "dim"), value) for label, value in rows if value], indent=2)


def print_evidence(evidence: Sequence[Reason], indent: int = 2) -> None:
    """Each reason with its weight, and a bar of that length."""
    scale = _BAR / max([4.0, *(abs(reason.weight) for reason in evidence)])
    rows = []
    for reason in evidence:
        style = "green" if reason.weight > 0 else "red"
        bar = "■" * round(abs(reason.weight) * scale) or "·"
        weight = Text(f"{reason.weight:+6.2f} {bar:<{_BAR}}", style, no_wrap=True)
        rows.append((weight, reason.meaning))
    table(rows, indent=indent)


def print_revoked(verdicts: Sequence[str]) -> None:
    for verdict in verdicts:
        say(text("Revoked", "yellow"), " the verdict ", ident(verdict), ", which said otherwise.")
