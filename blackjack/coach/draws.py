"""Every set of cards that a hand could go on to draw, numbered once for all hands."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack.coach import shoe

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

_MOST_POINTS = 19  # The most that any hand can draw without busting: a lone 2, or two aces.


class Generation(NamedTuple):
    """The draws with a given number of cards. Each is one card more than its parent."""

    rows: Indices
    parents: Indices
    """Places in the generation before."""
    kinds: Indices
    """The card added."""
    already: Floats
    """As a column: how many of that kind the parent holds."""


@dataclass(frozen=True, slots=True)
class Draws:
    """A row per multiset of cards, in order of points. Row 0 is the empty draw."""

    counts: NDArray[np.int8]
    points: Indices
    sizes: Indices
    successors: NDArray[np.int16]
    """The row reached by one more card of each kind; past the last row if that is too many."""
    starts: tuple[int, ...]
    """The first row with each number of points, then the number of rows."""
    generations: tuple[Generation, ...]
    """From one card upwards."""


@cache
def draws_within(room: int, soft_aces: bool) -> Draws:
    """The draws of at most `room` points. Less room takes the first rows, and shares memory."""
    every = _every_draw(soft_aces)
    rows = every.starts[room + 1]
    return Draws(
        every.counts[:rows],
        every.points[:rows],
        every.sizes[:rows],
        every.successors[:rows],
        every.starts[: room + 2],
        tuple(
            Generation._make(column[:fitting] for column in generation)
            for generation in every.generations
            if (fitting := np.searchsorted(generation.rows, rows))
        ),
    )


@cache
def _every_draw(soft_aces: bool) -> Draws:
    worth = np.array(shoe.points(soft_aces))
    counts = _multisets(worth)
    points = counts @ worth
    # Read as digits, a draw's counts make one number that can be looked up.
    place_values = (_MOST_POINTS + 2) ** np.arange(len(worth))
    codes = counts @ place_values
    by_code = np.argsort(codes)
    places = np.searchsorted(codes, codes[:, None] + place_values, sorter=by_code)
    fits = points[:, None] + worth <= _MOST_POINTS
    successors = np.where(fits, by_code.take(places, mode="clip"), len(counts))
    return Draws(
        counts.astype(np.int8),
        points,
        counts.sum(axis=1),
        successors.astype(np.int16),
        tuple(np.searchsorted(points, range(_MOST_POINTS + 2)).tolist()),
        tuple(_generations(counts, successors)),
    )


def _multisets(worth: Indices) -> Indices:
    counts = np.zeros((1, len(worth)), dtype=np.intp)
    for one_card in np.eye(len(worth), dtype=np.intp):
        copies = range(_MOST_POINTS // (one_card @ worth) + 1)
        counts = np.concatenate([counts + number * one_card for number in copies])
        counts = counts[counts @ worth <= _MOST_POINTS]
    return counts[np.argsort(counts @ worth, kind="stable")]


def _generations(counts: Indices, successors: Indices) -> Iterator[Generation]:
    rows = np.zeros(1, dtype=np.intp)
    for _ in range(counts.sum(axis=1).max()):
        children, places = np.unique(successors[rows], return_index=True)
        fitting = children < len(successors)
        rows = children[fitting]
        parents, kinds = np.divmod(places[fitting], len(shoe.KINDS))
        yield Generation(rows, parents, kinds, counts[rows, kinds, None].astype(np.float64) - 1)
