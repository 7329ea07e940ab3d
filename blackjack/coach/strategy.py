"""A whole rule set: its house edge and its chart, from one survey of the opening hands."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, groupby
from typing import NamedTuple

from blackjack.coach import shoe
from blackjack.coach.advice import best_move
from blackjack.coach.chart import Chart, Row, Section
from blackjack.coach.position import Position, rules_of_play
from blackjack.coach.solver import Solver
from blackjack.hand import TWENTY_ONE
from blackjack.moves import Move
from blackjack.rules import Rules

_ACE_LAST = (*shoe.KINDS[1:], shoe.ACE)
_HARD, _SOFT, _PAIRS = _TITLES = ("Hard", "Soft", "Pairs")


class _Opening(NamedTuple):
    position: Position
    chance: float
    values: Mapping[Move, float]


def house_edge_percent(rules: Rules) -> float:
    """What a lone player loses on average with best play, as a percentage of the initial bet."""
    return _survey(rules_of_play(rules))[0]


def strategy_chart(rules: Rules) -> Chart:
    """A lone player's best first move, by total and upcard."""
    return _survey(rules_of_play(rules))[1]


@lru_cache(maxsize=64)
def _survey(rules: Rules) -> tuple[float, Chart]:
    upcards = _ACE_LAST if rules.has_hole_card else (None,)
    dealt = list(_openings(rules, upcards, cards=2 if rules.has_hole_card else 1))
    # One card reaches only 11, so the chart's higher totals come from two.
    higher = [] if rules.has_hole_card else list(_openings(rules, upcards, cards=2))
    edge = -100 * sum(opening.chance * _worth_before_peek(opening) for opening in dealt)
    return edge, _chart(dealt + higher, upcards)


def _openings(rules: Rules, upcards: Sequence[int | None], cards: int) -> Iterator[_Opening]:
    for upcard in upcards:
        shown = () if upcard is None else (upcard,)
        for hand in combinations_with_replacement(shoe.KINDS, cards):
            if shoe.hard_total(hand, rules.soft_aces) <= TWENTY_ONE:
                position = Position.unsplit(rules, hand, upcard)
                orders = len(set(hand))
                chance = orders * _chance_in_order(hand + shown, rules.decks)
                yield _Opening(position, chance, Solver(position).values())


def _chance_in_order(kinds: tuple[int, ...], decks: int) -> float:
    chance = 1.0
    for place, kind in enumerate(kinds):
        left = shoe.pack_without(kinds[:place], decks)
        chance *= left[kind] / sum(left)
    return chance


def _worth_before_peek(opening: _Opening) -> float:
    """Insurance adds nothing: off a fresh shoe, a lone player never sees enough to want it."""
    position = opening.position
    house_natural = position.house_natural_chance
    if position.natural:
        return (1 - house_natural) * opening.values[Move.STAND]
    return (1 - house_natural) * max(opening.values.values()) - house_natural


def _chart(openings: Sequence[_Opening], upcards: Sequence[int | None]) -> Chart:
    """Where hands of one total disagree, a cell has the move that does best over all of them."""
    cells: dict[tuple[str, int, int | None], dict[Move, float]] = defaultdict(
        lambda: defaultdict(float)
    )
    for position, chance, values in openings:
        if not position.natural:
            cell = cells[*_place(position), position.upcard]
            for move, value in values.items():
                cell[move] += chance * (1 - position.house_natural_chance) * value

    sections = []
    for title in _TITLES:
        numbers = sorted({number for section, number, _ in cells if section == title})
        rows = {
            number: tuple(best_move(cells[title, number, upcard]) for upcard in upcards)
            for number in numbers
        }
        if rows:
            sections.append(Section(title, _pair_rows(rows) if title == _PAIRS else _runs(rows)))
    columns = tuple("Any" if upcard is None else shoe.NAMES[upcard] for upcard in upcards)
    return Chart(columns, tuple(sections))


def _place(position: Position) -> tuple[str, int]:
    """A hand's section, and its total there or the kind of its pair."""
    if Move.SPLIT in position.moves:
        return _PAIRS, position.hand[0]
    total, soft = shoe.best_total(position.hand, position.rules.soft_aces)
    return _SOFT if soft else _HARD, total


def _pair_rows(rows: Mapping[int, tuple[Move, ...]]) -> tuple[Row, ...]:
    return tuple(Row(f"{shoe.NAMES[kind]},{shoe.NAMES[kind]}", rows[kind]) for kind in _ACE_LAST)


def _runs(rows: Mapping[int, tuple[Move, ...]]) -> tuple[Row, ...]:
    """A row per total, but just one for the totals at either end that play alike."""
    first, *middle, last = (list(run) for _, run in groupby(rows, key=rows.__getitem__))
    lowest = f"{first[0]}–{first[-1]}" if len(first) > 1 else str(first[0])
    return (
        Row(lowest, rows[first[0]]),
        *(Row(str(total), rows[total]) for run in middle for total in run),
        Row(f"{last[0]}+", rows[last[0]]),
    )
