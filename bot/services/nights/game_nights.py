"""Everything that can be asked of game nights."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import partial

from bot.services import refusals
from bot.services.bank.bankrolls import Bank
from bot.services.bank.transaction import BankTransaction
from bot.services.caller import Caller
from bot.services.nights import timetable
from bot.services.nights.context import NightContext
from bot.services.nights.mentions import mention_entrants
from bot.services.nights.roles import RoleFault, RoleUse
from bot.services.nights.scheduler import Scheduler
from bot.services.nights.timetable import MAX_SCHEDULES, SIGN_UP_RANGE
from bot.services.tournaments.plan import Options, plan_of
from bot.services.tournaments.tournaments import Tournaments
from bot.storage import nights, schedules, servers, tournaments
from bot.storage.accounts import Role
from bot.storage.database import Transaction
from bot.storage.nights import Night
from bot.storage.schedules import Choices, Schedule
from bot.storage.tournaments import Stage, Tournament

_FAULTS_OF_AN_ORGANISER = {
    RoleFault.ORGANISER_CANNOT_MANAGE,
    RoleFault.ABOVE_ORGANISER,
    RoleFault.NO_ORGANISER,
}


@dataclass(frozen=True, slots=True)
class Scheduled:
    schedule: Schedule
    replaced_another: bool


class GameNights:
    """Anything may raise `Refusal`."""

    def __init__(self, context: NightContext, tournaments: Tournaments, bank: Bank) -> None:
        self._context, self._database = context, context.shared.database
        self._bank = bank
        self._scheduler = Scheduler(context, tournaments)
        self.lose_channel = context.lose_channel
        tournaments.listeners.append(self._on_stage_shown)

    def recover(self) -> None:
        self._scheduler.check_soon()

    async def schedule(
        self, caller: Caller, choices: Choices, confirm: Callable[[Scheduled], Awaitable[None]]
    ) -> None:
        """Set the channel's schedule. It is confirmed first, as a sign-up may be due at once."""
        least, most = SIGN_UP_RANGE
        if not least <= choices.sign_up_minutes <= most:
            raise refusals.OptionOutOfRange("signup", least, most, 1)
        roles = self._context.roles
        for option, role_id, fault_in in (
            ("ping", choices.ping_role_id, roles.fault_in_mentioning),
            ("champion_role", choices.champion_role_id, roles.fault_in_giving),
        ):
            if role_id and (fault := await fault_in(_use_by(caller, role_id))):
                raise refusals.UnusableRole(option, fault)
        try:
            await confirm(await self._bank.transact(caller, partial(_store, caller, choices)))
        finally:  # Another process may have stored it, or this one, without hearing so.
            self._scheduler.check_soon()

    async def unschedule(self, caller: Caller) -> None:
        async def work(bank: BankTransaction) -> None:
            schedule = await schedules.find(bank.transaction, caller.channel_id, lock=True)
            if schedule is None:
                others = await schedules.of_guild(bank.transaction, caller.guild_id)
                raise refusals.NoSchedule([one.channel_id for one in others if not one.ended])
            await schedules.delete(bank.transaction, caller.channel_id)

        await self._bank.transact(caller, work)

    async def schedules_of(self, guild_id: int) -> list[Schedule]:
        """With the latest of those that ended by themselves, as far as there is room."""
        found = await self._database.read(partial(schedules.of_guild, guild_id=guild_id))
        return found[:MAX_SCHEDULES]

    async def check_may_pick_entrants(self, caller: Caller) -> None:
        """Starting early or removing a rival could win a role for one who may not give it."""

        async def read(transaction: Transaction) -> Night | None:
            latest = await tournaments.latest_in(transaction, caller.channel_id)
            if latest is None or latest.stage is Stage.OVER:
                return None
            return await nights.find(transaction, latest.id)

        night = await self._database.read(read)
        if night and (role_id := night.champion_role_id):
            fault = await self._context.roles.fault_in_giving(_use_by(caller, role_id))
            if fault is RoleFault.DISCORD_FAILS:
                raise refusals.UnusableRole("champion_role", fault)
            if fault in _FAULTS_OF_AN_ORGANISER:
                raise refusals.RoleAtStake(role_id)

    def take_back(self, user_id: int, roles: Iterable[tuple[int, int]]) -> None:
        """A forgotten champion's roles, by guild and id. Later, nobody would know who has them."""

        async def take() -> None:
            for guild_id, role_id in roles:
                await self._context.roles.take(guild_id, role_id, user_id)

        self._context.shared.background.start(take())

    def _on_stage_shown(self, tournament: Tournament) -> None:
        if tournament.stage is Stage.HEAT:
            self._context.shared.background.start(mention_entrants(self._context, tournament))
        elif tournament.starts_by:
            self._scheduler.check_soon()


def _use_by(caller: Caller, role_id: int) -> RoleUse:
    channel_id = caller.parent_channel_id or caller.channel_id
    return RoleUse(caller.guild_id, channel_id, role_id, caller.user_id)


async def _store(caller: Caller, choices: Choices, bank: BankTransaction) -> Scheduled:
    transaction, settings = bank.transaction, bank.settings
    if not settings.allows_table_in(caller.channel_id, caller.parent_channel_id):
        raise refusals.WrongChannel(settings.channels)
    plan = plan_of(Options(**choices.options), settings)  # Refuse now what the night would.
    await servers.lock_settings(transaction, caller.guild_id)  # So that two cannot pass the limit.
    old = await schedules.find(transaction, caller.channel_id, lock=True)
    running = [one for one in await schedules.of_guild(transaction, bank.guild_id) if not one.ended]
    if len(running) - (old in running) >= MAX_SCHEDULES:
        raise refusals.TooManySchedules(MAX_SCHEDULES)
    organiser_id = None
    if choices.ping_role_id or choices.champion_role_id or plan.prize_cents:
        (organiser,) = await bank.accounts_as((caller.person, Role.NAME_ONLY), even_if_banned=True)
        organiser_id = organiser.id
    schedule = Schedule(caller.channel_id, caller.guild_id, organiser_id, choices)
    # Changing a schedule during a night's sign-up must not hold that night a second time.
    tonight = await tournaments.latest_in(transaction, caller.channel_id)
    is_open = tonight and tonight.starts_by and tonight.stage is Stage.SIGN_UP
    taken_until = tonight.ends_at if tonight and is_open else None
    schedule = timetable.moved_past(schedule, max(bank.now, taken_until or 0))
    await schedules.put(transaction, schedule)
    return Scheduled(schedule, old in running)
