"""How likely each draw is, alone and together with each way for the house to stand.

Without replacement, the chance of some cards in a given order depends only on which they are: a
falling factorial for each kind, over one for the whole shoe.
"""

from collections.abc import Iterator

import numpy as np

from blackjack.coach import shoe
from blackjack.coach.draws import Draws, Floats, Indices
from blackjack.coach.house import StandingHands

_STEPS = np.arange(40)  # More cards than a hand and the house can draw between them.
_KINDS = np.arange(len(shoe.KINDS))
_CELLS_AT_ONCE = 32_768  # Bounds the memory, and stays in the processor's cache.


def chances(unseen: Floats, draws: Draws, house: StandingHands) -> tuple[Floats, Floats]:
    """By draw: its chance in one order, and the chance of that and each standing total together."""
    ways, all_ways = _ways(unseen)
    alone = ways[_KINDS, draws.counts].prod(axis=1) / all_ways[draws.sizes]
    together = np.zeros((len(alone), len(house.orders)))
    for hands, size, rows, joint_ways in _joint_ways(unseen, ways, draws, house.counts):
        weights = house.orders[:, hands] / all_ways[size:].take(house.sizes[hands])
        together[rows] += joint_ways @ weights.T
    return alone, together


def chances_with_more(
    unseen: Floats, draws: Draws, house: StandingHands, kind: int, most: int
) -> tuple[Floats, Floats]:
    """`chances`, each together with 0, 1, … `most` more cards of one kind, along a first axis.

    One pass serves them all, since those cards only add a factor for how many of them are left.
    """
    ways, all_ways = _ways(unseen)
    more = np.arange(most + 1)[:, None]
    left = unseen[kind] - draws.counts[:, kind]

    def ways_of_more(piles: Floats) -> Floats:
        return _falling_factorials(piles, least=0, longest=most).T

    alone = ways[_KINDS, draws.counts].prod(axis=1) * ways_of_more(left)
    alone /= all_ways[draws.sizes + more]
    together = np.zeros((*alone.shape, len(house.orders)))
    for held in np.unique(house.counts[kind]):
        alike = house.counts[kind] == held
        counts, orders, sizes = house.counts[:, alike], house.orders[:, alike], house.sizes[alike]
        sums = np.zeros((len(left), len(more) * len(orders)))
        for hands, size, rows, joint_ways in _joint_ways(unseen, ways, draws, counts):
            weights = orders[:, hands] / all_ways[size:].take(sizes[hands] + more)[:, None]
            sums[rows] += joint_ways @ weights.reshape(sums.shape[1], -1).T
        by_more = sums.reshape(len(left), len(more), -1).swapaxes(0, 1)
        together += by_more * ways_of_more(left - held)[:, :, None]
    return alone, together


def _ways(unseen: Floats) -> tuple[Floats, Floats]:
    """The ways to draw so many cards in order: of each kind, and of any."""
    # Past the last card the ways of a kind are 0, so any divisor will do.
    all_ways = _falling_factorials(unseen.sum(keepdims=True), least=1)[0]
    return _falling_factorials(unseen, least=0), all_ways


def _joint_ways(
    unseen: Floats, ways: Floats, draws: Draws, house_counts: Indices
) -> Iterator[tuple[slice, int, Indices | slice, Floats]]:
    """In blocks: some house hands, a size of draw, its rows, and the ways to deal both."""
    house_ways = ways[_KINDS[:, None], house_counts].prod(axis=0)
    widest = max((len(generation.rows) for generation in draws.generations), default=1)
    step = _CELLS_AT_ONCE // widest
    for start in range(0, len(house_ways), step):
        hands = slice(start, start + step)
        left = unseen[:, None] - house_counts[:, hands]
        joint_ways = house_ways[None, hands]
        yield hands, 0, slice(1), joint_ways
        for size, (rows, parents, kinds, already) in enumerate(draws.generations, start=1):
            # One more card multiplies the ways by how many of its kind both sides have left.
            remaining = left.take(kinds, axis=0)
            remaining -= already
            remaining *= joint_ways.take(parents, axis=0)
            joint_ways = remaining
            yield hands, size, rows, joint_ways


def _falling_factorials(piles: Floats, least: int, longest: int = _STEPS[-1]) -> Floats:
    """For each pile of n cards: 1, n, n(n − 1) and so on, with no factor under `least`."""
    factors = np.maximum(piles[:, None] + 1 - _STEPS[: longest + 1], least)
    factors[:, 0] = 1
    return factors.cumprod(axis=1)
