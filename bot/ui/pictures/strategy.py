"""The chart of the best first move for every hand."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from blackjack import Move, Rules
from blackjack.coach import Chart, Row, Section
from bot.language import ENGLISH, Language
from bot.ui.chart_words import move_word, play_words, row_text, section_title
from bot.ui.hand_words import move_label
from bot.ui.pictures.canvas import LEFT, RIGHT, WIDTH, Box, Canvas, Picture
from bot.ui.pictures.lettering import shortened, text_width
from bot.ui.pictures.palette import BLUE, GOLD, INK, MINT, MIST, NIGHT, PAPER, RED, SLATE, Colour
from bot.ui.pictures.words import drawable


class Mark(NamedTuple):
    """A square of the chart."""

    letters: str
    fill: Colour
    ink: Colour


Marks = Callable[[Section, Row], Sequence[Mark]]
"""Gives a row's squares, from left to right."""

_MOVES = {
    Move.HIT: Mark("H", SLATE, PAPER),
    Move.STAND: Mark("S", GOLD, INK),
    Move.DOUBLE: Mark("D", MINT, INK),
    Move.SPLIT: Mark("P", BLUE, PAPER),
    Move.SURRENDER: Mark("R", RED, PAPER),
}
_MARGIN = 14
_TOP = 74
_ROW_HEIGHT = 27
_SECTION_GAP = 6
_SECTION_WIDTH = 372
_LABEL_WIDTH = 62
_LEGEND_LINE = 31
_LEGEND_GAP = 10
_TEXT_SIZE = 22
_SMALLEST_TEXT = 14


def draw_strategy(chart: Chart, rules: Rules, language: Language = ENGLISH) -> Picture:
    drawn = drawable(language)
    legend = move_legend(chart, drawn)
    title = drawn.say("Basic strategy", context="picture")
    canvas = draw_chart(title, chart, rules, lambda _, row: move_marks(row), legend, drawn)
    return canvas.finish(_describe(chart, rules, language))


def move_legend(chart: Chart, language: Language) -> dict[Mark, str]:
    rows = [row for section in chart.sections for row in section.rows]
    used = {play for row in rows for play in _plays(row)}
    return {
        _mark(move, fallback): _meaning(move, fallback, language)
        for move in _MOVES
        for fallback in _MOVES
        if (move, fallback) in used
    }


def _meaning(move: Move, fallback: Move, language: Language) -> str:
    first, otherwise = move_label(move, language), move_word(fallback, language)
    if move is fallback:
        return first
    return language.say(
        "{move}, else {fallback}", context="picture", move=first, fallback=otherwise
    )


def move_marks(row: Row) -> list[Mark]:
    return [_mark(*play) for play in _plays(row)]


def _plays(row: Row) -> list[tuple[Move, Move]]:
    return list(zip(row.moves, row.fallbacks or row.moves, strict=True))


def _mark(move: Move, fallback: Move) -> Mark:
    """`Ds` is double, else stand."""
    mark = _MOVES[move]
    otherwise = "" if move is fallback else _MOVES[fallback].letters.lower()
    return mark._replace(letters=mark.letters + otherwise)


def draw_chart(
    title: str,
    chart: Chart,
    rules: Rules,
    marks: Marks,
    legend: Mapping[Mark, str],
    language: Language,
) -> Canvas:
    """The sections stand in two stacks, since Discord would shrink one tall one."""
    sections = chart.sections
    cut = min(
        range(1, len(sections) + 1),
        key=lambda cut: max(_height(sections[:cut]), _height(sections[cut:])),
    )
    stacks = {_MARGIN: sections[:cut], WIDTH - _MARGIN - _SECTION_WIDTH: sections[cut:]}
    shorter, taller = sorted(stacks, key=lambda left: _height(stacks[left]))
    legend_top = _TOP + _height(stacks[shorter]) + _LEGEND_GAP
    legend_bottom = legend_top + len(legend) * _LEGEND_LINE + _LEGEND_GAP
    canvas = Canvas.plain(max(_TOP + _height(stacks[taller]), legend_bottom), NIGHT)

    _write(canvas, title, _MARGIN, 25, 30, PAPER, _SECTION_WIDTH)
    _write(canvas, _summary(rules, language), _MARGIN, 55, 20, MIST, WIDTH - 2 * _MARGIN)
    if chart.has_upcards:
        note = language.say("The house’s card is along the top", context="picture")
        _write(canvas, note, WIDTH - _MARGIN, 28, 20, MIST, _SECTION_WIDTH, RIGHT)
    columns = chart.columns if chart.has_upcards else [""]
    for left, stack in stacks.items():
        for place, section in enumerate(stack):
            header = Box(left, _TOP + _height(stack[:place]), _SECTION_WIDTH, _ROW_HEIGHT)
            heading = section_title(section, language)
            _write(canvas, heading, left, header.centre[1], _TEXT_SIZE, GOLD, _LABEL_WIDTH + 6)
            _draw_section(canvas, section, columns, header, marks)
    _draw_legend(canvas, legend, shorter + _LABEL_WIDTH, legend_top)
    return canvas


def _height(sections: Sequence[Section]) -> int:
    return sum((len(section.rows) + 1) * _ROW_HEIGHT + _SECTION_GAP for section in sections)


def _write(
    canvas: Canvas,
    text: str,
    x: int,
    y: int,
    size: int,
    colour: Colour,
    width: int,
    align: float = LEFT,
) -> None:
    """Smaller if it is too wide, and only then cut short."""
    while size > _SMALLEST_TEXT and text_width(text, size) > width:
        size -= 2
    canvas.text(shortened(text, size, width), x, y, size, colour, align)


def _summary(rules: Rules, language: Language) -> str:
    totals = rules.double_totals
    facts = (
        language.plural("{count} deck", "{count} decks", rules.decks),
        language.say("house hits soft 17" if rules.hits_soft_17 else "house stands on 17"),
        not rules.soft_aces and language.say("aces are 11"),
        totals and language.say("double on {low}–{high}", low=totals[0], high=totals[-1]),
        rules.double_after_split and language.say("double after split"),
        rules.resplit_aces and language.say("resplit aces"),
        # Translators: The house does not check for blackjack until everyone has played.
        not rules.peek and language.say("no peek"),
        rules.surrender and language.say("late surrender"),
    )
    return " · ".join(fact for fact in facts if fact)


def _draw_section(
    canvas: Canvas, section: Section, columns: Sequence[str], header: Box, marks: Marks
) -> None:
    step = (header.width - _LABEL_WIDTH) // len(columns)
    lefts = range(header.left + _LABEL_WIDTH, header.right, step)
    y = header.centre[1]
    for left, column in zip(lefts, columns, strict=False):
        canvas.text(column, left + step // 2, y, _TEXT_SIZE, PAPER)
    for row in section.rows:
        y += _ROW_HEIGHT
        canvas.text(row.label, header.left + _LABEL_WIDTH - 5, y, _TEXT_SIZE - 1, PAPER, RIGHT)
        for left, mark in zip(lefts, marks(section, row), strict=False):
            _draw_square(canvas, mark, left, y, step)


def _draw_square(canvas: Canvas, mark: Mark, left: int, y: int, width: int) -> None:
    canvas.panel(Box(left, y - _ROW_HEIGHT // 2, width, _ROW_HEIGHT).grown(-1), 4, mark.fill)
    canvas.text(mark.letters, left + width // 2, y, _TEXT_SIZE + 1 - len(mark.letters), mark.ink)


def _draw_legend(canvas: Canvas, legend: Mapping[Mark, str], left: int, top: int) -> None:
    for line, (mark, meaning) in enumerate(legend.items()):
        y = top + line * _LEGEND_LINE + _ROW_HEIGHT // 2
        _draw_square(canvas, mark, left, y, 31)
        room = _SECTION_WIDTH - _LABEL_WIDTH - 40
        _write(canvas, meaning, left + 40, y, _TEXT_SIZE + 2, PAPER, room)


def _describe(chart: Chart, rules: Rules, language: Language) -> str:
    opening = language.say(
        "Basic strategy, {rules}; hit unless told otherwise.", rules=_summary(rules, language)
    )
    sections = (
        f"{section_title(section, language)} "
        + ". ".join(_describe_row(row, chart.columns, language) for row in section.rows)
        for section in chart.sections
    )
    return f"{opening} {'. '.join(sections)}."


def _describe_row(row: Row, columns: Sequence[str], language: Language) -> str:
    """`9: double 3–6`, leaving out where to hit so that the whole chart fits in alt text."""
    if len(set(row.moves)) == 1:
        return f"{row.label}: {move_word(row.moves[0], language)}"

    def words(move: Move, fallback: Move) -> str:
        if move is Move.HIT:
            return ""
        return play_words(move, move if fallback is Move.HIT else fallback, language)

    return f"{row.label}: {row_text([words(*play) for play in _plays(row)], columns)}"
