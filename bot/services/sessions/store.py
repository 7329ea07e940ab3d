"""A table to and from the database. A round is stored as its seeds and moves, never its cards."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from blackjack import Decision, Move, Rules
from bot.services.caller import Caller
from bot.services.servers.settings import ServerSettings, Terms
from bot.services.sessions.state import Seat, Shuffler, Table
from bot.storage import accounts, ledger, receipts, rounds, servers, stats, tables
from bot.storage.accounts import Account
from bot.storage.database import Transaction
from bot.storage.rounds import StoredRound
from bot.storage.tables import Shown, TableRow

_TABLE_FIELDS = ("preset", "pace", "gathering", "clock_started_at", "showdown_revision")
_SEAT_FIELDS = (
    "number",
    "bet_cents",
    "bet_interaction_id",
    "move_interaction_id",
    "missed_rounds",
    "leaving",
    "conceded",
    "hinted",
    "nudged",
)


@dataclass(frozen=True, slots=True)
class Stored:
    row: TableRow
    shown: Shown
    state: dict[str, Any]
    accounts: dict[int, Account]


async def read(transaction: Transaction, channel_id: int) -> Stored | None:
    found = await tables.load(transaction, channel_id)
    if found is None:
        return None
    state = json.loads(found[0].state)
    seated = await accounts.by_id(transaction, [seat["account"] for seat in state["seats"]])
    return Stored(*found, state, seated)


def restore(stored: Stored, settings: ServerSettings, shuffler: Shuffler) -> Table:
    row, state = stored.row, stored.state
    table = Table(
        row.channel_id,
        row.guild_id,
        settings,
        shuffler,
        secret=bytes.fromhex(state["secret"]),
        version=row.version,
        revision=row.revision,
        round_id=row.round_id,
        last_round_id=row.last_round_id,
        seats=[
            Seat(account=account, **{name: seat[name] for name in _SEAT_FIELDS if name in seat})
            for seat in state["seats"]
            if (account := stored.accounts.get(seat["account"]))  # Else forgotten since.
        ],
        **{name: state[name] for name in _TABLE_FIELDS},
    )
    if terms := state.get("terms"):
        table.frozen_terms = Terms(**{**terms, "rules": Rules(**terms["rules"])})
    if "moves" in state:
        table.game = table.new_game()
        table.game.replay(map(Decision.from_dict, state["moves"]))
    return table


def _encode(table: Table) -> str:
    state: dict[str, Any] = {name: getattr(table, name) for name in _TABLE_FIELDS}
    state["secret"] = table.secret.hex()
    state["seats"] = [
        {"account": seat.account.id}
        | {name: value for name in _SEAT_FIELDS if (value := getattr(seat, name))}
        for seat in table.seats
    ]
    if terms := table.frozen_terms:
        state["terms"] = {
            "rules": terms.rules.to_dict(),
            "pace": terms.pace,
            "turn_seconds": terms.turn_seconds,
            "bet_seconds": terms.bet_seconds,
        }
    if table.game:
        state["moves"] = [decision.to_dict() for decision in table.game.decisions]
    return json.dumps(state, separators=(",", ":"))


def stakes_cents(row: TableRow) -> Counter[int]:
    """What each account has on a stored table, worked out afresh for the audit."""
    state = json.loads(row.state)
    half_bets = {Move.DOUBLE: 2, Move.SPLIT: 2, Move.INSURE: 1}
    stakes: Counter[int] = Counter()
    for seat in state["seats"]:
        moves = [one["move"] for one in state.get("moves", ()) if one["seat"] == seat["number"]]
        raised = sum(half_bets.get(move, 0) for move in moves)
        stakes[seat["account"]] = seat.get("bet_cents", 0) * (2 + raised) // 2
    return stakes


@dataclass(frozen=True, slots=True)
class Written:
    row: TableRow
    shown: Shown
    accounts: Mapping[int, Account]
    """Everyone seated or just settled, with their new balances."""
    settled: StoredRound | None


async def write(
    transaction: Transaction, table: Table, caller: Caller | None, now: float
) -> Written:
    """Store the table together with the money that its action moved."""
    if caller:
        await receipts.issue(transaction, caller.interaction_id)
    row, round_id = await _next_row(transaction, table)
    shown = await (tables.save if table.version else tables.create)(transaction, row)
    effects = table.effects
    involved = {seat.account.id for seat in table.seats}
    for entry in sorted(effects.entries, key=lambda entry: entry.account_id):
        await ledger.post(transaction, replace(entry, round_id=round_id), now)
        involved.add(entry.account_id)
    if effects.new_usual_bet:
        await accounts.note_bet(transaction, *effects.new_usual_bet)
    current = await accounts.by_id(transaction, involved)
    settled = None
    if settlement := effects.settlement:
        players = settlement.accounts
        balances = {seat: current[one].balance_cents for seat, one in players.items()}
        place = table.guild_id, table.channel_id
        settled = StoredRound(round_id, *place, settlement.record, players, balances)
        await rounds.settle(transaction, settled)
        for seat in sorted(settlement.round.seats, key=lambda seat: players[seat.number]):
            await stats.add_round(transaction, players[seat.number], seat)
    return Written(row, shown, current, settled)


def take_in(table: Table, written: Written) -> None:
    """Give the table what only the database knew: its round's id, and its players' money."""
    table.version = written.row.version
    table.round_id, table.last_round_id = written.row.round_id, written.row.last_round_id
    table.seats = [seat for seat in table.seats if seat.account.id in written.accounts]
    for seat in table.seats:
        seat.account = written.accounts[seat.account.id]


async def _next_row(transaction: Transaction, table: Table) -> tuple[TableRow, int]:
    """The table's row as it is to be stored, and the round that the action belongs to."""
    place = table.guild_id, table.channel_id
    settled = table.effects.settlement is not None
    if not table.version:
        await servers.ensure(transaction, table.guild_id)
    round_id = table.round_id or await rounds.number_next(transaction, *place)
    row = TableRow(
        table.channel_id,
        table.guild_id,
        table.version + 1,
        table.revision,
        int(table.is_open),
        await rounds.number_next(transaction, *place) if settled else round_id,
        round_id if settled else table.last_round_id,
        _encode(table),
    )
    return row, round_id
