"""`evaluate`."""

import uuid
from typing import TYPE_CHECKING

from neo4j_er.evaluation.bench import Bench
from neo4j_er.evaluation.gold import evaluate_gold
from neo4j_er.evaluation.inputs import Corpus, Documents, Labels, load_corpus, load_pairs
from neo4j_er.evaluation.outcome import Outcome
from neo4j_er.evaluation.pairs import evaluate_pairs
from neo4j_er.evaluation.reports import Evaluation
from neo4j_er.identity.decisions import pair_of

if TYPE_CHECKING:
    from neo4j_er.resolver import Resolver

SCRATCH_PREFIX = "scratch-"
_EVERY_PAIR = 2**31 - 1


def evaluate(
    er: "Resolver", bench: Bench, labels: Labels, documents: Documents | None, encoding: str
) -> Evaluation:
    if documents is None:
        return evaluate_pairs(load_pairs(labels, encoding), bench)
    corpus = load_corpus(labels, documents, encoding)
    return evaluate_gold(corpus, _resolve(er, bench, corpus))


def _resolve(er: "Resolver", bench: Bench, corpus: Corpus) -> Outcome:
    scratch = er.for_tenant(SCRATCH_PREFIX + uuid.uuid4().hex, bench.config)
    try:
        scratch.ingest(corpus.documents, assignments=False)
        scratch.dream()
        rows = scratch.export(assignments=True)
        entity_of = {(row["source"], row["mention"]): row["entity"] for row in rows if row["entity"]}
        pending = {pair_of(p.left.id, p.right.id): p.confidence for p in scratch.pending(limit=_EVERY_PAIR)}
    finally:
        scratch.forget(everything=True)
    readings = (reading for document in corpus.documents for reading in bench.read(document))
    return Outcome(entity_of, pending, readings, bench.matcher)
