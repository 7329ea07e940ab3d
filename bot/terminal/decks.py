"""A fresh shuffle for every round."""

import os
import random
from collections.abc import Iterator

from blackjack import Deck, Rules
from blackjack.shuffle import SECRET_BYTES


def shuffled_decks(rules: Rules, seed: str | None = None) -> Iterator[Deck]:
    """Decks without end. The same seed gives the same decks."""
    chance = random.SystemRandom() if seed is None else random.Random(os.fsencode(seed))
    while True:
        yield Deck(rules.decks, chance.randbytes(SECRET_BYTES))
