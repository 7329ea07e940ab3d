"""A table to and from the database. A round is stored as its seeds and moves, never its cards."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from blackjack import Decision, Rules
from blackjack.record import Replay
from bot.services.caller import Caller
from bot.services.servers.settings import Pace, ServerSettings, Terms
from bot.services.sessions.deadlines import PERSONAL_HAND_SECONDS
from bot.services.sessions.evening import HANDS_BEFORE_A_RECORD, Evening
from bot.services.sessions.kinds import KINDS, Waits
from bot.services.sessions.state import (
    Deals,
    Place,
    Seat,
    Series,
    Settlement,
    Shuffler,
    Table,
    Visit,
)
from bot.services.sessions.view import TableView, showdown_view
from bot.storage import (
    accounts,
    duels,
    ledger,
    rounds,
    servers,
    stacks,
    stats,
    table_state,
    tables,
)
from bot.storage.accounts import Account
from bot.storage.database import Transaction
from bot.storage.rounds import StoredRound
from bot.storage.stacks import Ending, Position
from bot.storage.tables import Shown, TableRow

# Each is left out of the stored state while it is false or zero.
_TABLE_FIELDS = (
    "gathering",
    "warned",
    "commitment_unseen",
    "showdown_revision",
    "deal_revision",
    "clock_revision",
    "secret_revision",
    "locale",
)
_SEAT_FIELDS = (
    "number",
    "bet_cents",
    "bet_interaction_id",
    "hand_revision",
    "missed_rounds",
    "leaving",
    "conceded",
    "away",
    "hinted",
    "nudged",
)


@dataclass(frozen=True, slots=True)
class Stored:
    row: TableRow
    shown: Shown
    state: dict[str, Any]
    accounts: dict[int, Account]
    position: Position | None = None


async def read(transaction: Transaction, table_id: int) -> Stored | None:
    found = await tables.by_id(transaction, table_id)
    if found is None:
        return None
    state = table_state.read(found[0])
    ids = {seat["account"] for seat in state["seats"]} | {visit[0] for visit in state["visits"]}
    players = await accounts.by_id(transaction, ids | _evening_in(state).account_ids)
    alone_in_series = "series" in state and KINDS[state["kind"]].solo
    position = await stacks.position(transaction, *ids) if alone_in_series else None
    return Stored(*found, state, players, position)


def _evening_in(state: dict[str, Any]) -> Evening:
    return Evening.from_json(state["evening"]) if "evening" in state else Evening()


def restore(stored: Stored, settings: ServerSettings, shuffler: Shuffler) -> Table:
    """A player who has been forgotten since has no account, and is left out."""
    row, state = stored.row, stored.state
    table = Table(
        row.id,
        KINDS[state["kind"]],
        Place(
            row.channel_id, state.get("parent_channel"), bool(row.is_private), "token_only" in state
        ),
        row.guild_id,
        settings,
        shuffler,
        secret=bytes.fromhex(state["secret"]),
        version=row.version,
        revision=row.revision,
        shown_revision=stored.shown.revision,
        round_id=row.round_id,
        last_round_id=row.last_round_id,
        seats=[
            Seat(account=account, **{name: seat[name] for name in _SEAT_FIELDS if name in seat})
            for seat in state["seats"]
            if (account := stored.accounts.get(seat["account"]))
        ],
        visits={
            account.user_id: Visit(*visit)
            for visit in state["visits"]
            if (account := stored.accounts.get(visit[0]))
        },
        position=stored.position,
        evening=_evening_in(state).only(stored.accounts),
        past_players={} if state["seats"] else stored.accounts,
        picks={default: (value, times) for default, (value, times) in state["picks"].items()},
        **{name: state[name] for name in _TABLE_FIELDS if name in state},
    )
    if one := state.get("series"):
        ending = one["ending"] and Ending(one["ending"])
        table.series = Series(**one | {"rules": Rules(**one["rules"]), "ending": ending})
    if one := state.get("deals"):
        table.deals = Deals(bytes.fromhex(one["last_secret"]), one["client_seed"])
    if terms := state.get("terms"):
        rules, pace = Rules(**terms["rules"]), Pace(terms["pace"])
        table.frozen_terms = Terms(rules, pace, terms["turn_seconds"], terms["bet_seconds"])
    if "moves" in state:
        table.game = table.new_game()
        table.game.replay(map(Decision.from_dict, state["moves"]))
    return table


async def read_showdown(
    transaction: Transaction, table: Table, round_id: int | None = None
) -> TableView | None:
    """The showdown of this round, or else of the table's last, unless it has been pruned."""
    stored = await rounds.find(transaction, round_id or table.last_round_id or 0)
    if stored is None or not stored.record:
        return None
    settlement = Settlement(Replay.of(stored.record).showdown(), stored.record, stored.accounts)
    players = await accounts.by_id(transaction, stored.accounts.values())
    as_then = {
        account_id: replace(players[account_id], balance_cents=stored.balances_cents[seat])
        for seat, account_id in stored.accounts.items()
        if account_id in players
    }
    return showdown_view(table, stored.id, settlement, as_then)


def _encode(table: Table, evening: Evening) -> str:
    state: dict[str, Any] = {
        "version": table_state.VERSION,
        "kind": table.kind.name,
        "parent_channel": table.place.parent_channel_id,
        "secret": table.secret.hex(),
        "picks": table.picks,
        "seats": [
            {"account": seat.account.id} | _if_set(seat, _SEAT_FIELDS) for seat in table.seats
        ],
        "visits": [
            (one.account_id, one.bet_cents, one.press_id, one.pressed, one.offered)
            for one in table.visits.values()
        ],
        **_if_set(table, _TABLE_FIELDS),
        **_if_set(table.place, ("token_only",)),
        **_if_set(table.kind, ("chips",)),  # For the audit, which knows no kinds.
    }
    if evening.rounds:
        state["evening"] = evening
    if series := table.series:
        state["series"] = asdict(series)
    if deals := table.deals:
        state["deals"] = {"last_secret": deals.last_secret.hex(), "client_seed": deals.client_seed}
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


def _if_set(holder: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(holder, name))}


@dataclass(frozen=True, slots=True)
class Written:
    row: TableRow
    shown: Shown
    accounts: Mapping[int, Account]
    """Everyone seated or just settled, with their new balances; on closing, the evening's too."""
    settled: StoredRound | None
    evening: Evening
    position: Position | None


async def write(
    transaction: Transaction, table: Table, caller: Caller | None, now: float
) -> Written:
    """Store the table together with the money that its action moved."""
    evening = await _evening_afterwards(transaction, table, now)
    row, round_id = await _next_row(transaction, table, evening, now)
    save = tables.save if table.version else tables.create
    shown = await save(transaction, row, caller.interaction_id if caller else None)
    effects = table.effects
    posted = {}
    for entry in sorted(effects.entries, key=lambda entry: entry.account_id):
        entry = replace(entry, round_id=round_id)
        posted[entry.account_id] = await ledger.post(transaction, entry, now)
    if effects.new_usual_bet:
        await accounts.note_bet(transaction, *effects.new_usual_bet)
    current = await _accounts_afterwards(transaction, table, posted)
    if not table.seats:
        current |= await accounts.by_id(transaction, evening.account_ids)
    settled = None
    if settlement := effects.settlement:
        players = settlement.accounts
        balances = {seat: current[one].balance_cents for seat, one in players.items()}
        settled = StoredRound(
            round_id,
            *_where_rounds_are_filed(table),
            settlement.record,
            players,
            balances,
            settled_at=int(now),
            commitment_unseen=settlement.commitment_unseen,
        )
        await rounds.settle(transaction, settled, graded=not table.kind.chips)
        for seat in sorted(settlement.round.seats, key=lambda seat: players[seat.number]):
            if table.kind.chips:
                await stacks.add_round(transaction, players[seat.number])
            else:
                await stats.add_round(transaction, players[seat.number], seat, now)
    return Written(row, shown, current, settled, evening, await _write_series(transaction, table))


async def _evening_afterwards(transaction: Transaction, table: Table, now: float) -> Evening:
    """It must come before the round is added to the stats, which say what would be a record."""
    settlement = table.effects.settlement
    if settlement is None or table.series:
        return table.evening
    evening = table.evening if table.kind.has_timer else table.evening.as_of(now)
    record_seats = []
    for seat in settlement.round.seats:
        account_id = settlement.accounts[seat.number]
        if seat.net_cents > evening.tally_of(account_id).biggest_win_cents:  # Seldom, so cheap.
            past = await stats.read(transaction, account_id)
            if past.hands >= HANDS_BEFORE_A_RECORD and seat.net_cents > past.biggest_win_cents:
                record_seats.append(seat.number)
    return evening.after(settlement.round, settlement.accounts, record_seats, now)


async def _accounts_afterwards(
    transaction: Transaction, table: Table, balances_cents: Mapping[int, int]
) -> dict[int, Account]:
    """Read again, since other tables pay too. A lone player's round skips that, for speed."""
    known = {seat.account.id: seat.account for seat in table.seats}
    involved = known.keys() | balances_cents.keys()
    plays_alone = len(involved) == len(known) == 1 and bool(table.game or balances_cents)
    if not plays_alone or table.effects.new_usual_bet:
        return await accounts.by_id(transaction, involved)
    return {
        account_id: replace(account, balance_cents=balances_cents[account_id])
        if balances_cents
        else account
        for account_id, account in known.items()
    }


async def _write_series(transaction: Transaction, table: Table) -> Position | None:
    series = table.series
    if series and series.ending and table.effects.series_ended:
        await stacks.end(transaction, series.tournament_id, table.id, series.ending)
    if series and series.duel_id:
        if table.effects.settlement or table.effects.series_ended:
            await duels.note_progress(transaction, series.duel_id)
    elif series and table.kind.solo and table.seats and not table.game:
        return await stacks.position(transaction, table.seats[0].account.id)
    return table.position  # Counting it for every move would be a tenth of a full heat's work.


def take_in(table: Table, written: Written) -> None:
    """Give the table what only the database knew: its round's id, and its players' money."""
    table.version, table.position = written.row.version, written.position
    table.round_id, table.last_round_id = written.row.round_id, written.row.last_round_id
    table.evening, table.past_players = written.evening, {} if table.seats else written.accounts
    table.seats = [seat for seat in table.seats if seat.account.id in written.accounts]
    for seat in table.seats:
        seat.account = written.accounts[seat.account.id]


def _where_rounds_are_filed(table: Table) -> tuple[int, int]:
    """The guild and channel to file its rounds under. A solo table moves, so it has no channel."""
    return table.guild_id, 0 if table.kind.solo else table.place.channel_id


async def _next_row(
    transaction: Transaction, table: Table, evening: Evening, now: float
) -> tuple[TableRow, int]:
    """The table's row as it is to be stored, and the round that the action belongs to."""
    where = _where_rounds_are_filed(table)
    settled = table.effects.settlement is not None
    if not table.version:
        await servers.ensure(transaction, table.guild_id)
    round_id = table.round_id or await rounds.number_next(transaction, *where)
    waits_a_day = table.kind.waits is Waits.A_DAY and table.game
    row = TableRow(
        table.place.channel_id,
        table.guild_id,
        table.version + 1,
        table.revision,
        int(table.is_open if table.kind.has_timer else bool(table.bettors)),
        await rounds.number_next(transaction, *where) if settled else round_id,
        round_id if settled else table.last_round_id,
        _encode(table, evening),
        own_id=table.button_id,
        is_private=int(table.place.private),
        due_at=int(now) + PERSONAL_HAND_SECONDS if waits_a_day else None,
    )
    return row, round_id
