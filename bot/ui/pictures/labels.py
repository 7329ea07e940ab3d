"""The words on the table: the tag under each hand and the plate under each seat."""

from typing import NamedTuple

from blackjack import HandView, HouseView, Outcome
from bot.language import Language, Phrase
from bot.ui.hand_words import total_text
from bot.ui.pictures.canvas import LEFT, RIGHT, Box, Canvas
from bot.ui.pictures.chips import chip_icon, chips_for, draw_tray
from bot.ui.pictures.lettering import shortened, text_width
from bot.ui.pictures.palette import (
    BLACK,
    BRASS,
    CORAL,
    CREAM,
    GOLD,
    INK,
    MINT,
    MIST,
    NIGHT,
    PAPER,
    RED,
    SLATE,
    WINE,
    WOOD,
    Colour,
    Pixels,
    mix,
)
from bot.ui.pictures.sketch import Sketch
from bot.ui.pictures.sprites import Sprite, cached, cached_text, from_image


class Tag(NamedTuple):
    text: str
    fill: Colour = NIGHT
    ink: Colour = PAPER

    def width(self, size: int) -> int:
        return max(text_width(self.text, size) + round(size * 0.8), size * 2)

    @property
    def edge(self) -> Colour:
        return BRASS if self.fill == NIGHT else NIGHT


class Plate(NamedTuple):
    """A seat's name over its stake, with a note about it or its net result on the right."""

    number: int
    name: str
    stake_cents: int = 0
    note: str = ""
    net_cents: int | None = None
    acting: bool = False

    @property
    def edge(self) -> Colour:
        return CREAM if self.acting else _PLATE_EDGE


_PLATE_RADIUS = 12
_PLATE_EDGE = mix(NIGHT, MIST, 3 / 7)
_WALNUT = mix(BLACK, WOOD, 8 / 13)
_OUTCOME_COLOURS = {
    Outcome.BLACKJACK: (GOLD, INK),
    Outcome.WIN: (MINT, INK),
    Outcome.PUSH: (MIST, INK),
    Outcome.LOSE: (WINE, PAPER),
    Outcome.BUST: (RED, PAPER),
    Outcome.SURRENDER: (SLATE, PAPER),
}
_OUTCOME_WORDS = {
    Outcome.BLACKJACK: Phrase("BLACKJACK", context="picture"),
    Outcome.WIN: Phrase("{total} WIN", context="picture"),
    Outcome.PUSH: Phrase("{total} PUSH", context="picture"),
    Outcome.LOSE: Phrase("{total} LOSE", context="picture"),
    Outcome.BUST: Phrase("{total} BUST", context="picture"),
    Outcome.SURRENDER: Phrase("SURRENDER", context="picture"),
}


def known_outcome(hand: HandView) -> Outcome | None:
    """The hand's result, or what is already plain before the showdown."""
    if hand.result:
        return hand.result.outcome
    if hand.bust:
        return Outcome.BUST
    if hand.surrendered:
        return Outcome.SURRENDER
    return Outcome.BLACKJACK if hand.natural else None


def hand_tag(hand: HandView, language: Language) -> Tag:
    if outcome := known_outcome(hand):
        text = language.say(_OUTCOME_WORDS[outcome], total=hand.total)
        return Tag(text, *_OUTCOME_COLOURS[outcome])
    total = total_text(hand, language)
    return Tag(total, GOLD, INK) if hand.active else Tag(total)


def house_tag(house: HouseView, language: Language) -> Tag:
    if house.natural:
        return Tag(language.say(_OUTCOME_WORDS[Outcome.BLACKJACK]), GOLD, INK)
    if house.bust:
        return Tag(language.say(_OUTCOME_WORDS[Outcome.BUST], total=house.total), RED)
    if house.has_hidden_card:
        return Tag(language.say("SHOWS {total}", context="picture", total=house.total))
    return Tag(str(house.total) if house.cards else language.say("NO CARDS", context="picture"))


def tag_height(size: int) -> int:
    return round(size * 0.68) * 2


def plate_height(size: int) -> int:
    return round(size * 2.4)


def draw_tag(canvas: Canvas, tag: Tag, x: int, y: int, size: int) -> None:
    face = _tag_face(tag, size)
    height, width = face.shape
    canvas.put_panel(face, x - width // 2, y - height // 2, height // 2, tag.edge)


@cached
def _tag_face(tag: Tag, size: int) -> Pixels:
    box = Box(0, 0, tag.width(size), tag_height(size))
    canvas = _blank_panel(box, box.height // 2, tag.fill, tag.edge)
    canvas.text(tag.text, *box.centre, size, tag.ink)
    return canvas.pixels


def _blank_panel(box: Box, radius: int, fill: Colour, edge: Colour, line: int = 2) -> Canvas:
    canvas = Canvas.plain(box.height, edge, box.width)
    canvas.panel(box, radius, fill, edge, line)
    return canvas


def draw_house_plate(canvas: Canvas, box: Box, name: str, limits: str, size: int) -> None:
    face = _house_plate_face(Box(0, 0, box.width, box.height), name, limits, size)
    canvas.put_panel(face, box.left, box.top, _PLATE_RADIUS, BRASS)


@cached
def _house_plate_face(box: Box, name: str, limits: str, size: int) -> Pixels:
    """In wood, unlike any player's, with the limits and as much of the chip tray as fits."""
    canvas = _blank_panel(box, _PLATE_RADIUS, _WALNUT, BRASS, line=3)
    pad, small = size // 3 + 3, size - 4
    room = box.width - 2 * pad
    name, limits = shortened(name, size, room), shortened(limits, small, room)
    words = max(text_width(name, size), text_width(limits, small))
    canvas.text(name, pad, round(box.height * 0.3), size, CREAM, LEFT)
    canvas.text(limits, pad, round(box.height * 0.72), small, GOLD, LEFT)
    draw_tray(canvas, Box(words + 2 * pad, 8, box.width - words - 3 * pad, box.height - 16))
    return canvas.pixels


def draw_plate(canvas: Canvas, plate: Plate, box: Box, size: int, language: Language) -> None:
    face = _plate_face(plate, Box(0, 0, box.width, box.height), size, language)
    canvas.put_panel(face, box.left, box.top, _PLATE_RADIUS, plate.edge)


@cached_text
def _plate_face(plate: Plate, box: Box, size: int, language: Language) -> Pixels:
    """The acting seat's plate is light where the others are dark."""
    fill, ink = (GOLD, INK) if plate.acting else (NIGHT, PAPER)
    canvas = _blank_panel(box, _PLATE_RADIUS, fill, plate.edge)
    pad, badge = size // 3 + 1, size // 2 * 2
    left, right = pad, box.width - pad
    words = left + badge + size // 4

    y = round(box.height * (0.29 if plate.stake_cents else 0.5))
    canvas.panel(
        Box(left, y - badge // 2, badge, badge), badge // 2, INK if plate.acting else SLATE
    )
    canvas.text(str(plate.number), left + badge // 2, y, size - 4, PAPER)
    canvas.text(shortened(plate.name, size, right - words), words, y, size, ink, LEFT)

    if not plate.stake_cents:
        return canvas.pixels
    y = round(box.height * 0.72)
    stake, status, size = _footer(plate, size - 2, right - words, language)
    icon = chip_icon(chips_for(plate.stake_cents)[0], badge - 2)
    canvas.put_centred(icon, left + badge // 2, y)
    canvas.text(stake, words, y, size, INK if plate.acting else GOLD, LEFT)
    canvas.text(status, right, y, size, _status_colour(plate), RIGHT)
    return canvas.pixels


def _footer(plate: Plate, size: int, width: int, language: Language) -> tuple[str, str, int]:
    """The stake, the status and their size: in full if they fit, else abbreviated, else smaller."""
    net = plate.net_cents
    stake = language.money(plate.stake_cents)
    status = plate.note if net is None else language.money(net, signed=True)

    def too_wide() -> bool:
        return text_width(stake, size) + text_width(status, size) + 6 > width

    if too_wide():
        stake = language.money(plate.stake_cents, short=True)
    if too_wide() and net:
        status = language.money(net, signed=True, short=True)
    while too_wide():
        size -= 2
    return stake, status, size


def _status_colour(plate: Plate) -> Colour:
    if plate.acting:
        return INK
    if not plate.net_cents:
        return MIST
    return MINT if plate.net_cents > 0 else CORAL


@cached
def pointer(width: int) -> Sprite:
    """The arrowhead beside the hand that is to be played."""
    sketch = Sketch(width, width, unit=width / 100)
    sketch.polygon([(14, 0), (14, 100), (90, 50)], NIGHT)
    sketch.polygon([(22, 15), (22, 85), (75, 50)], GOLD)
    return from_image(sketch.finish())
