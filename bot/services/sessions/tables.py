"""Everything that a player or moderator can ask of a table."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from blackjack import Move, RoundView
from bot import telemetry
from bot.services import changes, refusals
from bot.services.amounts import Purse, means_everything, parse_cents
from bot.services.bank.bankrolls import Bank
from bot.services.caller import DIRECT_MESSAGES, Caller, Person
from bot.services.refusals import Refusal
from bot.services.servers.settings import Pace
from bot.services.sessions import play, seating
from bot.services.sessions.live import RETRY_SECONDS, Change, LiveTable, TableContext, Unchanged
from bot.services.sessions.state import Event, News, Seat, Table
from bot.services.sessions.view import TableView
from bot.storage import tables
from bot.storage.database import StorageError

log = logging.getLogger(__name__)


class Tables:
    """Each method that changes a table returns once the result is shown, or raises `Refusal`."""

    def __init__(self, around: TableContext, bank: Bank) -> None:
        self._around = around
        self._bank = bank
        self._live: dict[int, LiveTable] = {}
        self._recovering = asyncio.Lock()
        bank.changes.listen(lambda change: self._follow_soon(change))
        telemetry.LIVE_TABLES.set_function(self._live.__len__)

    async def join(
        self, caller: Caller, preset: str | None = None, pace: Pace | None = None
    ) -> None:
        """Take a seat, which is kept even if the rules asked for are then refused."""
        refused: Refusal | None = None

        async def change(table: Table, _: float) -> None:
            nonlocal refused
            opening = not table.is_open
            await self._sit(table, caller, reread=True)
            if opening:
                table.gathering = table.guild_id != DIRECT_MESSAGES
            try:
                refused = None
                seating.choose(table, caller.user_id, preset, pace)
            except Refusal as refusal:
                refused = refusal

        await self._apply_async(caller, change)
        if refused:
            raise refused

    async def choose(self, caller: Caller, preset: str | None, pace: Pace | None) -> None:
        await self._apply(
            caller, lambda table, _: seating.choose(table, caller.user_id, preset, pace)
        )

    async def bet(self, caller: Caller, amount: str | None = None) -> None:
        """Bet. During a round, the caller gets a seat for the next one, but no more."""
        too_late = False

        async def change(table: Table, now: float) -> None:
            nonlocal too_late
            if caller.round_id not in (None, table.round_id):
                cents = parse_cents(amount or "") or 0
                can_offer = not table.game and table.rules.allows_bet(cents)
                raise refusals.OldBetButton(offer=(table.round_id, cents) if can_offer else None)
            # These two depend on what the player has done at other tables.
            reread = amount is None or means_everything(amount)
            seat = await self._sit(table, caller, reread=reread)
            too_late = table.game is not None
            if not too_late:
                seating.bet(table, seat, amount, caller.interaction_id, now)
            elif seat.bet_cents:
                raise refusals.AlreadyDealt

        await self._apply_async(caller, change)
        if too_late:
            raise refusals.SeatedWithoutBet

    async def deal(self, caller: Caller) -> None:
        def change(table: Table, now: float) -> None:
            _check_round(table, caller)
            play.deal_early(table, caller.user_id, now)

        await self._apply(caller, change)

    async def move(self, caller: Caller, move: Move) -> None:
        double_clicks = self._table(caller).double_clicks
        previous = await double_clicks.check_arrival(caller)

        def change(table: Table, now: float) -> None:
            double_clicks.check_turn(caller, table.seat_of(caller.user_id), previous)
            _check_round(table, caller)
            seat = seating.require_seat(table, caller.user_id)
            play.move(table, seat, move, now)
            seat.move_interaction_id = caller.interaction_id

        await self._apply(caller, change)

    async def take_hint(self, caller: Caller) -> tuple[RoundView, int]:
        """The round and the caller's seat number, once their next move is marked as hinted."""
        seen: list[tuple[RoundView, int]] = []

        def change(table: Table, _: float) -> None:
            if not table.settings.hints:
                raise refusals.HintsOff
            _check_round(table, caller)
            seat = seating.require_seat(table, caller.user_id)
            seen.append((play.take_hint(table, seat), seat.number))

        await self._apply(caller, change)
        return seen[-1]

    async def leave(self, caller: Caller) -> None:
        def change(table: Table, _: float) -> None:
            seat = table.seat_of(caller.user_id)
            if seat is None:
                raise refusals.AlreadyLeft
            if table.game and seat.bet_cents:
                _check_round(table, caller)
            seating.vacate(table, seat)
            table.effects.news = News(Event.LEFT, (caller.person.name,))

        await self._apply(caller, change)

    async def show(self, caller: Caller) -> None:
        await self._apply(caller, lambda table, _: _require_open(table))

    async def unseat(self, caller: Caller, person: Person) -> None:
        def change(table: Table, _: float) -> None:
            seat = table.seat_of(person.user_id)
            if seat is None:
                raise refusals.TheyAreNotSeated(name=person.name)
            seating.vacate(table, seat)
            table.effects.news = News(Event.UNSEATED, (person.name,))

        await self._apply(caller, change)

    async def close(self, caller: Caller) -> None:
        def change(table: Table, _: float) -> None:
            _require_open(table)
            for seat in list(table.seats):
                seating.vacate(table, seat)
            table.effects.news = News(Event.CLOSED, (caller.person.name,))

        await self._apply(caller, change)

    async def look(self, caller: Caller) -> TableView:
        """The channel's table as it stands, open or not. Nothing changes."""
        live = self._table(caller)
        return live.view_of(await live.look())

    async def purse(self, caller: Caller) -> Purse:
        account = await self._bank.statement(caller.guild_id, caller.person)
        table = await self._table(caller).look()
        seat = table.seat_of(caller.user_id)
        undealt_cents = seat.bet_cents if seat and not table.game else 0
        return Purse(table.rules, account.balance_cents + undealt_cents, account.last_bet_cents)

    async def last_round_id(self, caller: Caller) -> int | None:
        return (await self._table(caller).look()).last_round_id

    async def refresh(self, caller: Caller, *user_ids: int) -> None:
        await self._follow(changes.Change(caller.guild_id, user_ids))

    def _follow_soon(self, change: changes.Change) -> None:
        self._around.background.start(self._follow(change))

    async def _follow(self, changed: changes.Change) -> None:
        async def change(table: Table, _: float) -> None:
            concerned = not changed.user_ids or any(map(table.seat_of, changed.user_ids))
            if not (table.is_open and concerned):
                raise Unchanged
            table.effects.visible = not table.rests_on_showdown

        for live in [one for one in self._live.values() if one._guild_id == changed.guild_id]:
            with suppress(StorageError):  # The table tries again by itself.
                await live.act(change)

    async def unseat_everywhere(self, user_id: int) -> None:
        """Free every seat of this player's that has no stake on it, without naming them."""

        async def change(table: Table, _: float) -> None:
            seat = table.seat_of(user_id)
            if seat is None or seat.bet_cents:
                raise Unchanged
            seating.vacate(table, seat)
            table.effects.visible = not table.rests_on_showdown

        for live in [live for live in self._live.values() if live.seats(user_id)]:
            await live.act(change)

    async def recover(self) -> None:
        """Load this process's open tables, which starts their clocks and redraws stale ones."""
        async with self._recovering:
            await self._recover()

    async def _recover(self) -> None:
        around = self._around
        try:
            found = await around.database.read(tables.needing_attention)
        except StorageError as error:
            log.warning("Could not list the open tables, and will try again: %s", error)
            around.background.start_later(RETRY_SECONDS, self.recover)
            return
        ours = [one for one in found if around.shards.owns(one[1])]
        unknown = sum(channel_id not in self._live for channel_id, _, _ in ours)
        for channel_id, guild_id, version in ours:
            if around.background.stopping:
                return
            await self._table_in(guild_id, channel_id).resume(version)
        if unknown:
            log.info("Tables resumed: %d", unknown)

    async def _sit(self, table: Table, caller: Caller, *, reread: bool) -> Seat:
        seating.check_channel(table, caller)
        seat = table.seat_of(caller.user_id)
        if seat is None or reread or seat.account.name != caller.person.name:
            return seating.sit(table, await self._bank.account(caller.guild_id, caller.person))
        return seating.sit(table, seat.account)

    async def _apply(self, caller: Caller, step: Callable[[Table, float], None]) -> None:
        async def change(table: Table, now: float) -> None:
            step(table, now)

        await self._apply_async(caller, change)

    async def _apply_async(self, caller: Caller, change: Change) -> None:
        live = self._table(caller)
        try:
            showing = await live.act(change, caller)
        except Refusal as refusal:
            # An old button may be all that the player can see, if the showdown never got through.
            missed = isinstance(refusal, refusals.OldButton) and await live.repeat_showdown(caller)
            if missed:
                await asyncio.shield(missed)
            raise
        if showing:
            await asyncio.shield(showing)

    def _table(self, caller: Caller) -> LiveTable:
        return self._table_in(caller.guild_id, caller.channel_id)

    def _table_in(self, guild_id: int, channel_id: int) -> LiveTable:
        if channel_id not in self._live:
            self._live[channel_id] = LiveTable(
                self._around, guild_id, channel_id, lambda: self._live.pop(channel_id, None)
            )
        return self._live[channel_id]


def _check_round(table: Table, caller: Caller) -> None:
    if caller.round_id not in (None, table.round_id):
        raise refusals.OldButton


def _require_open(table: Table) -> None:
    if not table.is_open:
        raise refusals.NoTable
