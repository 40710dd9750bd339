"""An outcome, measured against each mention's true entity."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import combinations
from math import comb
from typing import Literal

from neo4j_er.evaluation.figures import evaluation, share
from neo4j_er.evaluation.inputs import Corpus, Gold
from neo4j_er.evaluation.outcome import Outcome
from neo4j_er.evaluation.reports import Evaluation, Mistake
from neo4j_er.formats.labels import MentionKey

# Mentions that share both their true entity and the one that they were given.
Piece = list[MentionKey]


def evaluate_gold(corpus: Corpus, outcome: Outcome) -> Evaluation:
    gold, entity_of = corpus.gold, outcome.entity_of
    names = {(document.source, m.id): m.name for document in corpus.documents for m in document.mentions}
    # A mention that was set aside is a piece of its own.
    found = {key: entity_of.get(key, key) for key in gold}
    true_entities = _pieces(gold, found)

    def why_mixed(pieces: list[Piece]) -> str:
        return f"{len(pieces)} things in one entity"

    def why_apart(pieces: list[Piece]) -> str:
        return outcome.why_apart(entity_of.get(pieces[0][0]), entity_of.get(pieces[1][0]))

    return evaluation(
        "b_cubed",
        len(gold),
        gold,
        found,
        blocking_recall=_blocking_recall(true_entities, outcome),
        queue=len(outcome.pending),
        queue_true=share([same for _, same in labelled_queue(gold, outcome)]),
        mistakes=[
            *_mistakes("wrong merge", _pieces(found, gold), names, why_mixed),
            *_mistakes("missed", true_entities, names, why_apart),
        ],
    )


def labelled_queue(gold: Gold, outcome: Outcome) -> list[tuple[float, bool]]:
    """Each pending pair's confidence, and whether its sides are mostly the same true entity."""
    labels: dict[str | None, Counter[Hashable]] = {}
    for key, label in gold.items():
        labels.setdefault(outcome.entity_of.get(key), Counter())[label] += 1
    main = {entity: counts.most_common(1)[0][0] for entity, counts in labels.items()}
    return [
        (score, main[a] == main[b]) for (a, b), score in outcome.pending.items() if a in main and b in main
    ]


def _pieces(outer: Gold, inner: Gold) -> list[list[Piece]]:
    """The mentions of each outer group, divided by the inner grouping, the largest piece first."""
    groups: dict[Hashable, dict[Hashable, Piece]] = {}
    for key, label in outer.items():
        groups.setdefault(label, {}).setdefault(inner[key], []).append(key)
    return [sorted(pieces.values(), key=len, reverse=True) for pieces in groups.values()]


def _blocking_recall(true_entities: list[list[Piece]], outcome: Outcome) -> float | None:
    true = sum(comb(sum(map(len, pieces)), 2) for pieces in true_entities)
    weighed = sum(comb(len(piece), 2) for pieces in true_entities for piece in pieces)
    for pieces in true_entities:
        sized = [(outcome.entity_of.get(piece[0]), len(piece)) for piece in pieces]
        weighed += sum(m * n for (a, m), (b, n) in combinations(sized, 2) if outcome.were_weighed(a, b))
    return weighed / true if true else None


def _mistakes(
    kind: Literal["wrong merge", "missed"],
    groups: Iterable[list[Piece]],
    names: Mapping[MentionKey, str],
    cause: Callable[[list[Piece]], str],
) -> Iterator[Mistake]:
    """One for each group that is in several pieces, told by its two largest."""
    for pieces in groups:
        if len(pieces) > 1:
            a, b = (_typical(piece, names) for piece in pieces[:2])
            yield Mistake(
                kind=kind,
                left=names[a],
                right=names[b],
                left_mention=a,
                right_mention=b,
                pairs=_across(pieces),
                cause=cause(pieces),
            )


def _typical(piece: Piece, names: Mapping[MentionKey, str]) -> MentionKey:
    counts = Counter(names[key] for key in piece)
    return max(piece, key=lambda key: counts[names[key]])


def _across(pieces: list[Piece]) -> int:
    return comb(sum(map(len, pieces)), 2) - sum(comb(len(piece), 2) for piece in pieces)
