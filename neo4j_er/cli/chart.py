"""Precision and recall against the threshold, drawn in characters."""

from bisect import bisect_left
from collections.abc import Sequence
from math import floor
from typing import TYPE_CHECKING

from rich.text import Text

if TYPE_CHECKING:
    from neo4j_er.evaluation.reports import Point

_ROWS = 11
_AXIS = len("0.00 ┤")
_PRECISION, _RECALL, _BOTH = ("●", "green"), ("○", "blue"), ("◉", "cyan")
_JOIN, _BLANK = ("┊", "yellow"), (" ", "")


def chart(curve: Sequence["Point"], join: float | None, width: int) -> list[Text]:
    """The curve must have a point. Each column shows what joining from its threshold gives."""
    steps = max(1, min(width - _AXIS - 4, 100) // 10) * 10
    low = _lowest_level(curve, join)
    cells = [[_BLANK] * (steps + 1) for _ in range(_ROWS)]
    for row in cells if join is not None else ():
        row[round((join or 0) * steps)] = _JOIN
    thresholds = [round(point.threshold * steps) for point in curve]
    for column in range(thresholds[0], thresholds[-1] + 1):
        point = curve[bisect_left(thresholds, column)]
        precision, recall = (
            round((1 - v) / (1 - low) * (_ROWS - 1)) for v in (point.precision, point.recall)
        )
        if recall < _ROWS:
            cells[recall][column] = _RECALL
        cells[precision][column] = _BOTH if precision == recall else _PRECISION
    levels = (1 - index * (1 - low) / (_ROWS - 1) for index in range(_ROWS))
    lines = [Text.assemble((f"{level:.2f} ┤", "dim"), *row) for level, row in zip(levels, cells, strict=True)]
    for line in lines:
        line.rstrip()
    return lines + _axis(steps, join)


def _lowest_level(curve: Sequence["Point"], join: float | None) -> float:
    """Recall ends at nothing, and following it there would flatten the part that matters."""
    recalls = [p.recall for p in curve if p.recall >= 0.5 or p.threshold <= (join or curve[0].threshold)]
    return min(0.9, floor(10 * min(*recalls, *(point.precision for point in curve))) / 10)


def _axis(steps: int, join: float | None) -> list[Text]:
    tick = steps // 5
    rule = " " * (_AXIS - 1) + "└" + ("┬" + "─" * (tick - 1)) * 5 + "┬"
    labels = " " * (_AXIS - 1) + "".join(f"{index / 5:<{tick}.1f}" for index in range(6)).rstrip()
    legend = Text.assemble(" " * _AXIS, _PRECISION, " precision  ", _RECALL, " recall  ")
    if join is not None:
        legend.append(*_JOIN).append(" join  ")
    return [Text(rule, "dim"), Text(labels, "dim"), legend.append("against the threshold", "dim")]
