"""The two sides of the table."""

from abc import ABC, abstractmethod

from blackjack.cards import Card
from blackjack.hand import Hand, StakedHand
from blackjack.rules import Rules

HOUSE_STANDS_ON = 17


class GenericPlayer(ABC):
    """Anyone whom a deck can deal to."""

    @property
    @abstractmethod
    def hand(self) -> Hand:
        """The hand that the next card goes to."""

    @abstractmethod
    def is_hitting(self) -> bool:
        """Whether they want another card now."""

    def add(self, card: Card) -> None:
        self.hand.add(card)


class Player(GenericPlayer):
    """A seat in a round: one hand, or several after splitting, played left to right."""

    def __init__(self, bet_cents: int, rules: Rules) -> None:
        self.bet_cents = bet_cents
        self.hands = [StakedHand(bet_cents, soft_aces=rules.soft_aces)]
        self.insurance_cents = 0
        self._rules = rules
        self._wants_card = False

    @property
    def hand(self) -> StakedHand:
        """The first hand left to play, or the last when all are finished."""
        for hand in self.hands:
            if not hand.finished:
                break
        return hand

    @property
    def finished(self) -> bool:
        return self.hands[-1].finished

    @property
    def has_split(self) -> bool:
        return len(self.hands) > 1

    @property
    def holds_split_ace(self) -> bool:
        return self.has_split and self.hand.cards[0].get_rank_value() == 11

    @property
    def may_add_a_hand(self) -> bool:
        return len(self.hands) < self._rules.split_hands

    @property
    def staked_cents(self) -> int:
        return sum(hand.stake_cents for hand in self.hands) + self.insurance_cents

    def ask_for_card(self) -> None:
        self._wants_card = True

    def is_hitting(self) -> bool:
        return self._wants_card or (self.has_split and len(self.hand.cards) == 1)

    def add(self, card: Card) -> None:
        hand = self.hand
        hand.add(card)
        self._wants_card = False
        if self.holds_split_ace:
            hand.finished = not (self._rules.resplit_aces and hand.is_pair and self.may_add_a_hand)
        else:
            hand.finished = hand.doubled or hand.is_bust

    def split(self) -> None:
        hand = self.hand
        other = StakedHand(hand.stake_cents, soft_aces=hand.soft_aces)
        other.add(hand.cards.pop())
        self.hands.insert(self.hands.index(hand) + 1, other)


class House(GenericPlayer):
    """The dealer, who has no choices."""

    def __init__(self, rules: Rules) -> None:
        self._hand = Hand(soft_aces=rules.soft_aces)
        self._hits_soft_17 = rules.hits_soft_17

    @property
    def hand(self) -> Hand:
        return self._hand

    def is_hitting(self) -> bool:
        total, soft = self._hand.count()
        return total < HOUSE_STANDS_ON or (total == HOUSE_STANDS_ON and soft and self._hits_soft_17)

    def turn_hole_card(self) -> None:
        for card in self._hand.cards:
            if not card.face_up:
                card.flip()
