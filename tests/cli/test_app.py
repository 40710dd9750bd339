import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from neo4j_er import Resolver
from neo4j_er.cli.app import app

DOCS = Path(__file__).parents[2] / "docs"
PROGRAM = [sys.executable, "-m", "neo4j_er"]


def commands(parent=app, words=()):
    for name in parent:
        if not name.startswith("-"):
            child = parent[name]
            yield from [((*words, name), child)] if child.default_command else commands(child, (*words, name))


COMMANDS = {" ".join(words): command for words, command in commands()}


def options_of(command):
    arguments = command.assemble_argument_collection()
    return {a.name for a in arguments if a.name.startswith("--") and not a.children}


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_and_option_is_documented(name):
    manual = (DOCS / "cli.md").read_text("utf-8").split("## Shared options")[0]
    (row,) = re.findall(rf"^\| `{name}[ `].*", manual, re.MULTILINE)
    common = {"--tenant", "--config", "--preset", "--json", "--encoding", "--actor", "--note"}
    common |= {"--column", "--header", "--ignore", "--dates", "--source-prefix"}
    assert options_of(COMMANDS[name]) - common <= set(re.findall(r"--[a-z-]+", row))


def test_each_verb_is_a_command_with_the_common_options():
    not_verbs = {"connect", "close", "for_tenant", "answer"}
    for verb in {name for name in vars(Resolver) if not name.startswith("_")} - not_verbs:
        assert {"--tenant", "--config", "--preset", "--json"} <= options_of(COMMANDS[verb.replace("_", "-")])


def test_help_loads_nothing_heavy():
    ran = subprocess.run(
        [sys.executable, "-X", "importtime", *PROGRAM[1:], "--help"], capture_output=True, text=True
    )
    loaded = {line.split("|")[-1].strip() for line in ran.stderr.splitlines()}
    assert "ingest" in ran.stdout and "cyclopts" in loaded
    assert loaded.isdisjoint({"neo4j", "numpy", "pydantic", "msgspec", "rich.markdown", "neo4j_er.results"})


def test_errors_go_to_stderr_alone(cli):
    for words, code in (
        (("show", "e-nothing", "--json"), 1),
        (("stats", "--preset", "exakt"), 1),
        (("shwo",), 2),
    ):
        ran = cli(*words, code=code)
        assert ran.out == "" and ran.err.startswith("error: ")


def test_a_closed_pipe_is_quiet(cli, tenant):
    words = ["cypher", "UNWIND range(1, 3000) AS n RETURN n, range(1, 30) AS padding", "--tenant", tenant]
    with subprocess.Popen([*PROGRAM, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"n ")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_ctrl_c_is_quiet_and_leaves_a_sound_graph(cli, er):
    words = ["ingest", "-", "--config", "plain.toml", "--tenant", er.tenant]
    with subprocess.Popen([*PROGRAM, *words], stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        # More than a pipe holds, so this returns only once the command is reading.
        process.stdin.write(
            json.dumps({"source": "a", "mentions": [{"name": "Velmora"}]}).encode() + b"\n" * 200_000
        )
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert (process.wait(20), process.stderr.read()) == (130, b"")
    assert er.check()
