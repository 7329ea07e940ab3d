"""A table's first line: what to do now, or how the round ended."""

from blackjack import HouseView, Move, Phase, RoundView, SeatView
from bot.language import Language
from bot.services.sessions.view import Sitter, Stage, Status, TableView
from bot.ui.hand_words import MOVE_LABELS, MOVES_IN_A_LIST
from bot.ui.table.evening import remark_sentence, running_total
from bot.ui.table.news import plays_elsewhere
from bot.ui.table.seats import players
from bot.ui.table.series import progress
from bot.ui.text import bold_names, name_of, relative_time

MOST_NAMES = 3
"""More would fill the screen, and their own lines are marked anyway."""


def headline(view: TableView, language: Language) -> str:
    if view.stage is Stage.CLOSED:
        return progress(view, view.series, language) if view.series else _closed(view, language)
    if view.round is None:
        return _betting(view, language)
    if view.round.phase is Phase.SETTLED:
        return _result(view, view.round, language)
    return f"▶ {_question(view, view.round, language)}{_clock(view, language)}"


def _closed(view: TableView, language: Language) -> str:
    advice = plays_elsewhere(view, language) or language.say(
        "Use /blackjack to open it again." if view.kind.solo else "Press **Join** to open it again."
    )
    return f"{language.say('**The table is closed.**')} {advice}"


def _names(view: TableView, sitters: list[Sitter], language: Language) -> str:
    if view.kind.solo or len(sitters) > MOST_NAMES:
        return ""
    return bold_names((one.name for one in sitters), language)


def _question(view: TableView, dealt: RoundView, language: Language) -> str:
    acting = [(sitter, seat) for sitter, seat in players(view) if seat.legal_moves]
    names = _names(view, [sitter for sitter, _ in acting], language)
    if dealt.phase is Phase.INSURANCE:
        return language.say(
            "{names}: insurance? It costs half your bet, and pays 2:1."
            if names
            else "Insurance? It costs half your bet, and pays 2:1.",
            names=names,
        )
    if acting[1:]:
        return language.say(
            "{names}: play your hands." if names else "Play your hands.", names=names
        )
    first, *others = (move for move in Move if move in acting[0][1].legal_moves)
    words = [(MOVES_IN_A_LIST if names else MOVE_LABELS)[first]]
    moves = language.one_of(map(language.say, words + [MOVES_IN_A_LIST[one] for one in others]))
    # Translators: {moves} is such as "hit, stand or double".
    return language.say("{name}: {moves}?" if names else "{moves}?", name=names, moves=moves)


def _clock(view: TableView, language: Language) -> str:
    if view.deadline is None:
        return ""
    # Translators: {when} is a countdown, such as "in 20 seconds".
    clock = language.say(
        "Ends {when}." if view.round else "Cards come {when}.", when=relative_time(view.deadline)
    )
    # A countdown can freeze on a phone, so it is never the only sign.
    if view.time_is_short:
        return f" {language.say('**Time is nearly up!**')} {clock}"
    return f" {clock}"


def _betting(view: TableView, language: Language) -> str:
    if view.kind.solo:
        return f"**{language.say('Place your bet.')}**"
    awaited = [one for one in view.sitters if one.status is Status.TO_BET]
    to_all, clock = language.say("Place your bets."), _clock(view, language)
    if view.series and not awaited:
        return f"**{to_all}**{clock}"
    if view.deadline is None:
        welcome = f" {language.say('Anyone can sit in.')}" if view.in_server else ""
        return f"**{to_all}**{welcome}"
    if names := _names(view, awaited, language):
        to_some = language.plural(
            "{names}: place your bet.", "{names}: place your bets.", len(awaited), names=names
        )
        return f"▶ {to_some}{clock}"
    if awaited:
        return f"▶ {to_all}{clock}"
    if view.gathering:
        return language.say("**Waiting for friends to sit in.**") + clock
    return language.say("**Dealing.**")


def _result(view: TableView, settled: RoundView, language: Language) -> str:
    """The house's own line repeats its result, so the evening can have that room."""
    house = _house_result(settled.house, language)
    remark = view.remark and f"🎉 **{remark_sentence(view, view.remark, language)}**"
    (sitter, seat), *others = played = players(view)
    if others:
        has_totals = any(one.total_cents is not None for one, _ in played)
        key = f" {language.say('{total} so far', total='▲▼')}" if has_totals else ""
        return remark or f"**{house}**{key}"
    name = "" if view.kind.solo else name_of(sitter.name, language)
    verdict = remark or f"**{_verdict(seat, name, language)}**"
    if sitter.total_cents is not None:
        # Translators: Won (▲) or lost (▼) over all the rounds played, as in "▲$300 so far".
        total = language.say("{total} so far", total=running_total(sitter.total_cents, language))
        return f"{verdict} {total}"
    # How the house finished is beside the point once the only hand is out.
    decided_alone = all(hand.bust or hand.surrendered or hand.natural for hand in seat.hands)
    if remark or (decided_alone and not settled.house.natural):
        return verdict
    return f"{verdict} {house}"


def _verdict(seat: SeatView, name: str, language: Language) -> str:
    amount = language.money(abs(seat.net_cents))
    if seat.net_cents > 0:
        return language.say(
            "{name} wins {amount}." if name else "You win {amount}.", name=name, amount=amount
        )
    if seat.net_cents < 0:
        return language.say(
            "{name} loses {amount}." if name else "You lose {amount}.", name=name, amount=amount
        )
    if len(seat.hands) == 1 and not seat.insurance_cents:
        return language.say("{name} pushes." if name else "You push.", name=name)
    return language.say("{name} breaks even." if name else "You break even.", name=name)


def _house_result(house: HouseView, language: Language) -> str:
    if house.natural:
        return language.say("The house has blackjack.")
    if not house.cards:
        return language.say("Everyone has bust.")
    return language.say(
        "The house busts with {total}." if house.bust else "The house has {total}.",
        total=house.total,
    )
