"""`pending`."""

from itertools import groupby
from typing import TYPE_CHECKING

from rich.text import Text

from neo4j_er.cli.names import entity_id
from neo4j_er.cli.options import DEFAULTS, Options, flags
from neo4j_er.cli.output import print_csv, print_json
from neo4j_er.cli.tables import table
from neo4j_er.cli.terminal import escaped, ident, line, say, suggest, text
from neo4j_er.cli.views import named, print_evidence, said, score
from neo4j_er.errors import InputError

if TYPE_CHECKING:
    from neo4j_er.results import Entity, PendingPair, Snippet

_PAIRS_A_PAGE = 10
_EVERY_PAIR = 2**31 - 1
_REASONS_SHOWN = 4


def pending(
    *,
    about: str | None = None,
    type: str | None = None,
    limit: int | None = None,
    offset: int = 0,
    csv: bool = False,
    options: Options = DEFAULTS,
) -> None:
    """List the pairs that wait for review.

    Args:
        about: Only the pairs of the entity with this id or exact name.
        type: Only pairs of this type.
        limit: The most pairs to list; by default 10, or all with --csv or --json.
        offset: How many pairs to pass over.
        csv: Print a sheet to fill in and give to `accept --file`.
    """
    if csv and options.json:
        raise InputError("choose one of --csv and --json")
    if limit is None:
        limit = _EVERY_PAIR if csv or options.json else _PAIRS_A_PAGE
    with options.connect() as er:
        about = None if about is None else entity_id(er, about)
        pairs = er.pending(about, limit, type=type, offset=offset)
        if options.json or csv:
            return _print_sheet(pairs) if csv else print_json(pairs)
        more = len(pairs) == limit and er.pending(about, 1, type=type, offset=offset + limit)
    if not pairs:
        return say(
            "This page is empty." if offset or more else f"No pairs wait for review in tenant {er.tenant!r}."
        )
    print_pairs(pairs)
    first = pairs[0].left.id, pairs[0].right.id
    steps = [("Same", options.command("accept", *first)), ("Different", options.command("reject", *first))]
    if more:
        following = flags(about=about, type=type, limit=limit, offset=offset + limit)
        steps += [("Next page", options.command("pending", *following))]
    return suggest(*steps)


def print_pairs(pairs: list["PendingPair"]) -> None:
    """Each entity once, with its rivals beneath it."""
    for index, (_, group) in enumerate(groupby(pairs, lambda pair: pair.left.id)):
        rivals = list(group)
        if index:
            say()
        _print_side(text("Is", "bold magenta"), rivals[0].left, rivals[0].left_mentions)
        for place, pair in enumerate(rivals):
            lead = text("or" if place else "the same as", "bold magenta")
            _print_side(lead, pair.right, pair.right_mentions, pair.confidence)
            strongest = sorted(pair.evidence, key=lambda reason: -abs(reason.weight))[:_REASONS_SHOWN]
            print_evidence([reason for reason in pair.evidence if reason in strongest], indent=4)


def _print_side(
    lead: Text, entity: "Entity", mentions: list["Snippet"], confidence: float | None = None
) -> None:
    indent = 0 if confidence is None else 2
    table([(line(lead, " ", named(entity)), ident(entity.id), score(confidence))], indent=indent)
    table([(text(mention.source, "dim"), said(mention)) for mention in mentions], indent=5)


def _print_sheet(pairs: list["PendingPair"]) -> None:
    from neo4j_er.formats.cells import guarded
    from neo4j_er.formats.verdicts import SHEET_COLUMNS, sheet_row

    print_csv(SHEET_COLUMNS, ([guarded(escaped(cell)) for cell in sheet_row(pair)] for pair in pairs))
