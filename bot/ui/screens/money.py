"""Replies about a bankroll."""

from bot.language import Language
from bot.services.bank.bankrolls import Daily
from bot.services.bank.transaction import Payment
from bot.services.caller import Person
from bot.services.sessions.view import TableView
from bot.storage.accounts import Account
from bot.ui.controls import bet_button, daily_button, rebuy_button
from bot.ui.page import Page
from bot.ui.text import bold_names, relative_time


def balance_page(
    account: Account,
    language: Language,
    *,
    own: bool,
    may_rebuy: bool = False,
    may_collect: bool = False,
    table_id: int | None = None,
) -> Page:
    # Translators: The amount comes before the name, which might itself look like one.
    text = language.say(
        "You have **{amount}** to spend." if own else "**{amount}** is what {name} has to spend.",
        amount=language.money(account.balance_cents),
        name=bold_names([account.name], language),
    )
    if own and account.banned:
        return Page(" ".join([text, language.say("It is kept for you while you are banned here.")]))
    offers = [rebuy_button(table_id, language)] * may_rebuy + [daily_button(language)] * may_collect
    text += _staked(account.balance_cents, account.held_cents, language)
    return Page(text, rows=[offers])


def _staked(balance_cents: int, held_cents: int, language: Language) -> str:
    """Ties what can be spent to the bankroll that /history, /stats and the leaderboard show."""
    if not held_cents:
        return ""
    return " " + language.say(
        "Another {stake} is staked, which makes a bankroll of {total}.",
        stake=language.money(held_cents),
        total=language.money(balance_cents + held_cents),
    )


def rebuy_page(payment: Payment, table: TableView, language: Language) -> Page:
    amount = language.money(payment.balance_cents)
    words = language.say("You're back in with **{amount}**.", amount=amount)
    if table.kind.solo:  # A button could not know that a refused /blackjack was to be private.
        return Page(" ".join([words, language.say("Use /blackjack for your next hand.")]))
    cents = table.rules.min_bet_cents
    can_bet = table.round is None and payment.balance_cents >= cents
    return Page(words, rows=[[bet_button(table.round_id, cents, language)] if can_bet else []])


def daily_page(person: Person, daily: Daily, language: Language) -> Page:
    collected = language.say(
        "{name} collects **{amount}** and now has {funds} to spend.",
        name=bold_names([person.name], language),
        amount=language.money(daily.cents),
        funds=language.money(daily.balance_cents),
    )
    streak = language.plural(
        "{count} day running. The next one is ready {when}.",
        "{count} days running. The next one is ready {when}.",
        daily.days_running,
        when=relative_time(daily.next_at),
    )
    return Page(f"{collected}{_staked(daily.balance_cents, daily.held_cents, language)}\n{streak}")


def gift_page(giver: Person, receiver: Person, payment: Payment, language: Language) -> Page:
    return Page(
        language.say(
            "{name} gives **{amount}** to {other}, and has {funds} left to spend.",
            name=bold_names([giver.name], language),
            amount=language.money(payment.cents),
            other=bold_names([receiver.name], language),
            funds=language.money(payment.balance_cents),
        )
    )


def adjustment_page(person: Person, payment: Payment, language: Language) -> Page:
    return Page(
        language.say(
            "{name} now has **{funds}** to spend ({change}). Their /history shows that you made "
            "this change."
            if payment.cents
            else "No change: {name} already has **{funds}** to spend.",
            name=bold_names([person.name], language),
            funds=language.money(payment.balance_cents),
            change=language.money(payment.cents, signed=True),
        )
    )
