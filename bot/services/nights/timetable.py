"""How a schedule moves from one night to the next, and when it stops."""

from dataclasses import replace

from bot.services.clock import DAY_SECONDS
from bot.services.nights.times import next_start
from bot.storage.schedules import Ended, Schedule
from bot.storage.tournaments import CalledOff

MAX_SCHEDULES = 10
SIGN_UP_MINUTES = 60
SIGN_UP_RANGE = (1, 24 * 60)
LATEST_MINUTES = 30
"""A night that cannot begin within this of its time is skipped."""
LATE_SIGN_UP_SECONDS = 5 * 60
"""The sign-up of a night that opens after its time."""
EMPTY_NIGHTS_TO_END = 4
ENDED_KEPT_SECONDS = 14 * DAY_SECONDS
"""For this long, admins can still see why a schedule ended."""
FURTHEST_SECONDS = 2 * ENDED_KEPT_SECONDS
"""A schedule that is due later than this was stored while the host's clock was ahead."""


def moved_past(schedule: Schedule, moment: float) -> Schedule:
    starts_at = next_start(schedule.choices.when, moment)
    opens_at = starts_at - schedule.choices.sign_up_minutes * 60
    return replace(schedule, starts_at=starts_at, due_at=opens_at)


def ended(schedule: Schedule, why: Ended, now: float) -> Schedule:
    return replace(schedule, ended=why, due_at=int(now) + ENDED_KEPT_SECONDS)


def after_night(schedule: Schedule, called_off: CalledOff | None, now: float) -> Schedule:
    """A night that was cancelled or missed says nothing about whether people come."""
    if called_off is not CalledOff.TOO_FEW:
        had_entrants = called_off in (None, CalledOff.NOBODY_PLAYED)
        return replace(schedule, empty_nights=0) if had_entrants else schedule
    schedule = replace(schedule, empty_nights=schedule.empty_nights + 1)
    gives_up = schedule.empty_nights >= EMPTY_NIGHTS_TO_END
    return ended(schedule, Ended.TOO_FEW, now) if gives_up else schedule
