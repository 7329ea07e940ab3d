"""What a player can do, and why they sometimes cannot."""

from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import Any, Self


class Phase(StrEnum):
    INSURANCE = "insurance"
    PLAYING = "playing"
    SETTLED = "settled"


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"


INSURANCE_MOVES = (Move.INSURE, Move.DECLINE)
MARKS = ("automatic", "hinted", "short_of_money")


@dataclass(frozen=True, slots=True)
class Decision:
    """A move that was made. `short_of_money`: the seat could not have raised its stake."""

    seat: int
    move: Move
    automatic: bool = False
    hinted: bool = False
    short_of_money: bool = False

    def to_dict(self) -> dict[str, Any]:
        marks = {mark: True for mark in MARKS if getattr(self, mark)}
        return {"seat": self.seat, "move": self.move.value, **marks}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        return cls(data["seat"], Move(data["move"]), *(data.get(mark, False) for mark in MARKS))


class Objection(Enum):
    ROUND_OVER = "the round is over"
    NOT_IN_ROUND = "that seat is not in this round"
    NOT_IN_RULES = "these rules do not have that move"
    INSURANCE_FIRST = "insurance must be settled first"
    INSURANCE_CLOSED = "insurance is not on offer"
    ALREADY_ANSWERED = "that seat has answered the insurance offer"
    HAND_FINISHED = "that seat has finished its hand"
    NOT_YOUR_TURN = "it is another seat's turn"
    FIRST_TWO_CARDS_ONLY = "that move is only for a hand's first two cards"
    NOT_AFTER_SPLIT = "that move is not allowed after a split"
    NOT_A_PAIR = "only two cards of equal value can be split"
    TOO_MANY_HANDS = "that seat has as many hands as the rules allow"
    CANNOT_AFFORD = "that move needs more money"
    WRONG_TOTAL_TO_DOUBLE = "these rules do not allow a double on that total"
    SPLIT_ACE_TAKES_ONE_CARD = "a split ace takes only one card"


class IllegalMove(ValueError):
    def __init__(self, move: Move, objection: Objection) -> None:
        super().__init__(f"cannot {move}: {objection.value}")
        self.move = move
        self.objection = objection
