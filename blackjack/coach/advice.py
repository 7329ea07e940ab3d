"""The coach's answer to one decision."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType

from blackjack.cards import Card
from blackjack.coach.position import Position
from blackjack.coach.solver import Solver
from blackjack.moves import Move, Phase
from blackjack.rules import Rules
from blackjack.view import RoundView

_ROUNDING_ERROR = 1e-12
_PLAINEST_FIRST = (
    Move.STAND,
    Move.DECLINE,
    Move.HIT,
    Move.SURRENDER,
    Move.DOUBLE,
    Move.SPLIT,
    Move.INSURE,
)


@dataclass(frozen=True, slots=True)
class Advice:
    """`values` is what each legal move wins on average, in initial bets, with best play after it.

    A hand that may hit has a `bust_chance`; the insurance offer a `house_natural_chance`.
    """

    values: Mapping[Move, float]
    best: Move
    bust_chance: float | None = None
    house_natural_chance: float | None = None

    def loss(self, move: Move) -> float:
        """What a move gives up against the best one, in initial bets."""
        if move not in self.values:
            raise ValueError(f"{move} is not among the legal moves: {', '.join(self.values)}")
        loss = self.values[self.best] - self.values[move]
        return loss if loss > _ROUNDING_ERROR else 0.0


def advise(view: RoundView, seat: int) -> Advice:
    """Advice on the seat's active hand or insurance offer, given every card that is face up."""
    seat_view = view.seat(seat)
    hand = seat_view.active_hand if seat_view else None
    if seat_view is None or hand is None:
        raise ValueError(f"seat {seat} has no decision to make")
    position = Position.at_table(view, seat_view, hand.cards)
    if view.phase is Phase.INSURANCE:
        return _on_insurance(position)
    # With other seats' cards showing, a position hardly ever comes up again.
    return _remembered(position) if len(view.seats) == 1 else on_position(position)


def advise_hand(
    rules: Rules, hand: Sequence[Card], upcard: Card | None, seen: Sequence[Card] = ()
) -> Advice:
    """Advice on an unsplit hand, away from any table. Raises `ImpossibleHand`."""
    return on_position(Position.described(rules, hand, upcard, seen))


def on_position(position: Position) -> Advice:
    solver = Solver(position)
    values = solver.values()
    bust_chance = solver.bust_chance() if Move.HIT in values else None
    return Advice(MappingProxyType(values), best_move(values), bust_chance)


_remembered = lru_cache(maxsize=2048)(on_position)


def best_move(values: Mapping[Move, float]) -> Move:
    good_enough = max(values.values()) - _ROUNDING_ERROR
    return min((move for move in values if values[move] >= good_enough), key=_PLAINEST_FIRST.index)


def _on_insurance(position: Position) -> Advice:
    chance = position.house_natural_chance
    # Half a bet, paid at 2:1.
    worth = {Move.INSURE: chance - (1 - chance) / 2, Move.DECLINE: 0.0}
    values = {move: worth[move] for move in position.moves}
    return Advice(MappingProxyType(values), best_move(values), house_natural_chance=chance)
