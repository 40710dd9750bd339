"""The real models. Their first use downloads them."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from neo4j_er.embedding import DEFAULT_MODEL, Encoder, load_embedder
from neo4j_er.errors import EmbedderError

TORCH_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
MODELS = [
    ("fastembed", DEFAULT_MODEL),
    pytest.param("sentence-transformers", TORCH_MODEL, marks=pytest.mark.extras),
]
TEXTS = ["a physician at the hospital", "a doctor in the clinic", "quarterly tax invoice"]
# Exits at once on a name look-up or connection, so that no library can catch it and carry on.
NO_NETWORK = """
import os, sys
sys.addaudithook(lambda event, _: event in ("socket.getaddrinfo", "socket.connect") and os._exit(9))
"""


def encode(backend, model, texts):
    return Encoder(load_embedder(backend, model)).encode(texts)


def python(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


def encoding(backend, model):
    return f"from neo4j_er.embedding import *; Encoder(load_embedder({backend!r}, {model!r})).encode(['a'])"


@pytest.mark.parametrize(("backend", "model"), MODELS)
class TestEachBackend:
    def test_like_meanings_lie_close(self, backend, model):
        physician, doctor, invoice = encode(backend, model, TEXTS)
        assert physician.shape == (384,)
        assert physician @ doctor > 0.6 > 0.3 > physician @ invoice

    def test_text_is_cut_to_the_models_limit(self, backend, model):
        start = "river bank " * 400
        short, long = encode(backend, model, [start, start + "tax invoice " * 5000])
        assert short @ long > 0.999

    def test_any_script_and_no_text_at_all(self, backend, model):
        assert encode(backend, model, ["", " ", "東京", "Москва", "🙂", "\x00"]).shape == (6, 384)

    def test_large_batches_from_several_threads_keep_their_order(self, backend, model):
        texts = [f"{TEXTS[number % 3]} {number}" for number in range(100)]
        topics = encode(backend, model, TEXTS)
        with ThreadPoolExecutor(2) as pool:
            for vectors in pool.map(lambda _: encode(backend, model, texts), range(2)):
                assert (vectors @ topics.T).argmax(axis=1).tolist() == [number % 3 for number in range(100)]

    def test_a_cached_model_loads_silently_and_without_the_network(self, backend, model):
        encode(backend, model, TEXTS)
        assert python(NO_NETWORK + encoding(backend, model)) == (0, "", "")


def test_creating_an_embedder_loads_nothing():
    code = """
import sys
from neo4j_er.embedding import *
print(Encoder(load_embedder("fastembed")).name, {"fastembed", "onnxruntime", "torch"} & set(sys.modules))
"""
    assert python(code) == (0, "fastembed:all-MiniLM-L6-v2 set()\n", "")


def test_an_unknown_backend_or_model_is_an_error():
    with pytest.raises(EmbedderError, match="'word2vec'"):
        load_embedder("word2vec", "any")
    with pytest.raises(EmbedderError, match="could not load the model 'no-such-model'"):
        encode("fastembed", "no-such-model", TEXTS)


def test_without_the_extra_the_message_says_what_to_install():
    hide = "import sys; sys.modules['sentence_transformers'] = None; "
    _, _, stderr = python(hide + encoding("sentence-transformers", TORCH_MODEL))
    assert "[sentence-transformers]" in stderr


@pytest.mark.extras
def test_a_model_in_a_folder(tmp_path):
    from sentence_transformers import SentenceTransformer

    by_name = encode("sentence-transformers", TORCH_MODEL, TEXTS)
    SentenceTransformer(TORCH_MODEL, local_files_only=True).save(str(tmp_path), create_model_card=False)
    np.testing.assert_allclose(encode("sentence-transformers", str(tmp_path), TEXTS), by_name, atol=1e-5)


@pytest.mark.extras
def test_a_folder_without_a_model_is_an_error(tmp_path):
    with pytest.raises(EmbedderError, match="could not load the model"):
        encode("sentence-transformers", str(tmp_path), TEXTS)


@pytest.mark.extras
def test_the_default_model_agrees_with_its_original():
    quantised = encode("fastembed", DEFAULT_MODEL, TEXTS)
    assert (quantised * encode("sentence-transformers", TORCH_MODEL, TEXTS)).sum(axis=1).min() > 0.97
