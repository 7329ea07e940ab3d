"""Choosing the question that will save a player the most."""

import math
from enum import StrEnum
from functools import lru_cache
from random import Random

from blackjack.coach import Cell, SolvedCell, Strategy, shoe
from blackjack.coach.cells import Opening
from blackjack.coach.strategy import KEPT_STRATEGIES
from blackjack.drills.progress import Mastery, Memory, Progress
from blackjack.drills.questions import Question, beginners_move, deal
from blackjack.hand import TWENTY_ONE
from blackjack.moves import Move
from blackjack.players import HOUSE_STANDS_ON
from blackjack.rules import Rules

_CLOSE_CALL = 0.1
"""In initial bets. The further a move falls behind the best than this, the less it tempts."""
_LEAST_COST = 0.002
"""So that every cell is asked in the end."""
_WEIGHT_BY_STREAK = (1, 0.1, 0.03)
_WEIGHT_OF_MISSED = 5


class Topic(StrEnum):
    ALL = "all"
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    MISTAKES = "mistakes"


class NothingToAsk(LookupError):
    """These rules have no such hands, or the player has made no mistake on one that they have."""


class Drill:
    def __init__(self, strategy: Strategy, progress: Progress, topic: Topic = Topic.ALL) -> None:
        self.strategy = strategy
        self.progress = progress
        self.topic = Topic(topic)

    def ask(self, dice: Random, after: Cell | None = None) -> Question:
        """The next question, which is not about the cell `after` if there is any other."""
        cells = self._cells()
        if not cells:
            rules = self.strategy.rules
            raise NothingToAsk(f"no {self.topic} to ask about under {rules.preset} rules")
        cells = [cell for cell in cells if cell != after] or cells
        cell = self._due(cells) or self._draw(cells, dice)
        rules = self.strategy.rules
        return deal(rules, cell, _askable(rules, self.strategy.cells[cell]), dice)

    def weak_spots(self) -> list[Cell]:
        """The topic's cells that were missed and are not yet known again, the costliest first."""
        weak = filter(self._is_weak, self._cells())
        return sorted(weak, key=_weights(self.strategy).__getitem__, reverse=True)

    def _cells(self) -> list[Cell]:
        cells = _weights(self.strategy)
        if self.topic is Topic.MISTAKES:
            memories = self.progress.memories.items()
            return [cell for cell, memory in memories if memory.ever_missed and cell in cells]
        return [cell for cell in cells if self.topic in (Topic.ALL, cell.kind)]

    def _due(self, cells: list[Cell]) -> Cell | None:
        """Misses first, and the latest of them, so that no backlog delays a fresh one."""
        memories, this_answer = self.progress.memories, self.progress.answers + 1
        due = [cell for cell in cells if cell in memories and 0 < memories[cell].due <= this_answer]
        return min(due, key=lambda cell: (memories[cell].streak, -memories[cell].due), default=None)

    def _draw(self, cells: list[Cell], dice: Random) -> Cell:
        memories, weights, unasked = self.progress.memories, _weights(self.strategy), Memory()
        if self.topic is Topic.MISTAKES:
            cells = [cell for cell in cells if self._is_weak(cell)] or cells
        else:  # Asking early would shorten a growing gap.
            cells = [cell for cell in cells if not memories.get(cell, unasked).due] or cells

        def weight(cell: Cell) -> float:
            memory = memories.get(cell, unasked)
            streak = memory.streak_for(self.strategy.cells[cell].move)
            if memory.ever_missed and not streak:
                return weights[cell] * _WEIGHT_OF_MISSED
            return weights[cell] * _WEIGHT_BY_STREAK[min(streak, len(_WEIGHT_BY_STREAK) - 1)]

        return dice.choices(cells, list(map(weight, cells)))[0]

    def _is_weak(self, cell: Cell) -> bool:
        return self.progress.mastery(self.strategy.cells[cell]) < Mastery.KNOWN


@lru_cache(maxsize=KEPT_STRATEGIES)
def _weights(strategy: Strategy) -> dict[Cell, float]:
    """For each cell that can be asked: its frequency times the cost of a plausible mistake."""
    return {
        cell: sum(one.frequency for one in openings) * _plausible_cost(strategy.rules, solved)
        for cell, solved in strategy.cells.items()
        if (openings := _askable(strategy.rules, solved))
    }


def _plausible_cost(rules: Rules, solved: SolvedCell) -> float:
    """The worse of two mistakes: playing as a beginner does, and getting a close call wrong."""
    values, hand = solved.values, solved.openings[0].hand
    if solved.move is Move.STAND and shoe.hard_total(hand, rules.soft_aces) >= HOUSE_STANDS_ON:
        return _LEAST_COST  # Nobody is tempted to do anything else.
    costs = {move: values[solved.move] - value for move, value in values.items()}
    close_call = max(cost * math.exp(-cost / _CLOSE_CALL) for cost in costs.values())
    return max(costs[beginners_move(rules, hand)], close_call, _LEAST_COST)


def _askable(rules: Rules, solved: SolvedCell) -> list[Opening]:
    """A hand of 21 leaves nothing to decide."""
    return [
        one
        for one in solved.openings
        if len(one.hand) == 2 and shoe.best_total(one.hand, rules.soft_aces)[0] < TWENTY_ONE
    ]
