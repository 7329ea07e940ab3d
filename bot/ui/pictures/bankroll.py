"""The chart of a bankroll over time."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import count

import numpy as np
from PIL import Image, ImageDraw

from blackjack.money import CENTS_PER_DOLLAR
from bot.language import ENGLISH, Language
from bot.ui.pictures.canvas import LEFT, RIGHT, WIDTH, Box, Canvas, Picture
from bot.ui.pictures.lettering import shortened, text_width
from bot.ui.pictures.palette import CORAL, GOLD, MINT, MIST, NIGHT, PAPER, RED, SLATE, index_of, mix
from bot.ui.pictures.sprites import from_mask
from bot.ui.pictures.words import drawable

_HEIGHT = 360
_PLOT = Box(112, 100, WIDTH - 144, 210)
_LABEL_SIZE = 22
_LINE_WIDTH = 3
_DOT_RADIUS = 4
_MOST_DOTS = 40
_PAD = 5  # Keeps the line's edges inside its sprite.


def draw_bankroll(
    points: Sequence[tuple[int, int]], starting_cents: int, language: Language = ENGLISH
) -> Picture:
    """Chart (unix seconds, cents), oldest first. Points are evenly spaced, whatever their times."""
    if not points:
        raise ValueError("a bankroll chart needs at least one point")
    balances = [cents for _, cents in points]
    ticks = axis_ticks(min(*balances, starting_cents), max(*balances, starting_cents))

    def y_of(cents: int) -> float:
        return _PLOT.height * (ticks[-1] - cents) / (ticks[-1] - ticks[0])

    canvas, drawn = Canvas.plain(_HEIGHT, NIGHT), drawable(language)
    _draw_heading(canvas, balances[-1], starting_cents, drawn)
    for tick, label in zip(ticks, _tick_labels(ticks, drawn), strict=True):
        y = _PLOT.top + round(y_of(tick))
        canvas.panel(_PLOT._replace(top=y - 1, height=2), 0, mix(NIGHT, SLATE, 0.6))
        canvas.text(label, _PLOT.left - 12, y, _LABEL_SIZE, MIST, RIGHT)
    heights = [y_of(cents) for cents in balances] * (2 if len(points) == 1 else 1)
    _draw_line(canvas, heights, round(y_of(starting_cents)))

    first, last = (datetime.fromtimestamp(points[end][0], UTC) for end in (0, -1))
    canvas.text(
        drawn.date(first, year=True), _PLOT.left, _PLOT.bottom + 30, _LABEL_SIZE, MIST, LEFT
    )
    canvas.text(
        drawn.date(last, year=True), _PLOT.right, _PLOT.bottom + 30, _LABEL_SIZE, MIST, RIGHT
    )
    return canvas.finish(
        language.say(
            "Chart of a bankroll from {first} on {first_date} to {last} on {last_date}. "
            "Its highest is {highest} and its lowest is {lowest}.",
            first=language.plain.money(balances[0]),
            first_date=language.date(first, year=True),
            last=language.plain.money(balances[-1]),
            last_date=language.date(last, year=True),
            highest=language.plain.money(max(balances)),
            lowest=language.plain.money(min(balances)),
        )
    )


def axis_ticks(low_cents: int, high_cents: int) -> range:
    """Round amounts, at most five steps apart, that enclose these with a little to spare."""
    margin = (high_cents - low_cents) // 50 or max(CENTS_PER_DOLLAR, high_cents // 5)
    low_cents, high_cents = max(0, low_cents - margin), high_cents + margin
    steps = (CENTS_PER_DOLLAR * 10**power * lead for power in count() for lead in (1, 2, 5))
    axes = (range(low_cents // step * step, high_cents + step, step) for step in steps)
    return next(axis for axis in axes if len(axis) <= 6)


def _tick_labels(ticks: range, language: Language) -> list[str]:
    """Where even short amounts would all read alike, the axis counts up from its foot."""
    if not _fits_axis(language.money(999_000_00, short=True)):
        language = language.chips  # A currency with a long name would leave the picture.
    for short in False, True:
        labels = [language.money(tick, short=short) for tick in ticks]
        if _fits_axis(labels[-1]) and len(set(labels)) == len(ticks):
            return labels
    above = (language.money(tick - ticks[0], signed=True, short=True) for tick in ticks[1:])
    return [language.money(ticks[0], short=True), *above]


def _fits_axis(label: str) -> bool:
    return text_width(label, _LABEL_SIZE) < _PLOT.left - 16


def _draw_heading(canvas: Canvas, cents: int, starting_cents: int, language: Language) -> None:
    width = _PLOT.right - 24
    title = language.say("BANKROLL", context="picture")
    # Translators: Above the starting bankroll.
    key = language.say("NEW PLAYERS GET", context="picture")
    canvas.text(shortened(title, 18, width // 2), 24, 24, 18, MIST, LEFT)
    canvas.text(shortened(key, 18, width // 2), _PLOT.right, 24, 18, GOLD, RIGHT)
    worth, start = language.money(cents), language.money(starting_cents)
    if text_width(f"{worth} ", 40) + text_width(start, 32) > width:
        worth, start = language.chips.money(cents), language.chips.money(starting_cents)
    canvas.text(worth, 24, 56, 40, PAPER, LEFT)
    canvas.text(start, _PLOT.right, 56, 32, GOLD, RIGHT)


def _draw_line(canvas: Canvas, heights: Sequence[float], start_y: int) -> None:
    """The line and the area between it and the start: green above the start, and red below."""
    xs = np.linspace(0, _PLOT.width, len(heights))
    start_row = _PLOT.top + start_y
    rows = np.arange(_PLOT.height, dtype=np.int16)[:, None]
    tops = np.interp(np.arange(_PLOT.width), xs, heights).astype(np.int16)
    area = canvas.pixels[_PLOT.top : _PLOT.bottom, _PLOT.left : _PLOT.right]
    np.putmask(area[:start_y], rows[:start_y] >= tops, index_of(mix(NIGHT, MINT, 2 / 11)))
    np.putmask(area[start_y:], rows[start_y:] < tops, index_of(mix(NIGHT, RED, 2 / 7)))

    bounds = _PLOT.grown(_PAD)
    large = Image.new("L", (2 * bounds.width, 2 * bounds.height))
    draw = ImageDraw.Draw(large)
    path = [(2 * (x + _PAD), 2 * (y + _PAD)) for x, y in zip(xs.tolist(), heights, strict=True)]
    draw.line(path, 255, 2 * _LINE_WIDTH)
    if len(path) <= _MOST_DOTS:
        for point in path:
            draw.circle(point, 2 * _DOT_RADIUS, 255)
    mask = large.reduce(2)
    divide = start_row - bounds.top + _PAD
    for top, bottom, colour in (0, divide, MINT), (divide, bounds.height, CORAL):
        part = mask.crop((0, top, bounds.width, bottom))
        canvas.put(from_mask(part, colour), bounds.left, bounds.top + top)
    for x in range(_PLOT.left, _PLOT.right, 24):
        canvas.panel(Box(x, start_row - 1, 12, 2), 0, GOLD)
    end = Box(_PLOT.right, _PLOT.top + round(heights[-1]), 0, 0)
    canvas.panel(end.grown(10), 10, PAPER, NIGHT, line=3)
