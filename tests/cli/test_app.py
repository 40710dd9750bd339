import json
import signal
import subprocess
import sys

import pytest

from neo4j_er import Resolver
from scripts.make_reference import commands

PROGRAM = [sys.executable, "-m", "neo4j_er"]


COMMANDS = dict(commands())


def options_of(command):
    arguments = command.assemble_argument_collection()
    return {a.name for a in arguments if a.name.startswith("--") and not a.children}


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_and_option_says_what_it_does(name):
    arguments = COMMANDS[name].assemble_argument_collection(parse_docstring=True)
    assert COMMANDS[name].help and [a.name for a in arguments if not (a.children or a.parameter.help)] == []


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
    with subprocess.Popen(
        [*PROGRAM, *words],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job ignores it.
    ) as process:
        # More than a pipe holds, so this returns only once the command is reading.
        process.stdin.write(
            json.dumps({"source": "a", "mentions": [{"name": "Velmora"}]}).encode() + b"\n" * 200_000
        )
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert (process.wait(20), process.stderr.read()) == (130, b"")
    assert er.check()
