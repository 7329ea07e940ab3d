"""Who is asking, and from where."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

DIRECT_MESSAGES = 0
"""The guild id of a player's own bankroll: in direct messages, and on a user install."""

DOUBLE_TAP_MS = 500
"""Two presses closer than this, by Discord's clock, may be one double tap."""

_DISCORD_EPOCH_MS = 1_420_070_400_000


def made_at_ms(discord_id: int) -> int:
    """When Discord made an id, by Discord's own clock."""
    return (discord_id >> 22) + _DISCORD_EPOCH_MS


def is_double_tap(press_id: int, moment_ms: int) -> bool:
    """Whether a press came too close to another, or to a change on screen, to have been meant."""
    return abs(made_at_ms(press_id) - moment_ms) < DOUBLE_TAP_MS


@dataclass(frozen=True, slots=True)
class Person:
    user_id: int
    name: str
    username: str = field(default="", compare=False)
    joined_at: float | None = field(default=None, compare=False)
    """When they last joined this server, if Discord says."""


@dataclass(kw_only=True, eq=False)
class Caller:
    """One command or click."""

    interaction_id: int
    person: Person
    guild_id: int
    channel_id: int
    parent_channel_id: int | None = None
    locale: str = ""
    """The language of their Discord, such as `pt-BR`."""
    round_id: int | None = None
    """The round that the pressed button names."""
    message_at_ms: int | None = None
    """When the message with that button last changed, by Discord's clock."""
    message_id: int = 0
    message_edited: bool = False
    table_id: int | None = None
    """The table that the button names. None means the channel's shared table."""
    on_table: bool = False
    """Whether the button is on a table's own live message."""
    pressed: str = ""
    """What the button does. Empty for a command, a menu or a form."""
    offered: Collection[str] | None = None
    """What each enabled button on its message does, written as `pressed` is. None if unknown."""
    shown_hands: Mapping[int, list[str]] | None = None
    """For a move button from version 1 or 2, the cards of each seat's hands on its message."""
    shown_revision: int | None = None
    """For any later move button, the revision of the table that it was drawn for."""
    discreet: bool = False
    """It must be answered privately: a public answer shows everyone the command's options."""
    token_only: bool = False
    """The bot is not in this server or chat, so only an interaction's token can post here."""

    @property
    def user_id(self) -> int:
        return self.person.user_id


@dataclass(frozen=True, slots=True)
class Press:
    """A player's last press, against which every guard judges their next."""

    id: int
    pressed: str = ""
    offered: Collection[str] | None = None

    def is_doubled_by(self, caller: Caller, *, any_button: bool = False) -> bool:
        """Whether the caller, within half a second, pressed the same button or one that is new."""
        if not (caller.pressed and is_double_tap(caller.interaction_id, made_at_ms(self.id))):
            return False
        is_new = self.offered is not None and (
            caller.pressed not in self.offered or caller.message_id > self.id
        )
        return any_button or is_new or caller.pressed == self.pressed
