"""The value of each move in a position."""

import numpy as np

from blackjack.coach import shoe
from blackjack.coach.draws import Floats
from blackjack.coach.plays import Plays, room_in
from blackjack.coach.position import Position
from blackjack.coach.splits import Split, most_pair_cards_out, room_after_split
from blackjack.moves import Move
from blackjack.players import HOUSE_STANDS_ON

_SURRENDER_VALUE = -0.5


class Solver:
    """Works out the chances for just the draws that the position's moves can lead to."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._rules = rules = position.rules
        self._room = room_in(position.hand, rules)
        if Move.SPLIT in position.moves:
            self._room = max(self._room, room_after_split(position.hand[0], rules))
        self._unseen = self._enough_cards(self._room)
        self._plays = Plays(rules, position.upcard, self._unseen, self._room)

    def values(self) -> dict[Move, float]:
        """What each legal move is worth, in initial bets."""
        position, plays = self._position, self._plays
        stand, hit, double = (
            one / plays.chance_of_play for one in plays.first_moves(position.hand)
        )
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
        return self._plays.bust_chance(self._position.hand)

    def _split_value(self) -> float:
        position, plays = self._position, self._plays
        kind = position.hand[0]
        out = min(most_pair_cards_out(position), int(self._unseen[kind]))
        unseen = self._enough_cards(self._room + shoe.hard_total((kind,) * out, soft_aces=True))
        if unseen.sum() > self._unseen.sum():
            plays = Plays(self._rules, position.upcard, unseen, self._room)
        return Split(position, unseen, plays).value()

    def _enough_cards(self, points: int) -> Floats:
        """The unseen cards. If the seat and the house could use them up, the next pack joins in."""
        unseen = np.array(self._position.unseen, dtype=np.float64)
        peeked = shoe.peeked_kind(self._position.upcard, self._rules)
        while (
            unseen.min() < 0
            or unseen @ shoe.points(self._rules.soft_aces) < points + HOUSE_STANDS_ON
            or (peeked is not None and unseen[peeked] == unseen.sum())
        ):
            unseen += shoe.pack_without((), self._rules.decks)
        return unseen
