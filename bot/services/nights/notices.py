"""The short messages that go with a tournament's own, and the way to Discord for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from bot.services.nights.roles import RoleFault
from bot.services.servers.settings import ServerSettings
from bot.services.sessions.publishing import Unshown
from bot.storage.schedules import Schedule


@dataclass(frozen=True, slots=True)
class SignUpOpen:
    guild_id: int
    role_id: int
    starts_at: int
    fault: RoleFault | None
    """Why the role is not mentioned after all."""


@dataclass(frozen=True, slots=True)
class PrizeDropped:
    """Whoever scheduled it could no longer offer one."""


@dataclass(frozen=True, slots=True)
class HeatBegun:
    tournament_id: int
    user_ids: Sequence[int]


@dataclass(frozen=True, slots=True)
class Handover:
    """What became of a champion's role."""

    role_id: int
    winners: int
    fault: RoleFault | None


@dataclass(frozen=True, slots=True)
class Update:
    """How a channel's schedule stands, after a night or in place of one."""

    schedule: Schedule | None
    handover: Handover | None = None
    skipped_at: int | None = None
    was_busy: bool = False
    """Whether it was another tournament that the skipped night had to wait for."""


Notice = SignUpOpen | PrizeDropped | HeatBegun | Update


class Announcer(Protocol):
    """bot/ui/nights/announcer.py provides it."""

    async def post(
        self, channel_id: int, notice: Notice, settings: ServerSettings
    ) -> Unshown | None:
        """It is tried once: a post that seems to fail may have appeared, and mentioned people."""
