"""A slow, plain calculation that shares no code with the coach.

Cards are their points, with an ace as 11. A shoe is a sorted tuple of cards.
"""

from collections import Counter
from functools import cache
from math import inf

from blackjack import Move

NATURAL = 21.5  # It beats any 21, and is no bust.
DOUBLES = {"any": range(22), "9-11": (9, 10, 11), "10-11": (10, 11)}


def take(shoe, card):
    place = shoe.index(card)
    return shoe[:place] + shoe[place + 1 :]


def full_shoe(decks):
    return tuple(sorted([2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11] * 4 * decks))


class Recursion:
    def __init__(self, rules, upcard):
        self.rules = rules
        self.shown = (upcard,) if upcard else ()
        self.house_totals = cache(self.house_totals)
        self.hit = cache(self.hit)

    def count(self, hand):
        total, aces = sum(hand), hand.count(11) if self.rules.soft_aces else 0
        while total > 21 and aces:
            total, aces = total - 10, aces - 1
        return total, aces > 0

    def holes(self, shoe):
        """The hole cards that the peek has left possible."""
        return [card for card in shoe if not (self.rules.peek and self.is_natural(card))]

    def is_natural(self, hole):
        return self.rules.naturals and sum(self.shown) + hole == 21

    def next_cards(self, shoe):
        """The player draws any card but the one that lies in the hole."""
        holes = self.holes(shoe)
        for card, count in Counter(shoe).items():
            if chance := (count - holes.count(card) / len(holes)) / (len(shoe) - 1):
                yield card, chance

    def house_totals(self, hand, shoe):
        total, soft = self.count(hand)
        if total > 17 or (total == 17 and not (soft and self.rules.hits_soft_17)):
            return {total: 1}
        cards = self.holes(shoe) if hand == self.shown else shoe
        totals = Counter()
        for card, count in Counter(cards).items():
            if hand == self.shown and self.is_natural(card):
                totals[NATURAL] += count / len(cards)
                continue
            longer = tuple(sorted((*hand, card)))
            for final, chance in self.house_totals(longer, take(shoe, card)).items():
                totals[final] += chance * count / len(cards)
        return totals

    def stand(self, hand, shoe):
        total = self.count(hand)[0]
        return sum(
            chance * (1 if final >= 22 else (total > final) - (total < final))
            for final, chance in self.house_totals(self.shown, shoe).items()
        )

    def after_a_card(self, hand, shoe, *plays):
        value = 0
        for card, chance in self.next_cards(shoe):
            longer = tuple(sorted((*hand, card)))
            if self.count(longer)[0] > 21:
                value -= chance
            else:
                value += chance * max(play(longer, take(shoe, card)) for play in plays)
        return value

    def hit(self, hand, shoe):
        return self.after_a_card(hand, shoe, self.stand, self.hit)

    def double(self, hand, shoe):
        return 2 * self.after_a_card(hand, shoe, self.stand)

    def double_if_allowed(self, hand, shoe):
        allowed = (
            self.rules.double_after_split and self.count(hand)[0] in DOUBLES[self.rules.double_on]
        )
        return self.double(hand, shoe) if allowed else -inf

    def split(self, hand, shoe):
        plays = [self.stand]
        if hand[0] != 11:
            plays += [self.hit, self.double_if_allowed]
        return 2 * self.after_a_card(hand[:1], shoe, *plays)

    def value(self, move, hand, shoe):
        return -0.5 if move is Move.SURRENDER else getattr(self, move)(hand, shoe)

    def bust_chance(self, hand, shoe):
        cards = self.next_cards(shoe)
        return sum(chance for card, chance in cards if self.count((*hand, card))[0] > 21)
