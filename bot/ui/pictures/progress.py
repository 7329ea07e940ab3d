"""The strategy chart, coloured by what a player knows."""

from blackjack.coach import Row, Section, Strategy
from blackjack.drills import Mastery, Progress
from bot.ui.pictures.canvas import Picture
from bot.ui.pictures.palette import GOLD, INK, MINT, MIST, NIGHT, PAPER, RED, SLATE, mix
from bot.ui.pictures.strategy import Mark, draw_chart, move_marks

# They differ in lightness too, and a square that was never asked has no letter.
_KEY = {
    Mastery.KNOWN: (Mark("", MINT, INK), "Known"),
    Mastery.LEARNING: (Mark("", GOLD, INK), "Learning"),
    Mastery.MISSED: (Mark("", RED, PAPER), "Missed"),
    Mastery.UNASKED: (Mark("", mix(NIGHT, SLATE, 0.7), MIST), "Not asked yet"),
}


def draw_progress(strategy: Strategy, progress: Progress, alt: str) -> Picture:
    def marks(section: Section, row: Row) -> list[Mark]:
        masteries = progress.row_mastery(strategy, section.kind, row)
        return [
            _KEY[mastery][0]._replace(letters="" if mastery is Mastery.UNASKED else move.letters)
            for mastery, move in zip(masteries, move_marks(row), strict=True)
        ]

    legend = dict(_KEY.values())
    return draw_chart("What you know", strategy.chart, strategy.rules, marks, legend).finish(alt)
