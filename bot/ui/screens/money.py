"""Replies about a bankroll."""

from blackjack.money import dollars, signed_dollars
from bot.sessions.bank import Daily
from bot.sessions.caller import Person
from bot.sessions.table.view import TableView
from bot.sessions.teller import Receipt
from bot.storage.accounts import Account
from bot.ui.controls import REBUY_BUTTON, bet_button
from bot.ui.page import Page
from bot.ui.text import bold_names, counted, relative_time


def balance_page(account: Account, *, own: bool, may_rebuy: bool) -> Page:
    # The amount comes before the name, which might itself look like one.
    amount = f"**{dollars(account.balance_cents)}**"
    text = (
        f"You have {amount} to spend."
        if own
        else f"{amount} is what {_name(account.name)} has to spend."
    )
    if account.held_cents:
        text += f" Another {dollars(account.held_cents)} is staked."
    rebuy = [REBUY_BUTTON] if may_rebuy else []
    return Page(text, rows=[rebuy])


def rebuy_page(receipt: Receipt, table: TableView) -> Page:
    cents = table.rules.min_bet_cents
    can_bet = table.round is None and receipt.balance_cents >= cents
    return Page(
        f"You're back in with **{dollars(receipt.balance_cents)}**.",
        rows=[[bet_button(table.round_id, cents)] if can_bet else []],
    )


def daily_page(person: Person, daily: Daily) -> Page:
    return Page(
        f"{_name(person.name)} collects **{dollars(daily.cents)}** "
        f"and now has {dollars(daily.balance_cents)}.\n"
        f"{counted(daily.days_running, 'day')} running. "
        f"The next one is ready {relative_time(daily.next_at)}."
    )


def gift_page(giver: Person, receiver: Person, receipt: Receipt) -> Page:
    return Page(
        f"{_name(giver.name)} gives **{dollars(receipt.cents)}** to {_name(receiver.name)}, "
        f"and has {dollars(receipt.balance_cents)} left."
    )


def adjustment_page(person: Person, receipt: Receipt) -> Page:
    return Page(
        f"{_name(person.name)} now has **{dollars(receipt.balance_cents)}** to spend "
        f"({signed_dollars(receipt.cents)}). Their /history shows that you made this change."
    )


def _name(name: str) -> str:
    return bold_names([name])
