import json

import pytest

from neo4j_er.cli.app import run


@pytest.mark.extras
def test_its_output_is_input_for_resolving(tmp_path, capsys):
    texts = {"a.txt": "\ufeffMicrosoft hired Maria Lopez.", "b.txt": "She later sued Microsoft."}
    for name, text in texts.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert run(["extract", *(str(tmp_path / name) for name in texts)]) == 0
    documents = tmp_path / "documents.jsonl"
    documents.write_text(capsys.readouterr().out, encoding="utf-8")
    assert run(["deduplicate", str(documents), "--preset", "exact", "--json"]) == 0
    entities = json.loads(capsys.readouterr().out)["entities"]
    assert {entity["name"]: entity["mention_count"] for entity in entities} == {
        "Microsoft": 2,
        "Maria Lopez": 1,
    }


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [(None, [], "note.txt"), (b"caf\xe9", [], "--encoding"), (b"Text", ["--llm", "small"], "go together")],
)
def test_bad_input_is_refused_before_a_model_loads(tmp_path, capsys, content, options, message):
    path = tmp_path / "note.txt"
    if content:
        path.write_bytes(content)
    assert run(["extract", str(path), *options]) == 1
    assert message in capsys.readouterr().err
