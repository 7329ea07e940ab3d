"""A question, and the verdict on an answer to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Self

from blackjack.cards import Card, Rank, Suit, parse_cards
from blackjack.coach import Advice, Cell, Guideline, Strategy, shoe
from blackjack.coach.advice import best_move
from blackjack.coach.cells import POINTS, Opening, cell_for_position
from blackjack.coach.grading import is_correct
from blackjack.coach.position import Position
from blackjack.hand import Hand
from blackjack.moves import Move
from blackjack.players import HOUSE_STANDS_ON
from blackjack.rules import Rules
from blackjack.view import HandView

_PACK = [Card(rank, suit) for suit in Suit for rank in Rank]
_CARDS_OF_KIND = [[one for one in _PACK if shoe.kinds_of([one]) == (kind,)] for kind in shoe.KINDS]


@dataclass(frozen=True, slots=True)
class Question:
    """A lone player's first two cards. `simple` rules have no upcard."""

    rules: Rules
    hand: tuple[Card, ...]
    upcard: Card | None

    @property
    def moves(self) -> tuple[Move, ...]:
        return self._position.moves

    @property
    def cell(self) -> Cell:
        return cell_for_position(self._position)

    @property
    def total_text(self) -> str:
        """As a table gives it: `16`, or `7 or 17`."""
        total, soft = Hand(self.hand, soft_aces=self.rules.soft_aces).count()
        return HandView(self.hand, total, soft, stake_cents=0).total_text

    def to_dict(self) -> dict[str, Any]:
        """The cards, without the rules."""
        return {"hand": " ".join(map(str, self.hand)), "upcard": str(self.upcard or "")}

    @classmethod
    def from_dict(cls, rules: Rules, data: dict[str, Any]) -> Self:
        upcard = Card.parse(data["upcard"]) if data["upcard"] else None
        return cls(rules, tuple(parse_cards(data["hand"])), upcard)

    @property
    def _position(self) -> Position:
        upcard = shoe.kinds_of([self.upcard])[0] if self.upcard else None
        return Position.unsplit(self.rules, shoe.kinds_of(self.hand), upcard)


@dataclass(frozen=True, slots=True)
class Verdict:
    """`advice` is for the exact cards. `guideline` has the chart's move, which can differ."""

    cell: Cell
    move: Move
    advice: Advice
    guideline: Guideline

    @property
    def correct(self) -> bool:
        return is_correct(self.move, self.advice, self.guideline.move)

    @property
    def cost(self) -> float:
        """What a mistake gives up, in initial bets."""
        return 0 if self.correct else self.advice.loss(self.move)


def judge(strategy: Strategy, question: Question, move: Move) -> Verdict:
    """Raises `ValueError` for a move that the question does not offer."""
    if move not in question.moves:
        raise ValueError(f"{move} is not among the legal moves: {', '.join(question.moves)}")
    cell, hand = question.cell, tuple(sorted(shoe.kinds_of(question.hand)))
    values = next(one.values for one in strategy.cells[cell].openings if one.hand == hand)
    return Verdict(cell, move, Advice(values, best_move(values)), strategy.guideline(cell))


def deal(rules: Rules, cell: Cell, openings: Sequence[Opening], dice: Random) -> Question:
    """One of these hands, as often as it is dealt, in cards that even one deck could supply."""
    (opening,) = dice.choices(openings, [one.frequency for one in openings])
    kinds = dice.sample(opening.hand, 2)
    if cell.upcard:
        kinds.append(POINTS.index(cell.upcard))
    cards: list[Card] = []
    for kind in kinds:
        card = dice.choice([one for one in _CARDS_OF_KIND[kind] if one not in cards])
        cards.append(Card(card.rank, card.suit))
    return Question(rules, tuple(cards[:2]), cards[2] if cell.upcard else None)


def beginners_move(rules: Rules, hand: tuple[int, ...]) -> Move:
    """A beginner copies the house: hit below 17, else stand."""
    total, _ = shoe.best_total(hand, rules.soft_aces)
    return Move.HIT if total < HOUSE_STANDS_ON else Move.STAND
