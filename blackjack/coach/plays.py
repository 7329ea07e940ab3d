"""Standing, hitting and doubling from one shoe, solved backwards from the fullest hands.

Arrays here have a row per draw, and hold weighted values: the payoff times the chance that those
cards come, in one order, and that the house has no natural. So a hit is worth the plain sum of
what it leads to, and all that the peek implies is one division at the end. Where the house
does not peek, its natural takes the stake instead.
"""

from typing import NamedTuple

import numpy as np

from blackjack.coach import shoe
from blackjack.coach.draws import Draws, Floats
from blackjack.coach.house import STANDING_TOTALS
from blackjack.coach.position import Position
from blackjack.hand import TWENTY_ONE
from blackjack.players import HOUSE_STANDS_ON
from blackjack.rules import Rules

# By the player's total and the house's: what that costs, next to a win. 1 is a push, 2 a loss.
_SHORTFALL = 1.0 + np.sign(STANDING_TOTALS - np.arange(TWENTY_ONE + 1)[:, None])
_EACH_KIND = np.ones(len(shoe.KINDS))  # A product with this sums short rows faster than `sum`.


class _ByDraw(NamedTuple):
    """What each way of going on is worth once those cards have come."""

    stand: Floats
    hit: Floats
    double: Floats


def room_in(hand: tuple[int, ...], rules: Rules) -> int:
    """The points that a hand can draw without busting."""
    return TWENTY_ONE - shoe.hard_total(hand, rules.soft_aces)


def enough_cards(position: Position, points: int) -> Floats:
    """The unseen cards. If these points and the house could use them up, the next pack joins in."""
    rules, unseen = position.rules, np.array(position.unseen, dtype=np.float64)
    peeked = shoe.peeked_kind(position.upcard, rules) if rules.peek else None
    while (
        unseen.min() < 0
        or unseen @ shoe.points(rules.soft_aces) < points + HOUSE_STANDS_ON
        or (peeked is not None and unseen[peeked] == unseen.sum())
    ):
        unseen += shoe.pack_without((), rules.decks)
    return unseen


class Plays:
    """Values any hand whose cards to come are among `draws`."""

    def __init__(
        self,
        rules: Rules,
        upcard: int | None,
        unseen: Floats,
        draws: Draws,
        reach: Floats,
        house: Floats,
    ) -> None:
        """`reach` and `house` are the `chances` of those draws from the `unseen` cards."""
        self._rules = rules
        self._draws = draws
        self._house = house
        left = unseen - draws.counts
        size = np.maximum(unseen.sum() - draws.sizes, 2)  # Only an impossible draw leaves fewer.
        self._reach = reach
        self._reach_next = left * (reach / size)[:, None]
        if (peeked := shoe.peeked_kind(upcard, rules)) is not None:
            self._reach = reach - self._reach_next[:, peeked]
            naturals = left[:, peeked, None] - np.equal(shoe.KINDS, peeked)
            self._reach_next *= 1 - naturals / (size - 1)[:, None]
        self._unchecked_natural = np.zeros_like(reach) if rules.peek else reach - self._reach
        self._next_card = self._reach_next[0] if rules.peek else unseen
        self.chance_of_play = float(self._reach[0]) if rules.peek else 1.0
        """That the hand is played at all. A weighted value over this is a plain one."""

    def first_moves(self, hand: tuple[int, ...]) -> tuple[float, float, float]:
        """The weighted values of standing, hitting and doubling."""
        stand, hit, double = self._solve(hand)
        return float(stand[0]), float(hit[0]), float(double[0])

    def split_hand(self, kind: int) -> Floats:
        """By its second card: the weighted value of a split hand that is not split again."""
        second_cards = self._draws.successors[0]
        if kind == shoe.ACE:
            standing: Floats = self._standing((kind,), second_cards.max() + 1)[second_cards]
            standing -= self._unchecked_natural[second_cards]
            return standing
        stand, hit, double = (play[second_cards] for play in self._solve((kind,)))
        best: Floats = np.maximum(stand, hit)
        np.maximum(best, double, out=best, where=_doubles_after_split(kind, self._rules))
        return best

    def bust_chance(self, hand: tuple[int, ...]) -> float:
        busts = np.greater(shoe.points(self._rules.soft_aces), room_in(hand, self._rules))
        safe, bust = np.bincount(busts, weights=self._next_card, minlength=2)
        return float(bust / (bust + safe))

    def _standing(self, hand: tuple[int, ...], rows: int) -> Floats:
        totals = shoe.hard_total(hand, self._rules.soft_aces) + self._draws.points[:rows]
        if self._rules.soft_aces:
            has_ace = (self._draws.counts[:rows, shoe.ACE] > 0) | (shoe.ACE in hand)
            totals += shoe.SOFT_BONUS * (has_ace & (totals <= TWENTY_ONE - shoe.SOFT_BONUS))
        shortfall: Floats = np.einsum("ij,ij->i", self._house[:rows], _SHORTFALL[totals])
        return self._reach[:rows] - shortfall

    def _solve(self, hand: tuple[int, ...]) -> _ByDraw:
        room = room_in(hand, self._rules)
        starts = self._draws.starts
        rows = starts[room + 1]
        # Every bust leads to one extra row, worth nothing: `busting` has the cost.
        successors = np.minimum(self._draws.successors[:rows], rows, dtype=np.intp)
        busting = -(self._reach_next[:rows] * (successors == rows)) @ _EACH_KIND
        stand = np.append(self._standing(hand, rows), 0)
        double = 2 * (busting + stand[successors] @ _EACH_KIND)
        hit, best = busting.copy(), stand.copy()
        for points in range(room, -1, -1):
            level = slice(starts[points], starts[points + 1])
            hit[level] += best[successors[level]] @ _EACH_KIND
            best[level] = np.maximum(stand[level], hit[level])
        lost = self._unchecked_natural[:rows]
        return _ByDraw(stand[:rows] - lost, hit - lost, double - 2 * lost)


def _doubles_after_split(kind: int, rules: Rules) -> list[bool]:
    """By second card: whether a split hand may double."""
    totals = (shoe.best_total((kind, second), rules.soft_aces)[0] for second in shoe.KINDS)
    return [rules.double_after_split and rules.allows_double_on(total) for total in totals]
