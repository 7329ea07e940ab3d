"""Schedules: the tournament that a channel repeats. bot/services/nights has their rules."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from bot.storage.database import NewerFormat, Row, Transaction

CHOICES_VERSION = 1

_COLUMNS = "channel_id, guild_id, organiser_id, choices, starts_at, due_at, empty_nights, ended"


class Ended(StrEnum):
    """Why a schedule stopped by itself."""

    TOO_FEW = "too few"
    NO_CHANNEL = "no channel"
    CHANNEL_CLOSED = "channel closed"


@dataclass(frozen=True, slots=True)
class Recurrence:
    weekday: int | None
    """0 for Monday, and None for every day."""
    minute: int
    """Of the day, on the zone's clocks."""
    zone: str


@dataclass(frozen=True, slots=True)
class Choices:
    """What its organiser chose."""

    when: Recurrence
    sign_up_minutes: int
    options: Mapping[str, Any]
    """Those of `/tournament create`."""
    parent_channel_id: int | None = None
    ping_role_id: int | None = None
    champion_role_id: int | None = None


@dataclass(frozen=True, slots=True)
class Schedule:
    channel_id: int
    guild_id: int
    organiser_id: int | None
    """The account on whose authority its roles are used and its prize is paid, if it has any."""
    choices: Choices
    starts_at: int = 0
    """The first night whose sign-up has yet to open."""
    due_at: int = 0
    """When that sign-up opens; or if the schedule has ended, when it is deleted."""
    empty_nights: int = 0
    ended: Ended | None = None


def _schedule(row: Row) -> Schedule:
    channel_id, guild_id, organiser_id, text, starts_at, due_at, empty_nights, ended = row
    values = json.loads(text)
    if (version := values.pop("version")) > CHOICES_VERSION:
        raise NewerFormat(f"The schedule of channel {channel_id}", version, CHOICES_VERSION)
    choices = Choices(**values | {"when": Recurrence(**values["when"])})
    ended = ended and Ended(ended)
    return Schedule(
        channel_id, guild_id, organiser_id, choices, starts_at, due_at, empty_nights, ended
    )


async def find(transaction: Transaction, channel_id: int, *, lock: bool = False) -> Schedule | None:
    sql = f"SELECT {_COLUMNS} FROM schedules WHERE channel_id = $1{' FOR UPDATE' if lock else ''}"
    rows = await transaction.run(sql, channel_id)
    return _schedule(rows[0]) if rows else None


async def of_guild(transaction: Transaction, guild_id: int) -> list[Schedule]:
    """The soonest first, and then those that have ended, the latest first."""
    rows = await transaction.run(
        f"SELECT {_COLUMNS} FROM schedules WHERE guild_id = $1 ORDER BY ended IS NOT NULL,"
        " CASE WHEN ended IS NULL THEN starts_at ELSE -due_at END, channel_id",
        guild_id,
    )
    return list(map(_schedule, rows))


async def put(transaction: Transaction, schedule: Schedule) -> None:
    await transaction.run(
        f"INSERT INTO schedules ({_COLUMNS}) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)"
        " ON CONFLICT (channel_id) DO UPDATE SET organiser_id = $3, choices = $4,"
        " starts_at = $5, due_at = $6, empty_nights = $7, ended = $8",
        schedule.channel_id,
        schedule.guild_id,
        schedule.organiser_id,
        json.dumps(asdict(schedule.choices) | {"version": CHOICES_VERSION}),
        schedule.starts_at,
        schedule.due_at,
        schedule.empty_nights,
        schedule.ended and schedule.ended.value,
    )


async def delete(transaction: Transaction, channel_id: int) -> None:
    await transaction.run("DELETE FROM schedules WHERE channel_id = $1", channel_id)


async def due_outside(transaction: Transaction, after: int, before: int) -> list[tuple[int, int]]:
    """The channel and guild of each that is not due strictly between these times."""
    sql = "SELECT channel_id, guild_id FROM schedules WHERE due_at <= $1 OR due_at >= $2"
    return [(row[0], row[1]) for row in await transaction.run(sql, after, before)]


async def next_due_at(transaction: Transaction, after: int) -> int | None:
    rows = await transaction.run("SELECT MIN(due_at) FROM schedules WHERE due_at > $1", after)
    return rows[0][0] and int(rows[0][0])
