"""Every round deals the cards that `tests.support.processes.hand` expects."""

import blackjack


class FixedDeck(blackjack.StackedDeck):
    def __init__(self, *_):
        super().__init__("5♣ 10♠ 6♣ 7♠ 7♣ K♣")


blackjack.Deck = FixedDeck
