"""The table in words, for those who cannot see the picture."""

from blackjack import HandView, HouseView, Outcome, Phase, RoundView, SeatView
from bot.language import Language, Phrase
from bot.ui.hand_words import cards_text, total_text
from bot.ui.pictures.canvas import MAX_ALT_LENGTH
from bot.ui.pictures.labels import known_outcome
from bot.ui.pictures.scene import Scene, SceneSeat, cents_at_risk

_OPENINGS = {
    Phase.INSURANCE: Phrase("Blackjack table, insurance on offer."),
    Phase.PLAYING: Phrase("Blackjack table."),
    Phase.SETTLED: Phrase("Blackjack table at the showdown."),
}
_OUTCOMES = {
    Outcome.BLACKJACK: Phrase("blackjack", context="of a hand"),
    Outcome.WIN: Phrase("win", context="of a hand"),
    Outcome.PUSH: Phrase("push", context="of a hand"),
    Outcome.LOSE: Phrase("lose", context="of a hand"),
    Outcome.BUST: Phrase("bust", context="of a hand"),
    Outcome.SURRENDER: Phrase("surrender", context="of a hand"),
}


def describe_table(scene: Scene) -> str:
    """In full if that fits; a crowded table is given by seat numbers and totals."""
    language = scene.language.plain
    if scene.round is None:
        bets = [_bet(seat, language) for seat in scene.seats]
        seats = " ".join(bets) or language.say("Every seat is open.")
        return f"{language.say('Blackjack table, taking bets.')} {seats}"
    full = _round(scene, scene.round, language, brief=False)
    return full if len(full) <= MAX_ALT_LENGTH else _round(scene, scene.round, language, brief=True)


def _round(scene: Scene, view: RoundView, language: Language, *, brief: bool) -> str:
    sentences = [language.say(_OPENINGS[view.phase]), _house(view.house, language)]
    for seat in view.seats:
        who = _who(seat.number, "" if brief else scene.seat(seat.number).name, language)
        hands = "; ".join(_hand(hand, language, brief=brief) for hand in seat.hands)
        sentences.append(f"{who}: {hands}; {_money(seat, view.phase, language)}.")
    return " ".join(sentences)


def _who(number: int, name: str, language: Language) -> str:
    seat = language.say("Seat {number}", context="picture", number=number)
    return f"{seat}, {name}" if name else seat


def _bet(seat: SceneSeat, language: Language) -> str:
    who = _who(seat.number, seat.name, language)
    if seat.bet_cents:
        return f"{who}: {language.money(seat.bet_cents)}."
    return f"{who}: {language.say(seat.note)}." if seat.note else f"{who}."


def _house(house: HouseView, language: Language) -> str:
    if not house.cards:
        return language.say("The house has no cards yet.")
    if house.has_hidden_card:
        return language.say("House: {card} and a face-down card.", card=cards_text(house))
    hand = f"{cards_text(house)} ({house.total})"
    if house.natural or house.bust:
        hand += f", {language.say(_OUTCOMES[Outcome.BUST if house.bust else Outcome.BLACKJACK])}"
    return language.say("House: {hand}.", hand=hand)


def _hand(hand: HandView, language: Language, *, brief: bool) -> str:
    total = total_text(hand, language)
    parts = [total if brief else f"{cards_text(hand)} ({total})"]
    if hand.doubled:
        parts.append(language.say("doubled", context="of a hand"))
    if hand.active:
        parts.append(language.say("to act", context="of a hand"))
    elif outcome := known_outcome(hand):
        parts.append(language.say(_OUTCOMES[outcome]))
    return ", ".join(parts)


def _money(seat: SeatView, phase: Phase, language: Language) -> str:
    if phase is Phase.SETTLED:
        return language.say("net {amount}", amount=language.money(seat.net_cents, signed=True))
    amount = language.money(cents_at_risk(seat))
    if not seat.insurance_cents:
        return language.say("stake {amount}", amount=amount)
    lost = seat.insurance_net_cents
    return language.say(
        "stake {amount}, insurance lost" if lost else "stake {amount} with insurance", amount=amount
    )
