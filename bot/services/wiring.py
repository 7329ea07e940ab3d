"""The services that commands and buttons call, made once and wired to one another."""

from dataclasses import dataclass, field
from typing import Any, Self

from bot.moved import takes_old_arguments
from bot.services.bank.admin import BankAdministration
from bot.services.bank.archive import Archive
from bot.services.bank.bankrolls import Bank
from bot.services.bank.bans import Bans
from bot.services.bank.importing.imports import Imports
from bot.services.clock import Background, Clock
from bot.services.coaching.grading import Coaching
from bot.services.coaching.own_rules import OwnRules
from bot.services.coaching.practice import Practice
from bot.services.coaching.puzzle import Puzzles
from bot.services.confirmations import Confirmations
from bot.services.duels.duels import Duels
from bot.services.duels.view import DuelPublisher
from bot.services.limits import Limits
from bot.services.nights.context import NightContext
from bot.services.nights.game_nights import GameNights
from bot.services.nights.notices import Announcer
from bot.services.nights.roles import Roles
from bot.services.servers.privacy import Privacy
from bot.services.servers.settings import ServerSettings
from bot.services.servers.settings_service import SettingsService
from bot.services.sessions.context import TableContext
from bot.services.sessions.publishing import PublisherFactory
from bot.services.sessions.state import Shuffler
from bot.services.sessions.tables import Tables
from bot.services.shards import Shards
from bot.services.tournaments.live import TournamentContext
from bot.services.tournaments.tournaments import Tournaments
from bot.services.tournaments.view import TournamentPublisher
from bot.storage.database import Database

_ABSENT: Any = None


@dataclass(frozen=True, slots=True)
class Services:
    clock: Clock
    settings: SettingsService
    tables: Tables
    bank: Bank
    treasury: BankAdministration
    archive: Archive
    coaching: Coaching
    privacy: Privacy
    # `build` gives these too. They have a default so that version 1's constructor still works.
    practice: Practice = field(default=_ABSENT, kw_only=True)
    own_rules: OwnRules = field(default=_ABSENT, kw_only=True)
    puzzles: Puzzles = field(default=_ABSENT, kw_only=True)
    tournaments: Tournaments = field(default=_ABSENT, kw_only=True)
    duels: Duels = field(default=_ABSENT, kw_only=True)
    limits: Limits = field(default=_ABSENT, kw_only=True)
    confirmations: Confirmations = field(default=_ABSENT, kw_only=True)
    nights: GameNights = field(default=_ABSENT, kw_only=True)
    """Only if `build` is given an announcer and roles."""
    bans: Bans = field(default=_ABSENT, kw_only=True)
    imports: Imports = field(default=_ABSENT, kw_only=True)

    async def recover(self) -> None:
        """Carry on with whatever was under way, or that another process has left."""
        await self.tables.recover()
        await self.tournaments.recover()
        await self.duels.recover()
        if self.nights:
            self.nights.recover()

    @classmethod
    @takes_old_arguments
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
        tournament_publisher: TournamentPublisher = _ABSENT,
        duel_publisher: DuelPublisher = _ABSENT,
        announcer: Announcer | None = None,
        roles: Roles | None = None,
    ) -> Self:
        settings = SettingsService(database, clock, defaults)
        bank = Bank(database, settings, clock)
        coaching = Coaching(database, background, shards)
        limits = Limits(clock)
        own_rules = OwnRules(database, coaching, limits)
        context = TableContext(
            database,
            settings,
            clock,
            background,
            shards,
            shuffler,
            new_publisher,
            coaching.grade_soon,
        )
        tables = Tables(context, bank)
        tournaments = Tournaments(TournamentContext(context, tables, tournament_publisher), bank)
        duels = Duels(context, tables, bank, coaching, duel_publisher)
        privacy = Privacy(database, clock, shards, tables, tournaments.lose_entrant, duels)
        nights: GameNights = _ABSENT
        if announcer and roles:
            nights = GameNights(NightContext(context, announcer, roles), tournaments, bank)
            privacy.role_listeners.append(nights.take_back)
        return cls(
            clock,
            settings,
            tables,
            bank,
            BankAdministration(database, bank, tables, duels),
            Archive(database, clock),
            coaching,
            privacy,
            practice=Practice(database, settings, coaching, own_rules),
            own_rules=own_rules,
            puzzles=Puzzles(database, clock, coaching),
            tournaments=tournaments,
            nights=nights,
            duels=duels,
            limits=limits,
            confirmations=Confirmations(database),
            bans=Bans(bank, [one.remove_player for one in (tables, duels, tournaments)]),
            imports=Imports(database, bank, clock),
        )
