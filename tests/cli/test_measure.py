import json
from pathlib import Path

from neo4j_er import Config, Resolver
from neo4j_er.cli.chart import chart
from neo4j_er.evaluation.reports import Point

PAIRS = str(Path(__file__).parents[1] / "data" / "pairs.tsv")
PLAIN = ("--config", "plain.toml")


def test_evaluate_is_a_gate(cli):
    Path("l.csv").write_text("left,right,label\nNordhaven Ltd,NORDHAVEN LTD,yes\nGate 214,Gate 215,yes\n")
    passed = cli("evaluate", "l.csv", *PLAIN, "--min-precision", "1", "--min-recall", "0.5")
    assert "Gate 214" in passed.out and "veto" in passed.out
    failed = cli("evaluate", "l.csv", *PLAIN, "--min-recall", "0.51", "--json", code=1)
    assert failed.json["recall"] == 0.5 and "pair recall is 0.5000, below --min-recall 0.51" in failed.err
    assert "between 0 and 1" in cli("evaluate", "l.csv", "--min-precision", "95", code=1).err


def test_evaluate_takes_documents_and_gold(cli):
    documents = [{"source": source, "mentions": [{"id": "m", "name": "Nordhaven Ltd"}]} for source in "ab"]
    Path("d.jsonl").write_text("\n".join(map(json.dumps, documents)))
    Path("gold.csv").write_text("source,mention,entity\na,m,1\nb,m,2\n")
    ran = cli("evaluate", "gold.csv", "--documents", "d.jsonl", *PLAIN, "--min-precision", "0.9", code=1)
    assert "wrong merge" in ran.out and "B-cubed precision is 0.5000" in ran.err


def test_tune_writes_a_config_that_passes_the_gate(cli, follow, er, driver, ids):
    tuned = cli("tune", PAIRS, "--precision", "0.99")
    assert "● precision" in tuned.out
    follow(tuned, "Make them the tenant's")
    assert Resolver(driver, er.tenant).config == Config.load("tuned.toml")
    assert Config.load("tuned.toml").embedder.backend == "none"
    cli("evaluate", PAIRS, "--config", "tuned.toml", "--min-precision", "0.99")
    assert "tuned.toml exists" in cli("tune", PAIRS, code=1).err


def test_tune_writes_nothing_that_the_labels_do_not_support(cli):
    assert "too few labels" in cli("tune", *PLAIN, code=1).err
    Path("l.csv").write_text(
        "left,right,label\n" + "Nordhaven Ltd,Nordhaven Ltd,yes\nVelmora AG,Velmora AG,no\n" * 10
    )
    assert "out of reach" in cli("tune", "l.csv", *PLAIN, code=1).err
    assert not Path("tuned.toml").exists()


def test_the_chart_puts_each_figure_at_its_threshold():
    curve = [
        Point(threshold=0.2, precision=0.5, recall=1, joined=20),
        Point(threshold=0.4, precision=0.8, recall=0.8, joined=10),
    ]
    assert [line.plain for line in chart(curve, 0.6, width=30)][:11:2] == [
        "1.00 ┤    ○       ┊",
        "0.90 ┤            ┊",
        "0.80 ┤     ◉◉◉◉   ┊",
        "0.70 ┤            ┊",
        "0.60 ┤            ┊",
        "0.50 ┤    ●       ┊",
    ]
