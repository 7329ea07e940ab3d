"""Help with typing a bet: autocomplete, and the form behind the Other… button."""

import discord
from discord.app_commands import Choice

from blackjack import Rules
from bot.services.amounts import BetNote, Purse, parse_bet, quick_bets, tidy
from bot.services.sessions.view import TableView
from bot.ui.controls import Control, form
from bot.ui.currency import CHIPS, DOLLARS, Currency
from bot.ui.page import Page
from bot.ui.screens.rules import limits_phrase


def bet_choices(typed: str, purse: Purse) -> list[Choice[str]]:
    """Legal, affordable bets: what was typed first, then those that it could be the start of."""
    rules, funds_cents, usual_cents = purse.rules, purse.funds_cents, purse.last_bet_cents
    digits = tidy(typed).lstrip("$").replace(",", "")
    exact = parse_bet(typed, rules, funds_cents) or 0
    largest = rules.largest_bet(funds_cents) or 0
    notes = {
        largest: f" ({BetNote.LARGEST})",
        rules.min_bet_cents: f" ({BetNote.MINIMUM})",
        usual_cents: f" ({BetNote.LAST})",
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
    currency = CHIPS if purse.chips else DOLLARS
    return [
        Choice(name=currency.full(one) + notes.get(one, ""), value=str(one // 100))
        for one in offered
    ]


def amount_form(rules: Rules, control: Control, currency: Currency = DOLLARS) -> discord.ui.Modal:
    steps = f"In steps of {currency.full(rules.bet_step_cents)}; or min, max, half, all"
    return form("Place your bet", control, f"Amount, {limits_phrase(rules, currency)}", steps)


def timed_out_page(showdown: TableView) -> Page:
    """For a player who has come back, and been dealt a new hand in its place."""
    (seat,) = showdown.round.seats if showdown.round else ()
    return Page(
        f"Your last hand ran out of time, and was played for you: "
        f"**{DOLLARS.signed(seat.net_cents)}**. See it with `/review round:{showdown.round_id}`."
    )


HIDDEN_BET = Page("Your bet is in. Nobody else sees it until the deal.")
