"""Every set of cards that a hand could go on to draw, numbered once for all hands."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from blackjack.coach import shoe

MOST_POINTS = 19
"""The most that any hand can draw without busting: a lone 2, or two aces."""


@dataclass(frozen=True, slots=True)
class Draws:
    """A row per multiset, in order of points, so those that a hand has room for come first.

    Row 0 is the empty draw.
    """

    counts: NDArray[np.int8]
    points: NDArray[np.intp]
    successors: NDArray[np.int16]
    """The row reached by one more card of each kind; past the last row if there is none."""
    starts: tuple[int, ...]
    """The first row with each number of points."""

    def rows_within(self, room: int) -> int:
        return self.starts[room + 1]


@cache
def all_draws(soft_aces: bool) -> Draws:
    worth = shoe.points(soft_aces)
    draws = sorted(_multisets(worth, MOST_POINTS))
    row_of = {counts: row for row, (_, counts) in enumerate(draws)}
    successors = [
        [row_of.get(_plus_one(counts, kind), len(draws)) for kind in shoe.KINDS]
        for counts in row_of
    ]
    points = np.array([total for total, _ in draws])
    return Draws(
        np.array(list(row_of), dtype=np.int8),
        points,
        np.array(successors, dtype=np.int16),
        tuple(np.searchsorted(points, range(MOST_POINTS + 2)).tolist()),
    )


def _multisets(worth: tuple[int, ...], room: int) -> Iterator[tuple[int, shoe.Counts]]:
    """Each choice of these kinds that fits in `room`, after its points."""
    if not worth:
        yield 0, ()
        return
    for count in range(room // worth[0] + 1):
        used = count * worth[0]
        for total, rest in _multisets(worth[1:], room - used):
            yield used + total, (count, *rest)


def _plus_one(counts: shoe.Counts, kind: int) -> shoe.Counts:
    return (*counts[:kind], counts[kind] + 1, *counts[kind + 1 :])
