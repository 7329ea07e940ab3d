"""The buttons that name a duel."""

from discord import ButtonStyle

from bot.language import Language, Phrase
from bot.ui.controls import Action, Component, Control, button

_LABELS = {
    Action.ACCEPT_DUEL: Phrase("Accept", context="button"),
    Action.DECLINE_DUEL: Phrase("Decline", context="button"),
    Action.WITHDRAW_DUEL: Phrase("Withdraw", context="button"),
    Action.PLAY_DUEL: Phrase("Play", context="button"),
    Action.SHOW_DUEL: Phrase("Show duel", context="button"),
    Action.REMATCH: Phrase("Rematch", context="button"),
    Action.DUEL_ROUNDS: Phrase("Rounds", context="button"),
}
_WAYS_ON = (Action.ACCEPT_DUEL, Action.PLAY_DUEL, Action.REMATCH)


def duel_button(action: Action, duel_id: int, language: Language) -> Component:
    style = ButtonStyle.success if action in _WAYS_ON else ButtonStyle.secondary
    return button(language.say(_LABELS[action]), Control(action, argument=str(duel_id)), style)
