"""The daily puzzle: five hands on which a beginner goes wrong."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from random import Random

from blackjack.coach import Cell, SolvedCell, Strategy
from blackjack.coach.cells import Opening
from blackjack.drills.questions import Question, beginners_move, deal
from blackjack.moves import Move

PUZZLE_LENGTH = 5
LEAST_MARGIN = 0.01
"""How far the right move must be ahead of the next, in initial bets."""

EDITION = 2
"""The newest way of choosing. In the first, two of a day's hands could test one guideline."""
_FIRST_DAY_OF_EDITION = 20_816  # 29 December 2026.

# Each question comes from a cycle of cells of its own, so a cell returns only when its cycle does.
# Three cycles have one right move each. Their lengths differ, so that the same five never meet.
_CYCLES_OF_ONE_MOVE = {Move.STAND: 17, Move.DOUBLE: 19, Move.SPLIT: 23}


def daily_puzzle(strategy: Strategy, day: int, edition: int | None = None) -> tuple[Question, ...]:
    """The questions for a day, by any count of days. The rules need doubles and splits.

    Answers are stored by day, so without an `edition` a day keeps the one that it first had.
    """
    edition = edition or (EDITION if day >= _FIRST_DAY_OF_EDITION else 1)
    dice = Random(f"puzzle {day}")
    if edition == 1:
        cells = [cycle[day % len(cycle)] for cycle in _first_editions_cycles(strategy)]
    else:
        cells = [cycle[(day - _FIRST_DAY_OF_EDITION) % len(cycle)] for cycle in _cycles(strategy)]
    dice.shuffle(cells)
    return tuple(
        deal(strategy.rules, cell, _clear_openings(strategy.cells[cell]), dice) for cell in cells
    )


@lru_cache(maxsize=1)
def _cycles(strategy: Strategy) -> list[list[Cell]]:
    """A guideline's cells share a cycle, so that no verdict gives away another hand's answer."""
    by_guideline = defaultdict(list)
    for cell in _candidates(strategy):
        by_guideline[strategy.guideline(cell)].append(cell)
    of_one_move: dict[Move, list[Cell]] = {move: [] for move in _CYCLES_OF_ONE_MOVE}
    mixed: list[list[Cell]] = [[], []]
    for guideline, cells in by_guideline.items():
        move = guideline.move
        is_short = move in of_one_move and len(of_one_move[move]) < _CYCLES_OF_ONE_MOVE[move]
        (of_one_move[move] if is_short else min(mixed, key=len)).extend(cells)
    # Each begins with the cells that the first edition had left unasked the longest.
    days_unasked = {
        cell: (_FIRST_DAY_OF_EDITION - 1 - place) % len(cycle)
        for cycle in _first_editions_cycles(strategy)
        for place, cell in enumerate(cycle)
    }
    cycles = [*of_one_move.values(), *mixed]
    return [sorted(cycle, key=days_unasked.__getitem__, reverse=True) for cycle in cycles]


@lru_cache(maxsize=1)
def _first_editions_cycles(strategy: Strategy) -> list[list[Cell]]:
    rest = _candidates(strategy)
    Random("puzzle").shuffle(rest)
    cycles = []
    for move, length in _CYCLES_OF_ONE_MOVE.items():
        cycle = [cell for cell in rest if strategy.cells[cell].move is move][:length]
        if len(cycle) < length:
            raise ValueError(f"these rules have too few hands to {move} for a daily puzzle")
        cycles.append(cycle)
        rest = [cell for cell in rest if cell not in cycle]
    fewer = (len(rest) - 1) // 2
    return [*cycles, rest[:fewer], rest[fewer:]]


def _candidates(strategy: Strategy) -> list[Cell]:
    """At most one for each square of the chart, where a row can cover several totals."""
    squares = {
        (section.kind, row.label, upcard): solved.cell
        for section in strategy.chart.sections
        for row in section.rows
        for number in row.numbers
        for upcard in strategy.upcards
        if _is_tricky(strategy, solved := strategy.cells[Cell(section.kind, number, upcard)])
    }
    return list(squares.values())


def _is_tricky(strategy: Strategy, solved: SolvedCell) -> bool:
    return (
        solved.move is not beginners_move(strategy.rules, solved.openings[0].hand)
        and _is_clear(solved.move, solved.values)
        and bool(_clear_openings(solved))
    )


def _clear_openings(solved: SolvedCell) -> list[Opening]:
    return [one for one in solved.openings if _is_clear(solved.move, one.values)]


def _is_clear(best: Move, values: Mapping[Move, float]) -> bool:
    return all(values[best] - values[move] >= LEAST_MARGIN for move in values if move is not best)
