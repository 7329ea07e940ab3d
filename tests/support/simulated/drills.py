"""Answering /practice and /puzzle from what their message shows."""

import re

from blackjack import CASINO, Move, parse_cards
from blackjack.coach import advise_hand
from tests.support.charts import read_off_chart
from tests.support.simulated.server import buttons_of, text_of


class Quiz:
    """One private message of questions."""

    def __init__(self, player, result, rules=CASINO):
        self.player = player
        self.rules = rules
        self._opened = result

    @classmethod
    async def open(cls, player, command, **options):
        return cls(player, await player.slash(command, **options))

    @property
    def message(self):
        return self._opened.response.message

    @property
    def text(self):
        return text_of(self.message)

    @property
    def buttons(self):
        return list(buttons_of(self.message))

    @property
    def cards(self):
        """The hand, and the upcard."""
        house, hand = (self._cards_after(word) for word in ("House", "You"))
        return hand, next(iter(house), None)

    @property
    def right_move(self):
        legal = [move for move in Move if move.title() in self.buttons]
        return read_off_chart(self.rules, *self.cards, legal)

    @property
    def wrong_move(self):
        advice = advise_hand(self.rules, *self.cards)
        return max(advice.values, key=advice.loss)

    async def press(self, label, **timing):
        return await self.player.press(label, self.message, **timing)

    async def answer(self, marks):
        """`+` for each right answer, and `-` for each wrong one."""
        for mark in marks:
            await self.press((self.right_move if mark == "+" else self.wrong_move).title())

    def _cards_after(self, word):
        (line,) = (one for one in self.text.splitlines() if re.match(rf"\**{word}\b", one))
        return parse_cards(" ".join(re.findall(r"\w+[♠♣♥♦]", line)))


async def solve(player, marks="+++++"):
    quiz = await Quiz.open(player, "puzzle")
    await quiz.answer(marks)
    return quiz
