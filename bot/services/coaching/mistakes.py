"""Choosing which of a player's mistakes to ask again."""

from random import Random

from blackjack.coach import Strategy
from blackjack.drills import Drill, Progress, Question, Topic
from blackjack.drills.progress import GAPS, RIGHT_TO_RELEARN
from bot.services.coaching.own_rules import MINE
from bot.storage.mistakes import Mistake, decision_of

ANY_PRESET = ""
_AT_A_TIME = GAPS[0]
"""So few are worked on together that each soon comes back."""


class MistakesDrill:
    """Asks each mistake as it was made, the newest first.

    Release 2 kept only a mistake's cell. Those are dealt afresh, under `strategy`.
    """

    def __init__(
        self, newest_first: list[Mistake], preset: str, strategy: Strategy, progress: Progress
    ) -> None:
        if preset == MINE:
            self._mistakes = [one for one in newest_first if one.was_under(strategy.rules)]
        else:
            self._mistakes = [one for one in newest_first if preset in (ANY_PRESET, one.preset)]
        self._unlearnt = [one for one in self._mistakes if one.streak < RIGHT_TO_RELEARN]
        kept = {one.cell for one in newest_first}
        others = {cell: one for cell, one in progress.memories.items() if cell not in kept}
        self._cells = Drill(strategy, Progress(progress.answers, others), Topic.MISTAKES)

    @property
    def left(self) -> int:
        """How many have yet to be put right."""
        return len(self._unlearnt) + len(self._cells.weak_spots())

    def ask(self, dice: Random, after: Question | None = None) -> Question:
        """The next question, which is not `after` again if there is any other."""
        if after is None and self._unlearnt:
            return self._unlearnt[0].question
        last = after and decision_of(after)
        choices = [one for one in self._unlearnt[:_AT_A_TIME] if one.decision != last]
        if not choices and (self._cells.weak_spots() or not self._mistakes):
            return self._cells.ask(dice, after.cell if after else None)
        choices = choices or [one for one in self._mistakes if one.decision != last]
        return dice.choice(choices or self._mistakes).question
