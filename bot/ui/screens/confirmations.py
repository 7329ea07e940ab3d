"""Asking before something that cannot be undone, and saying that it is done."""

from discord import ButtonStyle

from blackjack.money import dollars
from bot.ui.controls import Action, Control, button
from bot.ui.page import Page
from bot.ui.text import bold_names, counted

CANCELLED = Page("Cancelled. Nothing was changed.")
LEFT = Page("You have left the table.")
FORGOTTEN = Page("Done: your name and id are gone from my records. Play again whenever you like.")


def _confirmation(question: str, label: str, control: Control) -> Page:
    cancel = button("Cancel", Control(Action.CANCEL))
    return Page(question, rows=[[button(label, control, ButtonStyle.danger), cancel]])


def ask_to_forget() -> Page:
    return _confirmation(
        "**Remove your name and id from my records?**\n"
        "You lose your bankroll, history and stats in **every** server and in direct messages, "
        "and your practice and puzzles, for good. If you come back within a day, today's /daily "
        "and the rebuy wait still apply, and you start with no more than you have now.",
        "Yes, forget me",
        Control(Action.FORGET),
    )


def ask_to_reset(user_id: int | None, name: str | None, cents: int) -> Page:
    who = "**everyone in this server**"
    if user_id:
        who = bold_names([name]) if name else f"<@{user_id}>"
    return _confirmation(
        f"Reset {who} to {dollars(cents)}, with blank stats? "
        "Undealt bets and hands at personal tables are cleared first. A dealt hand at a shared "
        "table plays on, and /history keeps the record. This can't be undone.",
        "Yes, reset" if user_id else "Yes, reset everyone",
        Control(Action.RESET, argument=f"{user_id or ''},{cents}"),
    )


def ask_to_reset_settings() -> Page:
    return _confirmation(
        "**Put every setting back to its default?**\n"
        "That covers the rules, bet limits, clocks, money settings and the list of channels. "
        "Bankrolls and stats are kept. Use `/settings show` first if you want a record.",
        "Yes, reset settings",
        Control(Action.RESET_SETTINGS),
    )


def was_reset(count: int, cents: int) -> Page:
    if not count:
        return Page("There was nothing to reset.")
    return Page(f"Reset {counted(count, 'bankroll')} to {dollars(cents)}.")
