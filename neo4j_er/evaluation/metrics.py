"""B-cubed and pairwise scores of a clustering against gold labels."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping
from math import comb
from typing import NamedTuple, TypeVar

Key = TypeVar("Key", bound=Hashable)


class Accuracy(NamedTuple):
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


def b_cubed(
    gold: Mapping[Key, Hashable], found: Mapping[Key, Hashable], unscored: Collection[Hashable] = ()
) -> Accuracy:
    """The mean over labelled mentions of how pure and how complete each one's entity is.

    Mentions with an `unscored` label are left out of the mean, but still make an entity impure.
    """
    overlaps, true_sizes, found_sizes = _tabulate(gold, found)
    cells = [(label, entity, size) for (label, entity), size in overlaps.items() if label not in unscored]
    if not (total := sum(size for _, _, size in cells)):
        return Accuracy(1.0, 1.0)
    return Accuracy(
        sum(size * size / found_sizes[entity] for _, entity, size in cells) / total,
        sum(size * size / true_sizes[label] for label, _, size in cells) / total,
    )


def pairwise(gold: Mapping[Key, Hashable], found: Mapping[Key, Hashable]) -> Accuracy:
    """The same over pairs of labelled mentions, which a few large entities can dominate."""
    overlaps, true_sizes, found_sizes = _tabulate(gold, found)
    right, true, claimed = (
        _pairs(overlaps.values()),
        _pairs(true_sizes.values()),
        _pairs(found_sizes.values()),
    )
    return Accuracy(right / claimed if claimed else 1.0, right / true if true else 1.0)


def _tabulate(
    gold: Mapping[Key, Hashable], found: Mapping[Key, Hashable]
) -> tuple[Counter[tuple[Hashable, Hashable]], Counter[Hashable], Counter[Hashable]]:
    """A mention that was given no entity stands alone."""
    entities = [object() if found.get(mention) is None else found[mention] for mention in gold]
    return Counter(zip(gold.values(), entities, strict=True)), Counter(gold.values()), Counter(entities)


def _pairs(sizes: Iterable[int]) -> int:
    return sum(comb(size, 2) for size in sizes)
