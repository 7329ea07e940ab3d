"""A strategy chart in words: all of it, the sentence that covers one cell, or what differs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from blackjack import Move
from blackjack.coach import Cell, Chart, Difference, Guideline, HandKind, Row, Section
from blackjack.coach.cells import ACE_POINTS
from blackjack.coach.chart import card_name
from bot.language import Language, Phrase
from bot.ui.hand_words import MOVES_IN_A_LIST

_SECTIONS = {
    # Translators: A heading in the chart's picture, which has room for about seven letters.
    HandKind.HARD: Phrase("Hard", context="chart"),
    HandKind.SOFT: Phrase("Soft", context="chart"),
    HandKind.PAIRS: Phrase("Pairs", context="chart"),
}
_ALWAYS = {
    # Translators: In these sentences {hands} is a label that cannot be inflected, such as
    # "soft 13 or 14" or "aces". Where that matters, lead with it: "Soft 13 or 14: always hit."
    Move.HIT: Phrase("Always hit {hands}."),
    Move.STAND: Phrase("Always stand on {hands}."),
    Move.DOUBLE: Phrase("Always double {hands}."),
    Move.SPLIT: Phrase("Always split {hands}."),
    Move.SURRENDER: Phrase("Always surrender {hands}."),
}
_AGAINST = {
    # Translators: {hands} is a label that cannot be inflected, such as "soft 13 or 14".
    # {upcards} lists the house's cards: "2, 3 and 7 to A".
    Move.HIT: Phrase("Hit {hands} against {upcards}."),
    Move.STAND: Phrase("Stand on {hands} against {upcards}."),
    Move.DOUBLE: Phrase("Double {hands} against {upcards}."),
    Move.SPLIT: Phrase("Split {hands} against {upcards}."),
    Move.SURRENDER: Phrase("Surrender {hands} against {upcards}."),
}
_SOFT = Phrase("soft {totals}", context="a hand")
_RANGE = Phrase("{low} to {high}", context="total")


def against(hand: str, upcard: str | None, language: Language) -> str:
    """`16 against 10`; or just the hand, where the house shows no card."""
    return language.say("{hand} against {upcard}", hand=hand, upcard=upcard) if upcard else hand


def cell_label(cell: Cell, language: Language) -> str:
    """`16 against 10`, `soft 18 against A` or `a pair of 8s against 6`."""
    if cell.kind is not HandKind.PAIRS:
        is_soft = cell.kind is HandKind.SOFT
        hand = language.say(_SOFT, totals=cell.number) if is_soft else str(cell.number)
    elif cell.number == ACE_POINTS:
        hand = language.say("a pair of aces")
    else:
        hand = language.say("a pair of {card}s", card=cell.number)
    return against(hand, card_name(cell.upcard) if cell.upcard else None, language)


def guideline_sentence(guideline: Guideline, language: Language) -> str:
    """`Stand on 13 to 16 against 2 to 6.`"""
    hands = _hands(guideline, language)
    if not guideline.upcards:
        return language.say(_ALWAYS[guideline.move], hands=hands)
    upcards = _upcards(guideline.upcards, language)
    return language.say(_AGAINST[guideline.move], hands=hands, upcards=upcards)


def difference_lines(differences: Iterable[Difference], language: Language) -> list[str]:
    """`soft 13 or 14 against 5 and 6: **hit**, not double`. Rows that change alike share one."""
    upcards_by_row = defaultdict(list)
    for one in differences:
        change = _change(one, language)
        upcards_by_row[one.cell.kind, one.cell.number, one.move, change].append(
            one.cell.upcard or 0
        )
    numbers_alike = defaultdict(list)
    for (kind, number, move, change), upcards in upcards_by_row.items():
        numbers_alike[kind, tuple(upcards), move, change].append(number)
    lines = []
    for (kind, cards, move, change), numbers in numbers_alike.items():
        for run in [numbers] if kind is HandKind.PAIRS else _runs(numbers):
            hands = _hands(Guideline(move, kind, tuple(run), cards), language)
            lines.append(f"{against(hands, _upcards(cards, language), language)}: {change}")
    return lines


def _change(difference: Difference, language: Language) -> str:
    new, old = move_word(difference.move, language), move_word(difference.known_move, language)
    if difference.move is difference.known_move:
        new = play_words(difference.move, difference.fallback, language)
        old = play_words(difference.known_move, difference.known_fallback, language)
    return language.say("**{move}**, not {other}", context="chart", move=new, other=old)


def _upcards(upcards: Iterable[int], language: Language) -> str:
    parts = []
    for run in _runs(upcards):
        names = [card_name(points) for points in run]
        parts += names if len(run) < 3 else [language.say(_RANGE, low=names[0], high=names[-1])]
    return language.all_of(parts)


def _hands(guideline: Guideline, language: Language) -> str:
    if guideline.kind is HandKind.PAIRS:
        return language.all_of(_pair(points, language) for points in guideline.numbers)
    totals = _totals(guideline, language)
    if guideline.kind is HandKind.SOFT:
        return language.say(_SOFT, totals=totals)
    if guideline.upcards:
        return totals
    return language.say("hard {totals}", context="a hand", totals=totals)


def _totals(guideline: Guideline, language: Language) -> str:
    low, high = guideline.numbers[0], guideline.numbers[-1]
    if guideline.or_more:
        return language.say("{low} or more", context="total", low=low)
    if low == high:
        return str(low)
    if guideline.or_less and guideline.kind is HandKind.HARD:
        return language.say("{high} or less", context="total", high=high)
    if high == low + 1:
        return language.say("{low} or {high}", context="total", low=low, high=high)
    return language.say(_RANGE, low=low, high=high)


def _pair(points: int, language: Language) -> str:
    if points == ACE_POINTS:
        return language.say("aces", context="a pair")
    # Translators: A pair of cards, as in "Split 8s". "{card}-{card}" will do.
    return language.say("{card}s", context="a pair", card=points)


def _runs(numbers: Iterable[int]) -> list[list[int]]:
    runs = groupby(enumerate(numbers), key=lambda placed: placed[1] - placed[0])
    return [[number for _, number in run] for _, run in runs]


def section_title(section: Section, language: Language) -> str:
    return language.say(_SECTIONS[section.kind])


def move_word(move: Move, language: Language) -> str:
    """`double`."""
    return language.say(MOVES_IN_A_LIST[move])


def play_words(move: Move, fallback: Move, language: Language) -> str:
    """`hit`, or `double (else stand)`."""
    first, otherwise = move_word(move, language), move_word(fallback, language)
    if move is fallback:
        return first
    return language.say("{move} (else {fallback})", move=first, fallback=otherwise)


def chart_text(chart: Chart, language: Language) -> str:
    def plays(_: Section, row: Row) -> list[str]:
        return [play_words(*play, language) for play in zip(row.moves, row.fallbacks, strict=True)]

    return rows_text(chart, plays, language)


def rows_text(
    chart: Chart, words: Callable[[Section, Row], Sequence[str]], language: Language
) -> str:
    """A line per row, from a word for each of its squares. Squares without one are left out."""
    lines = []
    for section in chart.sections:
        said = {row.label: row_text(words(section, row), chart.columns) for row in section.rows}
        if any(said.values()):
            lines.append(f"**{section_title(section, language)}**")
            lines += [f"{label}: {text}" for label, text in said.items() if text]
    if lines and chart.has_upcards:
        lines.insert(0, language.say("Each line is your hand, then the house's cards."))
    return "\n".join(lines)


def row_text(words: Sequence[str], columns: Sequence[str]) -> str:
    """`hit 2, 7–A; double 3–6`."""
    if len(set(words)) == 1:
        return words[0]
    parts = []
    for word in filter(None, dict.fromkeys(words)):
        runs = _runs(place for place, one in enumerate(words) if one == word)
        spans = ("–".join(dict.fromkeys((columns[run[0]], columns[run[-1]]))) for run in runs)
        parts.append(f"{word} {', '.join(spans)}")
    return "; ".join(parts)
