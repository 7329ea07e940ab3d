"""Choosing the question that will save a player the most."""

import math
from collections.abc import Collection, Container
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


class Topic(StrEnum):
    ALL = "all"
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    MISTAKES = "mistakes"


class NothingToAsk(LookupError):
    """These rules have no such hands, or the player has made no mistake on one that they have."""


class Drill:
    """The cells in `first` are asked before any other, until they are known."""

    def __init__(
        self,
        strategy: Strategy,
        progress: Progress,
        topic: Topic = Topic.ALL,
        first: Collection[Cell] = (),
    ) -> None:
        self.strategy = strategy
        self.progress = progress
        self.topic = Topic(topic)
        self._first = first

    def ask(self, dice: Random, after: Cell | None = None) -> Question:
        """The next question, which is not about the cell `after` if there is any other."""
        rules, weights = self.strategy.rules, self._weights()
        if not weights:
            raise NothingToAsk(f"no {self.topic} to ask about under {rules.preset} rules")
        if after and len(weights) > 1:
            weights.pop(after, None)
        ready = (one for one in self._unknown_first(weights) if not self._is_waiting(one))
        weights = {one: weights[one] for one in ready} or weights
        cell = self._due(weights) or self._draw(weights, dice)
        return deal(rules, cell, _askable(rules, self.strategy.cells[cell]), dice)

    def weak_spots(self) -> list[Cell]:
        """The topic's cells that were missed and are not yet known again, the costliest first."""
        weights = self._weights()
        return sorted(filter(self._is_weak, weights), key=weights.__getitem__, reverse=True)

    def first_left(self) -> int:
        """How many of the topic's cells in `first` are not yet known."""
        return len(self._unknown_first(self._weights()))

    def _unknown_first(self, cells: Container[Cell]) -> list[Cell]:
        mastery, solved = self.progress.mastery, self.strategy.cells
        among = (cell for cell in self._first if cell in cells)
        return [cell for cell in among if mastery(solved[cell]) is not Mastery.KNOWN]

    def _is_waiting(self, cell: Cell) -> bool:
        """Whether it is to be asked again later. A gap that another chart's move earned is void."""
        memory = self.progress.memories.get(cell, Memory())
        is_later = memory.due > self.progress.answers + 1
        return is_later and memory.move == self.strategy.cells[cell].move

    def _weights(self) -> dict[Cell, float]:
        """The topic's cells, in a dict that the caller may change."""
        weights, memories = _worth_asking(self.strategy), self.progress.memories
        match self.topic:
            case Topic.ALL:
                return weights.copy()
            case Topic.MISTAKES:
                missed = (cell for cell, memory in memories.items() if memory.ever_missed)
                return {cell: weights[cell] for cell in missed if cell in weights}
            case kind:
                return {cell: weight for cell, weight in weights.items() if cell.kind.value == kind}

    def _due(self, cells: Container[Cell]) -> Cell | None:
        """Misses first, and the latest of them, so that no backlog delays a fresh one."""
        memories, this_answer = self.progress.memories, self.progress.answers + 1
        due = [one for one, memory in memories.items() if 0 < memory.due <= this_answer]
        return min(
            (cell for cell in due if cell in cells),
            key=lambda cell: (memories[cell].streak, -memories[cell].due),
            default=None,
        )

    def _draw(self, weights: dict[Cell, float], dice: Random) -> Cell:
        if self.topic is Topic.MISTAKES:
            weights = {cell: weights[cell] for cell in weights if self._is_weak(cell)} or weights
        memories, solved, shares = self.progress.memories, self.strategy.cells, []
        for cell, weight in weights.items():
            memory = memories.get(cell)
            shares.append(weight * _interest(memory, solved[cell].move) if memory else weight)
        return dice.choices(list(weights), shares)[0]

    def _is_weak(self, cell: Cell) -> bool:
        return self.progress.mastery(self.strategy.cells[cell]) < Mastery.KNOWN


def _interest(memory: Memory, move: Move) -> float:
    """How much more, or less, a cell is worth asking than one that has never been asked."""
    if memory.due:
        return 1e-9  # Only if nothing else is left: asking early would shorten a growing gap.
    match memory.streak_for(move):
        case 0:
            return 5 if memory.ever_missed else 1
        case 1:
            return 0.1
        case _:
            return 0.03


@lru_cache(maxsize=KEPT_STRATEGIES)
def _worth_asking(strategy: Strategy) -> dict[Cell, float]:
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
