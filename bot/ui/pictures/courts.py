"""The jack, queen and king: portraits on a panel 100 units wide."""

from functools import lru_cache

from PIL import Image

from blackjack import Rank
from bot.ui.pictures.palette import (
    BLUE,
    BRASS,
    CREAM,
    GOLD,
    INK,
    MIST,
    PAPER,
    RED,
    SKIN,
    WOOD,
    Colour,
    mix,
)
from bot.ui.pictures.sketch import Sketch, curve, inset, mirrored


@lru_cache(maxsize=24)
def portrait(rank: Rank, suit_colour: Colour, width: int, height: int) -> Image.Image:
    robe, trim = (RED, BLUE) if suit_colour == RED else (BLUE, RED)
    bottom = height * 100 / width
    sketch = Sketch(width, height, unit=width / 100)
    if rank is Rank.QUEEN:
        hair = curve((50, 40), (92, 40), (74, 84), (90, 112))
        sketch.polygon(mirrored([*hair, (70, 130)]), WOOD)
    _robe(sketch, bottom, robe, trim)
    {Rank.JACK: _jack, Rank.QUEEN: _queen, Rank.KING: _king}[rank](sketch, robe)

    window = Sketch(width, height)
    window.box(inset((0, 0, width, height), 1), width / 14, PAPER)
    framed = frame(width, height)
    return Image.composite(Image.alpha_composite(framed, sketch.finish()), framed, window.finish())


@lru_cache(maxsize=16)
def frame(width: int, height: int) -> Image.Image:
    sketch = Sketch(width, height)
    sketch.box((0, 0, width, height), width / 14 + 1, mix(BRASS, CREAM, 0.25))
    sketch.box(inset((0, 0, width, height), 1), width / 14, mix(CREAM, PAPER, 0.5))
    return sketch.finish()


def _robe(sketch: Sketch, bottom: float, robe: Colour, trim: Colour) -> None:
    shoulder = curve((60, 110), (80, 116), (98, 120), (104, 142))
    sketch.polygon(mirrored([*shoulder, (104, bottom)]), robe)
    sketch.polygon(mirrored([(76, 114), (65, bottom)]), GOLD)
    sketch.polygon(mirrored([(67, 112), (58, bottom)]), trim)
    for y in range(150, int(bottom) - 6, 19):
        sketch.polygon(mirrored([(50, y - 6), (54.5, y), (50, y + 6)]), PAPER)
        for x in 15, 85:
            sketch.disc(x, y, 3.2, GOLD)
    sketch.polygon(mirrored([(60, 95), (61, 112), (66, 114), (50, 134)]), mix(SKIN, WOOD, 0.2))


def _face(sketch: Sketch) -> None:
    sketch.ellipse((28, 46, 72, 108), SKIN)
    for x in 40, 60:
        sketch.ellipse((x - 2.8, 71, x + 2.8, 78), INK)
    sketch.line([(51, 77), (47.5, 87), (52, 87.5)], mix(SKIN, WOOD, 0.5), 1.8)


def _king(sketch: Sketch, robe: Colour) -> None:
    sketch.box((18, 48, 82, 106), 15, mix(MIST, INK, 0.35))
    _face(sketch)
    sketch.polygon(
        mirrored([(50, 90), (62, 90), *curve((73, 78), (80, 108), (66, 126), (50, 138))]), MIST
    )
    sketch.polygon(
        mirrored([*curve((50, 88), (60, 85), (64, 94), (73, 96)), (61, 100), (50, 95)]), PAPER
    )
    sketch.ellipse((45, 98, 55, 102), RED)
    sketch.ellipse((26, 22, 74, 62), robe)
    _crown(sketch, [(50, 16), (64, 41), (85, 23), (76, 60)], robe)


def _queen(sketch: Sketch, robe: Colour) -> None:
    _face(sketch)
    sketch.polygon(
        mirrored([(50, 44), (74, 48), *curve((75, 80), (68, 68), (56, 66), (50, 56))]), WOOD
    )
    sketch.polygon(mirrored([(50, 94), (53, 92.5), (58, 95), (54, 99.5), (50, 100)]), RED)
    for x, y in (36, 115), (42, 121), (50, 124), (58, 121), (64, 115), (27, 92), (73, 92):
        sketch.disc(x, y, 3.6, PAPER)
    _crown(sketch, [(50, 19), (57, 38), (66, 25), (68, 41), (80, 32), (72, 55)], robe)


def _jack(sketch: Sketch, robe: Colour) -> None:
    sketch.box((20, 48, 80, 102), 13, BRASS)
    _face(sketch)
    sketch.line(curve((43, 95), (47, 98), (53, 98), (58, 94)), RED, 2.4)
    sketch.polygon(mirrored([(50, 120), (63, 106), (78, 116), (62, 134)]), PAPER)
    plume = curve((58, 46), (52, 22), (72, 10), (93, 12))
    sketch.polygon(plume + curve((93, 12), (88, 28), (78, 42), (58, 46)), GOLD)
    sketch.polygon([*curve((24, 60), (-8, 34), (50, 20), (84, 42)), (76, 60)], robe)
    sketch.box((23, 53, 77, 63), 3, INK)
    sketch.disc(66, 56, 6, GOLD)


def _crown(sketch: Sketch, half: list[tuple[float, float]], jewel: Colour) -> None:
    """`half` runs from the middle peak to the rim, peaks and dips in turn."""
    outline = mirrored(half)
    sketch.polygon(outline, GOLD)
    sketch.line([*outline, outline[0]], BRASS, 2)
    for x, y in mirrored(half[::2]):
        sketch.disc(x, y, 4, jewel)
    right, rim = half[-1]
    sketch.box((99 - right, rim - 6, right + 1, rim + 2), 2, BRASS)
    sketch.disc(50, rim - 14, 4.2, jewel)
