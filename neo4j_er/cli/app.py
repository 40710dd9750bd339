"""The list of commands, and the one place where errors are printed."""

import io
import os
import signal
import sys
from collections.abc import Callable, Sequence
from typing import NoReturn

from cyclopts import App, CycloptsError, Group, Parameter

from neo4j_er.cli import (
    admin,
    adopt,
    answers,
    browse,
    correct,
    cypher,
    deduplicate,
    dream,
    evaluate,
    export,
    extract,
    forget,
    history,
    ingest,
    lookup,
    mcp,
    pending,
    review_page,
    server,
    show,
    tune,
    verdicts,
)
from neo4j_er.cli.options import PROGRAM
from neo4j_er.cli.terminal import warn
from neo4j_er.errors import Error

# A command returns its exit code, or None for 0.
COMMANDS: dict[str, list[Callable[..., int | None]]] = {
    "Put in": [ingest.ingest, adopt.adopt, lookup.resolve, extract.extract, deduplicate.deduplicate],
    "Look": [
        lookup.find,
        browse.search,
        show.show,
        show.explain,
        history.history,
        export.export,
        cypher.cypher,
        admin.stats,
        browse.overview,
    ],
    "Review": [
        review_page.review,
        pending.pending,
        answers.accept,
        answers.reject,
        verdicts.revoke,
        verdicts.retract,
        verdicts.verdicts,
    ],
    "Correct": [correct.merge, correct.split, correct.rename, correct.drop_alias, forget.forget],
    "Measure": [evaluate.evaluate, tune.tune],
    "Maintain": [dream.dream, dream.undo, admin.rebuild, admin.check, admin.config, server.app, mcp.mcp],
}
_FAILED, _MISUSED, _INTERRUPTED, _PIPE_CLOSED = 1, 2, 130, 141


def _version() -> str:
    from importlib.metadata import distributions

    return next((found.version for found in distributions(name=PROGRAM)), "not installed")


def _build() -> App:
    app = App(
        name=PROGRAM,
        help="Entity resolution for Neo4j that keeps every mention and can undo any merge.",
        help_epilogue="NEO4J_URI names the database. Without it, a local Neo4j starts itself.",
        help_format="plaintext",
        version=_version,
        default_parameter=Parameter(negative=(), json_dict=False, json_list=False),
        result_action="return_int_as_exit_code_else_zero",
        print_error=False,
        exit_on_error=False,
        suppress_keyboard_interrupt=False,
    )
    for rank, (title, commands) in enumerate(COMMANDS.items()):
        group = Group(title, sort_key=rank)
        for place, command in enumerate(commands):
            if isinstance(command, App):
                command.group, command.sort_key = group, place
                app.command(command)
            else:
                app.command(command, group=group, sort_key=place)
    for flag in ("--help", "--version"):
        app[flag].show = False
    return app


app = _build()


def run(arguments: Sequence[str]) -> int:
    """Runs one command line, and gives its exit code."""
    try:
        try:
            return int(app(list(arguments)))
        finally:
            sys.stdout.flush()
    except CycloptsError as error:
        error.verbose = False
        warn("error", f"{error}\nSee: {' '.join([PROGRAM, *(error.command_chain or ()), '--help'])}", "red")
        return _MISUSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return _PIPE_CLOSED
    except (Error, OSError) as error:
        warn("error", str(error), "red")
        return _FAILED


def _discard_output() -> None:
    """Keeps Python from trying the closed pipe again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main() -> NoReturn:
    # A polite kill unwinds as Ctrl-C does, so that a scratch tenant is still erased.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())  # A daemon may start with none.
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    sys.exit(run(sys.argv[1:]))
