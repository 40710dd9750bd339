"""What `evaluate` and `tune` return."""

from dataclasses import dataclass
from typing import Any, Literal

from neo4j_er.config import Config

Measure = Literal["pair", "b_cubed"]


@dataclass(kw_only=True, slots=True)
class Mistake:
    """Two names that were treated wrongly, and how many pairs of labelled mentions that spoils."""

    kind: Literal["wrong merge", "missed", "needless review"]
    left: str
    right: str
    left_mention: tuple[str, str] | None = None
    right_mention: tuple[str, str] | None = None
    pairs: int = 1
    cause: str


@dataclass(kw_only=True, slots=True)
class Evaluation:
    """Pending pairs count as apart. `precision` and `recall` repeat the figures that `measure` names."""

    measure: Measure
    labels: int  # pairs, or mentions of a gold file
    precision: float
    recall: float
    pair_precision: float
    pair_recall: float
    b_cubed_precision: float
    b_cubed_recall: float
    blocking_recall: float
    queue: int
    queue_true: float | None  # the share of the labelled pending pairs that are one thing
    mistakes: int
    worst: list[Mistake]


@dataclass(kw_only=True, slots=True)
class Point:
    """What joining from `threshold` gives."""

    threshold: float
    precision: float
    recall: float
    joined: int  # labelled pairs, or labelled mentions that joined another


@dataclass(kw_only=True, slots=True)
class Tuning:
    """If the wanted precision is out of reach, `chosen`, the bands and `overrides` are None."""

    measure: Measure
    labels: int
    wanted: float
    curve: list[Point]
    chosen: Point | None = None
    join: float | None = None
    review: float | None = None
    least_precision: float | None = None  # what so many labels support with 95% confidence
    overrides: dict[str, Any] | None = None

    @property
    def config(self) -> Config | None:
        """The config that was tuned, with the new bands."""
        return None if self.overrides is None else Config(**self.overrides)
