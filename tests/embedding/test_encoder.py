import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest

from neo4j_er.embedding import Encoder
from neo4j_er.errors import EmbedderError


class Lengths:
    def __init__(self, **attributes):
        self.calls = []
        vars(self).update(attributes)

    def embed(self, texts):
        self.calls.append(texts)
        return [[len(text), 4] for text in texts]


def encoder(embed, **attributes):
    return Encoder(SimpleNamespace(embed=embed, name="mine", **attributes))


def test_rows_are_unit_and_in_order_and_each_text_is_embedded_once():
    embedder = Lengths()
    vectors = Encoder(embedder).encode(["abc", "", "abc"])
    assert vectors.dtype == np.float32
    np.testing.assert_allclose(vectors, [[0.6, 0.8], [0, 1], [0.6, 0.8]])
    assert embedder.calls == [["", "abc"]]


def test_no_texts_need_no_call():
    embedder = Lengths()
    assert len(Encoder(embedder).encode([])) == 0
    assert embedder.calls == []


@pytest.mark.parametrize(
    ("attributes", "name"),
    [
        ({"name": "a", "model": "b"}, "a"),
        ({"model": "b"}, "b"),
        ({"name": "", "model": object()}, f"{__name__}.Lengths"),
        ({}, f"{__name__}.Lengths"),
    ],
)
def test_name(attributes, name):
    assert Encoder(Lengths(**attributes)).name == name


@pytest.mark.parametrize(
    "answer", [[[3, 4]], ((3.0, 4.0),), np.float16([[3, 4]]), iter([np.int8([3, 4])]), [[3e-30, 4e-30]]]
)
def test_any_array_like_will_do(answer):
    np.testing.assert_allclose(encoder(lambda texts: answer).encode(["a"]), [[0.6, 0.8]], rtol=1e-6)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (None, "shape"),
        ([[1, 2]], r"shape \(1, 2\) for 2 texts"),
        ([1, 2], "shape"),
        ([[], []], "shape"),
        ([[[1]], [[2]]], "shape"),
        ([[1, 2], [1]], "failed"),
        ([["x"], ["y"]], "failed"),
        ([[1, 2], [0, 0]], "only zeros for 'bb'"),
        ([[1, float("nan")], [1, 2]], "NaN.* for 'a'"),
        ([[1, 2], [float("inf"), 1]], "infinity"),
    ],
)
def test_an_unusable_answer_is_an_error(answer, message):
    with pytest.raises(EmbedderError, match=f"'mine'.*{message}"):
        encoder(lambda texts: answer).encode(["a", "bb"])


def test_a_failure_keeps_its_cause():
    with pytest.raises(EmbedderError, match="'mine' failed: ZeroDivisionError") as caught:
        encoder(lambda texts: 1 / 0).encode(["a"])
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_the_size_may_not_change():
    growing = encoder(lambda texts: [[1] * len(texts[0])])
    growing.encode(["ab"])
    with pytest.raises(EmbedderError, match="size 3, but its size is 2"):
        growing.encode(["abc"])


def test_a_declared_size_is_held_to():
    with pytest.raises(EmbedderError, match="size 2, but its size is 8"):
        Encoder(Lengths(dimensions=8)).encode(["a"])


def test_an_object_that_cannot_embed_is_refused():
    with pytest.raises(EmbedderError, match=r"embed\(texts\)"):
        Encoder("all-MiniLM-L6-v2")


def test_a_thread_safe_embedder_gets_calls_side_by_side():
    both_inside = threading.Barrier(2, timeout=10)

    class Shared:
        thread_safe = True

        def embed(self, texts):
            both_inside.wait()
            return [[1.0, 0.0]]

    with ThreadPoolExecutor(2) as pool:
        assert [len(rows) for rows in pool.map(Encoder(Shared()).encode, [["a"], ["b"]])] == [1, 1]


def test_an_embedder_need_not_be_thread_safe():
    inside, most = [], []

    def embed(texts):
        inside.append(texts)
        time.sleep(0.002)
        most.append(len(inside))
        inside.pop()
        return [[1]]

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(encoder(embed).encode, [["a"]] * 12))
    assert most == [1] * 12
