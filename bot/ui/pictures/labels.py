"""The words on the table: the tag under each hand and the plate under each seat."""

from typing import NamedTuple

from blackjack import HandView, HouseView, Outcome
from blackjack.money import CENTS_PER_DOLLAR, dollars, signed_dollars
from bot.ui.pictures.canvas import LEFT, RIGHT, Box, Canvas
from bot.ui.pictures.chips import chip_icon, chips_for
from bot.ui.pictures.lettering import drawable_name, shortened, text_width
from bot.ui.pictures.palette import (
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
    Colour,
    mix,
)
from bot.ui.pictures.scene import SceneSeat
from bot.ui.pictures.sketch import Sketch
from bot.ui.pictures.sprites import Sprite, cached, from_image


class Tag(NamedTuple):
    text: str
    fill: Colour = NIGHT
    ink: Colour = PAPER

    def width(self, size: int) -> int:
        return max(text_width(self.text, size) + round(size * 0.8), size * 2)


class Plate(NamedTuple):
    """A seat's name over its stake, with a word about it or its net result on the right."""

    seat: SceneSeat
    stake_cents: int = 0
    status: str = ""
    net_cents: int | None = None
    acting: bool = False


_PLATE_EDGE = mix(NIGHT, MIST, 3 / 7)
_OUTCOME_COLOURS = {
    Outcome.BLACKJACK: (GOLD, INK),
    Outcome.WIN: (MINT, INK),
    Outcome.PUSH: (MIST, INK),
    Outcome.LOSE: (WINE, PAPER),
    Outcome.BUST: (RED, PAPER),
    Outcome.SURRENDER: (SLATE, PAPER),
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


def hand_tag(hand: HandView) -> Tag:
    outcome = known_outcome(hand)
    if outcome is None:
        return Tag(hand.total_text, GOLD, INK) if hand.active else Tag(hand.total_text)
    text = outcome.name if outcome is Outcome.BLACKJACK else f"{hand.total} {outcome.name}"
    return Tag(text, *_OUTCOME_COLOURS[outcome])


def house_tag(house: HouseView) -> Tag:
    if house.natural:
        return Tag("HOUSE BLACKJACK", GOLD, INK)
    if house.bust:
        return Tag(f"HOUSE {house.total} BUST", RED)
    if house.has_hidden_card:
        return Tag(f"HOUSE SHOWS {house.total}")
    return Tag(f"HOUSE {house.total}" if house.cards else "HOUSE")


def tag_height(size: int) -> int:
    return round(size * 0.68) * 2


def plate_height(size: int) -> int:
    return round(size * 2.5)


def short_dollars(cents: int) -> str:
    """At most three figures and a letter, such as `$12.5K`. It never rounds up."""
    whole = abs(cents) // CENTS_PER_DOLLAR
    for letter, unit in ("T", 10**12), ("B", 10**9), ("M", 10**6), ("K", 10**3):
        if whole >= unit:
            step = 10 ** (len(str(whole)) - 3)
            return f"{'−' if cents < 0 else ''}${whole // step * step / unit:g}{letter}"
    return dollars(cents)


def draw_tag(canvas: Canvas, tag: Tag, x: int, y: int, size: int) -> None:
    width, height = tag.width(size), tag_height(size)
    edge = BRASS if tag.fill == NIGHT else NIGHT
    canvas.panel(Box(x - width // 2, y - height // 2, width, height), height // 2, tag.fill, edge)
    canvas.text(tag.text, x, y, size, tag.ink)


def draw_plate(canvas: Canvas, plate: Plate, box: Box, size: int) -> None:
    """The acting seat's plate is light where the others are dark."""
    fill, edge, ink = (GOLD, CREAM, INK) if plate.acting else (NIGHT, _PLATE_EDGE, PAPER)
    canvas.panel(box, 12, fill, edge)
    pad, badge = size // 3 + 1, size // 2 * 2
    left, right = box.left + pad, box.right - pad
    words = left + badge + size // 4

    name = drawable_name(plate.seat.name) or f"Seat {plate.seat.number}"
    y = box.top + round(box.height * (0.29 if plate.stake_cents else 0.5))
    canvas.panel(
        Box(left, y - badge // 2, badge, badge), badge // 2, INK if plate.acting else SLATE
    )
    canvas.text(str(plate.seat.number), left + badge // 2, y, size - 4, PAPER)
    canvas.text(shortened(name, size, right - words), words, y, size, ink, LEFT)

    if not plate.stake_cents:
        return
    y = box.top + round(box.height * 0.72)
    stake, status, size = _footer(plate, size - 2, right - words)
    icon = chip_icon(chips_for(plate.stake_cents)[0], badge - 2)
    canvas.put_centred(icon, left + badge // 2, y)
    canvas.text(stake, words, y, size, INK if plate.acting else GOLD, LEFT)
    canvas.text(status, right, y, size, _status_colour(plate), RIGHT)


def _footer(plate: Plate, size: int, width: int) -> tuple[str, str, int]:
    """The stake, the status and their size: in full if they fit, else abbreviated, else smaller."""
    stake, net = dollars(plate.stake_cents), plate.net_cents
    status = plate.status if net is None else signed_dollars(net)

    def too_wide() -> bool:
        return text_width(stake, size) + text_width(status, size) + 6 > width

    if too_wide():
        stake = short_dollars(plate.stake_cents)
    if too_wide() and net:
        status = ("+" if net > 0 else "") + short_dollars(net)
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
