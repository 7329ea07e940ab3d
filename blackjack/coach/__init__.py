"""The coach: what each move is worth, worked out from the cards. docs/coach.md has the method.

Everything here may be called from any thread.
"""

from blackjack.coach.advice import Advice, advise, advise_hand
from blackjack.coach.chart import Chart, Row, Section
from blackjack.coach.grading import Grade, grade_round
from blackjack.coach.position import ImpossibleHand
from blackjack.coach.strategy import house_edge_percent, strategy_chart

__all__ = [
    "Advice",
    "Chart",
    "Grade",
    "ImpossibleHand",
    "Row",
    "Section",
    "advise",
    "advise_hand",
    "grade_round",
    "house_edge_percent",
    "strategy_chart",
]
