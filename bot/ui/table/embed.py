"""The table in words. It is always complete, for screen readers and channels without pictures.

A phone shows about 40 characters a line, and has room for one line a hand.
"""

import discord

from blackjack import HandView, HouseView, Move, Outcome, Phase, Rank, RoundView, SeatView
from bot.services.sessions.state import Event
from bot.services.sessions.view import Sitter, Stage, Status, TableView
from bot.ui.currency import CHIPS, DOLLARS, Currency
from bot.ui.page import FELT_GREEN, GOLD, GREY
from bot.ui.screens.rules import terms_phrase
from bot.ui.table.series import not_waited_for, progress
from bot.ui.text import bold_names, channel_links, escape, listed, plain_name, relative_time

COMMITMENT_DIGITS = 32
_MOST_NAMES = 3
_COLOURS = {
    Stage.CLOSED: GREY,
    Stage.BETTING: 0x5865F2,
    Stage.DEALT: FELT_GREEN,
    Stage.SHOWDOWN: GOLD,
}
_WON, _LOST, _URGENT = 0x57F287, 0xED4245, 0xF0812B
_NEWS = {
    Event.JOINED_NEXT_ROUND: "{} is seated for the next round.",
    Event.LEFT: "{} left the table.",
    Event.UNSEATED: "A moderator freed the seat of {}.",
    Event.CHANGED_RULES: "{} changed this table to {terms}.",
    Event.TIMED_OUT: "{} ran out of time.",
    Event.PLAYED_OUT: "The hand was played out, for a fresh start.",
    Event.CLOSED: "{} closed the table.",
    Event.FORFEITED: "{} did not bet, and lost the forfeit.",
    Event.IDLED: "Nobody has played for five minutes, so every seat is free.",
}
_RESULTS = {
    Outcome.BLACKJACK: "blackjack **{}**",
    Outcome.WIN: "**{}**",
    Outcome.PUSH: "**push**",
    Outcome.LOSE: "**{}**",
    Outcome.BUST: "bust **{}**",
    Outcome.SURRENDER: "surrender **{}**",
}
_VERDICTS = {
    "win": "{name} wins {amount}.",
    "lose": "{name} loses {amount}.",
    "push": "{name} pushes.",
    "even": "{name} breaks even.",
}
_OWN_VERDICTS = {
    "win": "You win {amount}.",
    "lose": "You lose {amount}.",
    "push": "You push.",
    "even": "You break even.",
}


def currency_of(view: TableView) -> Currency:
    """What every amount in the table's text and picture is written in."""
    return CHIPS if view.kind.chips else DOLLARS


def table_embed(view: TableView) -> discord.Embed:
    embed = discord.Embed(description=table_text(view), colour=_colour(view))
    if view.stage is not Stage.CLOSED:
        embed.set_footer(text=_footer(view))
    # Only its player sees a heat's table, and the line is needed for their place.
    if view.kind.solo and not view.series and view.sitters and (owner := view.sitters[0].name):
        embed.set_author(name=plain_name(owner))
    return embed


def table_text(view: TableView, *, brief: bool = False) -> str:
    """The brief form gives each hand only its cards and total."""
    # A full final has no line to spare for the result, which the house's own line gives too.
    crowded = view.series and view.showdown and len(view.sitters) > _MOST_NAMES
    lines = _news(view) if crowded else [_headline(view), *_news(view)]
    if view.stage is not Stage.CLOSED:
        lines.append(_house_line(view))
        lines += [line for sitter in view.sitters for line in _seat_lines(view, sitter, brief)]
    return "\n".join(lines)


def folded_embed(view: TableView) -> discord.Embed:
    """An old showdown, in three lines."""
    currency = currency_of(view)
    results = [
        f"{escape(sitter.name)} **{currency.signed(seat.net_cents)}**"
        if seat.net_cents
        else f"{escape(sitter.name)} **even**"
        for sitter, seat in _players(view)
    ]
    lines = f"Round {view.round_id}", _house_line(view), " · ".join(results)
    return discord.Embed(description="\n".join(lines), colour=GREY)


def cards_text(hand: HandView | HouseView) -> str:
    return " ".join(map(str, hand.cards))


def _players(view: TableView) -> list[tuple[Sitter, SeatView]]:
    """Those who were dealt cards."""
    seats = {seat.number: seat for seat in view.round.seats} if view.round else {}
    return [(one, seats[one.number]) for one in view.sitters if one.number in seats]


def _colour(view: TableView) -> int:
    if view.showdown and view.round and len(view.round.seats) == 1:
        net_cents = view.round.seats[0].net_cents
        return _WON if net_cents > 0 else _LOST if net_cents else GREY
    return _URGENT if view.time_is_short and view.deadline else _COLOURS[view.stage]


def _footer(view: TableView) -> str:
    game = view.rules.preset.title() + (", all at once" if view.terms.together else "")
    whose = "next: " if view.showdown else ""
    return f"{game} · Round {view.round_id} · {whose}{view.commitment[:COMMITMENT_DIGITS]}"


def _news(view: TableView) -> list[str]:
    """What the cards alone would not show."""
    news = []
    if view.news and (sentence := _NEWS.get(view.news.event)):
        news.append(sentence.format(bold_names(view.news.names), terms=terms_phrase(view.terms)))
    if view.freed:
        news.append(f"After sitting out, {bold_names(view.freed)} left the table.")
    if view.round and view.round.needed_another_pack:
        news.append("The cards ran out, so a second pack was opened.")
    if view.series:
        news += [] if view.stage is Stage.CLOSED else [progress(view, view.series)]
        news += [] if view.series.ending else not_waited_for(view)
    elif view.showdown and view.showdown.closed:
        news.append(_plays_elsewhere(view) or "The table is now closed.")
    elif view.showdown and (preset := view.showdown.next_rules.preset) != view.rules.preset:
        news.append(f"The next round has **{preset}** rules.")
    funds_cents = view.showdown.own_funds_cents if view.showdown else None
    if funds_cents is not None and funds_cents != view.sitters[0].balance_cents:
        news.append(f"You now have **{currency_of(view).full(funds_cents)}**.")
    return news


def _headline(view: TableView) -> str:
    if view.stage is Stage.CLOSED and view.series:
        return progress(view, view.series)
    if view.stage is Stage.CLOSED:
        way_in = "Use /blackjack" if view.kind.solo else "Press **Join**"
        advice = _plays_elsewhere(view) or f"{way_in} to open it again."
        return f"**The table is closed.** {advice}"
    if view.round is None:
        return _betting_headline(view)
    if view.round.phase is Phase.SETTLED:
        return _result(view, view.round)
    acting = [(sitter, seat) for sitter, seat in _players(view) if seat.legal_moves]
    if view.round.phase is Phase.INSURANCE:
        question = "insurance? It costs half your bet, and pays 2:1."
    elif len(acting) > 1:
        question = "play your hands."
    else:
        moves = acting[0][1].legal_moves
        question = f"{listed([move.value for move in Move if move in moves], 'or')}?"
    return f"{_ask(view, [sitter for sitter, _ in acting], question)}{_clock(view, 'Ends')}"


def _plays_elsewhere(view: TableView) -> str:
    if view.may_open:
        return ""
    return f"This server now plays in {channel_links(view.settings.channels)}."


def _ask(view: TableView, sitters: list[Sitter], question: str) -> str:
    """Many names would fill the screen, and their own lines are marked anyway."""
    if view.kind.solo or len(sitters) > _MOST_NAMES:
        return f"▶ {question[0].upper()}{question[1:]}"
    return f"▶ {bold_names(one.name for one in sitters)}: {question}"


def _clock(view: TableView, what: str) -> str:
    if view.deadline is None:
        return ""
    # A countdown can freeze on a phone, so it is never the only sign.
    warning = " **Time is nearly up!**" if view.time_is_short else ""
    return f"{warning} {what} {relative_time(view.deadline)}."


def _betting_headline(view: TableView) -> str:
    if view.kind.solo:
        return "**Place your bet.**"
    if view.series and not any(one.status is Status.TO_BET for one in view.sitters):
        return f"**Place your bets.**{_clock(view, 'Cards come')}"
    if view.deadline is None:
        return "**Place your bets.**" + (" Anyone can sit in." if view.in_server else "")
    clock = _clock(view, "Cards come")
    if awaited := [one for one in view.sitters if one.status is Status.TO_BET]:
        return _ask(view, awaited, "place your bets." if awaited[1:] else "place your bet.") + clock
    return f"**Waiting for friends to sit in.**{clock}" if view.gathering else "**Dealing.**"


def _result(view: TableView, settled: RoundView) -> str:
    house = _house_result(settled.house)
    (sitter, seat), *others = _players(view)
    if others:
        return f"**{house}**"
    if seat.net_cents:
        outcome = "win" if seat.net_cents > 0 else "lose"
    else:
        outcome = "push" if len(seat.hands) == 1 and not seat.insurance_cents else "even"
    verdict = (_OWN_VERDICTS if view.kind.solo else _VERDICTS)[outcome].format(
        name=escape(sitter.name), amount=currency_of(view).full(abs(seat.net_cents))
    )
    # How the house finished is beside the point once the only hand is out.
    decided_alone = all(hand.bust or hand.surrendered or hand.natural for hand in seat.hands)
    return (
        f"**{verdict}**"
        if decided_alone and not settled.house.natural
        else f"**{verdict}** {house}"
    )


def _house_result(house: HouseView) -> str:
    if house.natural:
        return "The house has blackjack."
    if house.bust:
        return f"The house busts with {house.total}."
    return f"The house has {house.total}." if house.cards else "Everyone has bust."


def _house_line(view: TableView) -> str:
    if view.round is None:
        limits = currency_of(view).span(view.rules.min_bet_cents, view.rules.max_bet_cents)
        return f"**House**  takes bets of {limits}"
    return f"**House**  {_house_hand(view.round)}"


def _house_hand(dealt: RoundView) -> str:
    house = dealt.house
    if house.has_hidden_card:
        offered = dealt.rules.insurance and house.cards[0].rank is Rank.ACE
        peeked = offered and dealt.phase is not Phase.INSURANCE
        note = " · no blackjack" if peeked else ""
        if peeked and any(seat.insurance_cents for seat in dealt.seats):
            note += ", insurance lost"
        return f"{cards_text(house)} ??{note}"
    if not house.cards:
        return "no cards" if dealt.phase is Phase.SETTLED else "draws after the players"
    note = " · blackjack" if house.natural else " · bust" if house.bust else ""
    return f"{cards_text(house)} ({house.total}){note}"


def _seat_lines(view: TableView, sitter: Sitter, brief: bool) -> list[str]:
    currency = currency_of(view)
    label = "**You** " if view.kind.solo else f"**{sitter.number} · {escape(sitter.name)}** "
    bankroll = currency.full(sitter.balance_cents)
    seat = view.round.seat(sitter.number) if view.round else None
    if seat is None:
        awaited = view.round is None and view.deadline and sitter.status is Status.TO_BET
        has = "have" if view.kind.solo else "has"
        return [f"{'▶ ' if awaited else ''}{label} {_status(view, sitter)} · {has} {bankroll}"]
    # One's own only hand needs no pointing out.
    marker = "" if view.kind.solo and len(seat.hands) == 1 else "▶ "
    lines = [
        f"{marker if hand.active else ''}{'↳' if index else label} "
        + _hand(hand, sitter, currency, brief)
        for index, hand in enumerate(seat.hands)
    ]
    if seat.insurance_cents and not brief:
        lines[-1] += f" · {_insurance(view, seat)}"
    if view.showdown and len(lines) > 1 and not brief:
        lines[-1] += f" · net **{currency.signed(seat.net_cents)}**"
    if view.showdown:
        lines[-1] += f" → {bankroll}"
    return lines


def _status(view: TableView, sitter: Sitter) -> str:
    match sitter.status:
        case Status.BROKE if view.series:
            return "out"
        case Status.TO_BET | Status.SITTING_OUT if view.series and view.round:
            return "missed this round"
        case Status.STAKED if not sitter.bet_cents:
            return "bet is in"
        case Status.TO_BET:
            return "in next round" if view.round else "to bet"
        case Status.SITTING_OUT:
            return "sitting out"
        case Status.BROKE:
            return "can't cover a bet"
    return f"bets **{currency_of(view).full(sitter.bet_cents)}**"


def _hand(hand: HandView, sitter: Sitter, currency: Currency, brief: bool) -> str:
    parts = [f"{cards_text(hand)} ({hand.total_text})", "doubled" if hand.doubled else ""]
    if result := hand.result:
        parts.append(_RESULTS[result.outcome].format(currency.signed(result.net_cents)))
    else:
        parts += [currency.full(hand.stake_cents), _hand_state(hand, sitter)]
    return parts[0] if brief else " · ".join(filter(None, parts))


def _hand_state(hand: HandView, sitter: Sitter) -> str:
    if hand.bust:
        return "bust"
    if hand.natural:
        return "blackjack!"
    if hand.surrendered:
        return "surrendered"
    if hand.finished:
        return "" if hand.doubled else "stands"
    return "left, so will stand" if sitter.status is Status.LEAVING else ""


def _insurance(view: TableView, seat: SeatView) -> str:
    """Until the showdown it is one word, so that seven insured seats still fit a phone."""
    if view.showdown:
        return f"insurance **{currency_of(view).signed(seat.insurance_net_cents)}**"
    return "insured"
