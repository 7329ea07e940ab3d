"""Tournaments and their entrants. bot/services/tournaments has their rules."""

import json
from dataclasses import dataclass, replace
from enum import StrEnum

from blackjack import Rules
from bot.moved import forwarding
from bot.storage import stacks
from bot.storage.database import NewerFormat, Row, Transaction
from bot.storage.stacks import Stack

__getattr__ = forwarding(__name__)

PLAN_VERSION = 1

_SELECT = (
    "SELECT id, guild_id, channel_id, plan, stage, stage_began_at, ms_left, ends_at, called_off,"
    " card_id, card_stage, starts_by FROM tournaments"
)


class Stage(StrEnum):
    SIGN_UP = "sign-up"
    HEAT = "heat"
    FINAL = "final"
    OVER = "over"


class CalledOff(StrEnum):
    """Why a tournament is over without a result."""

    CANCELLED = "cancelled"
    TOO_FEW = "too few"
    NEVER_STARTED = "never started"
    NOBODY_PLAYED = "nobody played"
    NO_CHANNEL = "no channel"
    MISSED = "missed"


@dataclass(frozen=True, slots=True)
class Plan:
    """What its admin chose. Nothing changes it afterwards."""

    name: str
    rounds: int
    chips_cents: int
    rules: Rules
    heat_minutes: int
    final: bool = True
    prize_cents: int = 0


@dataclass(frozen=True, slots=True)
class Entrant:
    account_id: int
    user_id: int | None
    name: str | None
    """None, like the id, for a player who was forgotten after the end."""
    heat: Stack | None = None
    final: Stack | None = None


@dataclass(frozen=True, slots=True)
class Tournament:
    id: int
    guild_id: int
    channel_id: int
    plan: Plan
    stage: Stage
    stage_began_at: int
    ms_left: int | None = None
    """None while the stage has no clock."""
    ends_at: int | None = None
    called_off: CalledOff | None = None
    card_id: int = 0
    """Its message. This and the next are named for their columns."""
    card_stage: Stage | None = None
    """The stage that its message shows."""
    entrants: tuple[Entrant, ...] = ()
    """In order of entry. Only `with_entrants` reads them."""
    starts_by: int | None = None
    """If a schedule opened it, the latest at which it may start by itself."""


def _tournament(row: Row) -> Tournament:
    number, guild_id, channel_id, plan, stage, began_at, ms_left, ends_at, *rest = row
    why, posted, shown, starts_by = rest
    return Tournament(
        number,
        guild_id,
        channel_id,
        read_plan(f"Tournament {number}", plan),
        Stage(stage),
        began_at,
        ms_left,
        ends_at,
        why and CalledOff(why),
        posted,
        shown and Stage(shown),
        starts_by=starts_by,
    )


def read_plan(whose: str, text: str) -> Plan:
    values = json.loads(text)
    if (version := values.pop("version")) > PLAN_VERSION:
        raise NewerFormat(whose, version, PLAN_VERSION)
    return Plan(**values | {"rules": Rules(**values["rules"])})


def plan_text(plan: Plan) -> str:
    values = {name: getattr(plan, name) for name in Plan.__match_args__}
    return json.dumps(values | {"version": PLAN_VERSION, "rules": plan.rules.to_dict()})


async def create(
    transaction: Transaction, guild_id: int, channel_id: int, plan: Plan, now: float
) -> int | None:
    """Its id, unless the channel already has one that is not over."""
    rows = await transaction.run(
        "INSERT INTO tournaments (guild_id, channel_id, plan, stage, stage_began_at)"
        " VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING RETURNING id",
        guild_id,
        channel_id,
        plan_text(plan),
        Stage.SIGN_UP.value,
        int(now),
    )
    return int(rows[0][0]) if rows else None


async def find(
    transaction: Transaction, tournament_id: int, *, lock: bool = False
) -> Tournament | None:
    """Whatever changes a tournament or its entrants takes its lock first."""
    sql = f"{_SELECT} WHERE id = $1{' FOR UPDATE' if lock else ''}"
    rows = await transaction.run(sql, tournament_id)
    return _tournament(rows[0]) if rows else None


async def latest_in(transaction: Transaction, channel_id: int) -> Tournament | None:
    sql = f"{_SELECT} WHERE channel_id = $1 ORDER BY id DESC LIMIT 1"
    rows = await transaction.run(sql, channel_id)
    return _tournament(rows[0]) if rows else None


async def with_entrants(transaction: Transaction, tournament: Tournament) -> Tournament:
    chips = await stacks.of_tournament(transaction, tournament.id)
    rows = await transaction.run(
        "SELECT account_id, user_id, name FROM entrants LEFT JOIN players USING (account_id)"
        " WHERE tournament_id = $1 ORDER BY id",
        tournament.id,
    )
    entrants = tuple(
        Entrant(one, user_id, name, chips.get((one, Stage.HEAT)), chips.get((one, Stage.FINAL)))
        for one, user_id, name in rows
        if user_id or tournament.stage is Stage.OVER  # They were forgotten while they entered.
    )
    return replace(tournament, entrants=entrants)


async def needing_attention(transaction: Transaction) -> list[tuple[int, int]]:
    """The id and guild of each that is under way, or whose message still says that it is."""
    rows = await transaction.run(
        "SELECT id, guild_id FROM tournaments WHERE COALESCE(card_stage, '') <> 'over'"
    )
    return [(tournament_id, guild_id) for tournament_id, guild_id in rows]


async def begin_stage(
    transaction: Transaction,
    tournament_id: int,
    stage: Stage,
    now: float,
    *,
    seconds: int | None = None,
    called_off: CalledOff | None = None,
) -> None:
    await transaction.run(
        "UPDATE tournaments SET stage = $2, stage_began_at = $3, ms_left = $4, ends_at = $5,"
        " called_off = $6 WHERE id = $1",
        tournament_id,
        stage.value,
        int(now),
        seconds and seconds * 1000,
        seconds and round(now + seconds),
        called_off and called_off.value,
    )


async def run_clock_down(
    transaction: Transaction, tournament_id: int, stage: Stage, ms_left: int, ends_at: int
) -> None:
    """Two processes may both be counting, so the clock only ever goes down."""
    await transaction.run(
        "UPDATE tournaments SET ms_left = $3, ends_at = $4"
        " WHERE id = $1 AND stage = $2 AND ms_left >= $3",
        tournament_id,
        stage.value,
        ms_left,
        ends_at,
    )


async def note_message(
    transaction: Transaction, tournament_id: int, message_id: int, stage: Stage
) -> int:
    """Keep the later of this message and the stored one. Returns the id that was stored before."""
    stored = await find(transaction, tournament_id, lock=True)
    if stored and message_id >= stored.card_id:
        sql = "UPDATE tournaments SET card_id = $2, card_stage = $3 WHERE id = $1"
        await transaction.run(sql, tournament_id, message_id, stage.value)
    return stored.card_id if stored else 0


async def count_entrants(transaction: Transaction, tournament_id: int) -> int:
    sql = "SELECT COUNT(*) FROM entrants WHERE tournament_id = $1"
    ((count,),) = await transaction.run(sql, tournament_id)
    return int(count)


async def entrant_id(transaction: Transaction, tournament_id: int, user_id: int) -> int | None:
    """The account under which this player has entered, if they have."""
    rows = await transaction.run(
        "SELECT account_id FROM players JOIN entrants USING (account_id)"
        " WHERE tournament_id = $1 AND user_id = $2",
        tournament_id,
        user_id,
    )
    return int(rows[0][0]) if rows else None


async def enter(transaction: Transaction, tournament_id: int, account_id: int) -> None:
    sql = "INSERT INTO entrants (tournament_id, account_id) VALUES ($1, $2)"
    await transaction.run(sql, tournament_id, account_id)


async def withdraw(transaction: Transaction, tournament_id: int, account_id: int) -> None:
    """Any chips of theirs stay in the ledger, but belong to nobody and cannot be staked."""
    theirs = "stacks WHERE tournament_id = $1 AND owner_id = $2"
    for sql in (
        f"UPDATE accounts SET closed = 1 WHERE id IN (SELECT account_id FROM {theirs})",
        f"DELETE FROM tables WHERE id IN (SELECT table_id FROM {theirs} AND stage = 'heat')",
        f"DELETE FROM {theirs}",
    ):
        await transaction.run(sql, tournament_id, account_id)
    await delete_entrant(transaction, tournament_id, account_id)


async def delete_entrant(transaction: Transaction, tournament_id: int, account_id: int) -> None:
    """They leave the standings, and their chips are left as they are."""
    sql = "DELETE FROM entrants WHERE tournament_id = $1 AND account_id = $2"
    await transaction.run(sql, tournament_id, account_id)


async def lock_entered(transaction: Transaction, user_id: int) -> list[tuple[int, int, int]]:
    """The id and guild of each unfinished tournament that this player is in, and their account."""
    rows = await transaction.run(
        "SELECT tournament_id, guild_id, account_id FROM players JOIN entrants USING (account_id)"
        " WHERE user_id = $1 AND tournament_id IN"
        " (SELECT id FROM tournaments WHERE stage <> 'over') ORDER BY tournament_id",
        user_id,
    )
    unfinished = "SELECT 1 FROM tournaments WHERE id = $1 AND stage <> 'over' FOR UPDATE"
    return [(row[0], row[1], row[2]) for row in rows if await transaction.run(unfinished, row[0])]


async def erase_one_of(transaction: Transaction, guild_id: int) -> bool:
    return await _erase_one(transaction, "guild_id = $1", guild_id)


async def erase_one_ended_before(transaction: Transaction, before: int) -> bool:
    return await _erase_one(transaction, "card_stage = 'over' AND stage_began_at < $1", before)


async def _erase_one(transaction: Transaction, condition: str, value: int) -> bool:
    """Delete a tournament that meets the condition, with its tables and chips, if any does."""
    found = await transaction.run(f"SELECT id FROM tournaments WHERE {condition} LIMIT 1", value)
    if not found:
        return False
    ((tournament_id,),) = found
    await stacks.erase(transaction, tournament_id=tournament_id)
    for table in ("entrants", "removals", "nights"):
        await transaction.run(f"DELETE FROM {table} WHERE tournament_id = $1", tournament_id)
    await transaction.run("DELETE FROM tournaments WHERE id = $1", tournament_id)
    return True
