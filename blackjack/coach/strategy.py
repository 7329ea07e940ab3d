"""A whole rule set: its house edge and its chart, from all of its cells."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from blackjack.coach import shoe
from blackjack.coach.cells import (
    Cell,
    HandKind,
    SolvedCell,
    cells_of,
    chance_of_deal,
    solve_cell,
    upcards_of,
)
from blackjack.coach.chart import Chart, Guideline, Row, Section, card_name
from blackjack.coach.position import Position, rules_of_play
from blackjack.moves import Move
from blackjack.rules import Rules

KEPT_STRATEGIES = 32


class Strategy:
    """Basic strategy for a lone player. `strategy_for` makes one, in a second or two."""

    def __init__(self, rules: Rules, solved: Iterable[SolvedCell]) -> None:
        """`solved` is every cell of `cells_of(rules)`, in that order."""
        self.rules = rules
        self.cells = {one.cell: one for one in solved}
        self.upcards = upcards_of(rules)
        self.house_edge_percent = -100 * (self._worth_of_openings() + self._worth_of_naturals())
        self.chart = Chart(
            tuple("Any" if upcard is None else card_name(upcard) for upcard in self.upcards),
            tuple(self._section(kind) for kind in HandKind if self._numbers(kind)),
        )

    def guideline(self, cell: Cell) -> Guideline:
        """The cell's move, with the neighbouring rows that make it against the same upcards."""
        move, numbers = self.cells[cell].move, self._numbers(cell.kind)

        def upcards_for(number: int) -> list[int | None]:
            return [one.cell.upcard for one in self._row(cell.kind, number) if one.move is move]

        runs = (tuple(run) for _, run in groupby(numbers, key=upcards_for))
        run = next(run for run in runs if cell.number in run)
        upcards = upcards_for(cell.number)
        is_total = cell.kind is not HandKind.PAIRS
        return Guideline(
            move,
            cell.kind,
            run,
            () if upcards == self.upcards else tuple(filter(None, upcards)),
            or_less=is_total and run[0] == numbers[0],
            or_more=is_total and run[-1] == numbers[-1],
        )

    def _worth_of_openings(self) -> float:
        """Insurance adds nothing: off a fresh shoe, a lone player never sees enough to want it."""
        return sum(
            opening.frequency * max(opening.values.values())
            - opening.chance * opening.house_natural_chance
            for solved in self.cells.values()
            for opening in solved.openings
            if len(opening.hand) == (2 if self.rules.has_hole_card else 1)
        )

    def _worth_of_naturals(self) -> float:
        rules, natural = self.rules, (shoe.ACE, shoe.TEN)
        if not rules.naturals:
            return 0
        return float(rules.natural_payout) * sum(
            chance_of_deal(rules, natural, upcard)
            * (1 - Position.unsplit(rules, natural, upcard).house_natural_chance)
            for upcard in shoe.KINDS
        )

    def _numbers(self, kind: HandKind) -> list[int]:
        return list(dict.fromkeys(cell.number for cell in self.cells if cell.kind is kind))

    def _row(self, kind: HandKind, number: int) -> list[SolvedCell]:
        return [self.cells[Cell(kind, number, upcard)] for upcard in self.upcards]

    def _section(self, kind: HandKind) -> Section:
        def plays(number: int) -> tuple[tuple[Move, ...], tuple[Move, ...]]:
            row = self._row(kind, number)
            return tuple(one.move for one in row), tuple(one.fallback for one in row)

        numbers = self._numbers(kind)
        if kind is HandKind.PAIRS:
            rows = {f"{card_name(one)},{card_name(one)}": [one] for one in numbers}
        else:
            # A row per total, but just one for the totals at either end that play alike.
            first, *middle, last = (list(run) for _, run in groupby(numbers, key=plays))
            rows = {
                f"{first[0]}–{first[-1]}" if len(first) > 1 else str(first[0]): first,
                **{str(total): [total] for run in middle for total in run},
                f"{last[0]}+": last,
            }
        return Section(
            kind.title(),
            tuple(Row(label, *plays(run[0]), tuple(run)) for label, run in rows.items()),
        )


def strategy_for(rules: Rules) -> Strategy:
    return _strategy(rules_of_play(rules))


def house_edge_percent(rules: Rules) -> float:
    """What a lone player loses on average with best play, as a percentage of the initial bet."""
    return strategy_for(rules).house_edge_percent


def strategy_chart(rules: Rules) -> Chart:
    """A lone player's best first move, by total and upcard."""
    return strategy_for(rules).chart


@lru_cache(maxsize=KEPT_STRATEGIES)
def _strategy(rules: Rules) -> Strategy:
    return Strategy(rules, (solve_cell(rules, cell) for cell in cells_of(rules)))
