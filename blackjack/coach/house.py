"""The chances of the house's final totals, for many shoes at once.

Without replacement, a sequence's chance depends only on which cards it holds: it is a falling
factorial for each kind, over one for the whole shoe. In logarithms that is a sum, so every shoe
against every finished hand is one matrix product.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from blackjack.coach import shoe
from blackjack.hand import TWENTY_ONE
from blackjack.players import HOUSE_STANDS_ON
from blackjack.rules import Rules

Floats = NDArray[np.float64]

STANDING_TOTALS = np.arange(HOUSE_STANDS_ON, TWENTY_ONE + 1)

_WHOLE_SHOE = len(shoe.KINDS)
_NONE_LEFT = 1e-30  # Stands in for zero, which has no logarithm.
_CELLS_AT_ONCE = 16_384  # Bounds the memory, and stays in the processor's cache.


@dataclass(frozen=True, slots=True)
class _StandingHands:
    """The multisets that the house can draw and stand on.

    A factor is "the cards in one pile, less those already taken from it". The piles are the ten
    kinds and the whole shoe.
    """

    piles: NDArray[np.intp]
    taken: Floats
    floors: Floats
    powers: NDArray[np.int8]
    """By factor and hand: 1 to multiply by it, −1 to divide by it, or 0."""
    orders: Floats
    """By hand and standing total: in how many orders the house could draw it."""


def standing_chances(shoes: Floats, upcard: int | None, rules: Rules) -> Floats:
    """For each row of ten counts, the chance that the house ends on each of 17 to 21.

    A natural is none of these. What remains is the chance of that, or of a bust.
    """
    peeked = shoe.peeked_kind(upcard, rules)
    hands = _standing_hands(upcard, peeked, rules.soft_aces, rules.hits_soft_17)
    piles = np.column_stack((shoes, shoes.sum(axis=1)))
    powers = hands.powers.astype(np.float64)
    chances = np.empty((len(shoes), len(STANDING_TOTALS)))
    step = _CELLS_AT_ONCE // len(hands.orders)
    for start in range(0, len(shoes), step):
        rows = slice(start, start + step)
        factors = np.maximum(piles[rows, hands.piles] - hands.taken, hands.floors)
        chances[rows] = np.exp(np.log(factors) @ powers) @ hands.orders
    return chances


@cache
def _standing_hands(
    upcard: int | None, peeked: int | None, soft_aces: bool, hits_soft_17: bool
) -> _StandingHands:
    finished = _play_out(upcard, peeked, soft_aces, hits_soft_17)
    counts = np.array([np.bincount(drawn, minlength=_WHOLE_SHOE) for drawn, _ in finished])
    needed = np.column_stack((counts, counts.sum(axis=1)))
    piles, taken = np.nonzero(needed.max(axis=0)[:, None] > np.arange(needed.max()))
    divides = piles == _WHOLE_SHOE
    powers = (needed.T[piles] > taken[:, None]) * np.where(divides, -1, 1)[:, None]
    orders = np.zeros((len(finished), len(STANDING_TOTALS)))
    for row, ((_, total), ways) in enumerate(finished.items()):
        orders[row, total - HOUSE_STANDS_ON] = ways
    floors = np.where(divides, 1, _NONE_LEFT)
    return _StandingHands(piles, taken.astype(np.float64), floors, powers.astype(np.int8), orders)


def _play_out(
    upcard: int | None, peeked: int | None, soft_aces: bool, hits_soft_17: bool
) -> Counter[tuple[tuple[int, ...], int]]:
    """How many orders lead to each standing hand, given as the sorted cards drawn and the total."""
    shown = () if upcard is None else (upcard,)
    finished: Counter[tuple[tuple[int, ...], int]] = Counter()
    reached: Counter[tuple[int, ...]] = Counter((kind,) for kind in shoe.KINDS if kind != peeked)
    while reached:
        longer: Counter[tuple[int, ...]] = Counter()
        for drawn, ways in reached.items():
            total, soft = shoe.best_total(shown + drawn, soft_aces)
            if total < HOUSE_STANDS_ON + (soft and hits_soft_17):
                for kind in shoe.KINDS:
                    longer[tuple(sorted((*drawn, kind)))] += ways
            elif total <= TWENTY_ONE:
                finished[drawn, total] = ways
        reached = longer
    return finished
