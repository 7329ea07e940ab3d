"""Asking before something that cannot be undone, and saying that it is done."""

from discord import ButtonStyle

from bot.language import Language
from bot.ui.controls import Action, Control, button
from bot.ui.page import Page
from bot.ui.text import bold_names


def ask_to_forget(language: Language) -> Page:
    question = language.say("**Remove your name and id from my records?**")
    loss = language.say(
        "You lose your bankroll, history and stats in **every** server and in direct messages, "
        "and your practice, /myrules and puzzles, for good. If you come back within a day, today's "
        "/daily and the rebuy wait still apply, and you start with no more than you have now. "
        "A ban stays in force."
    )
    label = language.label("Yes, forget me")
    return _confirmation(f"{question}\n{loss}", label, Control(Action.FORGET), language)


def ask_to_reset(user_id: int | None, name: str | None, cents: int, language: Language) -> Page:
    amount = language.money(cents)
    if user_id:
        question = language.say(
            "Reset {name} to {amount}, with blank stats?",
            name=bold_names([name], language) if name else f"<@{user_id}>",
            amount=amount,
        )
    else:
        question = language.say(
            "Reset **everyone in this server** to {amount}, with blank stats?", amount=amount
        )
    effect = language.say(
        "Undealt bets, duels for a stake and hands at personal tables are cleared first. A dealt "
        "hand at a shared table plays on, and /history keeps the record. This can't be undone."
    )
    label = language.label("Yes, reset" if user_id else "Yes, reset everyone")
    control = Control(Action.RESET, argument=f"{user_id or ''},{cents}")
    return _confirmation(f"{question} {effect}", label, control, language)


def ask_to_reset_settings(language: Language) -> Page:
    question = language.say("**Put every setting back to its default?**")
    effect = language.say(
        "That covers the rules, bet limits, clocks, money settings, language and the list of "
        "channels. Bankrolls and stats are kept. Use `/settings show` first if you want a record."
    )
    label = language.label("Yes, reset settings")
    return _confirmation(f"{question}\n{effect}", label, Control(Action.RESET_SETTINGS), language)


def _confirmation(question: str, label: str, control: Control, language: Language) -> Page:
    cancel = button(language.label("Cancel"), Control(Action.CANCEL))
    return Page(question, rows=[[button(label, control, ButtonStyle.danger), cancel]])


def cancelled(language: Language) -> Page:
    return Page(language.say("Cancelled. Nothing was changed."))


def left_table(language: Language) -> Page:
    return Page(language.say("You have left the table."))


def forgotten(language: Language) -> Page:
    return Page(language.say("Done: your name and id are gone from my records."))


def was_reset(count: int, cents: int, language: Language) -> Page:
    if not count:
        return Page(language.say("There was nothing to reset."))
    return Page(
        language.plural(
            "Reset {count} bankroll to {amount}.",
            "Reset {count} bankrolls to {amount}.",
            count,
            amount=language.money(cents),
        )
    )
