"""Marking decisions. Whoever follows the chart is never marked wrong."""

from dataclasses import dataclass

from blackjack.coach.advice import Advice, advise
from blackjack.coach.cells import Cell, cell_for_position, solve_cell
from blackjack.coach.position import Position
from blackjack.moves import Decision, Move, Phase
from blackjack.record import Replay
from blackjack.view import RoundView


@dataclass(frozen=True, slots=True)
class Grade:
    """A decision, the table as its player saw it, and what it gave up (`loss`: in initial bets).

    `loss` counts the exact cards, so the chart's move can have one and still be `correct`.
    """

    decision: Decision
    view: RoundView
    advice: Advice
    loss: float
    loss_cents: int
    chart_move: Move | None = None

    @property
    def correct(self) -> bool:
        return is_correct(self.decision.move, self.advice, self.chart_move or self.advice.best)


def is_correct(move: Move, advice: Advice, chart_move: Move) -> bool:
    """The chart's move counts, and so does any that the exact cards make better."""
    return advice.loss(move) <= advice.loss(chart_move)


def chart_cell(view: RoundView, seat: int) -> Cell | None:
    """Where the chart has the seat's decision. The insurance offer has no cell."""
    seat_view = view.seat(seat)
    hand = seat_view.active_hand if seat_view else None
    if seat_view is None or hand is None:
        raise ValueError(f"seat {seat} has no decision to make")
    if view.phase is Phase.INSURANCE:
        return None
    return cell_for_position(Position.at_table(view, seat_view, hand.cards))


def chart_move(view: RoundView, seat: int) -> Move:
    """What a player who knows only the chart does with the seat's decision."""
    cell = chart_cell(view, seat)
    if cell is None:
        return Move.DECLINE
    legal_moves = next(one.legal_moves for one in view.seats if one.number == seat)
    return solve_cell(view.rules, cell).move_among(legal_moves)


def grade_decision(view: RoundView, decision: Decision) -> Grade:
    advice = advise(view, decision.seat)
    loss = advice.loss(decision.move)
    bet_cents = next(one.bet_cents for one in view.seats if one.number == decision.seat)
    charted = chart_move(view, decision.seat)
    return Grade(decision, view, advice, loss, round(loss * bet_cents), charted)


def grade_round(replay: Replay, seat: int | None = None, *, automatic: bool = False) -> list[Grade]:
    """A grade for each decision, or each of one seat's. Automatic moves get one only if asked."""
    return [
        grade_decision(view, decision)
        for view, decision in replay.steps()
        if seat in (None, decision.seat) and (automatic or not decision.automatic)
    ]
