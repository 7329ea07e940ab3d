"""Replies about a bankroll."""

from blackjack.money import dollars, signed_dollars
from bot.services.bank.bankrolls import Daily
from bot.services.bank.transaction import Payment
from bot.services.caller import Person
from bot.services.sessions.view import TableView
from bot.storage.accounts import Account
from bot.ui.controls import DAILY_BUTTON, bet_button, rebuy_button
from bot.ui.page import Page
from bot.ui.text import bold_names, counted, relative_time


def balance_page(
    account: Account,
    *,
    own: bool,
    may_rebuy: bool = False,
    may_collect: bool = False,
    table_id: int | None = None,
) -> Page:
    # The amount comes before the name, which might itself look like one.
    amount = f"**{dollars(account.balance_cents)}**"
    text = (
        f"You have {amount} to spend."
        if own
        else f"{amount} is what {_name(account.name)} has to spend."
    )
    offers = [rebuy_button(table_id)] * may_rebuy + [DAILY_BUTTON] * may_collect
    return Page(text + _staked(account.balance_cents, account.held_cents), rows=[offers])


def _staked(balance_cents: int, held_cents: int) -> str:
    """Ties what can be spent to the bankroll that /history, /stats and the leaderboard show."""
    if not held_cents:
        return ""
    whole = dollars(balance_cents + held_cents)
    return f" Another {dollars(held_cents)} is staked, which makes a bankroll of {whole}."


def rebuy_page(payment: Payment, table: TableView) -> Page:
    words = f"You're back in with **{dollars(payment.balance_cents)}**."
    if table.kind.solo:  # A button could not know that a refused /blackjack was to be private.
        return Page(f"{words} Use /blackjack for your next hand.")
    cents = table.rules.min_bet_cents
    can_bet = table.round is None and payment.balance_cents >= cents
    return Page(words, rows=[[bet_button(table.round_id, cents)] if can_bet else []])


def daily_page(person: Person, daily: Daily) -> Page:
    return Page(
        f"{_name(person.name)} collects **{dollars(daily.cents)}** "
        f"and now has {dollars(daily.balance_cents)} to spend."
        f"{_staked(daily.balance_cents, daily.held_cents)}\n"
        f"{counted(daily.days_running, 'day')} running. "
        f"The next one is ready {relative_time(daily.next_at)}."
    )


def gift_page(giver: Person, receiver: Person, payment: Payment) -> Page:
    return Page(
        f"{_name(giver.name)} gives **{dollars(payment.cents)}** to {_name(receiver.name)}, "
        f"and has {dollars(payment.balance_cents)} left to spend."
    )


def adjustment_page(person: Person, payment: Payment) -> Page:
    if not payment.cents:
        amount = dollars(payment.balance_cents)
        return Page(f"No change: {_name(person.name)} already has **{amount}** to spend.")
    return Page(
        f"{_name(person.name)} now has **{dollars(payment.balance_cents)}** to spend "
        f"({signed_dollars(payment.cents)}). Their /history shows that you made this change."
    )


def _name(name: str) -> str:
    return bold_names([name])
