"""What a player knows, cell by cell, and when a missed cell is to be asked again."""

from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache, lru_cache
from typing import Any, NamedTuple, Self

from blackjack.coach import Cell, HandKind, Row, SolvedCell, Strategy
from blackjack.drills.questions import Verdict
from blackjack.moves import Move

GAPS = (4, 15, 60, 240)
"""Questions until a missed cell comes back: after the miss, then after each right answer."""
RIGHT_TO_RELEARN = 2


class Mastery(IntEnum):
    MISSED = 0
    LEARNING = 1
    KNOWN = 2
    UNASKED = 3


class Memory(NamedTuple):
    streak: int = 0
    """Right answers in a row, counted only as far as `GAPS` goes."""
    move: str = ""
    """The chart's move at the time. Under rules that want another, the streak is worth nothing."""
    ever_missed: bool = False
    due: int = 0
    """The number of the answer at which to ask again, or 0."""

    def streak_for(self, move: Move) -> int:
        return self.streak if self.move == move else 0


@dataclass(slots=True)
class Progress:
    answers: int = 0
    memories: dict[Cell, Memory] = field(default_factory=dict)

    def record(self, verdict: Verdict) -> None:
        self.answers += 1
        old, move = self.memories.get(verdict.cell, Memory()), verdict.chart_move
        streak = min(old.streak_for(move) + 1, len(GAPS)) if verdict.correct else 0
        ever_missed = old.ever_missed or not verdict.correct
        due = self.answers + GAPS[streak] if ever_missed and streak < len(GAPS) else 0
        self.memories[verdict.cell] = Memory(streak, move, ever_missed, due)

    def record_mistake(self, cell: Cell) -> None:
        """A mistake made elsewhere, as at a table. It has no appointment: there may be hundreds."""
        old = self.memories.get(cell, Memory())
        self.memories[cell] = Memory(ever_missed=True, due=0 if old.streak else old.due)

    def mastery(self, solved: SolvedCell) -> Mastery:
        memory = self.memories.get(solved.cell, Memory())
        streak = memory.streak_for(solved.move)
        if memory.ever_missed and not memory.streak:
            return Mastery.MISSED
        if not streak:
            return Mastery.UNASKED
        relearning = memory.ever_missed and streak < RIGHT_TO_RELEARN
        return Mastery.LEARNING if relearning else Mastery.KNOWN

    def row_mastery(self, strategy: Strategy, kind: HandKind, row: Row) -> list[Mastery]:
        """By column. A square for several totals goes by the weakest that has been asked."""
        return [
            min(self.mastery(strategy.cells[Cell(kind, number, upcard)]) for number in row.numbers)
            for upcard in strategy.upcards
        ]

    def to_dict(self) -> dict[str, Any]:
        memories = {_write_cell(cell): _write_memory(one) for cell, one in self.memories.items()}
        return {"answers": self.answers, "memories": memories}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        memories = {_read_cell(key): _read_memory(text) for key, text in data["memories"].items()}
        return cls(data["answers"], memories)


# A stored progress has hundreds of memories, most of them alike, and is rewritten at each answer.
_read_cell = cache(Cell.from_key)


@cache
def _write_cell(cell: Cell) -> str:
    return cell.key


@lru_cache(maxsize=1024)
def _read_memory(text: str) -> Memory:
    streak, move, ever_missed, due = text.split(",")
    return Memory(int(streak), move, ever_missed == "1", int(due))


@lru_cache(maxsize=1024)
def _write_memory(memory: Memory) -> str:
    return f"{memory.streak},{memory.move},{memory.ever_missed:d},{memory.due}"
