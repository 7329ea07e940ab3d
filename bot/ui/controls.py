"""Stateless buttons, menus and forms: everything a press needs is in its custom id."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

import discord
from discord import ButtonStyle, ComponentType

from blackjack.money import CENTS_PER_DOLLAR
from bot.language import Language, Phrase

Component = dict[str, Any]
"""A button or a menu, in Discord's own JSON."""
Rows = Sequence[Sequence[Component]]

BUTTONS_PER_ROW = 5
MAX_STORED_NUMBER = 2**63 - 1
SURE = "sure"
"""The argument of a button that confirms."""
# Translators: Three of these share a row on a phone, which leaves room for a word of four letters.
# If yours is longer, write only the amount.
BET_LABEL = Phrase("Bet {amount}", context="button")
_LIVE = "table"
_NUMBER = "[1-9][0-9]{0,18}"
_CUSTOM_ID = re.compile(
    rf"(?P<action>[a-z_]+):(?:(?P<round>0|{_NUMBER})(?:@(?P<revision>0|{_NUMBER}))?)?"
    rf":(?P<argument>[^:]*):(?P<live>{_LIVE})?(?::(?P<table>-?{_NUMBER}))?"
)


class Action(StrEnum):
    JOIN = "join"
    BRING = "bring"
    LEAVE = "leave"
    PICK_RULES = "pick"
    BET = "bet"
    SAME_BET = "same"
    CHANGE_BET = "change"
    ASK_AMOUNT = "ask"
    TYPED_AMOUNT = "typed"
    DEAL = "deal"
    MOVE = "move"
    REBUY = "rebuy"
    DAILY = "daily"
    HINT = "hint"
    REVIEW = "review"
    VERIFY = "verify"
    PRACTICE = "practice"
    ANSWER = "answer"
    PROGRESS = "progress"
    SWITCH_PROGRESS = "switch"
    RESET_OWN_RULES = "standard"
    PUZZLE = "puzzle"
    PUZZLE_ANSWER = "solve"
    SHARE = "share"
    HELP = "help"
    RULES = "rules"
    HISTORY = "history"
    LEADERBOARD = "leaderboard"
    ENTER = "enter"
    WITHDRAW = "withdraw"
    PLAY_HEAT = "heat"
    OWN_PLACE = "place"
    CALL_OFF = "call_off"
    ACCEPT_DUEL = "accept"
    DECLINE_DUEL = "decline"
    WITHDRAW_DUEL = "retract"
    PLAY_DUEL = "duel"
    SHOW_DUEL = "show_duel"
    DUEL_ROUNDS = "rounds"
    REMATCH = "rematch"
    FORGET = "forget"
    RESET = "reset"
    STATEMENT = "statement"
    IMPORT_COLUMN = "column"
    IMPORT = "import"
    RESET_SETTINGS = "defaults"
    CANCEL = "cancel"


_ACTIONS = frozenset(Action)
_WITHOUT_ARGUMENT = {
    *(Action.JOIN, Action.BRING, Action.PICK_RULES, Action.DEAL, Action.HINT, Action.RULES),
    *(Action.SAME_BET, Action.CHANGE_BET, Action.ASK_AMOUNT, Action.TYPED_AMOUNT),
    *(Action.REBUY, Action.DAILY, Action.REVIEW, Action.VERIFY, Action.RESET_OWN_RULES),
    *(Action.FORGET, Action.RESET_SETTINGS, Action.CANCEL),
}
"""The handler of any other action reads its argument through arguments.py."""
_FOR_ONE_ROUND = {
    *(Action.BET, Action.SAME_BET, Action.TYPED_AMOUNT, Action.DEAL, Action.MOVE, Action.HINT),
    *(Action.LEAVE, Action.REVIEW, Action.VERIFY),
}
"""These must name their round, or they would apply to the current one, as commands do."""
_CONFIRMING = {Action.FORGET, Action.IMPORT, Action.RESET_SETTINGS, Action.CALL_OFF}


@dataclass(frozen=True, slots=True)
class Control:
    action: Action
    round_id: int | None = None
    argument: str = ""
    live: bool = False
    """Whether it is on a table's live message, rather than a shared showdown or a private reply."""
    table_id: int | None = None
    """None for the channel's shared table."""
    revision: int | None = None
    """For a move, the revision of the table that the button was drawn for."""

    @classmethod
    def parse(cls, custom_id: str) -> Self | None:
        match = _CUSTOM_ID.fullmatch(custom_id)
        if match is None or match["action"] not in _ACTIONS:
            return None
        numbers = match.group("round", "revision", "table")
        round_id, revision, table_id = (int(digits) if digits else None for digits in numbers)
        if max(round_id or 0, abs(table_id or 0)) > MAX_STORED_NUMBER:
            return None
        action, argument = Action(match["action"]), match["argument"]
        if argument and action in _WITHOUT_ARGUMENT:
            return None
        if round_id is None and action in _FOR_ONE_ROUND:
            return None
        return cls(action, round_id, argument, bool(match["live"]), table_id, revision)

    @property
    def confirms(self) -> bool:
        """Whether it is the Yes beside a Cancel."""
        if self.action is Action.RESET:
            return "," in self.argument  # Version 1's names no amount, and only asks again.
        return self.argument == SURE or self.action in _CONFIRMING

    @property
    def custom_id(self) -> str:
        round_id = "" if self.round_id is None else self.round_id
        revision = "" if self.revision is None else f"@{self.revision}"
        live, table = _LIVE if self.live else "", f":{self.table_id}" if self.table_id else ""
        return f"{self.action}:{round_id}{revision}:{self.argument}:{live}{table}"


def effect_of(custom_id: str) -> str:
    """What a button does, whichever round and revision it was drawn for: such as `move:hit`."""
    return ":".join(custom_id.split(":")[0:3:2])


def button(
    label: str,
    control: Control,
    style: ButtonStyle = ButtonStyle.secondary,
    *,
    enabled: bool = True,
) -> Component:
    return {
        "type": ComponentType.button.value,
        "style": style.value,
        "label": label,
        "custom_id": control.custom_id,
        "disabled": not enabled,
    }


def rebuy_button(table_id: int | None, language: Language, *, live: bool = False) -> Component:
    """With `live`, a press is answered by redrawing the table that the button is on."""
    control = Control(Action.REBUY, live=live, table_id=table_id)
    return button(language.label("Rebuy"), control, ButtonStyle.primary)


def daily_button(language: Language) -> Component:
    return button(language.label("Collect daily"), Control(Action.DAILY), ButtonStyle.primary)


def play_button(tournament_id: int, language: Language) -> Component:
    control = Control(Action.PLAY_HEAT, argument=str(tournament_id))
    return button(language.label("Play"), control, ButtonStyle.success)


def bet_button(
    round_id: int,
    cents: int,
    language: Language,
    *,
    label: Phrase = BET_LABEL,
    style: ButtonStyle = ButtonStyle.success,
    live: bool = False,
    table_id: int | None = None,
) -> Component:
    """The only way to make a button that bets, so that its label and its stake cannot differ."""
    control = Control(Action.BET, round_id, str(cents // CENTS_PER_DOLLAR), live, table_id)
    return button(language.say(label, amount=language.plain.money(cents)), control, style)


def menu(placeholder: str, control: Control, options: Mapping[str, tuple[str, str]]) -> Component:
    """`options` maps each value to its label and description."""
    return {
        "type": ComponentType.select.value,
        "custom_id": control.custom_id,
        "placeholder": placeholder,
        "options": [
            {"value": value, "label": label, "description": description}
            for value, (label, description) in options.items()
        ],
    }


def form(title: str, control: Control, label: str, placeholder: str) -> discord.ui.Modal:
    """A form of one short field."""
    modal = discord.ui.Modal(title=title, custom_id=control.custom_id)
    field: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="text", placeholder=placeholder, max_length=40
    )
    modal.add_item(discord.ui.Label(text=label, component=field))
    modal.stop()  # Or discord.py would keep every form that is never submitted.
    return modal


class RowsView(discord.ui.View):
    """Sends rows as they are. A `Button` for each would add a twentieth to an action's CPU.

    discord.py does not document `to_components`: tests/ui/test_discord_py.py fails if it changes.
    """

    def __init__(self, rows: Rows) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        # discord.py neither keeps nor dispatches a stopped view. Its own dispatch would drop a
        # press, unanswered, if the button had just left the message.
        self.stop()

    def to_components(self) -> list[Component]:
        row_type = ComponentType.action_row.value
        return [{"type": row_type, "components": list(row)} for row in self._rows if row]
