"""Every round deals the cards that `tests.support.processes.hand` expects."""

import blackjack


class FixedDeck(blackjack.StackedDeck):
    def __init__(self, *_):
        super().__init__("5♣ 10♠ 6♣ 7♠ 7♣ K♣ 2♦ 3♦ 4♦")


blackjack.Deck = FixedDeck
