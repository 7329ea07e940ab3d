"""The table in words, for those who cannot see the picture."""

from collections.abc import Sequence

from blackjack import Card, HandView, HouseView, Phase, RoundView, SeatView
from bot.ui.currency import Currency
from bot.ui.pictures.canvas import MAX_ALT_LENGTH
from bot.ui.pictures.labels import known_outcome
from bot.ui.pictures.scene import Scene, SceneSeat, cents_at_risk

_OPENINGS = {
    Phase.INSURANCE: "Blackjack table, insurance on offer",
    Phase.PLAYING: "Blackjack table",
    Phase.SETTLED: "Blackjack table at the showdown",
}


def describe_table(scene: Scene) -> str:
    """In full if that fits; a crowded table is given by seat numbers and totals."""
    if scene.round is None:
        bets = [_bet(seat, scene.currency) for seat in scene.seats] or ["Every seat is open"]
        return ". ".join(["Blackjack table, taking bets", *bets]) + "."
    full = _round(scene, scene.round, brief=False)
    return full if len(full) <= MAX_ALT_LENGTH else _round(scene, scene.round, brief=True)


def _round(scene: Scene, view: RoundView, *, brief: bool) -> str:
    sentences = [_OPENINGS[view.phase], _house(view.house)]
    for seat in view.seats:
        who = f"Seat {seat.number}" if brief else _who(scene.seat(seat.number))
        hands = "; ".join(_hand(hand, brief=brief) for hand in seat.hands)
        sentences.append(f"{who}: {hands}; {_money(seat, view.phase, scene.currency)}")
    return ". ".join(sentences) + "."


def _who(seat: SceneSeat) -> str:
    return f"Seat {seat.number}, {seat.name}" if seat.name else f"Seat {seat.number}"


def _bet(seat: SceneSeat, currency: Currency) -> str:
    bet = currency.full(seat.bet_cents) if seat.bet_cents else seat.note or "no bet"
    return f"{_who(seat)}: {bet}"


def _house(house: HouseView) -> str:
    if not house.cards:
        return "The house has no cards yet"
    if house.has_hidden_card:
        return f"House: {_cards(house.cards)} and a face-down card"
    ending = ", blackjack" if house.natural else ", bust" if house.bust else ""
    return f"House: {_cards(house.cards)} ({house.total}){ending}"


def _hand(hand: HandView, *, brief: bool) -> str:
    parts = (
        hand.total_text if brief else f"{_cards(hand.cards)} ({hand.total_text})",
        "doubled" if hand.doubled else None,
        "to act" if hand.active else known_outcome(hand),
    )
    return ", ".join(filter(None, parts))


def _money(seat: SeatView, phase: Phase, currency: Currency) -> str:
    if phase is Phase.SETTLED:
        return f"net {currency.signed(seat.net_cents)}"
    stake = f"stake {currency.full(cents_at_risk(seat))}"
    if not seat.insurance_cents:
        return stake
    return f"{stake}, insurance lost" if seat.insurance_net_cents else f"{stake} with insurance"


def _cards(cards: Sequence[Card]) -> str:
    return " ".join(map(str, cards))
