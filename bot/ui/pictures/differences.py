"""A strategy chart, lit only where it differs from one that the player knows."""

from collections.abc import Collection

from blackjack.coach import Cell, Row, Section, Strategy
from bot.language import Language
from bot.ui.pictures.canvas import Picture
from bot.ui.pictures.palette import GOLD, INK, MIST, NIGHT, SLATE, mix
from bot.ui.pictures.strategy import Mark, draw_chart, move_legend, move_marks
from bot.ui.pictures.words import drawable

_LIT, _DIM = Mark("", GOLD, INK), Mark("", mix(NIGHT, SLATE, 0.7), MIST)


def draw_differences(
    strategy: Strategy, cells: Collection[Cell], alt: str, language: Language
) -> Picture:
    def differs(section: Section, row: Row, upcard: int | None) -> bool:
        return any(Cell(section.kind, number, upcard) in cells for number in row.numbers)

    def marks(section: Section, row: Row) -> list[Mark]:
        return [
            (_LIT if differs(section, row, upcard) else _DIM)._replace(letters=mark.letters)
            for upcard, mark in zip(strategy.upcards, move_marks(row), strict=True)
        ]

    drawn, chart = drawable(language), strategy.chart
    title = drawn.say("Gold squares differ", context="picture")
    legend = {
        _DIM._replace(letters=mark.letters): meaning
        for mark, meaning in move_legend(chart, drawn).items()
    }
    return draw_chart(title, chart, strategy.rules, marks, legend, drawn).finish(alt)
