import gzip
from pathlib import Path

from neo4j_er.cli.app import run

TABLE = """Ref;Company;Founded
a;Fjordline Robotics AS;03/04/2011
b;Fjordline Robotics;03/04/2011
b;Quayside Mills;
"""
OPTIONS = (
    "--column",
    "name=Company",
    "--column",
    "source=Ref",
    "--dates",
    "day-first",
    "--config",
    "plain.toml",
)


def test_several_shapes_in_one_call_and_again_from_standard_input(cli, er):
    Path("people.csv.gz").write_bytes(gzip.compress(b"name,type\nIngrid Halvorsen,Person\n"))
    Path("facts.json").write_text('[["Tomas Okonkwo", "founded", "Quayside Mills"]]')
    assert (
        cli("ingest", "people.csv.gz", "facts.json", "--config", "plain.toml", "--json").json["mentions"] == 3
    )
    again = cli("ingest", "-", "--json", stdin="Name;Type\r\nIngrid Halvorsen;Person").json
    assert (again["mentions"], again["unchanged"]) == (0, 1) and er.check().ok


def test_ingest_deduplicate_and_evaluate_read_alike(cli, er, capsys):
    Path("t.csv").write_text(TABLE)
    assert "t.csv, line 2: '03/04/2011' may be" in cli("ingest", "t.csv", *OPTIONS[:4], code=1).err
    cli("ingest", "t.csv", *OPTIONS)
    assert er.find("Fjordline Robotics")[0].entity.properties == {"founded": "2011-04-03"}
    assert run(["deduplicate", "t.csv", "--assignments", *OPTIONS]) == 0
    Path("gold.csv").write_text(capsys.readouterr().out)
    assert cli("evaluate", "gold.csv", "--documents", "t.csv", "--json", *OPTIONS).json["labels"] == 3
