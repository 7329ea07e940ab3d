"""The empty table: felt, rail, and the rules printed on the cloth."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from blackjack import Rules
from bot.language import Language
from bot.ui.pictures.canvas import WIDTH, Canvas
from bot.ui.pictures.lettering import text_mask, text_width
from bot.ui.pictures.palette import (
    BLACK,
    BRASS,
    FELT_LIGHT,
    FELT_SHADES,
    GOLD,
    GREEN,
    PAPER,
    SLATE,
    WOOD,
    Colour,
    Pixels,
    mix,
    nearest,
)
from bot.ui.pictures.sketch import Sketch
from bot.ui.pictures.sprites import Sprite, cached, from_mask

RADIUS = 3000
"""Of the rail, the printing and the rows of seats."""
PRINTING_HEIGHT = 60
_PRINTING_Y = 34
_PRINTING_MARGIN = 24
_RAIL_DEPTH = 30
_MIDDLE = WIDTH // 2
_PRINTED_GOLD = mix(FELT_LIGHT, GOLD, 5 / 6)
_PRINTED_WHITE = mix(GREEN, PAPER, 0.6)

# The rail in cross-section: its colour at each distance from the edge of the felt.
_RAIL: tuple[tuple[float, Colour], ...] = (
    (0, BRASS),
    (2.5, mix(WOOD, BLACK, 0.15)),
    (11, mix(SLATE, BLACK, 0.5)),
    (36, mix(SLATE, BLACK, 0.75)),
)
_SHADOW_DEPTH = 6


class Printing(NamedTuple):
    """The words along the top of the cloth."""

    payout: str
    rule: str


def rise(x: float) -> int:
    """How much higher the table's curve is at `x` than in the middle."""
    return round(RADIUS - math.sqrt(RADIUS**2 - (x - _MIDDLE) ** 2))


def empty_table(height: int, printing: Printing | None) -> Canvas:
    canvas = Canvas(_cloth_and_rail(height))
    if printing:
        canvas.pixels[:PRINTING_HEIGHT] = _printed_cloth(height, printing)
    return canvas


def printed_rules(rules: Rules, language: Language, *, insuring: bool) -> Printing:
    if rules.naturals:
        won, staked = rules.blackjack_pays.split(":")
        payout = language.say(
            "BLACKJACK PAYS {won} TO {staked}", context="picture", won=won, staked=staked
        )
    else:
        payout = language.say("WINS PAY 1 TO 1", context="picture")
    if insuring:
        return Printing(payout, language.say("INSURANCE PAYS 2 TO 1", context="picture"))
    house = language.say(
        "HOUSE HITS SOFT 17" if rules.hits_soft_17 else "HOUSE STANDS ON 17", context="picture"
    )
    return Printing(payout, house)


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
    canvas = Canvas(_cloth_and_rail(height)[:PRINTING_HEIGHT])
    canvas.put(_band_line(), 0, _PRINTING_Y + 16 - rise(0))
    letters = [(letter, _PRINTED_GOLD) for letter in f"{printing.payout}  •  "]
    _print_curved(canvas, letters + [(letter, _PRINTED_WHITE) for letter in printing.rule])
    return canvas.pixels


@cached
def _band_line() -> Sprite:
    sketch = Sketch(WIDTH, rise(0) + 4)
    sag = math.sqrt(RADIUS**2 - _MIDDLE**2)
    arc = [
        (x, math.sqrt(RADIUS**2 - (x - _MIDDLE) ** 2) - sag + 1) for x in range(0, WIDTH + 1, 10)
    ]
    sketch.line(arc, (*GOLD, 190), 1.7)
    return from_mask(sketch.finish().getchannel("A"), _PRINTED_GOLD)


def _print_curved(canvas: Canvas, letters: list[tuple[str, Colour]]) -> None:
    for size in range(23, 0, -1):  # A longer language is printed smaller.
        widths = [text_width(letter, size) + size // 7 for letter, _ in letters]
        if sum(widths) <= WIDTH - 2 * _PRINTING_MARGIN:
            break
    along = -sum(widths) / 2
    for (letter, colour), width in zip(letters, widths, strict=True):
        angle = (along + width / 2) / RADIUS
        along += width
        left, across = divmod(_MIDDLE + RADIUS * math.sin(angle), 1)
        top, down = divmod(_PRINTING_Y - RADIUS * (1 - math.cos(angle)), 1)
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
