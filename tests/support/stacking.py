"""Choosing the cards that a table deals."""

import random

from blackjack import Deck, StackedDeck
from bot.services.sessions.state import Shuffler


class Stacker:
    """Each `stack` is one round's cards, in the order dealt. Other rounds get a seeded shuffle.

    A round keeps its cards through reloads and restarts, as it does with real seeds.
    """

    def __init__(self, seed=0):
        self.secrets = []
        self._random = random.Random(seed)
        self._waiting = []
        self._rounds = {}
        self.shuffler = Shuffler(self._new_secret, self._new_deck)

    def stack(self, *rounds):
        self._waiting += rounds

    def _new_secret(self):
        self.secrets.append(self._random.randbytes(32))
        return self.secrets[-1]

    def _new_deck(self, decks, secret, client_seed):
        if client_seed not in self._rounds:
            self._rounds[client_seed] = self._waiting.pop(0) if self._waiting else None
        cards = self._rounds[client_seed]
        return Deck(decks, secret, client_seed) if cards is None else StackedDeck(cards)
