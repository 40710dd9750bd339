import csv
import io
import json
import re
import tomllib
from dataclasses import fields

import pytest

from neo4j_er import Config, results
from tests.reviewing import queue

ID = re.compile(r"\b[a-z]-[0-9a-f]{10}-[0-9a-f]{13}\b")


def same(er, a, b):
    return er.show(a).id == er.show(b).id


def test_json_has_the_fields_of_the_python_results(cli, ids):
    a, b = ids["short"], ids["joanna"]
    commands = {
        ("resolve", "Velmora"): results.Entity,
        ("find", "Zoe Marchetti"): results.Found,
        ("show", a): results.EntityDetails,
        ("explain", a, b): results.Explanation,
        ("history",): results.Event,
        ("pending",): results.PendingPair,
        ("reject", a, b): results.Verdict,
        ("merge", a, ids["james"]): results.MergeEvent,
        ("split", ids["zoe"], "--source", "zoe2"): results.Split,
        ("rename", b, "Jo"): results.Entity,
        ("drop-alias", b, "Joanna Whitcombe"): results.Entity,
        ("dream",): results.Run,
        ("rebuild",): results.Rebuilt,
        ("check",): results.CheckReport,
        ("stats",): results.Stats,
        ("forget", "--everything", "--yes"): results.Forgotten,
    }
    for words, result in commands.items():
        value = cli(*words, "--json").json
        assert list(value[0] if isinstance(value, list) else value) == [f.name for f in fields(result)], words


def test_resolve_and_find_take_a_mentions_fields(cli, ids):
    words = ("Z. M.", "--type", "Person", "--key", "email=zoe@b.example")
    assert ids["zoe"] in cli("find", *words).out
    resolved = cli("resolve", *words, "--property", "desk=a=4", "--source", "hr", "--json").json
    assert (resolved["id"], resolved["properties"]) == (ids["zoe"], {"desk": "a=4"})
    assert "in hr" in cli("show", ids["zoe"]).out
    assert "Nothing matches" in cli("find", "Qxzzy").out
    assert "NAME=VALUE" in cli("find", "x", "--key", "email", code=1).err


def test_explain_takes_entities_a_join_or_a_mention(cli, er, ids):
    expected = er.explain(ids["short"], ids["joanna"])
    shown = cli("explain", ids["short"], ids["joanna"]).out
    assert expected.outcome in shown and all(reason.meaning in shown for reason in expected.evidence)
    (join,) = (event for event in er.history(ids["zoe"]) if event.source == "zoe2")
    assert cli("explain", join.id).out == cli("explain", "--mention", "zoe2", "m").out
    assert "explain takes" in cli("explain", code=1).err


def test_pending_shows_rivals_together_and_pages(cli, follow, ids):
    shown = cli("pending").out
    assert shown.count("A J. Whitcombe rang.") == 1
    assert "Joanna Whitcombe handles the claim." in shown and "James Whitcombe" in shown
    first = cli("pending", "--limit", "1", "--type", "Person", "--about", ids["short"])
    second = follow(first, "Next page")
    assert (ids["james"] in first.out) != (ids["james"] in second.out) and "Next page" not in second.out
    assert "No pairs" in cli("pending", "--type", "Location").out


def test_each_suggested_undo_works(cli, follow, er, ids):
    a, b = ids["short"], ids["joanna"]
    for verb in ("reject", "accept"):
        follow(cli(verb, a, b), "Undo")
        assert {a, b} in queue(er) and len(er.verdicts()) == 1
    split = follow(cli("merge", a, b), "Undo")
    assert not same(er, a, b) and "Revoked the verdict" in split.out
    merged = follow(split, "Undo")
    assert same(er, a, b) and "Revoked the verdict" in merged.out


def test_a_verdict_keeps_its_actor_and_note(cli, ids):
    verdict = cli("reject", ids["short"], ids["james"], "--actor", "ana", "--note", "retired", "--json").json
    assert re.search(f"different +{verdict['id']}.*by ana retired", cli("history", ids["short"]).out)
    assert verdict["id"] in cli("accept", ids["short"], ids["james"]).out


def answered(sheet, answers):
    """The sheet as a spreadsheet with a European locale saves it."""
    rows = list(csv.DictReader(io.StringIO(sheet)))
    saved = io.StringIO()
    writer = csv.DictWriter(saved, rows[0], delimiter=";")
    writer.writeheader()
    writer.writerows(row | {"answer": answers[row["right_name"]]} for row in rows)
    return "\ufeff" + saved.getvalue()


def test_the_sheet_goes_out_and_comes_back(cli, er, ids):
    sheet = cli("pending", "--csv").out
    assert "no row is answered" in cli("accept", "--file", "-", stdin=sheet, code=1).err
    answers = answered(sheet, {"Joanna Whitcombe": "Yes", "James Whitcombe": "n"})
    assert "Accepted 1 pair and rejected 1" in cli("accept", "--file", "-", stdin=answers).out
    assert same(er, ids["short"], ids["joanna"]) and er.stats().pending == 0


def test_a_sheet_that_contradicts_a_verdict_is_refused_in_part(cli, er, ids):
    answers = answered(cli("pending", "--csv").out, {"Joanna Whitcombe": "yes", "James Whitcombe": "no"})
    er.reject(ids["short"], ids["joanna"])
    ran = cli("accept", "--file", "-", "--json", stdin=answers, code=1)
    assert (len(ran.json["verdicts"]), len(ran.json["refused"])) == (
        1,
        1,
    ) and "1 answer was refused" in ran.err


def test_split_takes_several_mentions(cli, er, ids):
    er.merge(ids["zoe"], ids["james"])
    split = cli("split", ids["zoe"], "--mention", "zoe", "m", "--mention", "zoe2", "m", "--json").json
    assert sorted(split["mentions"]) == [["zoe", "m"], ["zoe2", "m"]]


def test_a_name_stands_for_its_one_entity_and_is_never_guessed(cli, er, ids):
    assert cli("show", "zed").out == cli("show", ids["zoe"]).out
    assert cli("pending", "--about", "J. Whitcombe").out == cli("pending", "--about", ids["short"]).out
    assert ids["joanna"] in cli("show", "Joanna Whitcomb", code=1).err
    assert "`search`" in cli("history", "Qxzzy", code=1).err
    halves = cli("split", "Zoe Marchetti", "--source", "zoe2", "--json").json
    er.rename(halves["kept"], "Zed")
    refusal = cli("show", "Zed", code=1).err
    assert "Several" in refusal and halves["kept"] in refusal
    assert re.search(f"{halves['entity']}.* zoe2$", refusal, re.MULTILINE)
    assert "Several" in cli("merge", "Zed", "James Whitcombe", code=1).err
    assert "--source" in cli("split", "James Whitcombe", code=1).err


def test_verbs_on_pairs_take_names(cli, er, ids):
    pair = "J. Whitcombe", "James Whitcombe"
    assert cli("explain", *pair).out == cli("explain", ids["short"], ids["james"]).out
    assert "James Whitcombe (Person) stay apart" in cli("reject", *pair).out
    assert "J. Whitcombe is not James Whitcombe" in cli("verdicts").out
    cli("accept", "J. Whitcombe", "Joanna Whitcombe")
    cli("rename", "James Whitcombe", "Jim Whitcombe")
    cli("merge", "Jim Whitcombe", "Zed")
    assert same(er, ids["short"], ids["joanna"]) and same(er, ids["james"], ids["zoe"])


def test_an_empty_answer_names_the_tenant(cli, er):
    for words in ("pending",), ("history",), ("verdicts",), ("overview",), ("find", "x"), ("search", "x"):
        assert er.tenant in cli(*words).out, words


def test_a_bad_merge_is_found_by_its_names_and_its_split_can_be_tried(cli, er, ids):
    event = er.merge(ids["zoe"], ids["james"])
    row = re.search(f"merge +{event.id}.*", cli("history").out)[0]
    assert "Marchetti" in row and "James Whitcombe" in row
    stay, leave = cli("split", event.id, "--dry-run").out.split("Would leave")
    assert ("Marchetti" in stay) == ("James Whitcombe" in leave) != ("James Whitcombe" in stay)
    assert same(er, ids["zoe"], ids["james"])


def test_a_table_of_nodes_and_edges_leaves_out_the_bookkeeping(cli, ids):
    query = "MATCH (a:Entity {er_id: $id})-[s:SAME_AS]->(b {name: 'James Whitcombe'}) RETURN *"
    shown = cli("cypher", query, "--param", f"id={ids['short']}").out
    assert re.search(r"^s\.status +pending$", shown, re.MULTILINE)
    assert re.findall(r"\ber_\w+", shown) == ["er_id"] * 2
    assert re.search(r"^b\.office +Leeds$", shown, re.MULTILINE)


def test_a_dream_can_be_tried_run_and_undone(cli, follow, er, ids, tmp_path):
    er.forget(source="james")
    (tmp_path / "eager.toml").write_text(
        '[embedder]\nbackend = "none"\n[matching]\njoin = 0.1\nreview = 0.1\n'
    )
    tried = cli("dream", "--all", "--dry-run", "--config", "eager.toml")
    assert "1 pair would be merged" in tried.out
    assert not same(er, ids["short"], ids["joanna"])
    dreamt = follow(tried, "Apply")
    assert same(er, ids["short"], ids["joanna"])
    follow(dreamt, "Undo")
    assert not same(er, ids["short"], ids["joanna"])


@pytest.mark.parametrize(
    ("flags", "typed", "stdin", "code"),
    [
        ((), False, "y\n", 1),
        ((), True, "\n", 1),
        ((), True, "", 1),
        ((), True, "y\n", 0),
        (("--yes",), False, "", 0),
    ],
)
def test_forget_needs_a_yes(cli, er, ids, flags, typed, stdin, code):
    cli("forget", "--prefix", "zoe", *flags, typed=typed, stdin=stdin, code=code)
    assert er.stats().sources == (5 if code else 3)


@pytest.mark.parametrize("flags", [(), ("--source", "a", "--everything")])
def test_forget_needs_one_target(cli, flags):
    assert "exactly one" in cli("forget", "--yes", *flags, code=1).err


def test_check_fails_on_a_broken_graph(cli, cypher, ids):
    assert "hold" in cli("check").out
    cypher("MATCH (:Entity {er_id: $id})-[r:EXTRACTED_FROM]->() DELETE r", id=ids["james"])
    assert ids["james"] in cli("check", code=1).out
    assert cli("check", "--json", code=1).json["ok"] is False


def test_export_as_lines_or_one_value(cli, er, ids):
    rows = [json.loads(line) for line in cli("export").out.splitlines()]
    assert rows == cli("export", "--json").json and {row["id"] for row in rows} == set(ids.values())
    assert cli("export", "--json", "--tenant", f"{er.tenant}-empty").json == []


def test_cypher(cli, ids):
    query = "MATCH (e:Entity {er_tenant: $tenant, name: $name}) "
    query += "RETURN e.er_id AS id, $n + 1 AS n, date('2026-03-02') AS day"
    words = ("cypher", query, "--param", "name=James Whitcombe", "--param", "n=41")
    assert cli(*words, "--json").json == [{"id": ids["james"], "n": 42, "day": "2026-03-02"}]
    assert cli(*words).out.split() == ["id", "n", "day", ids["james"], "42", "2026-03-02", "1", "row"]
    walk = "MATCH p = (:Entity {er_id: $id})<-[:SAME_AS]-({name: 'J. Whitcombe'}) RETURN p"
    (row,) = cli("cypher", walk, "--param", f"id={ids['james']}", "--json").json
    assert [x.get("name", x.get("status")) for x in row["p"]] == [
        "James Whitcombe",
        "pending",
        "J. Whitcombe",
    ]
    nested = cli("cypher", "RETURN [{wait: duration($query)}] AS a", "--param", "query=P1D", "--json")
    assert nested.json == [{"a": [{"wait": "P1D"}]}]
    for bad in ("RETRUN 1",), ("RETURN '\udcff'",), ("RETURN $n", "--param", f"n={2**64}"):
        assert cli("cypher", *bad, code=1).err.startswith("error: ")


def test_config_prints_what_loads_again(cli, er, ids):
    assert cli("config").out == Config.default_text()
    assert Config(**tomllib.loads(cli("config", "--preset", "blend").out)) == Config.preset("blend")
    both = cli("config", "--preset", "blend", "--config", "plain.toml", "--json").json
    assert (both["matching"]["scorer"], both["embedder"]["backend"]) == ("blend", "none")
    assert tomllib.loads(cli("config", "--tenant", er.tenant).out)["embedder"] == {"backend": "none"}


@pytest.mark.parametrize("columns", [30, 80, 140])
def test_ids_stay_whole_at_any_width(cli, er, ids, columns):
    er.merge(ids["zoe"], ids["james"], note="a long note " * 9)
    for words in ("history",), ("show", ids["zoe"]), ("find", "Zoe Marchetti"), ("pending",):
        piped, narrow = cli(*words).out, cli(*words, columns=columns).out
        assert sorted(ID.findall(narrow)) == sorted(ID.findall(piped)) != []
        assert columns < 80 or all(
            len(line) <= columns for line in narrow.splitlines() if "neo4j-er" not in line
        )


def test_server_status_and_env(cli, address):
    assert cli("server", "start", "--json").json == cli("server", "status", "--json").json
    assert address.uri in cli("server", "status").out
    assert f"export NEO4J_URI={address.uri}\n" in cli("server", "env").out


def test_a_server_that_is_down(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("NEO4J_ER_HOME", str(tmp_path / "unused"))
    assert "not running" in cli("server", "status", code=1).out
    assert cli("server", "stop", "--json").json == {"stopped": False}
