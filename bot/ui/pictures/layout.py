"""Where everything goes: the largest cards with which the whole table fits."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from blackjack import HandView
from bot.ui.pictures.canvas import WIDTH, Box
from bot.ui.pictures.cards import CardSize
from bot.ui.pictures.felt import BAND_HEIGHT, HEADLINE_HEIGHT, rise
from bot.ui.pictures.labels import Plate, hand_tag, plate_height, tag_height

HEIGHT = 600
"""Discord shrinks a picture that is taller than 4:3, so only a very crowded table grows."""
_MARGIN = 12
_ROOM = WIDTH - 2 * _MARGIN
_HOUSE_ROOM = 470  # Between the sign and the shoe.
_HOUSE_TOP = 16
_SEAT_GAP = 10
_HAND_GAP = 8
_ROW_GAP = 14

Item = TypeVar("Item")


class Scale(NamedTuple):
    card: CardSize
    text_size: int
    plate_width: int
    printing_height: int
    """The least room to leave between the house and the players."""

    @property
    def tag_drop(self) -> int:
        """How far below its cards the middle of a tag is."""
        return self.text_size // 6

    @property
    def hand_height(self) -> int:
        return self.card.height + self.tag_drop + tag_height(self.text_size) // 2

    @property
    def seat_height(self) -> int:
        return self.hand_height + 4 + plate_height(self.text_size)


SCALES = (
    Scale(CardSize(120), 28, 244, 100),
    Scale(CardSize(100), 26, 186, 100),
    Scale(CardSize(76), 24, 186, 50),
    Scale(CardSize(62), 22, 186, 40),
    Scale(CardSize(50), 20, 170, 8),
)


class Spot(NamedTuple):
    """A plate and the hands above it."""

    plate: Plate
    hands: tuple[HandView, ...] = ()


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
    house: Fan
    places: tuple[Place, ...]
    band_y: int | None
    has_headline: bool


def lay_out(spots: Sequence[Spot], house_cards: int) -> Layout:
    for scale in SCALES:
        pieces = [piece for spot in spots for piece in _broken_to_fit(spot, scale)]
        rows = _balanced_rows(pieces, scale)
        house_bottom = max(_HOUSE_TOP + scale.hand_height, 120)
        rows_height = len(rows) * (scale.seat_height + _ROW_GAP)
        needed = house_bottom + scale.printing_height + rows_height
        if needed <= HEIGHT and len(pieces) == len(spots):
            break
    height = max(HEIGHT, needed + -needed % 40)  # Few heights, so few backgrounds to keep.

    free = height - house_bottom - rows_height
    lift = max(0, free - 130) // 2
    row_gap = _ROW_GAP + (lift // len(rows) if len(rows) > 1 else 0)
    top = height - len(rows) * (scale.seat_height + row_gap) - (lift // 3 if len(rows) == 1 else 0)
    places = [
        place
        for index, row in enumerate(rows)
        for place in _place_row(row, scale, top + index * (scale.seat_height + row_gap), len(rows))
    ]
    free = top - house_bottom
    has_headline = free >= BAND_HEIGHT + HEADLINE_HEIGHT + 10
    band_y = house_bottom + (free + has_headline * HEADLINE_HEIGHT) // 2 - 2
    return Layout(
        scale,
        height,
        _house_fan(house_cards, scale),
        tuple(places),
        band_y if free >= BAND_HEIGHT + 10 else None,
        has_headline,
    )


def _house_fan(cards: int, scale: Scale) -> Fan:
    sizes = (smaller.card for smaller in SCALES[SCALES.index(scale) :])
    card = next((size for size in sizes if _tightest(cards, size) <= _HOUSE_ROOM), SCALES[-1].card)
    area = Box((WIDTH - _HOUSE_ROOM) // 2, _HOUSE_TOP, _HOUSE_ROOM, card.height)
    return _fan(cards, card, area, widest_step=card.width + 8)


def _tightest(cards: int, card: CardSize) -> int:
    return card.width + (cards - 1) * card.index_width


def _fan(cards: int, card: CardSize, area: Box, widest_step: int) -> Fan:
    step = max(card.index_width, min(widest_step, (area.width - card.width) // max(1, cards - 1)))
    width = card.width + (cards - 1) * step
    return Fan(Box(area.centre[0] - width // 2, area.top, width, card.height), step, card)


def _hand_width(hand: HandView, scale: Scale) -> int:
    tag_width = hand_tag(hand).width(scale.text_size)
    return max(_tightest(len(hand.cards), scale.card), tag_width)


def _spot_width(spot: Spot, scale: Scale) -> int:
    hands = sum(_hand_width(hand, scale) + _HAND_GAP for hand in spot.hands) - _HAND_GAP
    return max(hands, scale.plate_width)


def _broken_to_fit(spot: Spot, scale: Scale) -> list[Spot]:
    """Split hands too long for one row go on in the next, under a copy of their plate."""
    lines = _wrap(spot.hands, lambda hand: _hand_width(hand, scale), _HAND_GAP, _ROOM)
    return [Spot(spot.plate, tuple(line)) for line in lines] or [spot]


def _balanced_rows(spots: Sequence[Spot], scale: Scale) -> list[list[Spot]]:
    """As few rows as can be, and then as even as can be."""
    widths = {id(spot): _spot_width(spot, scale) for spot in spots}

    def wrap(room: int) -> list[list[Spot]]:
        return _wrap(spots, lambda spot: widths[id(spot)], _SEAT_GAP, room)

    rows = wrap(_ROOM)
    if len(rows) > 1:
        for room in range(_ROOM // 2, _ROOM, 40):
            if len(narrower := wrap(room)) == len(rows):
                return narrower
    return rows


def _wrap(
    items: Sequence[Item], width: Callable[[Item], int], gap: int, room: int
) -> list[list[Item]]:
    lines: list[list[Item]] = []
    free = 0
    for item in items:
        if width(item) > free:
            lines.append([])
            free = room
        lines[-1].append(item)
        free -= width(item) + gap
    return lines


def _place_row(row: Sequence[Spot], scale: Scale, top: int, rows: int) -> Iterator[Place]:
    """Spare width is shared equally. A table's only row follows the curve of the rail."""
    widths = [_spot_width(spot, scale) for spot in row]
    spare = (_ROOM - sum(widths) - _SEAT_GAP * (len(row) - 1)) // len(row)
    left = _MARGIN
    for spot, width in zip(row, widths, strict=True):
        x = left + (width + spare) // 2
        lift = rise(x) * 3 // 4 if rows == 1 else 0
        area = Box(left, top - lift, width + spare, scale.card.height)
        fans = tuple(_place_hands(spot.hands, scale, area))
        plate_width = min(area.width, scale.text_size * 9 + (28 if len(row) < 3 else 0))
        if len(fans) > 1:  # It reaches under all the split hands, to show whose they are.
            plate_width = max(plate_width, fans[-1].box.right - fans[0].box.left)
        plate_top = area.top + scale.hand_height + 4
        plate = Box(x - plate_width // 2, plate_top, plate_width, plate_height(scale.text_size))
        yield Place(spot, area, plate, fans)
        left = area.right + _SEAT_GAP


def _place_hands(hands: Sequence[HandView], scale: Scale, area: Box) -> Iterator[Fan]:
    """Spare width goes first to parting the hands, and then to spreading their cards."""
    if not hands:
        return
    widths = [_hand_width(hand, scale) for hand in hands]
    spare = (area.width - sum(widths) - _HAND_GAP * (len(hands) - 1)) // len(hands)
    parting = min(spare, 20)
    widest_step = max(scale.card.index_width, round(scale.card.width * 0.7))
    spreads = [
        min(spare - parting, (len(hand.cards) - 1) * (widest_step - scale.card.index_width))
        for hand in hands
    ]
    gap = _HAND_GAP + parting
    left = area.centre[0] - (sum(widths) + sum(spreads) + gap * (len(hands) - 1)) // 2
    for hand, width, spread in zip(hands, widths, spreads, strict=True):
        room = area._replace(left=left, width=width + spread)
        yield _fan(len(hand.cards), scale.card, room, widest_step)
        left = room.right + gap
