"""`server start`, `stop`, `status` and `env`."""

import os
import shlex
from typing import TYPE_CHECKING

from cyclopts import App

from neo4j_er.cli.options import DEFAULTS, Json
from neo4j_er.cli.output import print_json, print_text
from neo4j_er.cli.tables import table
from neo4j_er.cli.terminal import ident, say, suggest, text, warn

if TYPE_CHECKING:
    from neo4j_er.local import LocalServer, Status

app = App(name="server", help="Start, stop or inspect the local Neo4j.")


@app.command(sort_key=0)
def start(*, json: Json = False) -> None:
    """Start it, unless it is running."""
    server = _server()
    server.start()
    _print_status(server.status(), json)


@app.command(sort_key=1)
def stop(*, json: Json = False) -> None:
    """Stop it. The data stays."""
    stopped = _server().stop()
    if json:
        return print_json({"stopped": stopped})
    return say(
        "Stopped the local server. Its data stays." if stopped else "The local server was not running."
    )


@app.command(sort_key=2)
def status(*, json: Json = False) -> int:
    """Say whether it is running, and where; exit 1 if it is not."""
    found = _server().status()
    _print_status(found, json)
    return 0 if found.running else 1


@app.command(sort_key=3)
def env(*, json: Json = False) -> None:
    """Start it and print its NEO4J_* variables, password included.

    For other clients: eval "$(neo4j-er server env)"
    """
    variables = _server().start().env()
    if json:
        return print_json(variables)
    return print_text("".join(f"export {name}={shlex.quote(value)}\n" for name, value in variables.items()))


def _server() -> "LocalServer":
    from neo4j_er.local import LocalServer

    return LocalServer()


def _print_status(status: "Status", json: bool) -> None:
    if os.environ.get("NEO4J_URI") not in (None, "", status.uri):
        warn("note", "NEO4J_URI is set, so other commands use that server and not the local one")
    if json:
        return print_json(status)
    say(
        "The local server is ",
        text("running", "bold green") if status.running else text("not running", "bold"),
        ".",
    )
    details = {"address": status.uri, "version": status.version, "process": status.pid, "home": status.home}
    table([(text(label, "dim"), ident(str(value))) for label, value in details.items() if value], indent=2)
    return suggest(
        ("Stop it", DEFAULTS.command("server", "stop"))
        if status.running
        else ("Start it", DEFAULTS.command("server", "start"))
    )
