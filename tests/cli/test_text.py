"""Users' text stays text."""

import csv
import io

import pytest

from neo4j_er import Config
from neo4j_er.cli.terminal import warn

OBEYED = "\x1b\x07\x9b\u202e\r"
ODD = f"[bold red]x[/] :smile: {OBEYED}"
FORMULA = '=HYPERLINK("http://x.example")'


@pytest.fixture
def odd(er):
    """Two entities that wait for review, with odd text wherever it can go."""
    mention = {"name": f"=Velmora {ODD}", "type": "Organization", "context": ODD, "description": ODD}
    mention |= {"aliases": [f"a{ODD}"], "properties": {ODD: ODD}}
    other = {"id": "o", "name": "Nordhaven", "type": ODD}
    documents = [
        {
            "source": source,
            "mentions": [mention | {"id": id}, other],
            "relations": [{"subject": id, "predicate": ODD, "object": "o"}],
        }
        for source, id in ((FORMULA, ' a,"b"\n'), (f"-{ODD}", "'=007"))
    ]
    cautious = er.for_tenant(
        er.tenant, Config(embedder={"backend": "none"}, matching={"join": 1, "review": 0.05})
    )
    return cautious.ingest(documents).entities


def test_no_command_passes_control_characters_on(cli, er, odd):
    entity = odd[FORMULA, ' a,"b"\n']
    er.reject(entity, odd[FORMULA, "o"], actor=ODD, note=ODD)
    query = "MATCH (e:Entity {er_tenant: $tenant}) RETURN e.description AS `\x1b`"
    commands = [("show", entity), ("find", f"=Velmora {ODD}"), ("pending",), ("history",), ("cypher", query)]
    for words in commands:
        assert r"[bold red]x[/] :smile: \x1b\x07\x9b\u202e" in cli(*words).out, words
    for words in [*commands, *((*words, "--json") for words in commands), ("export",), ("pending", "--csv")]:
        assert set(cli(*words).out).isdisjoint(OBEYED), words
    assert set(cli("export", "--assignments", columns=80).out).isdisjoint(OBEYED)
    assert set(cli("ingest", ODD, code=1).err + cli(ODD, code=2).err).isdisjoint(OBEYED)
    assert cli("show", entity, "--json").json["properties"] == er.show(entity).properties


def cells(ran):
    return list(csv.reader(io.StringIO(ran.out, newline="")))


def test_the_review_sheet_holds_no_formula(cli, odd):
    sheet = [cell for row in cells(cli("pending", "--csv")) for cell in row]
    assert any(cell.startswith("'=Velmora") for cell in sheet)
    assert not any(cell.startswith(tuple("=+-@")) for cell in sheet)


def test_assignments_are_exact_unless_they_are_for_a_spreadsheet(cli, odd):
    exact = cli("export", "--assignments")
    header, *rows = cells(exact)
    assert header == ["source", "mention", "entity"] and "--spreadsheet" in exact.err
    assert {(source, mention): entity for source, mention, entity in rows} == odd
    guarded = cli("export", "--assignments", "--spreadsheet")
    assert {row[0] for row in cells(guarded)[1:]} == {f"'{FORMULA}", f"'-{ODD}"} and guarded.err == ""


def test_a_command_in_an_error_stays_on_one_line(capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "30")
    command = "  python -m pip install --quiet 'neo4j-er[web]==0.1.0'"
    warn("error", f"Run:\n{command}")
    assert capsys.readouterr().err.splitlines()[-1] == command
