import io
import json
import re
import shlex
from typing import NamedTuple

import pytest

from neo4j_er import Config, Resolver
from neo4j_er.cli.app import run


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def er(driver, tenant):
    return Resolver(driver, tenant, Config(embedder={"backend": "none"}))


@pytest.fixture
def cli(address, tenant, tmp_path, monkeypatch, capsys):
    """Runs a command in process, in the test's tenant and folder, and checks its exit code."""
    for name, value in address.env().items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "plain.toml").write_text('[embedder]\nbackend = "none"\n')

    def command(*words, code=0, stdin="", typed=False, columns=None):
        with monkeypatch.context() as patch:
            patch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
            patch.setattr("sys.stdin.isatty", lambda: typed)
            if columns:
                patch.setattr("sys.stdout.isatty", lambda: True)
                patch.setenv("COLUMNS", str(columns))
                patch.setenv("TTY_COMPATIBLE", "0")  # A terminal's width, without its colours.
            scoped = words[0] in ("server", "config") or "--tenant" in words
            ran = Ran(run([*words, *([] if scoped else ["--tenant", tenant])]), *capsys.readouterr())
        assert ran.code == code, ran.err
        return ran

    return command


@pytest.fixture
def follow(cli):
    """Runs the command that an output suggests for a purpose."""

    def suggested(ran, purpose):
        return cli(*shlex.split(re.search(rf"^{purpose}: +(.*)$", ran.out, re.MULTILINE)[1])[1:])

    return suggested


@pytest.fixture
def ids(er):
    """Entity ids by source, in a tenant where `short` waits for review against `joanna` and `james`."""
    people = {
        "joanna": {"name": "Joanna Whitcombe", "context": "Joanna Whitcombe handles the claim."},
        "james": {"name": "James Whitcombe", "properties": {"office": "Leeds"}},
        "short": {"name": "J. Whitcombe", "context": "A J. Whitcombe rang."},
        "zoe": {"name": "Zoë Marchetti", "keys": {"email": "zoe@b.example"}},
        "zoe2": {"name": "Zoe Marchetti", "keys": {"email": "zoe@b.example"}, "aliases": ["Zed"]},
    }
    cautious = Config(embedder={"backend": "none"}, matching={"join": 0.8, "review": 0.05})
    documents = [{"source": s, "mentions": [{"id": "m", "type": "Person", **m}]} for s, m in people.items()]
    report = er.for_tenant(er.tenant, cautious).ingest(documents)
    found = {source: entity for (source, _), entity in report.entities.items()}
    er.reject(found["joanna"], found["james"])
    return found
