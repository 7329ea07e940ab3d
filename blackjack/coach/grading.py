"""Marking a finished round, decision by decision."""

from dataclasses import dataclass

from blackjack.coach.advice import Advice, advise
from blackjack.moves import Decision
from blackjack.record import Replay
from blackjack.view import RoundView


@dataclass(frozen=True, slots=True)
class Grade:
    """A decision, the table as its player saw it, and what it gave up (`loss`: in initial bets)."""

    decision: Decision
    view: RoundView
    advice: Advice
    loss: float
    loss_cents: int


def grade_round(replay: Replay) -> list[Grade]:
    """A grade for each decision that a player made, in order. Automatic moves get none."""
    grades = []
    for view, decision in replay.steps():
        if not decision.automatic:
            advice = advise(view, decision.seat)
            loss = advice.loss(decision.move)
            loss_cents = round(loss * replay.bets[decision.seat])
            grades.append(Grade(decision, view, advice, loss, loss_cents))
    return grades
