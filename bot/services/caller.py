"""Who is asking, and from where."""

from dataclasses import dataclass

DIRECT_MESSAGES = 0
"""The guild id under which all direct messages keep their bankrolls."""

_DISCORD_EPOCH_MS = 1_420_070_400_000


def made_at_ms(discord_id: int) -> int:
    """When Discord made an id, by Discord's own clock."""
    return (discord_id >> 22) + _DISCORD_EPOCH_MS


@dataclass(frozen=True, slots=True)
class Person:
    user_id: int
    name: str


@dataclass(kw_only=True, eq=False)
class Caller:
    """One command or click."""

    interaction_id: int
    person: Person
    guild_id: int
    channel_id: int
    parent_channel_id: int | None = None
    round_id: int | None = None
    """The round that the pressed button names."""
    message_at_ms: int | None = None
    """When the message with that button last changed, by Discord's clock."""

    @property
    def user_id(self) -> int:
        return self.person.user_id
