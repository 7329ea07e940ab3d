"""The picture of a table."""

from collections.abc import Sequence

from blackjack import Card, HandView, HouseView, Phase, RoundView, SeatView
from bot.ui.pictures.alt_text import describe_table
from bot.ui.pictures.canvas import WIDTH, Box, Canvas, Picture
from bot.ui.pictures.cards import SHADOW, card_back, card_face
from bot.ui.pictures.chips import draw_chips
from bot.ui.pictures.felt import Printing, empty_table, headline_for, house_rule
from bot.ui.pictures.labels import Plate, Tag, draw_plate, draw_tag, hand_tag, house_tag, pointer
from bot.ui.pictures.layout import Fan, Layout, Place, Scale, Spot, lay_out
from bot.ui.pictures.lettering import shortened, text_width
from bot.ui.pictures.palette import BLACK, BLUE, CREAM, GOLD, INK
from bot.ui.pictures.scene import Scene, SceneSeat

_SHADE = (*BLACK, 36)
_MARKING = (*GOLD, 150)


def draw_table(scene: Scene) -> Picture:
    layout = arrange(scene)
    canvas = empty_table(scene.rules, layout.height, _printing(scene, layout))
    _draw_house(canvas, _house(scene), _house_tag(scene), layout)
    for place in layout.places:
        if scene.round:
            _draw_hands(canvas, place, layout.scale)
        else:
            _draw_bet(canvas, place, layout.scale)
        draw_plate(canvas, place.spot.plate, place.plate, layout.scale.text_size)
    if scene.round:
        _draw_stakes(canvas, layout)
    elif not layout.places:
        _draw_open_seats(canvas, layout)
    return canvas.finish(describe_table(scene))


def arrange(scene: Scene) -> Layout:
    """A house with no cards is given room for the outlines of two."""
    house = _house(scene)
    return lay_out(_spots(scene), len(house.cards) + house.has_hidden_card or 2)


def _house(scene: Scene) -> HouseView:
    return scene.round.house if scene.round else HouseView((), 0)


def _spots(scene: Scene) -> list[Spot]:
    if view := scene.round:
        return [Spot(_plate(scene.seat(s.number), s, view), s.hands) for s in view.seats]
    seats = sorted(scene.seats, key=lambda seat: seat.number)
    return [Spot(Plate(seat, seat.bet_cents)) for seat in seats]


def _plate(player: SceneSeat, seat: SeatView, view: RoundView) -> Plate:
    if view.phase is Phase.SETTLED:
        return Plate(player, seat.staked_cents, net_cents=seat.net_cents)
    if seat.legal_moves:
        status = "Insure?" if view.phase is Phase.INSURANCE else "To act"
        return Plate(player, seat.staked_cents, status, acting=True)
    return Plate(player, seat.staked_cents, "Insured" if seat.insurance_cents else "")


def _printing(scene: Scene, layout: Layout) -> Printing | None:
    if layout.band_y is None:
        return None
    rules = scene.rules
    insuring = scene.round is not None and scene.round.phase is Phase.INSURANCE
    rule = "INSURANCE PAYS 2 TO 1" if insuring else house_rule(rules)
    if layout.has_headline:
        return Printing(layout.band_y, rule, headline_for(rules))
    return Printing(layout.band_y, f"{headline_for(rules)}  •  {rule}")


def _house_tag(scene: Scene) -> Tag:
    if scene.round is None:
        return Tag("PLACE YOUR BETS", GOLD, INK)
    if scene.round.phase is Phase.INSURANCE:
        return Tag("INSURANCE?", GOLD, INK)
    return house_tag(scene.round.house)


def _draw_house(canvas: Canvas, house: HouseView, tag: Tag, layout: Layout) -> None:
    fan = layout.house
    if not house.cards:
        for left in fan.box.left, fan.box.left + fan.step:
            outline = fan.box._replace(left=left, width=fan.card.width)
            canvas.panel(outline, fan.card.radius, _SHADE, _MARKING)
    _draw_cards(canvas, house.cards, fan)
    if house.has_hidden_card:
        canvas.put(
            card_back(fan.card), fan.box.right - fan.card.width - SHADOW, fan.box.top - SHADOW
        )
    _draw_tag_under(canvas, tag, fan, layout.scale)


def _draw_cards(canvas: Canvas, cards: Sequence[Card], fan: Fan) -> None:
    for index, card in enumerate(cards):
        face = card_face(card.rank, card.suit, fan.card)
        canvas.put(face, fan.box.left + index * fan.step - SHADOW, fan.box.top - SHADOW)


def _draw_tag_under(canvas: Canvas, tag: Tag, fan: Fan, scale: Scale) -> None:
    draw_tag(canvas, tag, fan.box.centre[0], fan.box.bottom + scale.tag_drop, scale.text_size)


def _draw_hands(canvas: Canvas, place: Place, scale: Scale) -> None:
    for hand, fan in zip(place.spot.hands, place.fans, strict=True):
        _draw_hand(canvas, hand, fan, scale)


def _draw_stakes(canvas: Canvas, layout: Layout) -> None:
    """Chips beside the cards, if every seat has room for them."""
    ring, gap = layout.scale.card.width * 7 // 8, 20
    if all(place.fans[0].box.left - place.area.left >= ring + gap for place in layout.places):
        for place in layout.places:
            x, y = place.fans[0].box.left - ring // 2 - gap, place.area.centre[1]
            _draw_ring(canvas, x, y, ring)
            draw_chips(canvas, place.spot.plate.stake_cents, x, y, round(ring * 0.55))


def _draw_hand(canvas: Canvas, hand: HandView, fan: Fan, scale: Scale) -> None:
    _draw_cards(canvas, hand.cards, fan)
    if hand.active:
        canvas.panel(fan.box.grown(5), fan.card.radius + 5, edge=GOLD, line=4)
        y = fan.box.top + fan.box.height * 7 // 10
        canvas.put_centred(pointer(scale.text_size + 6), fan.box.left - 2, y)
    if hand.doubled:
        size = scale.text_size - 4
        draw_tag(canvas, Tag("×2", BLUE), fan.box.right - size + 4, fan.box.top - 1, size)
    _draw_tag_under(canvas, hand_tag(hand), fan, scale)


def _draw_bet(canvas: Canvas, place: Place, scale: Scale) -> None:
    seat = place.spot.plate.seat
    ring = scale.hand_height - 8
    x, y = place.area.centre[0], place.area.top + ring // 2 + 2
    _draw_ring(canvas, x, y, ring)
    if seat.bet_cents:
        draw_chips(canvas, seat.bet_cents, x, y, round(ring * 0.48))
    else:
        size = scale.text_size - 2
        lines = [seat.note] if text_width(seat.note, size) < ring - 16 else seat.note.split(None, 1)
        for index, line in enumerate(lines):
            middle = y + size * (2 * index + 1 - len(lines)) // 2
            canvas.text(shortened(line, size, ring - 16), x, middle, size, CREAM)


def _draw_open_seats(canvas: Canvas, layout: Layout) -> None:
    for across, lift in (-230, 19), (0, 0), (230, 19):
        x, y = WIDTH // 2 + across, layout.height - 165 - lift
        _draw_ring(canvas, x, y, 150)
        canvas.text("Open seat", x, y, 26, CREAM)


def _draw_ring(canvas: Canvas, x: int, y: int, width: int) -> None:
    """The circle on the cloth where a bet goes."""
    radius = width // 2
    canvas.panel(Box(x, y, 0, 0).grown(radius), radius, _SHADE, _MARKING, line=3)
