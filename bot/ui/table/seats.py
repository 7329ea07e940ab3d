"""The house's line and each seat's: cards, stakes and results."""

from blackjack import HandView, Outcome, Phase, Rank, RoundView, SeatView
from bot.language import Language, Phrase
from bot.services.sessions.view import Sitter, Status, TableView
from bot.ui.hand_words import cards_text, total_text
from bot.ui.table.evening import running_total
from bot.ui.text import name_of

_BLACKJACK = Phrase("blackjack", context="of a hand")
_BUST = Phrase("bust", context="of a hand")
_NAMED_OUTCOMES = {
    Outcome.BLACKJACK: _BLACKJACK,
    Outcome.BUST: _BUST,
    Outcome.SURRENDER: Phrase("surrender", context="of a hand"),
}


def players(view: TableView) -> list[tuple[Sitter, SeatView]]:
    """Those who were dealt cards."""
    seats = {seat.number: seat for seat in view.round.seats} if view.round else {}
    return [(one, seats[one.number]) for one in view.sitters if one.number in seats]


def house_line(view: TableView, language: Language) -> str:
    if view.round:
        text = _house_hand(view.round, language)
    else:
        limits = language.money_range(view.rules.min_bet_cents, view.rules.max_bet_cents)
        text = language.say("takes bets of {limits}", context="of the house", limits=limits)
    return f"**{language.say('House', context='the dealer')}**  {text}"


def seat_lines(view: TableView, sitter: Sitter, language: Language, *, brief: bool) -> list[str]:
    solo = view.kind.solo
    if solo:
        label = f"**{language.say('You', context='beside your hand')}** "
    else:
        label = f"**{sitter.number} · {name_of(sitter.name, language)}** "
    seat = view.round.seat(sitter.number) if view.round else None
    if seat is None:
        awaited = view.round is None and view.deadline and sitter.status is Status.TO_BET
        funds = language.say(
            "have {amount}" if solo else "has {amount}",
            context="of a seat",
            amount=language.money(sitter.balance_cents),
        )
        return [f"{'▶ ' if awaited else ''}{label} {_status(view, sitter, language)} · {funds}"]
    # One's own only hand needs no pointing out.
    marker = "" if solo and len(seat.hands) == 1 else "▶ "
    lines = [
        f"{marker if hand.active else ''}{'↳' if index else label} "
        + _hand(hand, sitter, language, brief=brief)
        for index, hand in enumerate(seat.hands)
    ]
    if seat.insurance_cents and not brief:
        lines[-1] += f" · {_insurance(view, seat, language)}"
    if view.showdown and len(lines) > 1 and not brief:
        net = f"**{language.money(seat.net_cents, signed=True)}**"
        lines[-1] += f" · {language.say('net {amount}', amount=net)}"
    # A phone has room for only one of the two, and a lone player's total is in the headline.
    if sitter.total_cents is not None and view.round and view.round.seats[1:]:
        lines[-1] += f" {running_total(sitter.total_cents, language)}"
    elif view.showdown:
        lines[-1] += f" → {language.money(sitter.balance_cents)}"
    return lines


def _house_hand(dealt: RoundView, language: Language) -> str:
    house = dealt.house
    if house.has_hidden_card:
        offered = dealt.rules.insurance and house.cards[0].rank is Rank.ACE
        if not (offered and dealt.rules.house_peeks) or dealt.phase is Phase.INSURANCE:
            return f"{cards_text(house)} ??"
        insured = any(seat.insurance_cents for seat in dealt.seats)
        note = language.say(
            "no blackjack, insurance lost" if insured else "no blackjack", context="of the house"
        )
        return f"{cards_text(house)} ?? · {note}"
    if not house.cards:
        settled = dealt.phase is Phase.SETTLED
        return language.say(
            "no cards" if settled else "draws after the players", context="of the house"
        )
    text = f"{cards_text(house)} ({house.total})"
    if house.natural or house.bust:
        return f"{text} · {language.say(_BUST if house.bust else _BLACKJACK)}"
    return text


def _status(view: TableView, sitter: Sitter, language: Language) -> str:
    match sitter.status:
        case Status.BROKE if view.series:
            return language.say("out", context="of a seat")
        case Status.TO_BET | Status.SITTING_OUT if view.series and view.round:
            return language.say("missed this round", context="of a seat")
        case Status.STAKED if not sitter.bet_cents:
            return language.say("bet is in", context="of a seat")
        case Status.TO_BET:
            return language.say("in next round" if view.round else "to bet", context="of a seat")
        case Status.SITTING_OUT:
            return language.say("sitting out", context="of a seat")
        case Status.BROKE:
            return language.say("can't cover a bet", context="of a seat")
    amount = language.money(sitter.bet_cents)
    return language.say("bets **{amount}**", context="of a seat", amount=amount)


def _hand(hand: HandView, sitter: Sitter, language: Language, *, brief: bool) -> str:
    parts = [f"{cards_text(hand)} ({total_text(hand, language)})"]
    if brief:
        return parts[0]
    if hand.doubled:
        parts.append(language.say("doubled", context="of a hand"))
    if result := hand.result:
        parts.append(_result(result.outcome, result.net_cents, language))
    else:
        parts += [language.money(hand.stake_cents), _hand_state(hand, sitter, language)]
    return " · ".join(filter(None, parts))


def _result(outcome: Outcome, net_cents: int, language: Language) -> str:
    if outcome is Outcome.PUSH:
        return f"**{language.say('push', context='of a hand')}**"
    net = f"**{language.money(net_cents, signed=True)}**"
    word = _NAMED_OUTCOMES.get(outcome)
    return f"{language.say(word)} {net}" if word else net


def _hand_state(hand: HandView, sitter: Sitter, language: Language) -> str:
    if hand.bust:
        return language.say(_BUST)
    if hand.natural:
        return language.say("blackjack!", context="of a hand")
    if hand.surrendered:
        return language.say("surrendered", context="of a hand")
    if hand.finished:
        return "" if hand.doubled else language.say("stands", context="of a hand")
    if sitter.status is Status.LEAVING:
        return language.say("left, so will stand", context="of a seat")
    return ""


def _insurance(view: TableView, seat: SeatView, language: Language) -> str:
    """Until the showdown it is one word, so that seven insured seats still fit a phone."""
    if not view.showdown:
        return language.say("insured", context="of a seat")
    amount = language.money(seat.insurance_net_cents, signed=True)
    return language.say("insurance **{amount}**", context="of a seat", amount=amount)
