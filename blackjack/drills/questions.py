"""A question, and the verdict on an answer to it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from blackjack.cards import Card, Rank, Suit, parse_cards
from blackjack.coach import Advice, Cell, Guideline, Strategy, shoe
from blackjack.coach.advice import best_move, on_position
from blackjack.coach.cells import POINTS, Opening, cell_for_position
from blackjack.coach.grading import is_correct
from blackjack.coach.position import Position
from blackjack.hand import Hand
from blackjack.moves import Move, Phase
from blackjack.players import HOUSE_STANDS_ON
from blackjack.rules import Rules
from blackjack.view import HandView, RoundView

_PACK = [Card(rank, suit) for suit in Suit for rank in Rank]
_CARDS_OF_KIND = [[one for one in _PACK if shoe.kinds_of([one]) == (kind,)] for kind in shoe.KINDS]


@dataclass(frozen=True, slots=True)
class Situation:
    """What else bore on a decision at a table."""

    moves: tuple[Move, ...]
    other_cards: tuple[Card, ...] = ()
    """Face up in other hands."""
    hands_held: int = 1
    hands_waiting: int = 0
    """The player's split hands that had yet to get their second card."""


@dataclass(frozen=True, slots=True)
class Question:
    """Without a `situation`, a lone player's first two cards. `simple` rules have no upcard."""

    rules: Rules
    hand: tuple[Card, ...]
    upcard: Card | None
    situation: Situation | None = None

    @classmethod
    def at_table(cls, view: RoundView, seat: int) -> Self:
        """The seat's decision about its active hand, exactly as it stood."""
        seat_view = view.seat(seat)
        hand = seat_view.active_hand if seat_view else None
        if seat_view is None or hand is None or view.phase is not Phase.PLAYING:
            raise ValueError(f"seat {seat} has no hand to play")
        at = Position.at_table(view, seat_view, hand.cards)
        others = Counter(view.face_up_cards()) - Counter((*hand.cards, *view.house.cards))
        situation = Situation(at.moves, tuple(others.elements()), at.hands_held, at.hands_waiting)
        return cls(at.rules, hand.cards, next(iter(view.house.cards), None), situation)

    @property
    def moves(self) -> tuple[Move, ...]:
        return self._position.moves

    @property
    def cell(self) -> Cell:
        return cell_for_position(self._position)

    @property
    def hand_view(self) -> HandView:
        total, soft = Hand(self.hand, soft_aces=self.rules.soft_aces).count()
        return HandView(self.hand, total, soft, stake_cents=0)

    @property
    def total_text(self) -> str:
        """As a table gives it: `16`, or `7 or 17`."""
        return self.hand_view.total_text

    def to_dict(self) -> dict[str, Any]:
        """Everything but the rules."""
        data: dict[str, Any] = {"hand": _written(self.hand), "upcard": str(self.upcard or "")}
        if at := self.situation:
            moves, cards = _written(at.moves), _written(at.other_cards)
            data["situation"] = [moves, cards, at.hands_held, at.hands_waiting]
        return data

    @classmethod
    def from_dict(cls, rules: Rules, data: dict[str, Any]) -> Self:
        upcard, situation = Card.parse(data["upcard"]) if data["upcard"] else None, None
        if "situation" in data:
            moves, cards, *hands = data["situation"]
            situation = Situation(
                tuple(map(Move, moves.split())), tuple(parse_cards(cards)), *hands
            )
        return cls(rules, tuple(parse_cards(data["hand"])), upcard, situation)

    @property
    def _position(self) -> Position:
        upcard = shoe.kinds_of([self.upcard])[0] if self.upcard else None
        hand, at = tuple(sorted(shoe.kinds_of(self.hand))), self.situation
        if at is None:
            return Position.unsplit(self.rules, hand, upcard)
        alone = Position.unsplit(self.rules, hand, upcard, shoe.kinds_of(at.other_cards))
        return replace(
            alone, moves=at.moves, hands_held=at.hands_held, hands_waiting=at.hands_waiting
        )


def _written(things: Sequence[object]) -> str:
    return " ".join(map(str, things))


@dataclass(frozen=True, slots=True)
class Verdict:
    """`advice` is for the exact cards. `guideline` has the chart's move, which can differ."""

    cell: Cell
    move: Move
    advice: Advice
    guideline: Guideline
    fallback: Move | None = None
    """What the chart says instead, if the guideline's move was not open."""
    question: Question | None = None

    @property
    def chart_move(self) -> Move:
        return self.fallback or self.guideline.move

    @property
    def correct(self) -> bool:
        return is_correct(self.move, self.advice, self.chart_move)

    @property
    def cost(self) -> float:
        """What a mistake gives up, in initial bets."""
        return 0 if self.correct else self.advice.loss(self.move)


def judge(strategy: Strategy, question: Question, move: Move) -> Verdict:
    """`strategy` is for the question's rules. Raises `ValueError` for a move not on offer."""
    position = question._position
    if move not in position.moves:
        raise ValueError(f"{move} is not among the legal moves: {', '.join(position.moves)}")
    solved = strategy.cells[cell_for_position(position)]
    if question.situation:
        advice = on_position(position)
    else:
        values = next(one.values for one in solved.openings if one.hand == position.hand)
        advice = Advice(values, best_move(values))
    fallback = None if solved.move in position.moves else solved.move_among(position.moves)
    return Verdict(solved.cell, move, advice, strategy.guideline(solved.cell), fallback, question)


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
