"""`accept` and `reject`."""

from typing import TYPE_CHECKING

from neo4j_er.cli.names import entity_id
from neo4j_er.cli.options import DEFAULTS, Actor, Encoding, Note, Options
from neo4j_er.cli.output import print_json
from neo4j_er.cli.terminal import counted, ident, say, suggest, text
from neo4j_er.cli.views import named, print_revoked
from neo4j_er.errors import Conflict, InputError

if TYPE_CHECKING:
    from neo4j_er.resolver import Resolver
    from neo4j_er.results import Verdict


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
