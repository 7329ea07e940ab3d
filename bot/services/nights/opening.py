"""Opening a night's sign-up, or skipping the night.

One transaction, under the schedule's lock, both opens a night and moves the schedule past it.
That is why each night happens once.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.services.nights import timetable
from bot.services.nights.notices import Update
from bot.services.nights.timetable import FURTHEST_SECONDS, LATE_SIGN_UP_SECONDS, LATEST_MINUTES
from bot.services.servers.settings import ServerSettings
from bot.services.tournaments.plan import Options, plan_of
from bot.storage import accounts, nights, schedules, tournaments
from bot.storage.database import Transaction
from bot.storage.schedules import Ended, Schedule
from bot.storage.tournaments import Stage

_LATEST_SECONDS = LATEST_MINUTES * 60


@dataclass(frozen=True, slots=True)
class Opened:
    tournament_id: int
    lost_its_prize: bool


@dataclass(frozen=True, slots=True)
class MustAsk:
    """A prize is paid only while its organiser has Manage Server, which only Discord knows."""

    user_id: int


@dataclass(frozen=True, slots=True)
class MustWait:
    """The channel's last tournament is not done with."""


async def take_due_step(
    channel_id: int,
    settings: ServerSettings,
    now: int,
    may_offer_prize: Mapping[int, bool],
    transaction: Transaction,
) -> Opened | MustWait | MustAsk | Update | None:
    """`may_offer_prize` holds the answers to `MustAsk`, by user id."""
    schedule = await schedules.find(transaction, channel_id, lock=True)
    if schedule is None or now < schedule.due_at < now + FURTHEST_SECONDS:
        return None
    if schedule.ended:
        await schedules.delete(transaction, channel_id)
        return None
    if schedule.due_at > now:
        await schedules.put(transaction, timetable.moved_past(schedule, now))
        return None
    if not settings.allows_table_in(channel_id, schedule.choices.parent_channel_id):
        ended = timetable.ended(schedule, Ended.CHANNEL_CLOSED, now)
        await schedules.put(transaction, ended)
        return Update(ended)
    last = await tournaments.latest_in(transaction, channel_id)
    if now > schedule.starts_at + _LATEST_SECONDS:
        moved = timetable.moved_past(schedule, now - _LATEST_SECONDS - 1)
        await schedules.put(transaction, moved)
        was_busy = last is not None and last.stage is not Stage.OVER
        return Update(moved, skipped_at=schedule.starts_at, was_busy=was_busy)
    if last and (last.stage is not Stage.OVER or await nights.find(transaction, last.id)):
        return MustWait()
    return await _open(transaction, schedule, settings, now, may_offer_prize)


async def _open(
    transaction: Transaction,
    schedule: Schedule,
    settings: ServerSettings,
    now: int,
    may_offer_prize: Mapping[int, bool],
) -> Opened | MustWait | MustAsk:
    plan = offered = plan_of(Options(**schedule.choices.options), settings)
    if plan.prize_cents:
        organiser_id = schedule.organiser_id or 0
        organiser = (await accounts.by_id(transaction, [organiser_id])).get(organiser_id)
        if organiser and organiser.user_id not in may_offer_prize:
            return MustAsk(organiser.user_id)
        if not (organiser and may_offer_prize[organiser.user_id]):
            plan = replace(plan, prize_cents=0)
    where = schedule.guild_id, schedule.channel_id
    number = await tournaments.create(transaction, *where, plan, now)
    if number is None:
        return MustWait()
    seconds = schedule.starts_at - now if now < schedule.starts_at else LATE_SIGN_UP_SECONDS
    await tournaments.begin_stage(transaction, number, Stage.SIGN_UP, now, seconds=seconds)
    await nights.create(transaction, number, schedule, now + seconds + _LATEST_SECONDS)
    await schedules.put(transaction, timetable.moved_past(schedule, schedule.starts_at))
    return Opened(number, lost_its_prize=plan != offered)
