import numpy as np
import pytest

from neo4j_er.embedding.vectors import pack, unpack


@pytest.mark.parametrize(
    ("vector", "components"),
    [
        ([1, 0, -0.25], [127, 0, -32]),
        ([-2e-30, 5e-31], [-127, 32]),
        ([3e38, -3e38], [127, -127]),
        ([0, 0], [0, 0]),
    ],
)
def test_pack_scales_to_the_largest_component(vector, components):
    assert np.frombuffer(pack(np.float32(vector)), np.int8).tolist() == components


@pytest.mark.parametrize("size", [1, 3, 384, 3072])
def test_a_round_trip_keeps_the_direction_and_then_changes_nothing(size):
    for vector in np.random.default_rng(size).normal(size=(50, size)).astype(np.float32):
        restored = unpack(pack(vector))
        assert restored.dtype == np.float32
        assert np.linalg.norm(restored) == pytest.approx(1, abs=1e-5)
        assert restored @ vector / np.linalg.norm(vector) > 0.9995
        assert pack(restored) == pack(vector)


def test_zeros_stay_zeros():
    assert unpack(bytes(3)).tolist() == [0, 0, 0]


def test_neo4j_reads_packed_vectors_as_we_do(cypher):
    a, b = map(pack, np.random.default_rng(0).normal(size=(2, 16)).astype(np.float32))
    (row,) = cypher("RETURN vector.similarity.cosine($a, $b) AS score", a=a, b=b)
    assert 2 * row["score"] - 1 == pytest.approx(unpack(a) @ unpack(b), abs=1e-5)
