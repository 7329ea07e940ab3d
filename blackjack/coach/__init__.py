"""The coach: what each move is worth, worked out from the cards. docs/coach.md has the method.

Everything here may be called from any thread.
"""

from blackjack.coach.advice import Advice, advise, advise_hand
from blackjack.coach.cells import Cell, HandKind, SolvedCell, cell_for_total, cells_of, solve_cell
from blackjack.coach.chart import Chart, Guideline, Row, Section
from blackjack.coach.differences import Difference, chart_differences
from blackjack.coach.grading import Grade, chart_cell, chart_move, grade_round
from blackjack.coach.position import ImpossibleHand
from blackjack.coach.strategy import Strategy, house_edge_percent, strategy_chart, strategy_for

__all__ = [
    "Advice",
    "Cell",
    "Chart",
    "Difference",
    "Grade",
    "Guideline",
    "HandKind",
    "ImpossibleHand",
    "Row",
    "Section",
    "SolvedCell",
    "Strategy",
    "advise",
    "advise_hand",
    "cell_for_total",
    "cells_of",
    "chart_cell",
    "chart_differences",
    "chart_move",
    "grade_round",
    "house_edge_percent",
    "solve_cell",
    "strategy_chart",
    "strategy_for",
]
