"""Where everything goes: the largest cards with which the whole table fits."""

from collections.abc import Iterator, Sequence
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
_HOUSE_ROOM = 470  # Between the sign and the tray.
_HOUSE_TOP = 16
_SEAT_GAP = 10
_HAND_GAP = 8
_SIGN_BOTTOM = 104
_ROW_GAP = 12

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
        return self.text_size // 4

    @property
    def hand_height(self) -> int:
        return self.card.height + self.tag_drop + tag_height(self.text_size) // 2

    @property
    def seat_height(self) -> int:
        return self.hand_height + 4 + plate_height(self.text_size)


SCALES = (
    Scale(CardSize(116), 26, 230, 100),
    Scale(CardSize(98), 24, 186, 100),
    Scale(CardSize(74), 24, 186, 50),
    Scale(CardSize(62), 22, 186, 0),
    Scale(CardSize(52), 20, 170, 0),
    Scale(CardSize(44), 18, 170, 0),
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
    scale, rows, height = _choose_scale(spots)
    house_bottom = _house_bottom(scale)
    count = max(1, len(rows))
    spare = height - _needed_height(scale, count)
    pitch = scale.seat_height + _ROW_GAP + spare // (2 * count + 2)
    top = height - count * pitch
    places = [
        place
        for index, row in enumerate(rows)
        for place in _place_row(row, scale, top + index * pitch, curved=count == 1)
    ]
    free = top - house_bottom
    has_headline = free >= BAND_HEIGHT + HEADLINE_HEIGHT + 20
    band_y = house_bottom + (free + has_headline * (HEADLINE_HEIGHT - 6)) // 2 - 2
    return Layout(
        scale,
        height,
        _house_fan(house_cards, scale),
        tuple(places),
        band_y if free >= BAND_HEIGHT + 10 else None,
        has_headline,
    )


def _choose_scale(spots: Sequence[Spot]) -> tuple[Scale, list[list[Spot]], int]:
    """The largest scale that fits, its rows and its height; failing that, the smallest."""
    for scale in SCALES:
        pieces = [piece for spot in spots for piece in _broken_to_fit(spot, scale)]
        widths = [_spot_width(piece, scale) for piece in pieces]
        needed = _needed_height(scale, len(_wrap(pieces, widths, _SEAT_GAP, _ROOM)))
        if needed <= HEIGHT and len(pieces) == len(spots):
            break
    return scale, _balanced_rows(pieces, widths), max(HEIGHT, needed)


def _house_bottom(scale: Scale) -> int:
    return max(_HOUSE_TOP + scale.hand_height, _SIGN_BOTTOM)


def _needed_height(scale: Scale, rows: int) -> int:
    return _house_bottom(scale) + scale.printing_height + rows * (scale.seat_height + _ROW_GAP)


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
    if len(spot.hands) < 2:
        return [spot]
    widths = [_hand_width(hand, scale) for hand in spot.hands]
    return [Spot(spot.plate, tuple(line)) for line in _wrap(spot.hands, widths, _HAND_GAP, _ROOM)]


def _balanced_rows(spots: Sequence[Spot], widths: Sequence[int]) -> list[list[Spot]]:
    """As few rows as can be, and then as even as can be."""
    rooms = reversed(range(_ROOM, _ROOM // 2, -40))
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
        lift = rise(x) if curved else 0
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
    parting = min(spare, 28)
    widest_step = scale.card.loosest_step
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
