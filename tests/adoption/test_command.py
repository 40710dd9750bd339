import csv
import io

from tests.adoption.graphs import Host
from tests.cli.conftest import cli, follow  # noqa: F401 (fixtures)


def test_a_dry_run_leads_to_the_run_and_that_to_its_undo(cli, follow, host):  # noqa: F811
    before = host.snapshot()
    dry = cli("adopt", "graphrag", "--label", host.label, "--dry-run", "--config", "plain.toml")
    for said in ("Would adopt 8 nodes", "stop_word: 1", "Largest clusters", "Least certain merges"):
        assert said in dry.out
    assert host.snapshot() == before
    applied = follow(dry, "Apply")
    assert len(host.names()) == 5
    assert "Gave 8 nodes back" in follow(applied, "Undo").out
    assert host.snapshot() == before


def test_a_profile_from_a_file_and_merges_as_text_in_a_sheet(cli, cypher, tmp_path):  # noqa: F811
    host = Host(cypher, "graphrag")
    for _ in range(2):
        host.node("", "Organization", {"title": "=Halvorsen Shipping"})
    (tmp_path / "own.toml").write_text(f'labels = ["{host.label}"]\nname_property = "title"\n')
    (row,) = csv.DictReader(
        io.StringIO(cli("adopt", "own.toml", "--dry-run", "--csv", "--config", "plain.toml").out)
    )
    assert (row["action"], row["other_name"]) == ("merge", "'=Halvorsen Shipping")
    assert "--label" in cli("adopt", code=1).err
