"""Every round deals the cards that `tests.support.processes.hand` expects."""

from functools import partialmethod

import blackjack
from bot.services.sessions.state import Shuffler


class FixedDeck(blackjack.StackedDeck):
    def __init__(self, *_):
        super().__init__("5♣ 10♠ 6♣ 7♠ 7♣ K♣ 2♦ 3♦ 4♦")


Shuffler.__init__ = partialmethod(Shuffler.__init__, new_deck=FixedDeck)
