import json
from pathlib import Path


def lines(*documents):
    return "".join(json.dumps({"source": s, "mentions": [{"name": name}]}) + "\n" for s, name in documents)


def test_several_files_and_standard_input(cli, er):
    Path("a.jsonl").write_text(lines(("a", "Nordhaven Ltd")))
    ran = cli(
        "ingest", "a.jsonl", "-", "--config", "plain.toml", stdin=lines(("b", "NORDHAVEN LTD"), ("c", "it"))
    )
    assert "3 documents" in ran.out and "set aside" in ran.out and ran.err == ""
    assert (er.stats().sources, er.stats().entities) == (3, 1)


def test_refusals_still_give_one_json_value(cli, er):
    given = lines(("a", "Velmora")) + "{oops\n" + lines(("b", " "), ("c", "it"))
    ran = cli("ingest", "-", "--json", "--preset", "exact", stdin=given, code=1)
    assert (ran.json["documents"], ran.json["refused"]) == (2, 2)
    assert ran.json["entities"] == {"a": {"Velmora": ran.json["entities"]["a"]["Velmora"]}, "c": {"it": None}}
    assert [problem[:22] for problem in ran.json["problems"]] == [f"standard input, line {n}" for n in (2, 3)]
    assert "line 3, source 'b': mentions[0].name: is blank" in ran.err


def test_other_content_needs_replace(cli, er):
    cli("ingest", "-", "--config", "plain.toml", stdin=lines(("a", "Velmora")))
    assert "unchanged" in cli("ingest", "-", stdin=lines(("a", "Velmora"))).out
    assert "replace" in cli("ingest", "-", stdin=lines(("a", "Nordhaven")), code=1).err
    assert cli("ingest", "-", "--replace", "--json", stdin=lines(("a", "Nordhaven"))).json["replaced"] == 1
    assert er.find("Nordhaven") and not er.find("Velmora")


def test_a_missing_file_stores_nothing(cli, er):
    Path("a.jsonl").write_text(lines(("a", "Velmora")))
    assert "absent.jsonl: does not exist" in cli("ingest", "a.jsonl", "absent.jsonl", code=1).err
    assert er.stats().sources == 0


def test_another_config_is_refused_until_a_rebuild(cli, follow):
    Path("other.toml").write_text('preset = "exact"\n[identity]\nfixed_properties = ["hull"]\n')
    cli("ingest", "-", "--preset", "exact", stdin=lines(("a", "Velmora")))
    again = ("ingest", "-", "--config", "other.toml")
    assert "rebuild" in cli(*again, stdin=lines(("b", "Nordhaven")), code=1).err
    follow(cli("rebuild", "--config", "other.toml"), "Weigh them again")
    cli(*again, stdin=lines(("b", "Nordhaven")))
