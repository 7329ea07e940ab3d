"""One cell of a strategy chart, solved on its own in a few milliseconds."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple, Self

from blackjack.coach import shoe
from blackjack.coach.advice import best_move
from blackjack.coach.position import Position, rules_of_play
from blackjack.coach.solver import Solver
from blackjack.hand import TWENTY_ONE
from blackjack.moves import Move
from blackjack.rules import Rules

ACE_POINTS = 11
POINTS = shoe.points(soft_aces=False)
"""What a chart calls each kind of card."""
_NOT_ALWAYS_OPEN = (Move.DOUBLE, Move.SURRENDER)


class HandKind(StrEnum):
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"


class Cell(NamedTuple):
    """`number` is a total, or the points of one card of a pair. Aces are 11 throughout."""

    kind: HandKind
    number: int
    upcard: int | None

    @property
    def key(self) -> str:
        return f"{self.kind} {self.number} {self.upcard or 0}"

    @classmethod
    def from_key(cls, key: str) -> Self:
        kind, number, upcard = key.split()
        return cls(HandKind(kind), int(number), int(upcard) or None)


class Opening(NamedTuple):
    """A lone player's first cards, as kinds, with the chance of them and the cell's upcard."""

    hand: tuple[int, ...]
    chance: float
    house_natural_chance: float
    """That the peek finds one. Where the house does not peek it is 0, and `values` has the loss."""
    values: Mapping[Move, float]

    @property
    def frequency(self) -> float:
        """How often it is played, which is unless the peek ends the round."""
        return self.chance * (1 - self.house_natural_chance)


@dataclass(frozen=True, slots=True)
class SolvedCell:
    """Where a cell's hands disagree, `move` is the one that does best over all of them."""

    cell: Cell
    openings: tuple[Opening, ...]
    move: Move
    fallback: Move
    """What to do where doubling or surrendering is not open. Any other move is its own."""

    @property
    def frequency(self) -> float:
        return sum(opening.frequency for opening in self.openings)

    @property
    def values(self) -> dict[Move, float]:
        """What each move is worth on average, in initial bets."""
        return _average_values(self.openings)

    def move_among(self, legal_moves: Collection[Move]) -> Move:
        """The chart's move. A split ace, which cannot hit, may have neither of the cell's own."""
        for move in (self.move, self.fallback):
            if move in legal_moves:
                return move
        return best_move({move: v for move, v in self.values.items() if move in legal_moves})


def upcards_of(rules: Rules) -> Sequence[int | None]:
    return sorted(POINTS) if rules.has_hole_card else [None]


def cells_of(rules: Rules) -> list[Cell]:
    """Every cell of the chart, in reading order."""
    return [Cell(*row, upcard) for row in _rows(rules) for upcard in upcards_of(rules)]


def cell_for_total(rules: Rules, total: int, upcard: int | None, *, soft: bool = False) -> Cell:
    """A total that no opening hand has, such as hard 21, goes by the nearest that one does."""
    kind = HandKind.SOFT if soft else HandKind.HARD
    totals = [number for row_kind, number in _rows(rules) if row_kind is kind]
    if not totals:
        raise ValueError(f"no hand is soft under {rules.preset} rules, where an ace is always 11")
    return Cell(kind, min(max(total, totals[0]), totals[-1]), upcard)


def cell_for_position(position: Position) -> Cell:
    upcard = None if position.upcard is None else POINTS[position.upcard]
    if Move.SPLIT in position.moves:
        return Cell(HandKind.PAIRS, POINTS[position.hand[0]], upcard)
    total, soft = shoe.best_total(position.hand, position.rules.soft_aces)
    return cell_for_total(position.rules, total, upcard, soft=soft)


def solve_cell(rules: Rules, cell: Cell) -> SolvedCell:
    return _solve(_rules_of_cells(rules), cell)


@lru_cache(maxsize=256)
def _rules_of_cells(rules: Rules) -> Rules:
    """No cell holds a natural, so games that differ only in what one pays share their cells."""
    return replace(rules_of_play(rules), blackjack_pays="3:2" if rules.naturals else "none")


def chance_of_deal(rules: Rules, hand: tuple[int, ...], upcard: int | None) -> float:
    """The chance of these kinds of card, with the hand's in either order."""
    kinds = hand if upcard is None else (*hand, upcard)
    chance = float(len(set(hand)))
    for place, kind in enumerate(kinds):
        left = shoe.pack_without(kinds[:place], rules.decks)
        chance *= left[kind] / sum(left)
    return chance


@lru_cache(maxsize=4096)
def _solve(rules: Rules, cell: Cell) -> SolvedCell:
    upcard = None if cell.upcard is None else POINTS.index(cell.upcard)
    openings = []
    for hand in _rows(rules)[cell.kind, cell.number]:
        position = Position.unsplit(rules, hand, upcard)
        chance, values = chance_of_deal(rules, hand, upcard), Solver(position).values()
        found_by_peek = position.house_natural_chance if rules.peek else 0.0
        openings.append(Opening(hand, chance, found_by_peek, values))
    values = _average_values(openings)
    plain = {move: value for move, value in values.items() if move not in _NOT_ALWAYS_OPEN}
    return SolvedCell(cell, tuple(openings), best_move(values), best_move(plain))


def _average_values(openings: Sequence[Opening]) -> dict[Move, float]:
    frequency = sum(opening.frequency for opening in openings)
    return {
        move: sum(opening.frequency * opening.values[move] for opening in openings) / frequency
        for move in openings[0].values
    }


@lru_cache(maxsize=64)
def _rows(rules: Rules) -> dict[tuple[HandKind, int], list[tuple[int, ...]]]:
    """The opening hands of each row. One card reaches only 11, so higher totals come from two."""
    rows = defaultdict(list)
    for cards in (2,) if rules.has_hole_card else (1, 2):
        for hand in combinations_with_replacement(shoe.KINDS, cards):
            total, soft = shoe.best_total(hand, rules.soft_aces)
            if total > TWENTY_ONE or shoe.is_natural(hand, rules):
                continue
            if Move.SPLIT in rules.moves and hand[0] == hand[1]:
                rows[HandKind.PAIRS, POINTS[hand[0]]].append(hand)
            else:
                rows[HandKind.SOFT if soft else HandKind.HARD, total].append(hand)
    return {row: rows[row] for kind in HandKind for row in sorted(rows) if row[0] is kind}
