"""Where everything goes: the house and then the seats, left to right, as large as will fit.

Sizes are in the picture's pixels. A phone shows about one for every three.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple, TypeVar

from blackjack import Card
from bot.ui.pictures.canvas import WIDTH, Box
from bot.ui.pictures.cards import CardSize
from bot.ui.pictures.felt import PRINTING_HEIGHT, rise
from bot.ui.pictures.labels import Plate, Tag, plate_height, tag_height

_FEW_SEATS = 3
# The usual height, and the one for a round with many splits. A height that changed more often
# would move the buttons under a player's thumb.
_HEIGHTS_FOR_FEW = 336, 400
_HEIGHTS_FOR_MANY = 456, 600
_MARGIN = 14
_ROOM = WIDTH - 2 * _MARGIN
_SEAT_GAP = 12
_HAND_GAP = 8
_ROW_GAP = 12

Item = TypeVar("Item")


class Scale(NamedTuple):
    card: CardSize
    text_size: int
    plate_width: int
    chips_width: int = 0
    """The room beside a seat's cards for its chips."""

    @property
    def tag_drop(self) -> int:
        """How far below its cards the middle of a tag is."""
        return self.text_size // 4

    @property
    def hand_height(self) -> int:
        return self.card.height + self.tag_drop + tag_height(self.text_size) // 2

    @property
    def row_height(self) -> int:
        return self.hand_height + 4 + plate_height(self.text_size) + _ROW_GAP


SCALES = (
    Scale(CardSize(112), 28, 270, chips_width=116),
    Scale(CardSize(112), 28, 230),
    Scale(CardSize(98), 26, 176),
    Scale(CardSize(82), 26, 170),
    Scale(CardSize(62), 24, 160),
)
CROWDED_SCALES = Scale(CardSize(52), 20, 150), Scale(CardSize(44), 18, 150)
"""For when even the greater height is not enough. Discord would shrink a taller picture."""


class Holding(NamedTuple):
    """A hand as it is drawn. With no cards, it is the outlines of two."""

    cards: tuple[Card | None, ...]
    """None is a card lying face down."""
    tag: Tag
    active: bool = False
    doubled: bool = False

    @property
    def length(self) -> int:
        return len(self.cards) or 2


class Spot(NamedTuple):
    """A plate and the hands above it. The house's has no player's plate."""

    plate: Plate | None
    hands: tuple[Holding, ...] = ()


class Fan(NamedTuple):
    """Overlapping cards, each `step` to the right of the one before."""

    box: Box
    step: int
    card: CardSize


class Place(NamedTuple):
    spot: Spot
    area: Box
    """The felt above the plate that is this spot's own."""
    plate: Box
    fans: tuple[Fan, ...]


@dataclass(frozen=True, slots=True)
class Layout:
    scale: Scale
    height: int
    places: tuple[Place, ...]
    has_printing: bool


def lay_out(house: Holding, seats: Sequence[Spot]) -> Layout:
    heights = _HEIGHTS_FOR_FEW if len(seats) <= _FEW_SEATS else _HEIGHTS_FOR_MANY
    scale, rows, height = _choose_scale([Spot(None, (house,)), *seats], heights)
    spare = height - len(rows) * scale.row_height
    has_printing = spare >= PRINTING_HEIGHT
    top = PRINTING_HEIGHT if has_printing else _MARGIN
    gap = (spare - top) // (len(rows) + 1)
    places = [
        place
        for index, row in enumerate(rows)
        for place in _place_row(
            row, scale, top + gap + index * (scale.row_height + gap), curved=has_printing
        )
    ]
    return Layout(scale, height, tuple(places), has_printing)


def _choose_scale(
    spots: Sequence[Spot], heights: Sequence[int]
) -> tuple[Scale, list[list[Spot]], int]:
    """The first scale that fits, its rows and its height; failing that, the smallest."""
    for height, scale in (*product(heights, SCALES), *product(heights[-1:], CROWDED_SCALES)):
        if _rows_at_least(len(spots), scale) * scale.row_height > height and scale in SCALES:
            continue  # Spares measuring every hand.
        pieces = [piece for spot in spots for piece in _broken_to_fit(spot, scale)]
        widths = [_spot_width(piece, scale) for piece in pieces]
        rows = _wrap(pieces, widths, _SEAT_GAP, _ROOM)
        needed = _MARGIN + len(rows) * scale.row_height
        if needed <= height and len(pieces) == len(spots):
            break
    return scale, _balanced_rows(pieces, widths) if len(rows) > 1 else rows, max(height, needed)


def _rows_at_least(spots: int, scale: Scale) -> int:
    return math.ceil(spots / ((_ROOM + _SEAT_GAP) // (scale.plate_width + _SEAT_GAP)))


def _hand_width(hand: Holding, scale: Scale) -> int:
    tightest = scale.card.width + (hand.length - 1) * scale.card.index_width
    return max(tightest, hand.tag.width(scale.text_size))


def _chips_width(spot: Spot, scale: Scale) -> int:
    return scale.chips_width if spot.plate and spot.hands else 0


def _spot_width(spot: Spot, scale: Scale) -> int:
    hands = sum(_hand_width(hand, scale) + _HAND_GAP for hand in spot.hands) - _HAND_GAP
    return max(hands + _chips_width(spot, scale), scale.plate_width)


def _broken_to_fit(spot: Spot, scale: Scale) -> list[Spot]:
    """Split hands too long for one row go on in the next, under a copy of their plate."""
    if len(spot.hands) < 2:
        return [spot]
    widths = [_hand_width(hand, scale) for hand in spot.hands]
    lines = _wrap(spot.hands, widths, _HAND_GAP, _ROOM - _chips_width(spot, scale))
    return [Spot(spot.plate, tuple(line)) for line in lines]


def _balanced_rows(spots: Sequence[Spot], widths: Sequence[int]) -> list[list[Spot]]:
    """As few rows as can be, and then as even as can be."""
    rooms = reversed(range(_ROOM, _ROOM // 2, -60))
    return min((_wrap(spots, widths, _SEAT_GAP, room) for room in rooms), key=len)


def _wrap(items: Sequence[Item], widths: Sequence[int], gap: int, room: int) -> list[list[Item]]:
    lines: list[list[Item]] = []
    free = 0
    for item, width in zip(items, widths, strict=True):
        if width > free:
            lines.append([])
            free = room
        lines[-1].append(item)
        free -= width + gap
    return lines


def _place_row(row: Sequence[Spot], scale: Scale, top: int, *, curved: bool) -> Iterator[Place]:
    """Spare width is shared equally. A curved row follows the rail."""
    widths = [_spot_width(spot, scale) for spot in row]
    spare = (_ROOM - sum(widths) - _SEAT_GAP * (len(row) - 1)) // len(row)
    left = _MARGIN
    for spot, width in zip(row, widths, strict=True):
        x = left + (width + spare) // 2
        area = Box(left, top - (rise(x) if curved else 0), width + spare, scale.card.height)
        chips = _chips_width(spot, scale)
        for_cards = area._replace(left=left + chips, width=area.width - chips)
        fans = tuple(_place_hands(spot.hands, scale, for_cards))
        plate_width = min(area.width, scale.plate_width + 40)
        if len(fans) > 1:  # It reaches under all the split hands, to show whose they are.
            plate_width = max(plate_width, fans[-1].box.right - fans[0].box.left + chips)
        plate_top = area.top + scale.hand_height + 4
        plate = Box(x - plate_width // 2, plate_top, plate_width, plate_height(scale.text_size))
        yield Place(spot, area, plate, fans)
        left = area.right + _SEAT_GAP


def _place_hands(hands: Sequence[Holding], scale: Scale, area: Box) -> Iterator[Fan]:
    """Spare width goes first to parting the hands, and then to spreading their cards."""
    if not hands:
        return
    card = scale.card
    widths = [_hand_width(hand, scale) for hand in hands]
    spare = (area.width - sum(widths) - _HAND_GAP * (len(hands) - 1)) // len(hands)
    parting = min(spare, 24)
    spreads = [
        min(spare - parting, (hand.length - 1) * (card.loosest_step - card.index_width))
        for hand in hands
    ]
    gap = _HAND_GAP + parting
    left = area.centre[0] - (sum(widths) + sum(spreads) + gap * (len(hands) - 1)) // 2
    for hand, width, spread in zip(hands, widths, spreads, strict=True):
        yield _fan(hand.length, card, area._replace(left=left, width=width + spread))
        left += width + spread + gap


def _fan(cards: int, card: CardSize, area: Box) -> Fan:
    step = min(card.loosest_step, (area.width - card.width) // max(1, cards - 1))
    width = card.width + (cards - 1) * step
    return Fan(Box(area.centre[0] - width // 2, area.top, width, card.height), step, card)
