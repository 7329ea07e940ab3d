"""How likely each draw is, alone and together with each way for the house to stand.

Without replacement, the chance of some cards in a given order depends only on which they are: a
falling factorial for each kind, over one for the whole shoe.
"""

import numpy as np

from blackjack.coach import shoe
from blackjack.coach.draws import Draws, Floats
from blackjack.coach.house import StandingHands

_STEPS = np.arange(40)  # More cards than a hand and the house can draw between them.
_KINDS = np.arange(len(shoe.KINDS))
_CELLS_AT_ONCE = 32_768  # Bounds the memory, and stays in the processor's cache.


def chances(unseen: Floats, draws: Draws, house: StandingHands) -> tuple[Floats, Floats]:
    """By draw: its chance in one order, and the chance of that and each standing total together."""
    ways = _falling_factorials(unseen, least=0)
    # Past the last card the ways above are 0, so any divisor will do.
    all_ways = _falling_factorials(unseen.sum(keepdims=True), least=1)[0]
    alone = ways[_KINDS, draws.counts].prod(axis=1) / all_ways[draws.sizes]

    house_ways = ways[_KINDS[:, None], house.counts].prod(axis=0)
    together = np.zeros((len(alone), len(house.orders)))
    widest = max((len(generation.rows) for generation in draws.generations), default=1)
    step = _CELLS_AT_ONCE // widest
    for start in range(0, len(house_ways), step):
        hands = slice(start, start + step)
        orders, sizes = house.orders[:, hands], house.sizes[hands]
        left = unseen[:, None] - house.counts[:, hands]
        joint_ways = house_ways[None, hands]
        together[:1] += joint_ways @ (orders / all_ways[sizes]).T
        for size, (rows, parents, kinds, already) in enumerate(draws.generations, start=1):
            # One more card multiplies the ways by how many of its kind both sides have left.
            remaining = left.take(kinds, axis=0)
            remaining -= already
            remaining *= joint_ways.take(parents, axis=0)
            joint_ways = remaining
            together[rows] += joint_ways @ (orders / all_ways[size:].take(sizes)).T
    return alone, together


def _falling_factorials(piles: Floats, least: int) -> Floats:
    """For each pile of n cards: 1, n, n(n − 1) and so on, with no factor under `least`."""
    factors = np.maximum(piles[:, None] + 1 - _STEPS, least)
    factors[:, 0] = 1
    return factors.cumprod(axis=1)
