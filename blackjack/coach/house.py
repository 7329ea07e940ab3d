"""Every hand that the house can stand on."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np

from blackjack.coach import shoe
from blackjack.coach.draws import Floats, Indices
from blackjack.hand import TWENTY_ONE
from blackjack.players import HOUSE_STANDS_ON
from blackjack.rules import Rules

STANDING_TOTALS = np.arange(HOUSE_STANDS_ON, TWENTY_ONE + 1)


@dataclass(frozen=True, slots=True)
class StandingHands:
    """A column per multiset that the house can add to its upcard, other than for a natural."""

    counts: Indices
    """By kind."""
    sizes: Indices
    orders: Floats
    """By standing total: in how many orders the house could draw those cards and end there."""


def standing_hands(upcard: int | None, rules: Rules) -> StandingHands:
    return _list_hands(upcard, shoe.peeked_kind(upcard, rules), rules.soft_aces, rules.hits_soft_17)


@cache
def _list_hands(
    upcard: int | None, peeked: int | None, soft_aces: bool, hits_soft_17: bool
) -> StandingHands:
    shown = () if upcard is None else (upcard,)
    finished = []
    reached: Counter[tuple[int, ...]] = Counter((kind,) for kind in shoe.KINDS if kind != peeked)
    while reached:
        longer: Counter[tuple[int, ...]] = Counter()
        for drawn, ways in reached.items():
            total, soft = shoe.best_total(shown + drawn, soft_aces)
            if total < HOUSE_STANDS_ON or (total == HOUSE_STANDS_ON and soft and hits_soft_17):
                for kind in shoe.KINDS:
                    longer[tuple(sorted((*drawn, kind)))] += ways
            elif total <= TWENTY_ONE:
                finished.append((drawn, total, ways))
        reached = longer

    hands, totals, orders = zip(*finished, strict=True)
    counts = np.array([[drawn.count(kind) for drawn in hands] for kind in shoe.KINDS])
    by_total = np.equal.outer(STANDING_TOTALS, totals) * np.array(orders, dtype=np.float64)
    return StandingHands(counts, counts.sum(axis=0), by_total)
