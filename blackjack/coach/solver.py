"""The value of each move in a position."""

from blackjack.coach.chances import chances
from blackjack.coach.draws import draws_within
from blackjack.coach.house import standing_hands
from blackjack.coach.plays import Plays, enough_cards, room_in
from blackjack.coach.position import Position
from blackjack.coach.splits import split_value
from blackjack.moves import Move

_SURRENDER_VALUE = -0.5


class Solver:
    """Works out the chances for just the draws that the position's moves can lead to."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._rules = rules = position.rules
        room, upcard = room_in(position.hand, rules), position.upcard
        unseen, draws = enough_cards(position, room), draws_within(room, rules.soft_aces)
        reach, house = chances(unseen, draws, standing_hands(upcard, rules))
        self._plays = Plays(rules, upcard, unseen, draws, reach, house)

    def values(self) -> dict[Move, float]:
        """What each legal move is worth, in initial bets."""
        position, plays = self._position, self._plays
        stand, hit, double = (
            one / plays.chance_of_play for one in plays.first_moves(position.hand)
        )
        values = {
            Move.HIT: hit,
            Move.STAND: self._natural_value() if position.natural else stand,
            Move.DOUBLE: double,
            Move.SURRENDER: _SURRENDER_VALUE,
        }
        if Move.SPLIT in position.moves:
            values[Move.SPLIT] = split_value(position)
        return {move: values[move] for move in position.moves}

    def bust_chance(self) -> float:
        return self._plays.bust_chance(self._position.hand)

    def _natural_value(self) -> float:
        tie_chance = 0 if self._rules.peek else self._position.house_natural_chance
        return float(self._rules.natural_payout) * (1 - tie_chance)
