"""The services that commands and buttons call, made once and wired to one another."""

from dataclasses import dataclass
from typing import Self

from bot.sessions.archive import Archive
from bot.sessions.bank import Bank
from bot.sessions.clock import Background, Clock
from bot.sessions.coaching import Coaching
from bot.sessions.privacy import Privacy
from bot.sessions.server_settings import ServerSettings
from bot.sessions.settings_desk import SettingsDesk
from bot.sessions.shards import Shards
from bot.sessions.table.live import Surroundings
from bot.sessions.table.publishing import PublisherFactory
from bot.sessions.table.state import Shuffler
from bot.sessions.tables import Tables
from bot.sessions.treasury import Treasury
from bot.storage.database import Database


@dataclass(frozen=True, slots=True)
class Services:
    clock: Clock
    settings: SettingsDesk
    tables: Tables
    bank: Bank
    treasury: Treasury
    archive: Archive
    coaching: Coaching
    privacy: Privacy

    @classmethod
    def build(
        cls,
        database: Database,
        defaults: ServerSettings,
        *,
        clock: Clock,
        background: Background,
        shards: Shards,
        shuffler: Shuffler,
        new_publisher: PublisherFactory,
    ) -> Self:
        settings = SettingsDesk(database, clock, defaults)
        bank = Bank(database, settings, clock)
        coaching = Coaching(database, background, shards)
        around = Surroundings(
            database,
            settings,
            clock,
            background,
            shards,
            shuffler,
            new_publisher,
            coaching.grade_soon,
        )
        tables = Tables(around, bank)
        return cls(
            clock,
            settings,
            tables,
            bank,
            Treasury(database, bank),
            Archive(database),
            coaching,
            Privacy(database, clock, shards, tables),
        )
