import pytest

from benchmarks import harness
from benchmarks.peers import CONTESTANTS, heats
from neo4j_er.local import LATEST


def test_a_folder_of_the_users_is_refused(tmp_path):
    (tmp_path / "neo4j").mkdir()
    with pytest.raises(SystemExit, match="no benchmark made"), harness.server(LATEST, tmp_path):
        pass
    assert [path.name for path in tmp_path.rglob("*")] == ["neo4j"]


def test_a_capped_peer_is_raced_on_its_own_documents():
    capped, full = heats([{}] * 100, list(CONTESTANTS), 40)
    assert (len(capped.documents), capped.names) == (40, ["ours-bulk", "ours-single", "agent-memory"])
    assert (len(full.documents), full.names) == (100, ["ours-bulk", "graphrag-exact", "graphrag-fuzzy"])
