"""The chart of the best first move for every hand."""

from collections.abc import Sequence
from itertools import groupby

from blackjack import Move, Rules
from blackjack.coach import Chart, Row, Section
from bot.ui.pictures.canvas import LEFT, RIGHT, WIDTH, Box, Canvas, Picture
from bot.ui.pictures.palette import BLUE, GOLD, INK, MINT, MIST, NIGHT, PAPER, RED, SLATE

# Each move's letter, the colour of its cell and the colour of the letter.
_MARKS = {
    Move.HIT: ("H", SLATE, PAPER),
    Move.STAND: ("S", GOLD, INK),
    Move.DOUBLE: ("D", MINT, INK),
    Move.SPLIT: ("P", BLUE, PAPER),
    Move.SURRENDER: ("R", RED, PAPER),
}
_MARGIN = 14
_TOP = 74
_ROW_HEIGHT = 27
_SECTION_GAP = 6
_SECTION_WIDTH = 372
_LABEL_WIDTH = 62
_LEGEND_LINE = 38
_TEXT_SIZE = 22


def draw_strategy(chart: Chart, rules: Rules) -> Picture:
    """The sections stand in two stacks, since Discord would shrink one tall one."""
    sections = chart.sections
    cut = min(
        range(1, len(sections) + 1),
        key=lambda cut: max(_height(sections[:cut]), _height(sections[cut:])),
    )
    stacks = {_MARGIN: sections[:cut], WIDTH - _MARGIN - _SECTION_WIDTH: sections[cut:]}
    used = {move for section in sections for row in section.rows for move in row.moves}
    legend = [move for move in _MARKS if move in used]
    shorter, taller = sorted(stacks, key=lambda left: _height(stacks[left]))
    legend_top = _TOP + _height(stacks[shorter]) + _ROW_HEIGHT
    legend_bottom = legend_top + (len(legend) + 1) // 2 * _LEGEND_LINE
    canvas = Canvas.plain(max(_TOP + _height(stacks[taller]), legend_bottom), NIGHT)

    canvas.text("Basic strategy", _MARGIN, 25, 30, PAPER, LEFT)
    canvas.text(_summary(rules), _MARGIN, 55, 20, MIST, LEFT)
    if rules.has_hole_card:
        canvas.text("The house’s card is along the top", WIDTH - _MARGIN, 28, 20, MIST, RIGHT)
    for left, stack in stacks.items():
        for place, section in enumerate(stack):
            header = Box(left, _TOP + _height(stack[:place]), _SECTION_WIDTH, _ROW_HEIGHT)
            _draw_section(canvas, section, chart.columns, header)
    _draw_legend(canvas, legend, shorter + _LABEL_WIDTH, legend_top)
    return canvas.finish(_describe(chart, rules))


def _height(sections: Sequence[Section]) -> int:
    return sum((len(section.rows) + 1) * _ROW_HEIGHT + _SECTION_GAP for section in sections)


def _summary(rules: Rules) -> str:
    facts = (
        f"{rules.decks} deck{'s' if rules.decks > 1 else ''}",
        "house hits soft 17" if rules.hits_soft_17 else "house stands on 17",
        not rules.soft_aces and "aces are 11",
        rules.double_after_split and "double after split",
        rules.surrender and "late surrender",
    )
    return " · ".join(fact for fact in facts if fact)


def _draw_section(canvas: Canvas, section: Section, columns: Sequence[str], header: Box) -> None:
    step = (header.width - _LABEL_WIDTH) // len(columns)
    lefts = range(header.left + _LABEL_WIDTH, header.right, step)
    y = header.centre[1]
    canvas.text(section.title, header.left, y, _TEXT_SIZE, GOLD, LEFT)
    for left, column in zip(lefts, columns, strict=False):
        canvas.text(column, left + step // 2, y, _TEXT_SIZE, PAPER)
    for row in section.rows:
        y += _ROW_HEIGHT
        canvas.text(row.label, header.left + _LABEL_WIDTH - 5, y, _TEXT_SIZE - 1, PAPER, RIGHT)
        for left, move in zip(lefts, row.moves, strict=False):
            _draw_cell(canvas, move, left, y, step)


def _draw_cell(canvas: Canvas, move: Move, left: int, y: int, width: int) -> None:
    letter, fill, ink = _MARKS[move]
    canvas.panel(Box(left, y - _ROW_HEIGHT // 2, width, _ROW_HEIGHT).grown(-1), 4, fill)
    canvas.text(letter, left + width // 2, y, _TEXT_SIZE, ink)


def _draw_legend(canvas: Canvas, moves: Sequence[Move], left: int, top: int) -> None:
    for index, move in enumerate(moves):
        line, column = divmod(index, 2)
        x, y = left + column * 155, top + line * _LEGEND_LINE + _ROW_HEIGHT // 2
        _draw_cell(canvas, move, x, y, 31)
        canvas.text(move.title(), x + 40, y, _TEXT_SIZE + 2, PAPER, LEFT)


def _describe(chart: Chart, rules: Rules) -> str:
    sections = (
        f"{section.title} " + "; ".join(_describe_row(row, chart.columns) for row in section.rows)
        for section in chart.sections
    )
    return f"Basic strategy, {_summary(rules)}; hit unless told otherwise. {'. '.join(sections)}."


def _describe_row(row: Row, columns: Sequence[str]) -> str:
    """`9: double 3–6`, leaving out where to hit so that the whole chart fits in alt text."""
    if len(set(row.moves)) == 1:
        return f"{row.label}: {row.moves[0]}"
    runs = []
    for move, cells in groupby(zip(row.moves, columns, strict=True), key=lambda cell: cell[0]):
        first, *rest = (column for _, column in cells)
        if move is not Move.HIT:
            runs.append(f"{move} {first}–{rest[-1]}" if rest else f"{move} {first}")
    return f"{row.label}: {', '.join(runs)}"
