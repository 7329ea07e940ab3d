"""Everything that can be asked of a table: this finds the table, and hands it the step."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any

from blackjack import Move, RoundView, Rules
from bot.moved import keeps_old_names
from bot.services.amounts import Purse
from bot.services.bank.bankrolls import Bank
from bot.services.caller import Caller, Person
from bot.services.changes import Change
from bot.services.clock import monotonic
from bot.services.servers.settings import Pace
from bot.services.sessions import actions, finding, restoring, store
from bot.services.sessions.actions import Unchanged
from bot.services.sessions.context import RETRY_SECONDS, TableContext
from bot.services.sessions.deadlines import PERSONAL_HAND_SECONDS
from bot.services.sessions.live import LiveTable, Step
from bot.services.sessions.memory import TablesInMemory
from bot.services.sessions.state import Setup
from bot.services.sessions.view import TableView
from bot.storage import stacks, table_state, tables
from bot.storage.database import NewerFormat, StorageError
from bot.storage.stacks import Ending
from bot.storage.tables import TableRow

log = logging.getLogger(__name__)

# After a start, a player whose day ran out in the downtime has this long to come back.
OVERDUE_GRACE_SECONDS = 50 * 60
# Of a server's tables with no timer, after a change. The rest show it at their next press.
MAX_REDRAWN = 200


@keeps_old_names
class Tables:
    """Each method that changes a table returns once the result is shown, or raises `Refusal`."""

    def __init__(self, around: TableContext, bank: Bank) -> None:
        self._context = around
        self._bank = bank
        self._memory = TablesInMemory(around)
        self._recovering = asyncio.Lock()
        self._started_at = inf
        bank.changes.listen(lambda change: around.background.start(self._follow(change)))

    async def move(self, caller: Caller, move: Move) -> None:
        if caller.message_at_ms is not None:  # Version 1's callers mark a press only by this.
            caller.pressed = caller.pressed or f"move:{move}"
        if caller.pressed:
            await self._act_for(caller, actions.move, move)
            return
        live = await self._find(caller, finding.for_a_move)
        async with live.typed_moves:
            await live.screen.wait_for_update()
            await live.act(actions.move, caller, move, caller=caller)

    async def take_hint(self, caller: Caller) -> tuple[RoundView, int]:
        """The round and the caller's seat number, once their next move is marked as hinted."""
        live = await self._find(caller, finding.for_a_move)
        return await live.act(actions.take_hint, caller, caller=caller)

    async def join(
        self, caller: Caller, preset: str | None = None, pace: Pace | None = None
    ) -> None:
        await self._act_for(caller, actions.join, self._bank, preset, pace)

    async def choose(self, caller: Caller, preset: str | None, pace: Pace | None) -> None:
        await self._act_for(caller, actions.choose, preset, pace)

    async def bet(self, caller: Caller, amount: str | None = None) -> None:
        live = await self._find(caller, finding.for_a_bet)
        if not caller.message_id:
            caller.discreet = (await live.look()).kind.hides_bets
        await live.act(actions.bet, caller, self._bank, amount, caller=caller)

    async def bet_again(self, caller: Caller) -> None:
        await self._act_for(caller, actions.bet_again, self._bank)

    async def deal(self, caller: Caller) -> None:
        await self._act_for(caller, actions.deal_early)

    async def leave(self, caller: Caller, *, sure: bool = False) -> None:
        await self._act_for(caller, actions.leave, sure)

    async def unseat(self, caller: Caller, person: Person) -> None:
        await self._act_for(caller, actions.unseat, person)

    async def close(self, caller: Caller) -> None:
        await self._act_for(caller, actions.close)

    async def show(self, caller: Caller) -> None:
        live = await self._find(caller, finding.for_showing)
        await live.act(actions.show, caller, caller=caller)

    async def show_payment(self, press: Caller) -> None:
        """Answer a press that the bank has just paid with the table that it was on."""
        await (await self._find(press)).show_to(press)

    async def is_on_wrong_copy(self, press: Caller) -> bool:
        """Whether a press is on a solo table that is someone else's, or has a newer message."""
        if press.table_id is None:
            return False
        live = await self._find(press)
        table = await live.look()
        leftover = press.on_table and press.message_id < live.screen.message_id
        not_theirs = bool(table.seats) and not table.seat_of(press.user_id)
        return table.kind.solo and (leftover or not_theirs)

    async def bring(self, caller: Caller, table_id: int) -> None:
        live = self._get(table_id, caller.guild_id, caller.channel_id)
        await live.act(actions.show, caller, caller=caller)

    async def take_up(self, table_id: int, guild_id: int, channel_id: int) -> None:
        """Show a table that somebody else has stored, and start its clock."""
        await self._get(table_id, guild_id, channel_id).resume(stored_version=1)

    async def stop_series(
        self, table_id: int, guild_id: int, channel_id: int, ending: Ending
    ) -> None:
        await self._do(self._get(table_id, guild_id, channel_id), actions.stop_series, ending)

    async def dismiss(self, table_id: int, guild_id: int, channel_id: int, person: Person) -> None:
        await self._do(self._get(table_id, guild_id, channel_id), actions.dismiss, person)

    async def wait_for_update(self, table_id: int, guild_id: int, channel_id: int) -> None:
        live = self._get(table_id, guild_id, channel_id)
        await live.look()  # After a restart, this finds what was never shown.
        await live.screen.wait_for_update()

    def let_go(self, table_id: int) -> None:
        """Its series is over, so it need not stay in memory as one in play does."""
        self._memory.let_go(table_id)

    async def play_alone(
        self,
        caller: Caller,
        amount: str | None = None,
        preset: str | None = None,
        *,
        private: bool | None = None,
    ) -> TableView | None:
        """Left out, `private` stays as it was. Returns a timed-out round that was not shown now."""
        account = await self._bank.account(caller.guild_id, caller.person)
        live = self._get(tables.personal_id(account.id), caller.guild_id, caller.channel_id)
        await live.screen.wait_for_update()
        table = await live.look()
        work = partial(store.read_showdown, table=table)
        timed_out = await self._context.database.read(work) if table.timed_out else None
        details = self._bank, amount, preset, private
        await live.act(actions.play_alone, caller, *details, caller=caller)
        return timed_out

    async def look(self, caller: Caller) -> TableView:
        """The caller's table as it stands, open or not. Nothing changes."""
        return await self._view(caller, finding.for_money)

    async def look_at_play(self, caller: Caller) -> TableView:
        """Like `look`, but a table where they play for chips comes first."""
        return await self._view(caller, finding.for_showing)

    async def purse(self, caller: Caller) -> Purse:
        """What the caller could bet at the table that their bet would go to."""
        account = await self._bank.statement(caller.guild_id, caller.person)
        table = await (await self._find(caller, finding.for_a_bet)).look()
        seat = table.seat_of(caller.user_id)
        account = seat.account if seat and table.kind.chips else account
        undealt_cents = seat.bet_cents if seat and not table.game else 0
        funds_cents = account.balance_cents + undealt_cents
        return Purse(table.rules, funds_cents, account.last_bet_cents, table.kind.chips)

    async def personal_purse(self, caller: Caller, preset: str | None) -> Purse:
        account = await self._bank.statement(caller.guild_id, caller.person)
        live = self._get(tables.personal_id(account.id), caller.guild_id, caller.channel_id)
        table = await live.look()
        rules = table.settings.terms(preset).rules if preset else table.rules
        return Purse(rules, account.balance_cents, account.last_bet_cents)

    async def last_round_id(self, caller: Caller) -> int | None:
        """In this channel, or failing that at the caller's own table, wherever it is."""
        if here := (await (await self._find(caller, finding.for_showing)).look()).last_round_id:
            return here
        row = await self._personal_row(caller)
        return row.last_round_id if row else None

    async def waiting_hand(self, caller: Caller) -> int | None:
        """The id of the caller's personal table, if it holds a stake of theirs."""
        row = await self._personal_row(caller)
        return row.id if row and row.is_open else None

    async def seats_elsewhere(self, caller: Caller) -> list[tuple[int, Rules]]:
        """The channel and rules of this server's other shared tables at which the caller sits."""
        shared = [
            await live.look()
            for live in self._memory.of_server(caller.guild_id, [caller.user_id])
            if live.setup.kind.open_to_anyone and live.setup.id != caller.channel_id
        ]
        return [(one.id, one.rules) for one in shared if one.seat_of(caller.user_id)]

    async def refresh(self, caller: Caller, *user_ids: int) -> None:
        """Redraw the server's tables. A change made through the services does this by itself."""
        await self._follow(Change(caller.guild_id, user_ids))

    async def release_stakes(self, guild_id: int, user_id: int | None) -> None:
        """Return the undealt bets of one player or of all, and play out their personal hands."""
        work = partial(tables.staked_in, guild_id=guild_id, user_id=user_id)
        for row in await self._context.database.read(work):
            if not table_state.read(row).get("chips"):
                await self._do(self._of(row), actions.release_stakes, user_id)

    async def remove_player(self, guild_id: int, user_id: int) -> None:
        """Free their seats in one server. Hands that have been dealt are played out and paid."""
        work = partial(tables.seating, guild_id=guild_id, user_id=user_id)
        for row in await self._context.database.read(work):
            await self._do(self._of(row), actions.remove, user_id)
        await self.release_stakes(guild_id, user_id)

    async def unseat_everywhere(self, user_id: int) -> None:
        """Play out this player's personal hands, and free every seat of theirs with no stake."""
        for row in await self._context.database.read(partial(tables.owned_by, user_id=user_id)):
            await self._do(self._of(row), actions.release_stakes, user_id)
        for one in await self._context.database.read(partial(stacks.in_play, user_id=user_id)):
            live = self._get(one.table_id, one.guild_id, one.channel_id)
            await self._do(live, actions.release_stakes, user_id)
        for live in self._memory:
            if live.may_seat(user_id):
                await self._do(live, actions.forget, user_id)

    async def finish_restore(self) -> None:
        """Make a restored database safe to play on. It must come before any other call."""
        await restoring.finish_restore(self._context)

    async def recover(self) -> None:
        """Load this process's open tables, which starts their clocks and redraws stale ones.

        Also time out the personal hands that have waited a day.
        """
        async with self._recovering:
            try:
                await self._resume_open_tables()
                await self._time_out_waiting_hands()
            except StorageError as error:
                log.warning("Could not list the open tables, and will try again: %s", error)
                self._context.background.start_later(RETRY_SECONDS, self.recover)

    async def _resume_open_tables(self) -> None:
        context = self._context
        found = await context.database.read(tables.needing_attention)
        ours = [one for one in found if context.shards.owns(one[1])]
        unknown = sum(table_id not in self._memory for table_id, _, _ in ours)
        for table_id, guild_id, version in ours:
            if context.background.stopping:
                return
            await self._get(table_id, guild_id, channel_id=table_id).resume(version)
        if unknown:
            log.info("Tables resumed: %d", unknown)

    async def _time_out_waiting_hands(self) -> None:
        context, now = self._context, monotonic(self._context.clock)
        self._started_at = min(self._started_at, now)
        if now < self._started_at + OVERDUE_GRACE_SECONDS:
            return
        latest = int(context.clock.now()) + PERSONAL_HAND_SECONDS
        await context.database.write(partial(tables.make_due_by, latest=latest), durable=False)
        for row in await context.database.read(partial(tables.overdue, now=context.clock.now())):
            reachable = context.shards.heard_since(row.guild_id) is not None
            if reachable and context.shards.owns(row.guild_id) and not context.background.stopping:
                with suppress(NewerFormat):
                    await self._do(self._of(row), actions.time_out_waiting_hand, row.version)

    async def _follow(self, change: Change) -> None:
        concerned = self._memory.of_server(change.guild_id, change.user_ids)
        timed = [live for live in concerned if live.clock.alarm.is_set]
        others = [live for live in concerned if not live.clock.alarm.is_set]
        for live in timed + others[-MAX_REDRAWN:]:
            with suppress(StorageError, NewerFormat):  # The table tries again by itself.
                await self._do(live, actions.follow_change, change.user_ids)

    async def _act_for(self, caller: Caller, step: Step[Any], *arguments: Any) -> None:
        await (await self._find(caller)).act(step, caller, *arguments, caller=caller)

    async def _do(self, live: LiveTable, step: Step[None], *arguments: Any) -> None:
        """A step that nobody at the table asked for."""
        with suppress(Unchanged):
            await live.act(step, *arguments)

    async def _find(self, caller: Caller, choose: finding.Choice | None = None) -> LiveTable:
        return await finding.find(self._context, self._memory, caller, choose)

    async def _view(self, caller: Caller, choose: finding.Choice) -> TableView:
        live = await self._find(caller, choose)
        table = await live.look()
        return live.screen.view_of(table)

    async def _personal_row(self, caller: Caller) -> TableRow | None:
        rows = await self._context.database.read(partial(tables.owned_by, user_id=caller.user_id))
        return next((row for row in rows if row.guild_id == caller.guild_id), None)

    def _of(self, row: TableRow) -> LiveTable:
        return self._get(row.id, row.guild_id, row.channel_id)

    def _get(self, table_id: int, guild_id: int, channel_id: int) -> LiveTable:
        return self._memory.get(Setup(table_id, guild_id, channel_id))
