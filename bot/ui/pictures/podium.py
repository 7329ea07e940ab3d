"""A tournament's podium."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.language import ENGLISH, Language
from bot.ui.pictures.canvas import WIDTH, Box, Canvas, Picture
from bot.ui.pictures.chips import draw_chips
from bot.ui.pictures.felt import empty_table
from bot.ui.pictures.lettering import drawable_name, shortened, text_width
from bot.ui.pictures.palette import BRASS, CREAM, GOLD, INK, MIST, NIGHT, ORANGE, PAPER, RED
from bot.ui.pictures.sketch import Sketch, curve, mirrored
from bot.ui.pictures.sprites import Sprite, cached, from_image
from bot.ui.pictures.words import drawable

STEPS = 3

_HEIGHT = 380
_FLOOR = 340
_STEP_WIDTH = 244
_GAP = 10
_NAME_SIZES = (46, 40, 34)
_CUP_WIDTH = 116
_BY_PLACE = {1: (GOLD, 156), 2: (MIST, 128), 3: (ORANGE, 104)}
"""Each step's colour and height."""


@dataclass(frozen=True, slots=True)
class Placed:
    place: int
    name: str
    chips_cents: int


def draw_podium(players: Sequence[Placed], language: Language = ENGLISH) -> Picture:
    """Up to three players, best first. Those who share a place stand equally high."""
    canvas = empty_table(_HEIGHT, None)
    from_the_left = [*players[1:2], players[0], *players[2:STEPS]]
    left = (WIDTH + _GAP - len(from_the_left) * (_STEP_WIDTH + _GAP)) // 2
    for index, player in enumerate(from_the_left):
        _draw_step(canvas, player, left + index * (_STEP_WIDTH + _GAP), drawable(language))
    described = (
        language.say(
            "Place {place}: {name}, with {chips} chips.",
            place=one.place,
            name=one.name,
            chips=language.chips.money(one.chips_cents),
        )
        for one in players[:STEPS]
    )
    return canvas.finish(" ".join([language.say("A podium."), *described]))


def _draw_step(canvas: Canvas, player: Placed, left: int, language: Language) -> None:
    colour, height = _BY_PLACE[player.place]
    step = Box(left, _FLOOR - height, _STEP_WIDTH, height)
    x = step.centre[0]
    canvas.panel(step, 12, colour, NIGHT, line=3)
    canvas.text(str(player.place), x, step.top + (height - 36) // 2, height // 2, INK)
    canvas.text(language.chips.money(player.chips_cents), x, step.bottom - 26, 34, INK)

    name = drawable_name(player.name)
    if name:  # Else the text beside the picture has it.
        fitting = (size for size in _NAME_SIZES if text_width(name, size) <= _STEP_WIDTH)
        size = next(fitting, _NAME_SIZES[-1])
        canvas.text(shortened(name, size, _STEP_WIDTH), x, step.top - 30, size, PAPER)
    top = step.top - (58 if name else 4)
    if player.place == 1:
        canvas.put_centred(_cup(_CUP_WIDTH), x, top - _CUP_WIDTH // 2)
    elif player.chips_cents:
        draw_chips(canvas, player.chips_cents, x, top - 52, 60)


@cached
def _cup(width: int) -> Sprite:
    sketch = Sketch(width, width, unit=width / 100)
    handle = curve((26, 14), (-2, 8), (4, 48), (36, 50))
    sketch.line(handle, BRASS, 6)
    sketch.line([(100 - x, y) for x, y in handle], BRASS, 6)
    bowl = curve((23, 6), (22, 36), (30, 56), (45, 62))
    stem = curve((45, 62), (46, 74), (42, 80), (34, 84))
    sketch.polygon(mirrored([*bowl, *stem]), GOLD)
    sketch.line(curve((31, 14), (31, 28), (33, 40), (39, 48)), CREAM, 3)
    sketch.box((20, 2, 80, 9), 3, CREAM)
    sketch.polygon([(52, 18), (62, 33), (52, 48), (42, 33)], RED)
    sketch.box((27, 83, 73, 97), 3, BRASS)
    return from_image(sketch.finish())
