"""Fits the matcher's weights on labelled corpora, and measures it. Everything runs in memory.

    python scripts/fit.py fit FOLDER...        writes the shipped weights
    python scripts/fit.py measure FOLDER...    prints the tables of docs/accuracy.md, from the last fit
    python scripts/fit.py presets FOLDER...    prints the presets' table

Each folder holds documents.jsonl and gold.csv.
"""

import gc
import pickle
from pathlib import Path

import cyclopts
from fitting import solver
from fitting.choices import Choice, record
from fitting.corpus import CachedEmbedder, Corpus, load_corpus
from fitting.measuring import measure, table
from platformdirs import user_cache_path

import neo4j_er
from neo4j_er.config import Config
from neo4j_er.embedding import Encoder
from neo4j_er.identity.clustering import cluster
from neo4j_er.identity.matcher import Matcher
from neo4j_er.identity.model import Curves

WEIGHTS = Path(neo4j_er.__file__).parent / "data" / "identity" / "weights.toml"
CACHE = user_cache_path("neo4j-er", appauthor=False) / "fitting"
PRESETS = ("exact", "cascade", "consolidate", "signals", "blend")
FITTED, SCORED = 0, 1
# The share of documents that lose their types in a second copy of a corpus that has types and no contexts.
UNTYPED = 0.6

app = cyclopts.App(help=__doc__)


@app.command(name="fit")
def fit_weights(*folders: Path, rounds: int = 4, cache: Path = CACHE) -> None:
    """Starts from the priors. Each round resolves the corpora and learns from the choices that arose.

    The rounds learn from half of the gold entities, so that the other half can be scored. Only the shipped
    weights are fitted on both.
    """
    embedder, corpora = CachedEmbedder(cache / "vectors.msgpack"), [load_corpus(folder) for folder in folders]
    corpora += [load_corpus(f, UNTYPED) for f, x in zip(folders, corpora, strict=True) if x.teaches_types()]
    choices: list[list[Choice]] = [[] for _ in corpora]
    curves: Curves = {}
    for number in range(rounds):
        for corpus, found in zip(corpora, choices, strict=True):
            # The model reads no vector of a mention without a context.
            new, clusters = record(corpus, curves, Encoder(embedder) if corpus.has_context() else None)
            # The choices of all rounds but the first are pooled, or the fit swings between bold and timid.
            found[:] = found + new if number > 1 else new
            print(f"round {number + 1}, {corpus.name}: {measure(corpus.half(SCORED), clusters)}", flush=True)
        embedder.save()
        curves = solver.fit([_of_fitted_half(found) for found in choices])
    names = [corpus.name for corpus in corpora]
    without = {
        name: solver.fit([x for n, x in zip(names, choices, strict=True) if n != name]) for name in names
    }
    (cache / "curves.pickle").write_bytes(pickle.dumps((curves, without)))
    WEIGHTS.write_text(solver.as_toml(solver.fit(choices), sorted(set(names))), encoding="utf-8")


@app.command(name="measure")
def measure_model(*folders: Path, cache: Path = CACHE) -> None:
    """Scores the half that was not fitted, in three orders, then each corpus by a model fitted without it."""
    embedder, corpora = CachedEmbedder(cache / "vectors.msgpack"), [load_corpus(folder) for folder in folders]
    curves, without = pickle.loads((cache / "curves.pickle").read_bytes())
    halves, matcher = [corpus.half(SCORED) for corpus in corpora], Matcher(Config(), curves)
    _report("Held out", [(x, matcher) for x in halves], embedder)
    _report("Fitted without it", [(x, Matcher(Config(), without[x.name])) for x in corpora], embedder)
    _report("Reversed", [(x.reversed(), matcher) for x in halves], embedder)
    _report("One document a call", [(x, matcher) for x in halves], embedder, batch=1)
    _report("No embedder", [(x, matcher) for x in halves if x.has_context()], None)
    untyped = [load_corpus(f, 1) for f, x in zip(folders, corpora, strict=True) if x.teaches_types()]
    _report("No types", [(x.half(SCORED), matcher) for x in untyped], embedder)


@app.command(name="presets")
def measure_presets(*folders: Path, cache: Path = CACHE) -> None:
    """Scores each preset on the same half as the model."""
    embedder = CachedEmbedder(cache / "vectors.msgpack")
    halves = [load_corpus(folder).half(SCORED) for folder in folders]
    for name in PRESETS:
        matcher = Matcher(Config.preset(name))
        _report(name, [(x, matcher) for x in halves], None if name == "exact" else embedder)


def _of_fitted_half(choices: list[Choice]) -> list[Choice]:
    return [choice for choice in choices if choice.half == FITTED]


def _report(
    title: str, runs: list[tuple[Corpus, Matcher]], embedder: CachedEmbedder | None, batch: int = 100
) -> None:
    results = {}
    for corpus, matcher in runs:
        is_embedded = corpus.has_context() or not matcher.scales.is_model
        encoder = Encoder(embedder) if embedder and is_embedded else None
        results[corpus.name] = measure(corpus, cluster(corpus.documents, matcher, encoder, batch))
        if embedder:
            embedder.save()
    if results:
        print(table(title, results), flush=True)


if __name__ == "__main__":
    # Millions of small objects live until the end, and none is in a cycle.
    gc.disable()
    app()
