"""The empty table: felt, rail, shoe, the limits, and the rules printed on the cloth."""

import math
from functools import lru_cache

import numpy as np
from PIL import Image

from blackjack import Rules
from blackjack.money import dollars
from bot.ui.pictures.canvas import LEFT, RIGHT, WIDTH, Box, Canvas
from bot.ui.pictures.cards import CardSize, back_design
from bot.ui.pictures.labels import short_dollars
from bot.ui.pictures.lettering import text_mask, text_width
from bot.ui.pictures.palette import (
    BLACK,
    BRASS,
    CREAM,
    FELT_SHADES,
    GOLD,
    INK,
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
from bot.ui.pictures.sketch import CLEAR, Sketch
from bot.ui.pictures.sprites import Sprite, cached, from_image, from_mask

RADIUS = 1000
"""Of the rail, the printing and the row of seats."""
BAND_HEIGHT = 40
HEADLINE_HEIGHT = 46
_RAIL_DEPTH = 52
_MIDDLE = WIDTH // 2

# The rail in cross-section: its colour at each distance from the edge of the felt.
_RAIL = (
    (0, BRASS),
    (1.5, GOLD),
    (3, BRASS),
    (4.5, mix(WOOD, BLACK, 0.4)),
    (9, WOOD),
    (16, mix(WOOD, BLACK, 0.35)),
    (18, BLACK),
    (22, mix(SLATE, BLACK, 0.5)),
    (32, SLATE),
    (46, mix(SLATE, BLACK, 0.45)),
    (72, mix(SLATE, BLACK, 0.8)),
    (78, BLACK),
    (110, mix(SLATE, BLACK, 0.8)),
)
_WEAVE = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]], np.float32) / 16


def rise(x: float) -> int:
    """How much higher the table's curve is at `x` than in the middle."""
    return round(RADIUS - math.sqrt(RADIUS**2 - (x - _MIDDLE) ** 2))


@cached
def empty_table(height: int, band_y: int | None, band: str, headline: str) -> Pixels:
    """The table, with `band` printed along the curve through `band_y` and `headline` above it."""
    canvas = Canvas(_cloth_and_rail(height))
    canvas.put(_shoe(), WIDTH - 142, -22)
    if band_y is not None:
        _print_band(canvas, band, band_y)
        if headline:
            _print_curved(canvas, headline, band_y - HEADLINE_HEIGHT, 36, GOLD, spacing=5)
    return canvas.pixels


def headline_for(rules: Rules) -> str:
    if rules.naturals:
        return f"BLACKJACK PAYS {rules.blackjack_pays.replace(':', ' TO ')}"
    return "BLACKJACK"


def house_rule(rules: Rules) -> str:
    return "HOUSE HITS SOFT 17" if rules.hits_soft_17 else "HOUSE STANDS ON 17"


def draw_limits(canvas: Canvas, rules: Rules) -> None:
    """The sign with the smallest and largest bet."""
    sign = Box(16, 16, 138, 68)
    canvas.panel(sign._replace(top=sign.top + 3).grown(1), 10, (*BLACK, 70))
    canvas.panel(sign, 9, NIGHT, BRASS)
    limits = ("MIN", rules.min_bet_cents), ("MAX", rules.max_bet_cents)
    for line, (label, cents) in enumerate(limits):
        y = sign.top + 21 + 26 * line
        amount = dollars(cents) if text_width(dollars(cents), 22) < 72 else short_dollars(cents)
        canvas.text(label, sign.left + 12, y, 18, MIST, LEFT)
        canvas.text(amount, sign.right - 12, y, 22, GOLD, RIGHT)


@cached
def _cloth_and_rail(height: int) -> Pixels:
    """The left half is worked out, and the right half is its mirror image."""
    x = np.arange(_MIDDLE, dtype=np.float32) + 0.5 - _MIDDLE
    y = np.arange(height, dtype=np.float32)[:, None]
    beyond_felt = np.sqrt(x**2 + (y - (height - _RAIL_DEPTH - RADIUS)) ** 2) - RADIUS
    lamp = np.exp(-((x / 440) ** 2) - ((y / height - 0.42) / 0.62) ** 2)
    light = (0.16 + 0.8 * lamp) * (1 - 0.6 * np.exp(np.minimum(beyond_felt, 0) / 12))
    weave = np.tile(_WEAVE, (height // 4 + 1, _MIDDLE // 4))[:height]
    cloth = (light * (FELT_SHADES - 1) + weave).astype(np.uint8)

    distances, colours = zip(*_RAIL, strict=True)
    quarters = np.arange(4 * distances[-1]) / 4
    section = np.stack([np.interp(quarters, distances, c) for c in np.transpose(colours)], axis=1)
    shades = nearest(Image.fromarray(section[None].astype(np.uint8)))
    rail = shades.take((4 * beyond_felt).astype(int), mode="clip")
    half = np.where(beyond_felt < 0, cloth, rail)
    return np.hstack([half, half[:, ::-1]])


def _print_band(canvas: Canvas, text: str, y: int) -> None:
    canvas.put(_band_line(), 0, y - BAND_HEIGHT // 2 + 3 - rise(0))
    canvas.put(_band_line(), 0, y + BAND_HEIGHT // 2 - 5 - rise(0))
    _print_curved(canvas, text, y, 20, CREAM, spacing=2)


@cached
def _band_line() -> Sprite:
    sketch = Sketch(WIDTH, rise(0) + 4)
    sag = math.sqrt(RADIUS**2 - _MIDDLE**2)
    arc = [
        (x, math.sqrt(RADIUS**2 - (x - _MIDDLE) ** 2) - sag + 1) for x in range(0, WIDTH + 1, 10)
    ]
    sketch.line(arc, (*GOLD, 150), 1.7)
    return from_image(sketch.finish())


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
            math.degrees(angle), Image.Resampling.BILINEAR, translate=(2 * across, 2 * down)
        )
        canvas.put_centred(from_mask(turned.reduce(2), colour), int(left), int(top))


@lru_cache(maxsize=64)
def _letter(letter: str, size: int) -> Image.Image:
    """At twice the size and in the middle of a square, so that it can be turned cleanly."""
    mask = text_mask(letter, 2 * size)
    left, top = mask.width // 2 - size, mask.height // 2 - size
    return mask.crop((left, top, left + 2 * size, top + 2 * size))


@cached
def _shoe() -> Sprite:
    body = Sketch(96, 150)
    body.box((0, 4, 96, 150), 12, (*BLACK, 80))
    body.box((3, 0, 93, 144), 10, mix(SLATE, BLACK, 0.6))
    body.box((11, 0, 85, 136), 5, BLACK)
    for y in range(0, 70, 4):
        body.box((15, y, 81, y + 2.7), 0, mix(INK, PAPER, 0.35 + y / 110))
    body.box((15, 42, 81, 134), 6, PAPER)
    shoe = body.finish()
    shoe.alpha_composite(back_design(CardSize(66)), (15, 42))
    lid = Sketch(96, 150)
    lid.box((3, 40, 93, 76), 3, BRASS)
    lid.box((3, 42, 93, 74), 2, mix(SLATE, BLACK, 0.4))
    lid.disc(48, 77, 17, BRASS)
    lid.disc(48, 77, 15, CLEAR)
    lid.box((0, 76, 96, 150), 0, CLEAR)
    shoe.alpha_composite(lid.finish())
    return from_image(shoe.rotate(-24, Image.Resampling.BICUBIC, expand=True))
