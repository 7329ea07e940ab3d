"""What every live table shares."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.services.clock import Background, Clock
from bot.services.servers.settings_service import SettingsService
from bot.services.sessions.publishing import PublisherFactory
from bot.services.sessions.state import Series, Shuffler, Table
from bot.services.shards import Shards
from bot.storage.database import Database
from bot.storage.rounds import StoredRound

RETRY_SECONDS = 2
"""After the database has failed."""
# After a restart every clock runs out together, and players must not queue behind them all.
ALARMS_AT_ONCE = 16


class Progress(Enum):
    """What whoever arranged a series is told."""

    ROUND = auto()
    OVER = auto()
    UNSHOWN = auto()
    """A table with no timer of its own could not be shown."""


@dataclass(frozen=True, slots=True)
class TableContext:
    database: Database
    settings: SettingsService
    clock: Clock
    background: Background
    shards: Shards
    shuffler: Shuffler
    new_publisher: PublisherFactory
    on_settled: Callable[[StoredRound], None]
    alarms: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(ALARMS_AT_ONCE))
    series_listeners: list[Callable[[Series, int, Progress], None]] = field(default_factory=list)
    """Each is given a series and its guild's id."""

    def report(self, table: Table, progress: Progress) -> None:
        if table.series:
            for listener in self.series_listeners:
                listener(table.series, table.guild_id, progress)
