"""The 256 colours that every picture is made of.

A palette PNG encodes ten times faster than an RGB one, and converting a whole picture would
use up the gain. So pictures are composed in palette indices, and blending is a table look-up.
"""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Colour = tuple[int, int, int]
Pixels = NDArray[np.uint8]

BLACK = (0, 0, 0)
INK = (20, 24, 32)
NIGHT = (12, 20, 20)
SLATE = (52, 64, 68)
MIST = (172, 188, 184)
PAPER = (252, 252, 244)
CREAM = (248, 236, 204)
GOLD = (248, 204, 96)
BRASS = (176, 132, 56)
RED = (204, 28, 44)
WINE = (120, 16, 36)
CORAL = (252, 136, 124)
MINT = (112, 232, 156)
BLUE = (40, 92, 176)
PURPLE = (120, 68, 176)
ORANGE = (232, 128, 36)
GREEN = (28, 148, 84)
SKIN = (248, 212, 172)
WOOD = (116, 64, 32)
FELT_DARK = (2, 38, 30)
FELT_LIGHT = (22, 132, 90)

FELT_SHADES = 40
"""The palette begins with this many shades of felt, darkest first."""
OPAQUE = 7
"""Opacity runs from 0 to this."""


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """The colour that lies `share` of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


_FELT = (12, 92, 64)
_RAMPS = (
    (FELT_DARK, FELT_LIGHT, FELT_SHADES),
    (INK, PAPER, 16),
    (BLACK, SLATE, 14),
    (BLACK, WOOD, 14),
    (WOOD, BRASS, 4),
    (NIGHT, GOLD, 12),
    (NIGHT, MIST, 8),
    (NIGHT, MINT, 12),
    (NIGHT, CORAL, 10),
    (NIGHT, RED, 8),
    (_FELT, GOLD, 12),
    (FELT_LIGHT, GOLD, 7),
    (_FELT, PAPER, 10),
    (RED, PAPER, 10),
    (WINE, GOLD, 8),
    (RED, GOLD, 5),
    (GOLD, PAPER, 5),
    (BLUE, PAPER, 7),
    (PURPLE, PAPER, 5),
    (GREEN, PAPER, 6),
    (ORANGE, PAPER, 4),
    (NIGHT, BLUE, 6),
    (NIGHT, PURPLE, 5),
    (NIGHT, ORANGE, 6),
    (NIGHT, GREEN, 6),
    (WINE, RED, 4),
    (WOOD, SKIN, 5),
    (BRASS, CREAM, 5),
    (mix(CREAM, PAPER, 0.5), PAPER, 2),
)


PALETTE = bytes(
    channel
    for start, end, shades in _RAMPS
    for shade in range(shades)
    for channel in mix(start, end, shade / (shades - 1))
)


def nearest(image: Image.Image) -> Pixels:
    """The palette index closest to each pixel of an RGB or RGBA image."""
    coarse = np.asarray(image) >> 2
    red, green, blue = (coarse[..., channel].astype(np.int32) for channel in range(3))
    indices: Pixels = _colour_cube().take(red << 12 | green << 6 | blue)
    return indices


@lru_cache(maxsize=64)
def index_of(colour: Colour) -> int:
    return int(nearest(Image.new("RGB", (1, 1), colour))[0, 0])


@cache
def blend_table() -> Pixels:
    """The index that results from painting one colour over another, by [opacity, over, under]."""
    colours = np.frombuffer(PALETTE.ljust(768, b"\0"), np.uint8).reshape(1, 256, 3)
    under = Image.fromarray(colours.repeat(256, axis=0))
    over = under.transpose(Image.Transpose.TRANSPOSE)
    unchanged = np.tile(np.arange(256, dtype=np.uint8), (256, 1))
    blends = (nearest(Image.blend(under, over, level / OPAQUE)) for level in range(1, OPAQUE))
    return np.stack([unchanged, *blends, unchanged.T])


@cache
def _colour_cube() -> Pixels:
    """The nearest index to every colour of six bits a channel."""
    reference = Image.new("P", (1, 1))
    reference.putpalette(PALETTE)
    channels = np.indices((64, 64, 64), np.uint8).reshape(3, 512, 512) << 2
    colours = Image.merge("RGB", [Image.fromarray(channel) for channel in channels])
    return np.asarray(colours.quantize(palette=reference, dither=Image.Dither.NONE))
