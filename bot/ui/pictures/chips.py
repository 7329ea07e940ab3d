"""Casino chips: a player's stacks, a single chip seen from above, and the house's tray."""

import math

from blackjack.money import CENTS_PER_DOLLAR
from bot.ui.pictures.canvas import Box, Canvas
from bot.ui.pictures.palette import (
    BLACK,
    BLUE,
    GOLD,
    GREEN,
    INK,
    ORANGE,
    PAPER,
    PURPLE,
    RED,
    SLATE,
    WINE,
    WOOD,
    Colour,
    mix,
)
from bot.ui.pictures.sketch import Bounds, Sketch
from bot.ui.pictures.sprites import Sprite, cached, from_image

# By dollar value: the colour of the clay, and of the spots on its edge.
CHIP_COLOURS: dict[int, tuple[Colour, Colour]] = {
    100_000: (WINE, GOLD),
    25_000: (BLUE, PAPER),
    5_000: (ORANGE, PAPER),
    1_000: (GOLD, WOOD),
    500: (PURPLE, PAPER),
    100: (mix(INK, SLATE, 0.8), PAPER),
    25: (GREEN, PAPER),
    5: (RED, PAPER),
    1: (PAPER, BLUE),
}
_MOST_CHIPS = 14
_TALLEST_STACK = 7
_TILT = 0.62  # A chip's depth on the picture, as a share of its width.
_THICKNESS = 0.13
_TRAY = 25, 5, 100, 1, 500
_GROOVE_WIDTH = 25


def chips_for(cents: int) -> list[int]:
    """The dollar values of the chips that show an amount, largest first, up to a handful."""
    remaining = max(1, cents // CENTS_PER_DOLLAR)
    chips: list[int] = []
    for value in CHIP_COLOURS:
        # One lone chip makes a poor stack, so the largest is changed for smaller ones.
        if remaining != value or chips or value == 1:
            count, remaining = divmod(remaining, value)
            chips += [value] * min(count, _MOST_CHIPS)
    return chips[:_MOST_CHIPS]


def draw_chips(canvas: Canvas, cents: int, x: int, y: int, width: int) -> None:
    """One stack or two, of chips `width` wide, standing about a point."""
    chips = chips_for(cents)
    if len(chips) <= _TALLEST_STACK:
        stacks = [(chips, 0.0, len(chips) * _THICKNESS / 2)]
    else:
        half = (len(chips) + 1) // 2
        stacks = [(chips[:half], -0.34, 0.12), (chips[half:], 0.34, 0.48)]
    for stack, across, down in stacks:
        left, base = x + round(across * width), y + round(down * width)
        canvas.put_centred(_shadow(width), left + 2, base + width // 10)
        for level, value in enumerate(stack):
            chip = _lying_chip(value, width, turn=level * 23 % 60)
            canvas.put_centred(
                chip, left + level * 2 % 3 - 1, base - level * round(width * _THICKNESS)
            )


def draw_tray(canvas: Canvas, box: Box) -> None:
    """The house's chips, on edge, in as many grooves as fit against the right of the box."""
    if (grooves := min(box.width // _GROOVE_WIDTH, len(_TRAY))) > 0:
        canvas.put(_tray(grooves, box.height), box.right - grooves * _GROOVE_WIDTH, box.top)


@cached
def _tray(grooves: int, height: int) -> Sprite:
    sketch = Sketch(grooves * _GROOVE_WIDTH, height)
    for groove, value in enumerate(_TRAY[:grooves]):
        clay, spot = CHIP_COLOURS[value]
        left = 3 + _GROOVE_WIDTH * groove
        sketch.box((left, 0, left + 22, height), 2, BLACK)
        for chip in range(height // 6 - groove % 3):
            top, mark = height - 6 - 6 * chip, left + 3 + (chip + groove) * 7 % 12
            sketch.box((left, top, left + 22, top + 5), 1, mix(clay, BLACK, 0.3))
            sketch.box((left + 3, top, left + 19, top + 5), 0, clay)
            sketch.box((mark, top, mark + 5, top + 5), 0, spot)
    return from_image(sketch.finish())


@cached
def chip_icon(value: int, width: int) -> Sprite:
    sketch = Sketch(width, width, unit=width / 100)
    sketch.disc(50, 50, 50, mix(CHIP_COLOURS[value][0], PAPER, 0.4))
    _draw_face(sketch, (5, 5, 95, 95), value, turn=18)
    return from_image(sketch.finish())


@cached
def _lying_chip(value: int, width: int, turn: int) -> Sprite:
    clay, spot = CHIP_COLOURS[value]
    depth, thickness = 100 * _TILT, 100 * _THICKNESS
    sketch = Sketch(width, math.ceil(width * (_TILT + _THICKNESS)) + 1, unit=width / 100)

    def draw_edge(start: int, end: int, drop: float, colour: Colour) -> None:
        angles = [math.radians(degrees) for degrees in range(max(0, start), min(180, end) + 1, 4)]
        rim = [(50 + 49.5 * math.cos(a), depth / 2 * (1 + math.sin(a))) for a in angles]
        if len(rim) > 1:
            sketch.polygon(rim + [(x, y + drop) for x, y in reversed(rim)], colour)

    draw_edge(0, 180, thickness + 1, mix(clay, BLACK, 0.75))
    draw_edge(0, 180, thickness - 1.5, mix(clay, BLACK, 0.25))
    for start in range(turn - 60, 180, 60):
        draw_edge(start, start + 24, thickness - 1.5, mix(spot, INK, 0.2))
    _draw_face(sketch, (0, 0, 100, depth), value, turn)
    return from_image(sketch.finish())


def _draw_face(sketch: Sketch, bounds: Bounds, value: int, turn: int) -> None:
    clay, spot = CHIP_COLOURS[value]
    sketch.ellipse(bounds, clay)
    for start in range(turn, turn + 360, 60):
        sketch.wedge(bounds, start, start + 24, spot)
    left, top, right, bottom = bounds
    for share, colour in (0.13, clay), (0.21, spot), (0.245, mix(clay, spot, 0.15)):
        across, down = (right - left) * share, (bottom - top) * share
        sketch.ellipse((left + across, top + down, right - across, bottom - down), colour)


@cached
def _shadow(width: int) -> Sprite:
    across, down = round(width * 1.14), round(width * _TILT * 1.2)
    sketch = Sketch(across, down)
    sketch.ellipse((0, 0, across, down), (*BLACK, 40))
    sketch.ellipse((3, 3, across - 3, down - 3), (*BLACK, 80))
    return from_image(sketch.finish())
