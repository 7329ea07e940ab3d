"""A decision, reduced to what the value of its moves depends on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from blackjack.cards import Card, Rank
from blackjack.coach import shoe
from blackjack.hand import TWENTY_ONE
from blackjack.moves import INSURANCE_MOVES, Move
from blackjack.rules import Rules
from blackjack.view import RoundView, SeatView

_PICTURES = (Rank.JACK, Rank.QUEEN, Rank.KING)


class ImpossibleHand(ValueError):
    """Nobody could face this decision under these rules. The message says why."""


@lru_cache(maxsize=256)
def rules_of_play(rules: Rules) -> Rules:
    """The rules with their bet limits levelled, so that tables which play alike share results."""
    return replace(rules, min_bet=1, max_bet=1, bet_step=1)


@dataclass(frozen=True, slots=True)
class Position:
    """Cards are kinds. `unseen` includes the hole card, which the house may have peeked at."""

    rules: Rules
    hand: tuple[int, ...]
    upcard: int | None
    unseen: shoe.Counts
    moves: tuple[Move, ...]
    hands_held: int = 1
    hands_waiting: int = 0
    """The seat's split hands that have yet to get their second card."""

    @classmethod
    def at_table(cls, view: RoundView, seat: SeatView, cards: Sequence[Card]) -> Self:
        return cls(
            rules_of_play(view.rules),
            tuple(sorted(shoe.kinds_of(cards))),
            next(iter(shoe.kinds_of(view.house.cards)), None),
            shoe.pack_without(shoe.kinds_of(view.face_up_cards()), view.rules.decks),
            seat.legal_moves,
            hands_held=len(seat.hands),
            hands_waiting=sum(len(hand.cards) == 1 and not hand.active for hand in seat.hands),
        )

    @classmethod
    def unsplit(
        cls, rules: Rules, hand: tuple[int, ...], upcard: int | None, seen: tuple[int, ...] = ()
    ) -> Self:
        """A seat's only hand, with the money for any move."""
        barred = set(INSURANCE_MOVES)
        if len(hand) != 2:
            barred |= {Move.DOUBLE, Move.SPLIT, Move.SURRENDER}
        elif hand[0] != hand[1]:
            barred.add(Move.SPLIT)
        if not rules.allows_double_on(shoe.best_total(hand, rules.soft_aces)[0]):
            barred.add(Move.DOUBLE)
        moves = tuple(move for move in rules.moves if move not in barred)
        face_up = (*hand, *seen) if upcard is None else (*hand, *seen, upcard)
        return cls(rules, hand, upcard, shoe.pack_without(face_up, rules.decks), moves)

    @classmethod
    def described(
        cls, rules: Rules, hand: Sequence[Card], upcard: Card | None, seen: Sequence[Card]
    ) -> Self:
        """A position that a person made up, or `ImpossibleHand`."""
        shown = [] if upcard is None else [upcard]
        upcard_kind = next(iter(shoe.kinds_of(shown)), None)
        position = cls.unsplit(rules, shoe.kinds_of(hand), upcard_kind, shoe.kinds_of(seen))
        _check_deal(position)
        _check_supply(position, [*hand, *shown, *seen])
        return position

    @property
    def natural(self) -> bool:
        return self.hands_held == 1 and shoe.is_natural(self.hand, self.rules)

    @property
    def house_natural_chance(self) -> float:
        """The chance, before the peek, that the house has a natural."""
        kind = shoe.peeked_kind(self.upcard, self.rules)
        return 0.0 if kind is None else max(self.unseen[kind], 0) / sum(self.unseen)


def _check_deal(position: Position) -> None:
    rules = position.rules
    if rules.has_hole_card and position.upcard is None:
        raise ImpossibleHand(f"the house shows a card under {rules.preset} rules: name the upcard")
    if not rules.has_hole_card and position.upcard is not None:
        raise ImpossibleHand(f"the house has no upcard under {rules.preset} rules: leave it out")
    if len(position.hand) < (2 if rules.has_hole_card else 1):
        fewest = "two cards" if rules.has_hole_card else "one card"
        raise ImpossibleHand(f"a hand has at least {fewest} under {rules.preset} rules")
    total = shoe.hard_total(position.hand, rules.soft_aces)
    if total > TWENTY_ONE:
        raise ImpossibleHand(f"that hand has bust with {total}, so it has no moves")


def _check_supply(position: Position, cards: Sequence[Card]) -> None:
    decks = position.rules.decks
    pack = "one deck holds" if decks == 1 else f"{decks} decks hold"
    for kind, held in enumerate(shoe.pack_without((), decks)):
        if (left := position.unseen[kind]) < 0:
            name = "worth 10" if kind == shoe.TEN else f"of rank {shoe.NAMES[kind]}"
            raise ImpossibleHand(f"that is {held - left} cards {name}, and {pack} only {held}")
    # A 10 may stand for any card worth ten, but a picture is only itself.
    for rank, named in Counter(card.rank for card in cards if card.rank in _PICTURES).items():
        if named > 4 * decks:
            raise ImpossibleHand(
                f"that is {named} cards of rank {rank.value}, and {pack} only {4 * decks}"
            )
    if position.rules.has_hole_card and not any(position.unseen):
        raise ImpossibleHand("every card has been seen, which leaves none to be the hole card")
    if position.rules.house_peeks and position.house_natural_chance == 1:
        raise ImpossibleHand("every unseen card gives the house a natural, which ends the round")
