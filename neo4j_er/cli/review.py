"""`pending`, `accept` and `reject`."""

from itertools import groupby
from typing import TYPE_CHECKING

from rich.text import Text

from neo4j_er.cli.names import entity_id
from neo4j_er.cli.options import DEFAULTS, Actor, Encoding, Note, Options, flags
from neo4j_er.cli.output import print_csv, print_json
from neo4j_er.cli.tables import table
from neo4j_er.cli.terminal import counted, escaped, ident, line, say, suggest, text
from neo4j_er.cli.views import named, print_evidence, print_revoked, said, score
from neo4j_er.errors import Conflict, InputError

if TYPE_CHECKING:
    from neo4j_er.resolver import Resolver
    from neo4j_er.results import Entity, PendingPair, Snippet, Verdict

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


def accept(
    a: str | None = None,
    b: str | None = None,
    /,
    *,
    file: str | None = None,
    encoding: Encoding = "utf-8",
    actor: Actor = None,
    note: Note = None,
    options: Options = DEFAULTS,
) -> None:
    """Say that two entities are one, or give a file of answers.

    Args:
        a: An entity's id or exact name.
        b: The other's.
        file: The sheet of `pending --csv`, with yes or no in its answer column; - is standard input.
    """
    if file is not None and a is None:
        return _answer_file(file, encoding, actor, note, options)
    if file is not None or a is None or b is None:
        raise InputError("accept takes two entities, or --file with the sheet of `pending --csv`")
    with options.connect() as er:
        _print_verdict(er, er.accept(entity_id(er, a), entity_id(er, b), actor=actor, note=note), options)
    return None


def reject(a: str, b: str, /, *, actor: Actor = None, note: Note = None, options: Options = DEFAULTS) -> None:
    """Say that two entities are not one.

    They are never merged automatically, nor asked about again.

    Args:
        a: An entity's id or exact name.
        b: The other's.
    """
    with options.connect() as er:
        _print_verdict(er, er.reject(entity_id(er, a), entity_id(er, b), actor=actor, note=note), options)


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


def _print_verdict(er: "Resolver", verdict: "Verdict", options: Options) -> None:
    if options.json:
        return print_json(verdict)
    if verdict.same:
        survivor = er.show(verdict.survivor or verdict.left, limit=0)
        say(text("Accepted", "green"), ": they are one, ", named(survivor), " ", ident(survivor.id))
    else:
        left, right = (named(er.show(side, limit=0)) for side in (verdict.left, verdict.right))
        say(text("Rejected", "green"), ": ", left, " and ", right, " stay apart.")
    print_revoked(verdict.revoked)
    return suggest(("Undo", options.command("retract", verdict.id)))


def _answer_file(file: str, encoding: str, actor: str | None, note: str | None, options: Options) -> None:
    from neo4j_er.formats.text import name_of
    from neo4j_er.formats.verdicts import read_verdicts

    given = read_verdicts(file, encoding)
    if not given:
        raise InputError(f"{name_of(file)}: no row is answered; write yes or no in the column answer")
    with options.connect() as er:
        answers = er.answer(given, actor=actor, note=note)
    if options.json:
        print_json(answers)
    else:
        accepted = sum(verdict.same for verdict in answers.verdicts)
        say(f"Accepted {counted(accepted, 'pair')} and rejected {len(answers.verdicts) - accepted:,}.")
    if answers.refused:
        raise Conflict(
            "\n  ".join(
                [f"{counted(len(answers.refused), 'answer was', 'answers were')} refused:", *answers.refused]
            )
        )
