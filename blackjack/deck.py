"""The pack that a round is dealt from."""

from collections.abc import Iterable

from blackjack.cards import Card, Rank, Suit, parse_cards
from blackjack.hand import Hand
from blackjack.players import GenericPlayer
from blackjack.shuffle import draw_below, new_secret, random_words

# Every pack shares these cards and deals copies, which keeps a live table small.
_ONE_DECK = [Card(rank, suit) for suit in Suit for rank in Rank]


class Deck(Hand):
    """One or more decks, shuffled as they are dealt. The same seeds deal the same cards.

    `cards` stays in pack order; `_used_indices` are the places in it of the cards dealt so far.
    """

    _cards: list[Card] | None

    def __init__(self, decks: int = 1, secret: bytes | None = None, client_seed: str = "") -> None:
        super().__init__()
        self.decks = decks
        self.dealt: list[Card] = []
        self._secret = new_secret() if secret is None else secret
        self._client_seed = client_seed
        self.reset_deck()

    @property
    def cards(self) -> list[Card]:
        """Listed only when asked for, since six decks take more memory than the rest of a round."""
        if self._cards is None:
            self._cards = _ONE_DECK * self.decks
        return self._cards

    @cards.setter
    def cards(self, cards: list[Card]) -> None:
        self._cards = cards

    def reset_deck(self) -> None:
        """Put every card back, to be dealt in the same order again."""
        self._cards = None
        self.dealt = []
        self._open_pack(0)

    def shuffle(self, secret: bytes | None = None, client_seed: str = "") -> None:
        """Put every card back, in a new order."""
        self._secret = new_secret() if secret is None else secret
        self._client_seed = client_seed
        self.reset_deck()

    def deal(self, hand: Hand | GenericPlayer, *, face_up: bool = True) -> Card:
        drawn = self._draw()
        card = Card(drawn.rank, drawn.suit, face_up)
        self.dealt.append(card)
        hand.add(card)
        return card

    def additional_cards(self, player: GenericPlayer) -> None:
        """Give the player cards for as long as they hit."""
        while player.is_hitting():
            self.deal(player)

    def _open_pack(self, pack: int) -> None:
        self._pack = pack
        self._words = random_words(self._secret, self._client_seed, pack)
        self._used_indices: list[int] = []
        self._swapped: dict[int, int] = {}

    def _draw(self) -> Card:
        """One step of a Fisher-Yates shuffle, remembering only the places it has disturbed."""
        pack = self._cards or _ONE_DECK * self.decks
        if len(self._used_indices) == len(pack):
            self._open_pack(self._pack + 1)
        top = len(self._used_indices)
        pick = top + draw_below(len(pack) - top, self._words)
        index = self._swapped.get(pick, pick)
        self._swapped[pick] = self._swapped.get(top, top)
        self._used_indices.append(index)
        return pack[index]


class OutOfCards(Exception):
    """A stacked deck was asked for more cards than it was given."""


class StackedDeck(Deck):
    """Deals the given cards in order: for replaying a round, and for examples and tests."""

    def __init__(self, cards: str | Iterable[Card]) -> None:
        self._stack = parse_cards(cards) if isinstance(cards, str) else list(cards)
        super().__init__(secret=b"")

    def reset_deck(self) -> None:
        super().reset_deck()
        self.cards = self._stack

    def _draw(self) -> Card:
        top = len(self._used_indices)
        if top == len(self.cards):
            raise OutOfCards(f"the round needs more than these {top} cards")
        self._used_indices.append(top)
        return self.cards[top]
