"""The picture of a table."""

from blackjack import Phase, RoundView, SeatView
from bot.ui.pictures.alt_text import describe_table
from bot.ui.pictures.canvas import Box, Canvas, Picture
from bot.ui.pictures.cards import SHADOW, card_back, card_face
from bot.ui.pictures.chips import draw_chips
from bot.ui.pictures.felt import empty_table, printed_rules
from bot.ui.pictures.labels import (
    Plate,
    Tag,
    draw_house_plate,
    draw_plate,
    draw_tag,
    hand_tag,
    house_tag,
    pointer,
)
from bot.ui.pictures.layout import Fan, Holding, Layout, Place, Scale, Spot, lay_out
from bot.ui.pictures.lettering import drawable_name, shortened, text_width
from bot.ui.pictures.palette import BLACK, BLUE, CREAM, GOLD, INK
from bot.ui.pictures.scene import Scene, SceneSeat, cents_at_risk

_SHADE = (*BLACK, 36)
_MARKING = (*GOLD, 150)
_OPEN_SEATS = tuple(SceneSeat(number, "", note="Open seat") for number in (1, 2))


def draw_table(scene: Scene) -> Picture:
    layout = arrange(scene)
    insuring = scene.round is not None and scene.round.phase is Phase.INSURANCE
    printing = printed_rules(scene.rules, insuring=insuring) if layout.has_printing else None
    canvas = empty_table(layout.height, printing)
    scale = layout.scale
    limits = scene.currency.span(scene.rules.min_bet_cents, scene.rules.max_bet_cents, short=True)
    for place in layout.places:
        for hand, fan in zip(place.spot.hands, place.fans, strict=True):
            _draw_hand(canvas, hand, fan, scale)
        if plate := place.spot.plate:
            _draw_stake(canvas, plate, place, scale)
            draw_plate(canvas, plate, place.plate, scale.text_size, scene.currency)
        else:
            canvas.reuse(place.plate, draw_house_plate, limits, scale.text_size)
    return canvas.finish(describe_table(scene))


def arrange(scene: Scene) -> Layout:
    if view := scene.round:
        return lay_out(_house(view), [_spot(scene.seat(s.number), s, view) for s in view.seats])
    seats = sorted(scene.seats or _OPEN_SEATS, key=lambda seat: seat.number)
    spots = [Spot(Plate(s.number, _name(s), s.bet_cents, note=s.note)) for s in seats]
    return lay_out(Holding((), Tag("PLACE BETS", GOLD, INK)), spots)


def _name(seat: SceneSeat) -> str:
    return drawable_name(seat.name) or drawable_name(seat.username) or f"Seat {seat.number}"


def _house(view: RoundView) -> Holding:
    house = view.house
    tag = Tag("INSURANCE?", GOLD, INK) if view.phase is Phase.INSURANCE else house_tag(house)
    return Holding((*house.cards, None) if house.has_hidden_card else house.cards, tag)


def _spot(player: SceneSeat, seat: SeatView, view: RoundView) -> Spot:
    plate = Plate(seat.number, _name(player), cents_at_risk(seat))
    if view.phase is Phase.SETTLED:
        plate = plate._replace(net_cents=seat.net_cents)
    elif seat.legal_moves:
        status = "Insure?" if view.phase is Phase.INSURANCE else "To act"
        plate = plate._replace(note=status, acting=True)
    elif seat.insurance_cents and view.phase is Phase.INSURANCE:
        plate = plate._replace(note="Insured")
    hands = (Holding(hand.cards, hand_tag(hand), hand.active, hand.doubled) for hand in seat.hands)
    return Spot(plate, tuple(hands))


def _draw_hand(canvas: Canvas, hand: Holding, fan: Fan, scale: Scale) -> None:
    box, size = fan.box, fan.card
    if not hand.cards:
        canvas.panel(box, size.radius, _SHADE, _MARKING)
    for index, card in enumerate(hand.cards):
        sprite = card_face(card.rank, card.suit, size) if card else card_back(size)
        if index < len(hand.cards) - 1:  # Only the part that the next card leaves showing.
            sprite = sprite[:, : fan.step + SHADOW + size.radius]
        canvas.put(sprite, box.left + index * fan.step - SHADOW, box.top - SHADOW)
    if hand.active:
        canvas.panel(box.grown(5), size.radius + 5, edge=GOLD, line=4)
        canvas.put_centred(pointer(scale.text_size + 6), box.left, box.top + box.height * 3 // 4)
    if hand.doubled:
        text_size = scale.text_size - 4
        draw_tag(canvas, Tag("×2", BLUE), box.right - text_size // 2, box.top + 2, text_size)
    draw_tag(canvas, hand.tag, box.centre[0], box.bottom + scale.tag_drop, scale.text_size)


def _draw_stake(canvas: Canvas, plate: Plate, place: Place, scale: Scale) -> None:
    """The circle where a bet goes: in place of the cards, or beside them if there is room."""
    if not place.fans:
        ring = min(scale.hand_height - 8, place.area.width)
        x, y = place.area.centre[0], place.area.top + scale.hand_height // 2 - 2
    elif scale.chips_width:
        ring = scale.chips_width - 20
        x, y = place.fans[0].box.left - scale.chips_width + ring // 2, place.area.centre[1]
    else:
        return
    canvas.reuse(Box(x, y, 0, 0).grown(ring // 2), _draw_ring, plate.stake_cents)
    if plate.stake_cents:
        return
    size, room = scale.text_size, ring - 16
    lines = [plate.note] if text_width(plate.note, size) < room else plate.note.split(None, 1)
    for index, line in enumerate(lines):
        middle = y + size * (2 * index + 1 - len(lines)) // 2
        canvas.text(shortened(line, size, room), x, middle, size, CREAM)


def _draw_ring(canvas: Canvas, box: Box, stake_cents: int) -> None:
    canvas.panel(box, box.width // 2, _SHADE, _MARKING, line=3)
    if stake_cents:
        draw_chips(canvas, stake_cents, *box.centre, box.width // 2)
