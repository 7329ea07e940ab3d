"""Help with typing a bet: autocomplete, and the form behind the Other… button."""

import discord
from discord.app_commands import Choice

from blackjack import Rules
from bot.language import Language
from bot.language.typed import NOTES, amount_word
from bot.services.amounts import BetNote, Purse, parse_bet, quick_bets, tidy
from bot.services.sessions.view import TableView
from bot.ui.controls import Control, form
from bot.ui.page import Page
from bot.ui.screens.rules import limits_phrase


def bet_choices(typed: str, purse: Purse, language: Language) -> list[Choice[str]]:
    """Legal, affordable bets: what was typed first, then those that it could be the start of."""
    rules, funds_cents, usual_cents = purse.rules, purse.funds_cents, purse.last_bet_cents
    digits = tidy(typed).lstrip("$").replace(",", "")
    exact = parse_bet(typed, rules, funds_cents) or 0
    largest = rules.largest_bet(funds_cents) or 0
    notes = {
        largest: BetNote.LARGEST,
        rules.min_bet_cents: BetNote.MINIMUM,
        usual_cents: BetNote.LAST,
    }
    if rules.min_bet == rules.max_bet:
        notes = {}
    usual = [usual_cents, *quick_bets(rules), largest]
    matching = [cents for cents in usual if str(cents // 100).startswith(digits)]
    offered = [
        cents
        for cents in dict.fromkeys([exact, *matching])
        if rules.allows_bet(cents) and cents <= funds_cents
    ]
    money = (language.chips if purse.chips else language.plain).money

    def name(cents: int) -> str:
        note = notes.get(cents)
        return f"{money(cents)} ({language.say(NOTES[note])})" if note else money(cents)

    return [Choice(name=name(cents), value=str(cents // 100)) for cents in offered]


def amount_form(rules: Rules, control: Control, language: Language) -> discord.ui.Modal:
    language = language.plain
    # A currency's name, twice over, could be too long for the label.
    limits = limits_phrase(rules, language if len(language.currency) <= 2 else language.chips)
    hint = language.say(
        "In steps of {step}; or {words}",
        context="form hint",
        step=language.money(rules.bet_step_cents),
        words=", ".join(amount_word(word, language) for word in ("min", "max", "half", "all")),
    )
    label = language.say("Amount, {limits}", context="form", limits=limits)
    return form(language.say("Place your bet", context="form"), control, label, hint)


def timed_out_page(showdown: TableView, language: Language) -> Page:
    """For a player who has come back, and been dealt a new hand in its place."""
    (seat,) = showdown.round.seats if showdown.round else ()
    return Page(
        language.say(
            "Your last hand ran out of time, and was played for you: **{result}**. "
            "See it with {command}.",
            result=language.money(seat.net_cents, signed=True),
            command=f"`/review round:{showdown.round_id}`",
        )
    )


def hidden_bet_page(language: Language) -> Page:
    return Page(language.say("Your bet is in. Nobody else sees it until the deal."))
