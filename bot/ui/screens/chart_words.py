"""A strategy chart in words: all of it, or the sentence that covers one cell."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from blackjack import Move
from blackjack.coach import Cell, Chart, Guideline, HandKind, Row, Section
from blackjack.coach.cells import ACE_POINTS
from blackjack.coach.chart import card_name
from bot.ui.text import listed

_VERBS = {Move.STAND: "stand on"}


def cell_phrase(cell: Cell) -> str:
    """`16 against 10`, `soft 18 against A` or `8s against 6`."""
    against = f" against {card_name(cell.upcard)}" if cell.upcard else ""
    if cell.kind is HandKind.PAIRS:
        return f"a pair of {_pair(cell.number)}{against}"
    return f"{'soft ' if cell.kind is HandKind.SOFT else ''}{cell.number}{against}"


def guideline_sentence(guideline: Guideline) -> str:
    """`Stand on 13 to 16 against 2 to 6.`"""
    verb, hands = _VERBS.get(guideline.move, guideline.move.value), _hands(guideline)
    if not guideline.upcards:
        return f"Always {verb} {'hard ' if guideline.kind is HandKind.HARD else ''}{hands}."
    upcards = []
    for run in _runs(guideline.upcards):
        names = [card_name(points) for points in run]
        upcards += names if len(run) < 3 else [f"{names[0]} to {names[-1]}"]
    return f"{verb.capitalize()} {hands} against {listed(upcards)}."


def _hands(guideline: Guideline) -> str:
    if guideline.kind is HandKind.PAIRS:
        return listed([_pair(points) for points in guideline.numbers])
    low, high = guideline.numbers[0], guideline.numbers[-1]
    soft = "soft " if guideline.kind is HandKind.SOFT else ""
    if guideline.or_more:
        return f"{soft}{low} or more"
    if low == high:
        return f"{soft}{low}"
    if guideline.or_less and not soft:
        return f"{high} or less"
    return f"{soft}{low} {'or' if high == low + 1 else 'to'} {high}"


def _pair(points: int) -> str:
    return "aces" if points == ACE_POINTS else f"{points}s"


def _runs(numbers: Iterable[int]) -> list[list[int]]:
    runs = groupby(enumerate(numbers), key=lambda placed: placed[1] - placed[0])
    return [[number for _, number in run] for _, run in runs]


def chart_text(chart: Chart) -> str:
    def plays(_: Section, row: Row) -> list[str]:
        return [
            move if move is fallback else f"{move} (else {fallback})"
            for move, fallback in zip(row.moves, row.fallbacks, strict=True)
        ]

    return rows_text(chart, plays)


def rows_text(chart: Chart, words: Callable[[Section, Row], Sequence[str]]) -> str:
    """A line per row, from a word for each of its squares. Squares without one are left out."""
    lines = []
    for section in chart.sections:
        said = {row.label: _row_text(words(section, row), chart.columns) for row in section.rows}
        if any(said.values()):
            lines.append(f"**{section.title}**")
            lines += [f"{label}: {text}" for label, text in said.items() if text]
    if lines and len(chart.columns) > 1:
        lines.insert(0, "Each line is your hand, then the house's cards.")
    return "\n".join(lines)


def _row_text(words: Sequence[str], columns: Sequence[str]) -> str:
    """`hit 2, 7–A; double 3–6`."""
    if len(set(words)) == 1:
        return words[0]
    parts = []
    for word in filter(None, dict.fromkeys(words)):
        runs = _runs(place for place, one in enumerate(words) if one == word)
        spans = ("–".join(dict.fromkeys((columns[run[0]], columns[run[-1]]))) for run in runs)
        parts.append(f"{word} {', '.join(spans)}")
    return "; ".join(parts)
