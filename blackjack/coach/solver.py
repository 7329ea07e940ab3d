"""The value of each move, solved backwards from the hands with the most points.

The peek tells the player something about the hole card, and so about every later draw. Rather
than condition each step on it, arrays here hold the expectation of payoff × "the house has no
natural", which is divided by the chance of that once, at the end.
"""

from typing import NamedTuple

import numpy as np

from blackjack.coach import shoe
from blackjack.coach.draws import all_draws
from blackjack.coach.house import STANDING_TOTALS, Floats, standing_chances
from blackjack.coach.position import Position
from blackjack.hand import TWENTY_ONE
from blackjack.moves import Move
from blackjack.players import HOUSE_STANDS_ON

# By the player's total and the house's: what that costs, next to a win. 1 is a push, 2 a loss.
_SHORTFALL = 1.0 + np.sign(STANDING_TOTALS - np.arange(TWENTY_ONE + 1)[:, None])
_SURRENDER_VALUE = -0.5


class _Plays(NamedTuple):
    """By row of the draws: what each way of going on is worth, once those cards are drawn."""

    stand: Floats
    hit: Floats
    double: Floats


class Solver:
    """Works out the house's chances once for every draw that the position's moves can lead to."""

    def __init__(self, position: Position) -> None:
        self._position = position
        rules = position.rules
        self._draws = all_draws(rules.soft_aces)
        self._peeked = shoe.peeked_kind(position.upcard, rules)
        hand = position.hand
        # Split aces take one card each, for which the pair itself has room.
        shortest = hand[:1] if Move.SPLIT in position.moves and hand[0] != shoe.ACE else hand
        room = self._room(shortest)
        left = self._enough_cards(room) - self._draws.counts[: self._draws.rows_within(room)]
        possible = left.min(axis=1) >= 0
        left = np.maximum(left, 0)
        size = left.sum(axis=1, keepdims=True)

        self._size = float(size[0, 0])
        self._next = left / size
        self._clear: Floats = np.ones(len(left))
        self._next_and_clear = self._next
        if self._peeked is not None:
            naturals = left[:, [self._peeked]]
            naturals_after = naturals - np.equal(shoe.KINDS, self._peeked)
            self._clear = 1 - self._next[:, self._peeked]
            self._next_and_clear = self._next * (1 - naturals_after / (size - 1))
        self._house = np.zeros((len(left), len(STANDING_TOTALS)))
        self._house[possible] = standing_chances(left[possible], position.upcard, rules)

    def values(self) -> dict[Move, float]:
        """What each legal move is worth, in initial bets."""
        position = self._position
        plays = self._solve(position.hand)
        stand, hit, double = (float(play[0] / self._clear[0]) for play in plays)
        values = {
            Move.HIT: hit,
            Move.STAND: float(position.rules.natural_payout) if position.natural else stand,
            Move.DOUBLE: double,
            Move.SURRENDER: _SURRENDER_VALUE,
        }
        if Move.SPLIT in position.moves:
            values[Move.SPLIT] = self._split_value()
        return {move: values[move] for move in position.moves}

    def bust_chance(self) -> float:
        busts = np.greater(
            shoe.points(self._position.rules.soft_aces), self._room(self._position.hand)
        )
        chances = self._next_and_clear[0]
        return float(chances[busts].sum() / chances.sum())

    def _room(self, hand: tuple[int, ...]) -> int:
        return TWENTY_ONE - shoe.hard_total(hand, self._position.rules.soft_aces)

    def _enough_cards(self, room: int) -> Floats:
        """The unseen cards. If the hand and the house could use them up, the next pack joins in."""
        rules = self._position.rules
        unseen = np.array(self._position.unseen, dtype=np.float64)
        while (
            unseen.min() < 0
            or unseen @ shoe.points(rules.soft_aces) < room + HOUSE_STANDS_ON
            or (self._peeked is not None and unseen[self._peeked] == unseen.sum())
        ):
            unseen += shoe.pack_without((), rules.decks)
        return unseen

    def _standing(self, hand: tuple[int, ...], rows: int) -> Floats:
        soft_aces = self._position.rules.soft_aces
        totals = shoe.hard_total(hand, soft_aces) + self._draws.points[:rows]
        if soft_aces:
            has_ace = (self._draws.counts[:rows, shoe.ACE] > 0) | (shoe.ACE in hand)
            totals += shoe.SOFT_BONUS * (has_ace & (totals + shoe.SOFT_BONUS <= TWENTY_ONE))
        shortfall: Floats = np.vecdot(self._house[:rows], _SHORTFALL[totals])
        return self._clear[:rows] - shortfall

    def _solve(self, hand: tuple[int, ...]) -> _Plays:
        room = self._room(hand)
        starts = self._draws.starts
        rows = self._draws.rows_within(room)
        # Every bust leads to one extra row, worth nothing: `busting` has its cost.
        successors = np.minimum(self._draws.successors[:rows], rows, dtype=np.intp)
        busting = -np.vecdot(self._next_and_clear[:rows], successors == rows)
        stand = np.append(self._standing(hand, rows), 0)
        double = 2 * (busting + np.vecdot(self._next[:rows], stand[successors]))
        hit, best = busting.copy(), stand.copy()
        for points in range(room, -1, -1):
            level = slice(starts[points], starts[points + 1])
            hit[level] += np.vecdot(self._next[level], best[successors[level]])
            best[level] = np.maximum(stand[level], hit[level])
        return _Plays(stand, hit, double)

    def _split_value(self) -> float:
        """Twice one split hand, which is exact for two; then an estimate of what resplits add."""
        position = self._position
        kind = position.hand[0]
        second_cards = self._draws.successors[0]
        if kind == shoe.ACE:
            stand = self._standing((kind,), second_cards.max() + 1)
            return 2 * float(self._next[0] @ stand[second_cards] / self._clear[0])

        plays = self._solve((kind,))
        allowed = plays if position.rules.double_after_split else (plays.stand, plays.hit)
        by_second_card = np.max([play[second_cards] for play in allowed], axis=0)
        two_hands = 2 * float(self._next[0] @ by_second_card / self._clear[0])

        pair_chance = float(self._next_and_clear[0, kind] / self._clear[0])
        if pair_chance <= 0:
            return two_hands
        kept_pair = float(by_second_card[kind] / self._clear[second_cards[kind]])
        waiting = position.hands_waiting
        splits = position.rules.split_hands - position.hands_held
        pairs = pair_chance * self._size
        # Splitting now uses up a split that the hands still waiting might have had.
        resplits = _expected_resplits(waiting + 2, splits - 1, pairs, self._size)
        resplits -= _expected_resplits(waiting, splits, pairs, self._size)
        return two_hands + resplits * max(two_hands - kept_pair, 0)


def _expected_resplits(hands: int, splits: int, pairs: float, size: float) -> float:
    """How often one-card hands will pair up and split, with `pairs` matching cards in `size`."""
    if not hands or not splits or pairs <= 0 or size < 1:
        return 0
    chance = min(pairs / size, 1)
    paired = 1 + _expected_resplits(hands + 1, splits - 1, pairs - 1, size - 1)
    return chance * paired + (1 - chance) * _expected_resplits(hands - 1, splits, pairs, size - 1)
