"""The empty table: felt, rail, chip tray, the limits, and the rules printed on the cloth."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from blackjack import Rules
from blackjack.money import dollars
from bot.ui.pictures.canvas import LEFT, RIGHT, WIDTH, Box, Canvas
from bot.ui.pictures.chips import CHIP_COLOURS
from bot.ui.pictures.labels import short_dollars
from bot.ui.pictures.lettering import text_mask, text_width
from bot.ui.pictures.palette import (
    BLACK,
    BRASS,
    FELT_LIGHT,
    FELT_SHADES,
    GOLD,
    GREEN,
    MIST,
    NIGHT,
    PAPER,
    SLATE,
    WOOD,
    Colour,
    Pixels,
    mix,
    nearest,
)
from bot.ui.pictures.sketch import Sketch
from bot.ui.pictures.sprites import Sprite, cached, from_image, from_mask

RADIUS = 1400
"""Of the rail, the printing and the row of seats."""
BAND_HEIGHT = 40
HEADLINE_HEIGHT = 40
_RAIL_DEPTH = 40
_MIDDLE = WIDTH // 2
_SIGN = Box(16, 16, 138, 68)
_PRINTED_GOLD = mix(FELT_LIGHT, GOLD, 5 / 6)
_PRINTED_WHITE = mix(GREEN, PAPER, 0.6)

# The rail in cross-section: its colour at each distance from the edge of the felt.
_RAIL: tuple[tuple[float, Colour], ...] = (
    (0, BRASS),
    (2.5, mix(WOOD, BLACK, 0.15)),
    (13, mix(SLATE, BLACK, 0.5)),
    (46, mix(SLATE, BLACK, 0.75)),
)
_SHADOW_DEPTH = 6


class Printing(NamedTuple):
    """Words on the cloth: `band` along the curve through `y`, and `headline` above it."""

    y: int
    band: str
    headline: str = ""

    @property
    def rows(self) -> slice:
        return slice(self.y - rise(0) - BAND_HEIGHT, self.y + BAND_HEIGHT // 2)


def rise(x: float) -> int:
    """How much higher the table's curve is at `x` than in the middle."""
    return round(RADIUS - math.sqrt(RADIUS**2 - (x - _MIDDLE) ** 2))


def empty_table(rules: Rules, height: int, printing: Printing | None) -> Canvas:
    canvas = Canvas(_cloth_and_rail(height))
    if printing:
        canvas.pixels[printing.rows] = _printed_cloth(height, printing)
    canvas.pixels[: _SIGN.bottom] = _sign_and_tray(rules, height)
    return canvas


@cached
def _sign_and_tray(rules: Rules, height: int) -> Pixels:
    canvas = Canvas(_cloth_and_rail(height)[: _SIGN.bottom])
    canvas.put(_tray(), WIDTH - _SIGN.right, _SIGN.top)
    _draw_limits(canvas, rules)
    return canvas.pixels


def headline_for(rules: Rules) -> str:
    if rules.naturals:
        return f"BLACKJACK PAYS {rules.blackjack_pays.replace(':', ' TO ')}"
    return "WINS PAY 1 TO 1"


def house_rule(rules: Rules) -> str:
    return "HOUSE HITS SOFT 17" if rules.hits_soft_17 else "HOUSE STANDS ON 17"


def _draw_limits(canvas: Canvas, rules: Rules) -> None:
    """The sign with the smallest and largest bet."""
    canvas.panel(_SIGN, 9, NIGHT, BRASS)
    limits = ("MIN", rules.min_bet_cents), ("MAX", rules.max_bet_cents)
    for line, (label, cents) in enumerate(limits):
        y = _SIGN.top + 21 + 26 * line
        amount = dollars(cents) if text_width(dollars(cents), 22) < 72 else short_dollars(cents)
        canvas.text(label, _SIGN.left + 12, y, 18, MIST, LEFT)
        canvas.text(amount, _SIGN.right - 12, y, 22, GOLD, RIGHT)


@cached
def _cloth_and_rail(height: int) -> Pixels:
    """Light varies only down the cloth, and the rail is in flat bands.

    Long runs of one colour are what keep the file small: a round pool of light adds 16 KB.
    """
    x = np.arange(_MIDDLE, dtype=np.float32) + 0.5 - _MIDDLE
    y = np.arange(height, dtype=np.float32)[:, None]
    beyond_felt = np.sqrt(x**2 + (y - (height - _RAIL_DEPTH - RADIUS)) ** 2) - RADIUS
    light = 0.8 * FELT_SHADES * np.exp(-(((y / height - 0.55) / 0.62) ** 2))
    cloth = np.where(beyond_felt < -_SHADOW_DEPTH, light, FELT_SHADES // 3).astype(np.uint8)

    distances, colours = zip(*_RAIL, strict=True)
    edges = [edge for distance in distances for edge in (distance - 0.5, distance + 0.5)][1:]
    halves = np.arange(2 * distances[-1] + 2) / 2
    section = [np.interp(halves, edges, np.repeat(c, 2)[:-1]) for c in np.transpose(colours)]
    shades = nearest(Image.fromarray(np.dstack(section).astype(np.uint8)))
    half = np.where(beyond_felt < 0, cloth, shades.take((2 * beyond_felt).astype(int), mode="clip"))
    return np.hstack([half, half[:, ::-1]])


@cached
def _printed_cloth(height: int, printing: Printing) -> Pixels:
    canvas = Canvas(_cloth_and_rail(height))
    y = printing.y
    canvas.put(_band_line(), 0, y - BAND_HEIGHT // 2 + 3 - rise(0))
    canvas.put(_band_line(), 0, y + BAND_HEIGHT // 2 - 5 - rise(0))
    _print_curved(canvas, printing.band, y, 20, _PRINTED_WHITE, spacing=3)
    _print_curved(canvas, printing.headline, y - HEADLINE_HEIGHT, 30, _PRINTED_GOLD, spacing=6)
    return canvas.pixels[printing.rows].copy()


@cached
def _band_line() -> Sprite:
    sketch = Sketch(WIDTH, rise(0) + 4)
    sag = math.sqrt(RADIUS**2 - _MIDDLE**2)
    arc = [
        (x, math.sqrt(RADIUS**2 - (x - _MIDDLE) ** 2) - sag + 1) for x in range(0, WIDTH + 1, 10)
    ]
    sketch.line(arc, (*GOLD, 190), 1.7)
    return from_mask(sketch.finish().getchannel("A"), _PRINTED_GOLD)


def _print_curved(
    canvas: Canvas, text: str, y: int, size: int, colour: Colour, spacing: int
) -> None:
    widths = [text_width(letter, size) + spacing for letter in text]
    along = -sum(widths) / 2
    for letter, width in zip(text, widths, strict=True):
        angle = (along + width / 2) / RADIUS
        along += width
        left, across = divmod(_MIDDLE + RADIUS * math.sin(angle), 1)
        top, down = divmod(y - RADIUS * (1 - math.cos(angle)), 1)
        turned = _letter(letter, size).rotate(
            math.degrees(angle),
            Image.Resampling.BILINEAR,
            translate=(round(2 * across), round(2 * down)),
        )
        canvas.put_centred(from_mask(turned.reduce(2), colour), int(left), int(top))


@lru_cache(maxsize=64)
def _letter(letter: str, size: int) -> Image.Image:
    """At twice the size and in the middle of a square, so that it can be turned cleanly."""
    mask = text_mask(letter, 2 * size)
    left, top = mask.width // 2 - size, mask.height // 2 - size
    return mask.crop((left, top, left + 2 * size, top + 2 * size))


@cached
def _tray() -> Sprite:
    """The house's chips, on edge in their grooves."""
    sketch = Sketch(_SIGN.width, _SIGN.height)
    sketch.box((0, 0, _SIGN.width, _SIGN.height), 9, BRASS)
    sketch.box((2, 2, _SIGN.width - 2, _SIGN.height - 2), 7, NIGHT)
    for groove, (value, count) in enumerate(((500, 6), (100, 9), (25, 8), (5, 9), (1, 7))):
        clay, spot = CHIP_COLOURS[value]
        left = 9 + 24.5 * groove // 1
        sketch.box((left, 7, left + 22, 61), 2, BLACK)
        for chip in range(count):
            top, mark = 56 - 6 * chip, left + 3 + (chip + groove) * 7 % 12
            sketch.box((left, top, left + 22, top + 5), 1, mix(clay, BLACK, 0.3))
            sketch.box((left + 3, top, left + 19, top + 5), 0, clay)
            sketch.box((mark, top, mark + 5, top + 5), 0, spot)
    return from_image(sketch.finish())
