"""Where one chart differs from another that a player already knows."""

from dataclasses import dataclass

from blackjack.coach import shoe
from blackjack.coach.cells import Cell, SolvedCell, cell_for_total
from blackjack.coach.strategy import Strategy
from blackjack.moves import Move


@dataclass(frozen=True, slots=True)
class Difference:
    """A cell of the new chart, with what each chart says there."""

    cell: Cell
    move: Move
    fallback: Move
    known_move: Move
    known_fallback: Move
    cost: float
    """What keeping to the known chart there loses in an average round, in initial bets.

    It is 0 where the known move is not allowed, and its fallback is the right one.
    """


def chart_differences(strategy: Strategy, known: Strategy) -> list[Difference]:
    """The cells of `strategy` whose move or fallback is not the known one, in reading order."""
    if strategy.upcards != known.upcards:
        raise ValueError("a chart with upcards cannot be compared with one that has none")
    differences = []
    for cell, new in strategy.cells.items():
        old = known.cells.get(cell) or _by_total(known, new)
        if (new.move, new.fallback) != (old.move, old.fallback):
            values = new.values
            cost = new.frequency * (values[new.move] - values[old.move_among(values)])
            differences.append(
                Difference(cell, new.move, new.fallback, old.move, old.fallback, cost)
            )
    return differences


def _by_total(known: Strategy, new: SolvedCell) -> SolvedCell:
    """Where only one of the games has splits, some rows are in only one chart."""
    total, soft = shoe.best_total(new.openings[0].hand, known.rules.soft_aces)
    return known.cells[cell_for_total(known.rules, total, new.cell.upcard, soft=soft)]
