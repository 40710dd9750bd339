import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from neo4j_er import Resolver

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def environment(server):
    """That of a user whose own database the demo must leave alone. No driver knows this scheme."""
    return {**os.environ, "PATH": os.defpath, "NEO4J_URI": "elsewhere://"}


@pytest.fixture(scope="module")
def output(environment, driver):
    Resolver(driver, "demo").resolve("Left Over Ltd", source="an earlier run")
    ran = subprocess.run(
        [sys.executable, "examples/demo.py"], cwd=ROOT, env=environment, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def section(output, title):
    return re.search(rf"^{title}\n(.*?)(\n\n|\Z)", output, re.MULTILINE | re.DOTALL)[1]


def test_variants_are_joined(output):
    rows = section(output, "Joined").splitlines()
    for variants in (
        ("William Hartigan", "Bill Hartigan", "Hartigan, William"),
        ("Raghunathan, Priya", "priya@brightmoor.example"),
        ("Brightmoor Cycles Limited", "Brightmoor Cycles Ltd."),
        ("Zoë Marchetti", "Zoe Marchetti"),
    ):
        assert any(all(variant in row for variant in variants) for row in rows), variants
    assert not any("sam.lee@" in row and "s.lee@" in row for row in rows)


def test_namesakes_and_near_twins_are_kept_apart(output):
    apart = section(output, "Kept apart")
    assert [apart.count(name) for name in ("Sam Lee", "Courier 2", "Courier 3")] == [2, 1, 1]


def test_the_doubtful_pair_waits(output):
    assert re.search(r"J\. Whitcombe.*Joanna Whitcombe", output.split("Waiting for review")[1], re.DOTALL)


def test_it_starts_afresh_and_the_next_commands_work_when_pasted(output, environment, driver):
    er = Resolver(driver, "demo")
    assert not er.find("Left Over Ltd")
    *commands, last = [line for line in section(output, "Try next").splitlines() if "#" not in line]
    assert len(commands) == 5 and last.endswith("server stop")
    waiting = er.stats().pending
    for command in commands:
        ran = subprocess.run(command, shell=True, cwd=ROOT, env=environment, capture_output=True, text=True)
        assert ran.returncode == 0 and re.search(r"\b[em]-\w+", ran.stdout), (command, ran.stderr)
    assert er.stats().pending == waiting - 1 and er.check()
