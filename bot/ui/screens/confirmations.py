"""Asking before something that cannot be undone, and saying that it is done."""

from discord import ButtonStyle

from blackjack.money import dollars
from bot.services.caller import Person
from bot.ui.controls import Action, Control, button
from bot.ui.page import Page
from bot.ui.text import bold_names, counted

CANCELLED = Page("Cancelled. Nothing was changed.")
FORGOTTEN = Page("Done: your name and id are gone from my records. Play again whenever you like.")


def _confirmation(question: str, label: str, control: Control) -> Page:
    cancel = button("Cancel", Control(Action.CANCEL))
    return Page(question, rows=[[button(label, control, ButtonStyle.danger), cancel]])


def ask_to_forget() -> Page:
    return _confirmation(
        "**Remove your name and id from my records?**\n"
        "You lose your bankroll, history and stats in **every** server and in direct messages, "
        "for good. Today's /daily and the rebuy wait still apply if you come back.",
        "Yes, forget me",
        Control(Action.FORGET),
    )


def ask_to_reset(person: Person | None, starting_cents: int) -> Page:
    who = bold_names([person.name]) if person else "**everyone in this server**"
    return _confirmation(
        f"Reset {who} to {dollars(starting_cents)}, with blank stats? "
        "Stakes on the table play on, and /history keeps the record. This can't be undone.",
        "Yes, reset" if person else "Yes, reset everyone",
        Control(Action.RESET, argument=str(person.user_id) if person else ""),
    )


def was_reset(count: int) -> Page:
    return Page(f"Reset {counted(count, 'bankroll')}." if count else "There was nothing to reset.")
