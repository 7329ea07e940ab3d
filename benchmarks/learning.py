"""How fast practice teaches, against asking about cells at random: `python -m benchmarks.learning`.

The simulated learner hits below 17, else stands, and knows a cell after missing it twice.
"""

import os
import statistics
import sys
from collections import Counter
from random import Random

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"  # As `holecard` does.

from blackjack import CASINO, Move
from blackjack.coach import strategy_for
from blackjack.drills import Drill, Progress, judge
from blackjack.drills.questions import beginners_move

SEEDS = 20
MISSES_TO_LEARN = 2
SHARE_TO_SHED = 0.9
TARGET = 0.45


class Learner:
    def __init__(self, strategy):
        self._strategy = strategy
        self._misses = Counter()
        self._losses = {
            cell: one.frequency * (one.values[one.move] - one.values[self.move_for(cell)])
            for cell, one in strategy.cells.items()
        }
        self._to_shed = SHARE_TO_SHED * sum(self._losses.values())

    @property
    def has_learned(self):
        return self._to_shed <= 0

    def move_for(self, cell) -> Move:
        solved = self._strategy.cells[cell]
        if self._misses[cell] >= MISSES_TO_LEARN:
            return solved.move
        return beginners_move(self._strategy.rules, solved.openings[0].hand)

    def miss(self, cell):
        self._misses[cell] += 1
        if self._misses[cell] == MISSES_TO_LEARN:
            self._to_shed -= self._losses[cell]


def questions_in_practice(strategy, seed):
    learner, dice, drill, cell = Learner(strategy), Random(seed), Drill(strategy, Progress()), None
    while not learner.has_learned:
        question = drill.ask(dice, after=cell)
        cell = question.cell
        verdict = judge(strategy, question, learner.move_for(cell))
        drill.progress.record(verdict)
        if not verdict.correct:
            learner.miss(cell)
    return drill.progress.answers


def questions_at_random(strategy, seed):
    learner, dice, cells, asked = Learner(strategy), Random(seed), list(strategy.cells), 0
    while not learner.has_learned:
        cell = dice.choice(cells)
        asked += 1
        if learner.move_for(cell) is not strategy.cells[cell].move:
            learner.miss(cell)
    return asked


def medians():
    strategy = strategy_for(CASINO)
    return [
        statistics.median(method(strategy, seed) for seed in range(SEEDS))
        for method in (questions_in_practice, questions_at_random)
    ]


def main():
    practice, at_random = medians()
    print(
        f"Questions to shed {SHARE_TO_SHED:.0%} of a beginner's avoidable loss, median of {SEEDS}: "
        f"{practice:g} against {at_random:g} at random, or {practice / at_random:.2f} × "
        f"(target: at most {TARGET})"
    )
    return int(practice / at_random > TARGET)


if __name__ == "__main__":
    sys.exit(main())
