"""The picture of a table."""

from blackjack import Phase, RoundView, SeatView
from bot.language import Language, Phrase
from bot.ui.pictures.alt_text import describe_table
from bot.ui.pictures.canvas import Box, Canvas, Picture
from bot.ui.pictures.cards import draw_cards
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
from bot.ui.pictures.words import drawable

_SHADE = (*BLACK, 36)
_MARKING = (*GOLD, 150)
_OPEN_SEAT = Phrase("Open seat", context="picture")
_OPEN_SEATS = tuple(SceneSeat(number, "", note=_OPEN_SEAT) for number in (1, 2))
_LONGEST_SYMBOL = 3


def draw_table(scene: Scene) -> Picture:
    layout, rules, language = arrange(scene), scene.rules, _drawn_language(scene)
    insuring = scene.round is not None and scene.round.phase is Phase.INSURANCE
    printing = printed_rules(rules, language, insuring=insuring) if layout.has_printing else None
    canvas = empty_table(layout.height, printing)
    scale = layout.scale
    limits = language.money_range(rules.min_bet_cents, rules.max_bet_cents, short=True)
    house = language.say("HOUSE", context="picture")
    for place in layout.places:
        for hand, fan in zip(place.spot.hands, place.fans, strict=True):
            _draw_hand(canvas, hand, fan, scale)
        if plate := place.spot.plate:
            _draw_stake(canvas, plate, place, scale)
            draw_plate(canvas, plate, place.plate, scale.text_size, language)
        else:
            draw_house_plate(canvas, place.plate, house, limits, scale.text_size)
    return canvas.finish(describe_table(scene))


def arrange(scene: Scene) -> Layout:
    language = _drawn_language(scene)
    if view := scene.round:
        spots = [_spot(scene.seat(seat.number), seat, view, language) for seat in view.seats]
        return lay_out(_house(view, language), spots)
    seats = sorted(scene.seats or _OPEN_SEATS, key=lambda seat: seat.number)
    tag = Tag(language.say("PLACE BETS", context="picture"), GOLD, INK)
    return lay_out(Holding((), tag), [_betting_spot(seat, language) for seat in seats])


def _drawn_language(scene: Scene) -> Language:
    """A plate has room for a currency's symbol, but not for its name."""
    language = drawable(scene.language)
    return language if len(language.currency) <= _LONGEST_SYMBOL else language.chips


def _name(seat: SceneSeat, language: Language) -> str:
    name = drawable_name(seat.name) or drawable_name(seat.username)
    return name or language.say("Seat {number}", context="picture", number=seat.number)


def _house(view: RoundView, language: Language) -> Holding:
    house = view.house
    if view.phase is Phase.INSURANCE:
        tag = Tag(language.say("INSURANCE?", context="picture"), GOLD, INK)
    else:
        tag = house_tag(house, language)
    return Holding((*house.cards, None) if house.has_hidden_card else house.cards, tag)


def _betting_spot(seat: SceneSeat, language: Language) -> Spot:
    note = language.say(seat.note) if seat.note else ""
    return Spot(Plate(seat.number, _name(seat, language), seat.bet_cents, note))


def _spot(player: SceneSeat, seat: SeatView, view: RoundView, language: Language) -> Spot:
    plate = Plate(seat.number, _name(player, language), cents_at_risk(seat))
    insuring = view.phase is Phase.INSURANCE
    if view.phase is Phase.SETTLED:
        plate = plate._replace(net_cents=seat.net_cents)
    elif seat.legal_moves:
        status = language.say("Insure?" if insuring else "To act", context="picture")
        plate = plate._replace(note=status, acting=True)
    elif seat.insurance_cents and not seat.insurance_net_cents:
        plate = plate._replace(note=language.say("Insured", context="picture"))
    hands = (
        Holding(hand.cards, hand_tag(hand, language), hand.active, hand.doubled)
        for hand in seat.hands
    )
    return Spot(plate, tuple(hands))


def _draw_hand(canvas: Canvas, hand: Holding, fan: Fan, scale: Scale) -> None:
    box, size = fan.box, fan.card
    if not hand.cards:
        canvas.panel(box, size.radius, _SHADE, _MARKING)
    draw_cards(canvas, hand.cards, size, box.left, box.top, fan.step)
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
