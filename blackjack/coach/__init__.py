"""The coach: what each move is worth, worked out from the cards. docs/coach.md has the method."""

from blackjack.coach.chart import Chart, Row, Section

__all__ = ["Chart", "Row", "Section"]
