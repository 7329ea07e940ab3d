"""The value of each move, solved backwards from the hands with the most points.

Arrays here have a row per draw, and hold weighted values: the payoff times the chance that those
cards come, in one order, and that the house has no natural. So a hit is worth the plain sum of
what it leads to, and all that the peek implies is one division at the end.
"""

from typing import NamedTuple

import numpy as np

from blackjack.coach import shoe
from blackjack.coach.chances import chances
from blackjack.coach.draws import Floats, draws_within
from blackjack.coach.house import STANDING_TOTALS, standing_hands
from blackjack.coach.position import Position
from blackjack.hand import TWENTY_ONE
from blackjack.moves import Move
from blackjack.players import HOUSE_STANDS_ON

# By the player's total and the house's: what that costs, next to a win. 1 is a push, 2 a loss.
_SHORTFALL = 1.0 + np.sign(STANDING_TOTALS - np.arange(TWENTY_ONE + 1)[:, None])
_EACH_KIND = np.ones(len(shoe.KINDS))  # A product with this sums short rows faster than `sum`.
_SURRENDER_VALUE = -0.5


class _Plays(NamedTuple):
    """By draw: what each way of going on is worth once those cards have come."""

    stand: Floats
    hit: Floats
    double: Floats


class Solver:
    """Works out the chances once, for just the draws that the position's moves can lead to."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._rules = rules = position.rules
        hand = position.hand
        # Split aces take one card each, for which the pair itself has room.
        shortest = hand[:1] if Move.SPLIT in position.moves and hand[0] != shoe.ACE else hand
        room = self._room(shortest)
        peeked = shoe.peeked_kind(position.upcard, rules)
        unseen = self._enough_cards(room, peeked)
        self._size = float(unseen.sum())
        self._draws = draws = draws_within(room, rules.soft_aces)

        reach, self._house = chances(unseen, draws, standing_hands(position.upcard, rules))
        left = unseen - draws.counts
        size = np.maximum(self._size - draws.sizes, 2)  # Only an impossible draw leaves fewer.
        self._reach = reach
        self._reach_next = left * (reach / size)[:, None]
        if peeked is not None:
            self._reach = reach - self._reach_next[:, peeked]
            naturals = left[:, peeked, None] - np.equal(shoe.KINDS, peeked)
            self._reach_next *= 1 - naturals / (size - 1)[:, None]

    def values(self) -> dict[Move, float]:
        """What each legal move is worth, in initial bets."""
        position = self._position
        stand, hit, double = (self._given_peek(play[0]) for play in self._solve(position.hand))
        values = {
            Move.HIT: hit,
            Move.STAND: float(self._rules.natural_payout) if position.natural else stand,
            Move.DOUBLE: double,
            Move.SURRENDER: _SURRENDER_VALUE,
        }
        if Move.SPLIT in position.moves:
            values[Move.SPLIT] = self._split_value()
        return {move: values[move] for move in position.moves}

    def bust_chance(self) -> float:
        busts = np.greater(shoe.points(self._rules.soft_aces), self._room(self._position.hand))
        safe, bust = np.bincount(busts, weights=self._reach_next[0], minlength=2)
        return float(bust / (bust + safe))

    def _given_peek(self, weighted: float) -> float:
        return float(weighted / self._reach[0])

    def _room(self, hand: tuple[int, ...]) -> int:
        return TWENTY_ONE - shoe.hard_total(hand, self._rules.soft_aces)

    def _enough_cards(self, room: int, peeked: int | None) -> Floats:
        """The unseen cards. If the hand and the house could use them up, the next pack joins in."""
        unseen = np.array(self._position.unseen, dtype=np.float64)
        while (
            unseen.min() < 0
            or unseen @ shoe.points(self._rules.soft_aces) < room + HOUSE_STANDS_ON
            or (peeked is not None and unseen[peeked] == unseen.sum())
        ):
            unseen += shoe.pack_without((), self._rules.decks)
        return unseen

    def _standing(self, hand: tuple[int, ...], rows: int) -> Floats:
        totals = shoe.hard_total(hand, self._rules.soft_aces) + self._draws.points[:rows]
        if self._rules.soft_aces:
            has_ace = (self._draws.counts[:rows, shoe.ACE] > 0) | (shoe.ACE in hand)
            totals += shoe.SOFT_BONUS * (has_ace & (totals <= TWENTY_ONE - shoe.SOFT_BONUS))
        shortfall: Floats = np.einsum("ij,ij->i", self._house[:rows], _SHORTFALL[totals])
        return self._reach[:rows] - shortfall

    def _solve(self, hand: tuple[int, ...]) -> _Plays:
        room = self._room(hand)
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
        return _Plays(stand, hit, double)

    def _split_value(self) -> float:
        """Twice one split hand, which is exact for two; then an estimate of what resplits add."""
        position = self._position
        kind = position.hand[0]
        second_cards = self._draws.successors[0]
        if kind == shoe.ACE:
            stand = self._standing((kind,), second_cards.max() + 1)
            return 2 * self._given_peek(stand[second_cards].sum())

        plays = self._solve((kind,))
        allowed = plays if self._rules.double_after_split else (plays.stand, plays.hit)
        by_second_card = np.max([play[second_cards] for play in allowed], axis=0)
        two_hands = 2 * self._given_peek(by_second_card.sum())

        pairing = float(self._reach_next[0, kind])
        if pairing <= 0:
            return two_hands
        gain = max(two_hands - float(by_second_card[kind]) / pairing, 0)
        pairs = self._given_peek(pairing) * self._size
        waiting = position.hands_waiting
        splits = self._rules.split_hands - position.hands_held
        # Splitting now uses up a split that the hands still waiting might have had.
        resplits = _expected_resplits(waiting + 2, splits - 1, pairs, self._size)
        resplits -= _expected_resplits(waiting, splits, pairs, self._size)
        return two_hands + resplits * gain


def _expected_resplits(hands: int, splits: int, pairs: float, size: float) -> float:
    """How often one-card hands will pair up and split, with `pairs` matching cards in `size`."""
    if not hands or not splits or pairs <= 0 or size < 1:
        return 0
    chance = min(pairs / size, 1)
    paired = 1 + _expected_resplits(hands + 1, splits - 1, pairs - 1, size - 1)
    return chance * paired + (1 - chance) * _expected_resplits(hands - 1, splits, pairs, size - 1)
