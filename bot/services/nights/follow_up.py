"""What follows a scheduled tournament's message: the ping, and after the result the role."""

from functools import partial

from bot.services.nights import timetable
from bot.services.nights.context import NightContext
from bot.services.nights.notices import Handover, SignUpOpen, Update
from bot.services.nights.roles import RoleFault, RoleUse
from bot.services.tournaments import standings
from bot.storage import champions, nights, schedules, tournaments
from bot.storage.database import Transaction
from bot.storage.nights import Night
from bot.storage.tournaments import Stage, Tournament

PATIENCE_SECONDS = 10 * 60
"""While Discord fails, a role is tried again for this long after the result."""


async def follow_up(context: NightContext, number: int) -> bool:
    """Do what is due for this tournament. Returns False if it should be tried again."""
    tournament, night = await context.shared.database.read(partial(_read, number))
    if tournament and night and tournament.stage is Stage.OVER:
        return await _close(context, tournament, night)
    if tournament and night and night.ping_role_id and tournament.stage is Stage.SIGN_UP:
        return await _ping(context, tournament, _use(tournament, night, night.ping_role_id))
    return True


async def _read(number: int, transaction: Transaction) -> tuple[Tournament | None, Night | None]:
    tournament = await tournaments.find(transaction, number)
    tournament = tournament and await tournaments.with_entrants(transaction, tournament)
    return tournament, await nights.find(transaction, number)


def _use(tournament: Tournament, night: Night, role_id: int) -> RoleUse:
    channel_id = night.parent_channel_id or tournament.channel_id
    return RoleUse(tournament.guild_id, channel_id, role_id, night.organiser_user_id)


async def _ping(context: NightContext, tournament: Tournament, use: RoleUse) -> bool:
    fault = await context.roles.fault_in_mentioning(use)
    if fault is RoleFault.DISCORD_FAILS:
        return False
    if await context.shared.database.write(partial(nights.take_ping, tournament_id=tournament.id)):
        notice = SignUpOpen(use.guild_id, use.role_id, tournament.ends_at or 0, fault)
        await context.announce(tournament.guild_id, tournament.channel_id, notice)
    return True


async def _close(context: NightContext, tournament: Tournament, night: Night) -> bool:
    now, handover = context.shared.clock.now(), None
    if night.champion_role_id and not tournament.called_off:
        use = _use(tournament, night, night.champion_role_id)
        handover = await _hand_over(context, use, _winners(tournament))
        is_recent = now < tournament.stage_began_at + PATIENCE_SECONDS
        if handover.fault is RoleFault.DISCORD_FAILS and is_recent:
            return False

    async def work(transaction: Transaction) -> Update | None:
        schedule = await schedules.find(transaction, tournament.channel_id, lock=True)
        if not await nights.close(transaction, tournament.id):
            return None
        if schedule is None or schedule.ended:
            return Update(None, handover) if handover else None
        schedule = timetable.after_night(schedule, tournament.called_off, now)
        await schedules.put(transaction, schedule)
        return Update(schedule, handover)

    if update := await context.shared.database.write(work):
        await context.announce(tournament.guild_id, tournament.channel_id, update)
    return True


def _winners(tournament: Tournament) -> dict[int, int]:
    """Their user ids, by account."""
    contenders = standings.contenders(standings.overall(tournament))
    first = (one.entrant for one in contenders if one.place == 1)
    return {one.account_id: one.user_id for one in first if one.user_id}


async def _hand_over(context: NightContext, use: RoleUse, winners: dict[int, int]) -> Handover:
    """Every step can be repeated, and a holder is stored for as long as they may have the role."""
    database, roles, role_id = context.shared.database, context.roles, use.role_id
    if fault := await roles.fault_in_giving(use):
        return Handover(role_id, 0, fault)
    given = 0
    holders = await database.read(partial(champions.holders, role_id=role_id))
    for account_id, user_id in (winners | holders).items():
        if account_id in winners:
            await database.write(
                partial(
                    champions.add, guild_id=use.guild_id, role_id=role_id, account_id=account_id
                )
            )
            fault = await roles.give(use.guild_id, role_id, user_id)
            given += not fault
        else:
            fault = await roles.take(use.guild_id, role_id, user_id)
        if fault not in (None, RoleFault.NO_MEMBER):
            return Handover(role_id, given, fault)
        if fault or account_id not in winners:
            await database.write(partial(champions.remove, role_id=role_id, account_id=account_id))
    return Handover(role_id, given, None if given else RoleFault.NO_MEMBER)
