"""What game nights need of a server's roles. bot/ui/nights/roles.py provides it."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol


class RoleFault(Enum):
    """Why a role cannot be mentioned, given or taken."""

    DISCORD_FAILS = auto()
    NO_ROLE = auto()
    NO_ORGANISER = auto()
    """They have left the server, or been forgotten."""
    ORGANISER_CANNOT_MENTION = auto()
    BOT_CANNOT_MENTION = auto()
    ORGANISER_CANNOT_MANAGE = auto()
    ABOVE_ORGANISER = auto()
    NOT_FOR_GIVING = auto()
    """It is @everyone, or belongs to a bot, a boost or a subscription."""
    MODERATES = auto()
    BOT_CANNOT_MANAGE = auto()
    ABOVE_BOT = auto()
    NO_MEMBER = auto()


@dataclass(frozen=True, slots=True)
class RoleUse:
    """The bot uses a role on an organiser's authority, and so only as they could themselves."""

    guild_id: int
    channel_id: int
    """Whose permissions apply: for a thread, its parent."""
    role_id: int
    organiser_user_id: int | None


class Roles(Protocol):
    """Each method asks Discord afresh. A fault of None means that all is well."""

    async def manages_server(self, guild_id: int, user_id: int) -> bool | None:
        """None if Discord fails to say."""

    async def fault_in_mentioning(self, use: RoleUse) -> RoleFault | None: ...

    async def fault_in_giving(self, use: RoleUse) -> RoleFault | None: ...

    async def give(self, guild_id: int, role_id: int, user_id: int) -> RoleFault | None: ...

    async def take(self, guild_id: int, role_id: int, user_id: int) -> RoleFault | None: ...
