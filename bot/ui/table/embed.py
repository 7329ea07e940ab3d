"""The table in words. It is always complete, for screen readers and channels without pictures."""

import discord

from blackjack import HandView, HouseView, Move, Outcome, Phase, RoundView, SeatView
from blackjack.money import dollars, signed_dollars
from bot.services.sessions.state import Event
from bot.services.sessions.view import Sitter, Stage, Status, TableView
from bot.ui.page import FELT_GREEN
from bot.ui.screens.rules import limits_phrase
from bot.ui.text import bold_names, escape, listed, relative_time

_COLOURS = {
    Stage.CLOSED: 0x80848E,
    Stage.BETTING: 0x5865F2,
    Stage.DEALT: FELT_GREEN,
    Stage.SHOWDOWN: 0xE8B931,
}
_NEWS = {
    Event.JOINED_NEXT_ROUND: "{} is seated for the next round.",
    Event.LEFT: "{} left the table.",
    Event.UNSEATED: "A moderator freed the seat of {}.",
    Event.CHANGED_RULES: "{} changed how this table plays.",
    Event.TIMED_OUT: "{} ran out of time.",
    Event.CLOSED: "{} closed the table.",
    Event.IDLED: "Nobody has played for five minutes.",
}
OUTCOMES = {
    Outcome.BLACKJACK: "Blackjack! Win",
    Outcome.WIN: "Win",
    Outcome.PUSH: "Push",
    Outcome.LOSE: "Lose",
    Outcome.BUST: "Bust, lose",
    Outcome.SURRENDER: "Surrender",
}


def table_embed(view: TableView) -> discord.Embed:
    rules = view.rules
    lines = [_headline(view)]
    if view.news:
        lines.insert(0, _NEWS[view.news.event].format(bold_names(view.news.names)))
    pace = " · all at once" if view.terms.together else ""
    embed = discord.Embed(
        title=f"{rules.preset.title()} blackjack · {limits_phrase(rules)}{pace}",
        description="\n".join(lines),
        colour=_COLOURS[view.stage],
    )
    if view.stage is Stage.CLOSED:
        return embed
    embed.add_field(name="House", value=_house(view.round), inline=False)
    for sitter in view.sitters:
        name = f"{sitter.number} · {escape(sitter.name)}"
        embed.add_field(name=name, value=_seat(view, sitter), inline=False)
    whose = "Next round's commitment" if view.showdown else "Commitment"
    return embed.set_footer(text=f"Round {view.round_id} · {whose} {view.commitment}")


def cards_text(hand: HandView | HouseView) -> str:
    return " ".join(map(str, hand.cards))


def _headline(view: TableView) -> str:
    if view.stage is Stage.CLOSED:
        return "**The table is closed.** Press **Join** to open it again."
    if view.round is None:
        return _betting_headline(view)
    if view.round.phase is Phase.SETTLED:
        return (
            f"{_showdown_headline(view.round.house)}\nBet to play the next round.{_welcome(view)}"
        )
    acting = [one for one in view.sitters if one.number in view.round.acting_seats]
    names = bold_names(one.name for one in acting)
    deadline = relative_time(view.deadline or 0)
    if view.round.phase is Phase.INSURANCE:
        return (
            f"▶ {names}: **insurance?** It costs half your bet and pays 2:1 "
            f"if the house has blackjack.\nThe offer ends {deadline}."
        )
    if len(acting) > 1:
        return f"▶ {names}: play your hands.\nTime runs out {deadline}."
    seat = next(seat for seat in view.round.seats if seat.legal_moves)
    choices = listed([move.value for move in Move if move in seat.legal_moves], "or")
    return f"▶ {names}, your turn: {choices}?\nTime runs out {deadline}."


def _welcome(view: TableView) -> str:
    return " Anyone can sit in." if view.in_server else ""


def _betting_headline(view: TableView) -> str:
    if view.deadline is None:
        return f"**Place your bets.**{_welcome(view)}"
    deal = relative_time(view.deadline)
    awaited = [one.name for one in view.sitters if one.status is Status.TO_BET]
    if not awaited and not view.gathering:
        return "**Dealing.**"
    if not awaited:
        return f"**Waiting for friends to sit in.** Cards come {deal}, or press **Deal now**."
    return f"▶ {bold_names(awaited)}: place your bet{'s' * (len(awaited) > 1)}.\nCards come {deal}."


def _showdown_headline(house: HouseView) -> str:
    if house.natural:
        return "**The house has blackjack.**"
    if house.bust:
        return f"**The house busts with {house.total}.**"
    return f"**The house has {house.total}.**" if house.cards else "**Everyone has bust.**"


def _house(round_view: RoundView | None) -> str:
    if round_view is None:
        return "Waiting for bets"
    house = round_view.house
    if house.has_hidden_card:
        return f"{cards_text(house)} ??"
    if not house.cards:
        return "No cards" if round_view.phase is Phase.SETTLED else "Draws after the players"
    note = " · Blackjack" if house.natural else " · Bust" if house.bust else ""
    return f"{cards_text(house)} ({house.total}){note}"


def _seat(view: TableView, sitter: Sitter) -> str:
    bankroll = f"Bankroll {dollars(sitter.balance_cents)}"
    seat = view.round.seat(sitter.number) if view.round else None
    if seat is None:
        return f"{_status(view, sitter)} · {bankroll}"
    lines = [_hand(hand, sitter, seat) for hand in seat.hands]
    if seat.insurance_cents:
        lines.append(_insurance(seat))
    if view.showdown:
        net = f"Net **{signed_dollars(seat.net_cents)}** · " if len(lines) > 1 else ""
        lines.append(net + bankroll)
    return "\n".join(lines)


def _status(view: TableView, sitter: Sitter) -> str:
    match sitter.status:
        case Status.TO_BET:
            return "Seated for the next round" if view.round else "To bet"
        case Status.SITTING_OUT:
            return "Sitting out"
        case Status.BROKE:
            return "Sitting out: can't cover the minimum"
    return f"Bet **{dollars(sitter.bet_cents)}**"


def _hand(hand: HandView, sitter: Sitter, seat: SeatView) -> str:
    parts = [f"{cards_text(hand)} ({hand.total_text})"]
    if result := hand.result:
        parts.append(f"**{OUTCOMES[result.outcome]} {signed_dollars(result.net_cents)}**")
    else:
        parts.append(dollars(hand.stake_cents))
    if hand.doubled:
        parts.append("doubled")
    if not hand.result and (state := _hand_state(hand, sitter, seat)):
        parts.append(state)
    return " · ".join(parts)


def _hand_state(hand: HandView, sitter: Sitter, seat: SeatView) -> str:
    if hand.active:
        return "**◀ insurance?**" if Move.DECLINE in seat.legal_moves else "**◀ to play**"
    if hand.bust:
        return "bust"
    if hand.natural:
        return "blackjack!"
    if hand.surrendered:
        return "surrendered"
    if hand.finished:
        return "stands"
    return "left, so will stand" if sitter.status is Status.LEAVING else ""


def _insurance(seat: SeatView) -> str:
    if not seat.insurance_net_cents:
        return f"Insured for {dollars(seat.insurance_cents)}"
    verdict = "pays" if seat.insurance_net_cents > 0 else "lost"
    return f"Insurance {verdict} {signed_dollars(seat.insurance_net_cents)}"
