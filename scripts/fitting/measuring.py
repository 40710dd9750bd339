"""How well a corpus was resolved."""

from collections import Counter
from collections.abc import Mapping
from statistics import mean
from typing import NamedTuple

from fitting.corpus import Corpus
from neo4j_er.evaluation.metrics import b_cubed
from neo4j_er.identity.clustering import Clusters


class Result(NamedTuple):
    precision: float
    recall: float
    f1: float
    pending: float  # pairs per 100 mentions
    true: float  # the share of the labelled pending pairs that are one thing

    def __str__(self) -> str:
        return "{:.3f} | {:.3f} | {:.3f} | {:.1f} | {:.0%}".format(*self)


def measure(corpus: Corpus, clusters: Clusters) -> Result:
    """Pending pairs count as apart. A blank label marks the other half, which is not scored."""
    found = {(x.source, x.mention): entity for entity, members in clusters.members.items() for x in members}
    accuracy = b_cubed(corpus.gold, found, unscored=[""])
    labels: dict[str | None, Counter[str]] = {}
    for mention, label in corpus.gold.items():
        labels.setdefault(found.get(mention), Counter())[label] += 1
    main = {entity: counts.most_common(1)[0][0] for entity, counts in labels.items()}
    # Each pair is judged from each scored side, since a pair within the other half cannot be judged at all.
    sides = [(a, b) for pair in clusters.pending for a, b in (pair, pair[::-1]) if main.get(a) and b in main]
    true = mean(main[a] == main[b] for a, b in sides) if sides else 0
    return Result(*accuracy, accuracy.f1, 100 * len(clusters.pending) / len(found), true)


def table(title: str, results: Mapping[str, Result]) -> str:
    rows = {**results, "**mean**": Result(*map(mean, zip(*results.values(), strict=True)))}
    lines = [f"| {title} | Precision | Recall | F1 | Pending per 100 | Of those, true |", "|---" * 6 + "|"]
    lines += [f"| {name} | {row} |" for name, row in rows.items()]
    return "\n".join(lines) + "\n"
