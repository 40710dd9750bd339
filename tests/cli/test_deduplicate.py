import json

import pytest

from neo4j_er.cli.app import run


@pytest.fixture
def file(tmp_path):
    names = ["Brelix Group", "BRELIX GROUP", "it"]
    lines = [json.dumps({"source": f"s{n}", "mentions": [{"name": name}]}) for n, name in enumerate(names)]
    path = tmp_path / "documents.jsonl"
    path.write_text("\n".join(lines))
    return path


def deduplicate(file, *options):
    return run(["deduplicate", str(file), "--preset", "exact", *options])


def test_summary(file, capsys):
    assert deduplicate(file) == 0
    assert "3 mentions gave 1 entity and 0 relations" in capsys.readouterr().out


def test_json_and_assignments_agree(file, capsys):
    deduplicate(file, "--json")
    result = json.loads(capsys.readouterr().out)
    [entity] = result["entities"]
    assert result["assignments"]["s1"] == {"BRELIX GROUP": entity["id"]}
    assert result["set_aside"] == {"s2": {"it": "stop_word"}}
    deduplicate(file, "--assignments")
    assert capsys.readouterr().out.splitlines()[2:] == [f"s1,BRELIX GROUP,{entity['id']}", "s2,it,"]


def test_a_bad_line_fails_the_command_but_costs_no_other(file, capsys):
    file.write_text(file.read_text() + "\nnot JSON")
    assert deduplicate(file, "--json") == 1
    printed = capsys.readouterr()
    assert len(json.loads(printed.out)["entities"]) == 1
    assert "line 4" in printed.err
