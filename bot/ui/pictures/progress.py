"""The strategy chart, coloured by what a player knows."""

from blackjack.coach import Row, Section, Strategy
from blackjack.drills import Mastery, Progress
from bot.language import Language, Phrase
from bot.ui.pictures.canvas import Picture
from bot.ui.pictures.palette import GOLD, INK, MINT, MIST, NIGHT, PAPER, RED, SLATE, mix
from bot.ui.pictures.strategy import Mark, draw_chart, move_marks
from bot.ui.pictures.words import drawable

# They differ in lightness too, and a square that was never asked has no letter.
_KEY = {
    Mastery.KNOWN: (Mark("", MINT, INK), Phrase("Known", context="picture")),
    Mastery.LEARNING: (Mark("", GOLD, INK), Phrase("Learning", context="picture")),
    Mastery.MISSED: (Mark("", RED, PAPER), Phrase("Missed", context="picture")),
    Mastery.UNASKED: (
        Mark("", mix(NIGHT, SLATE, 0.7), MIST),
        Phrase("Not asked yet", context="picture"),
    ),
}


def draw_progress(strategy: Strategy, progress: Progress, alt: str, language: Language) -> Picture:
    def marks(section: Section, row: Row) -> list[Mark]:
        masteries = progress.row_mastery(strategy, section.kind, row)
        return [
            _KEY[mastery][0]._replace(letters="" if mastery is Mastery.UNASKED else move.letters)
            for mastery, move in zip(masteries, move_marks(row), strict=True)
        ]

    drawn = drawable(language)
    title = drawn.say("What you know", context="picture")
    legend = {mark: drawn.say(meaning) for mark, meaning in _KEY.values()}
    return draw_chart(title, strategy.chart, strategy.rules, marks, legend, drawn).finish(alt)
