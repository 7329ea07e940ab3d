"""A tournament in memory: it counts its clock, takes the steps that are due, and shows itself.

It keeps nothing that matters. Every update begins from what is stored, so another process, or
this one after a restart, can carry on from any point.
"""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from math import inf

from bot.moved import forwarding, keeps_old_names
from bot.services import refusals
from bot.services.bank.transaction import BankTransaction
from bot.services.caller import Caller, Person
from bot.services.changes import Change
from bot.services.clock import DAY_SECONDS, TIMER_SLACK_SECONDS, Alarm, monotonic
from bot.services.sessions.context import RETRY_SECONDS, TableContext
from bot.services.sessions.publishing import Unshown
from bot.services.sessions.tables import Tables
from bot.services.tournaments import removal, stages
from bot.services.tournaments.stage_clock import StageClock
from bot.services.tournaments.stages import CallOff, StopTables, Transition
from bot.services.tournaments.store import TournamentTransaction
from bot.services.tournaments.view import TournamentPublisher, TournamentView, view_of
from bot.storage import receipts, tournaments
from bot.storage.database import NewerFormat, StorageError, Transaction
from bot.storage.tournaments import CalledOff, Stage, Tournament

log = logging.getLogger(__name__)
__getattr__ = forwarding(__name__)

EDIT_SECONDS = 5
"""The least time between two edits of a message, within one stage."""
LONGEST_RETRY_SECONDS = 60
RESULT_WAITS_SECONDS = 7 * DAY_SECONDS
"""How long a result that the channel refuses is tried again."""
STOPPED_AT_ONCE = 16
# A deadline that has moved by less than this is not worth an edit.
_DRIFT_SECONDS = 2

Decision = Callable[[Tournament], Transition | StopTables | None]


@dataclass(frozen=True, slots=True)
class TournamentContext:
    """What every live tournament shares."""

    shared: TableContext
    tables: Tables
    publisher: TournamentPublisher
    missed_results: dict[int, "LiveTournament"] = field(default_factory=dict)
    """Those whose result the channel has refused, by its id."""
    listeners: list[Callable[[Tournament], None]] = field(default_factory=list)
    """Each hears when this process first shows a stage of a tournament."""


@keeps_old_names
class LiveTournament:
    def __init__(
        self,
        context: TournamentContext,
        tournament_id: int,
        guild_id: int,
        on_idle: Callable[["LiveTournament"], None],
    ) -> None:
        """`on_idle` hears when there is nothing left to do, ever."""
        self.id = tournament_id
        self._guild_id = guild_id
        self._shared, self._tables = context.shared, context.tables
        self._publisher = context.publisher
        self._missed_results = context.missed_results
        self._listeners = context.listeners
        self._reported_stage: Stage | None = None
        self._on_idle = on_idle
        self._lock = asyncio.Lock()
        self._clock = StageClock()
        self._last: Tournament | None = None
        self._shown: TournamentView | None = None
        self._unrecorded: tuple[Tournament, int] | None = None
        """A message that is in the channel, but that the database has yet to hear of."""
        self._tried_stage: Stage | None = None
        self._next_edit_at = -inf
        self._retry_seconds = EDIT_SECONDS
        self._alarm = Alarm(self._shared.background, self.update_or_retry)
        self._queued = False

    async def ask(self, caller: Caller, decide: Decision = lambda _: None) -> None:
        """Do what a command asks, and answer it with the message."""
        try:
            await self._change(decide, caller)
        except StorageError:  # It may have been stored all the same.
            self._alarm.set_by(self._now() + RETRY_SECONDS)
            raise
        await self.update(caller)

    async def remove(self, person: Person, interaction_id: int | None) -> None:
        async with self._lock:  # Playing out their last hand must not end the stage with them in.
            database = self._shared.database
            await removal.remove(database, self._tables, self.id, person, interaction_id)

    async def lose_channel(self) -> None:
        await self._change(_without_channel)
        await self.update_or_retry()

    def update_now(self) -> None:
        """For what may end a stage. Many calls in a row make one update."""
        if not self._queued:
            self._queued = True
            self._shared.background.start(self.update_or_retry())

    def update_soon(self) -> None:
        """For what only changes the message: as soon as that may be edited."""
        if self._next_edit_at <= self._now() + TIMER_SLACK_SECONDS:
            self.update_now()
        else:
            self._alarm.set_by(self._next_edit_at)

    def pause_until_shown(self) -> None:
        """A table could not be shown. The clock waits until the message can be."""
        self._clock.pause(self._now())
        self._shown = None
        self.update_soon()

    async def update_or_retry(self, caller: Caller | None = None) -> None:
        try:
            await self.update(caller)
        except StorageError as error:
            log.warning("Tournament %s will try again: %s", self.id, error)
        except NewerFormat as error:
            log.error("%s", error)

    async def update(self, caller: Caller | None = None) -> None:
        async with self._lock:
            self._queued = False
            self._alarm.cancel()
            try:
                if self._unrecorded:
                    await self._note_message(*self._unrecorded)
                await self._count()
                if tournament := await self._advance():
                    await self._show(tournament, caller)
                else:
                    self._on_idle(self)  # It has been erased.
            except StorageError:
                self._clock.forget_last_count()
                self._alarm.set_by(self._now() + RETRY_SECONDS)
                raise
            self._alarm.set_by(self._clock.due_at)

    async def _count(self) -> None:
        shared = self._shared
        last = self._last or await shared.database.read(lambda tx: tournaments.find(tx, self.id))
        if not (last and last.ms_left):
            return
        now = self._now()
        if last.stage is Stage.SIGN_UP and last.ends_at:  # An announced start never moves.
            ends_at, seconds = last.ends_at, last.ends_at - shared.clock.now()
            ms_left = round(seconds * 1000) if seconds > TIMER_SLACK_SECONDS else 0
        else:
            await shared.shards.confirm(self._guild_id)
            heard_since = shared.shards.heard_since(self._guild_id)
            ms_left = self._clock.ms_left(last.ms_left, now, heard_since)
            ends_at = round(shared.clock.now() + ms_left / 1000)
            if last.ends_at and abs(ends_at - last.ends_at) < _DRIFT_SECONDS:
                ends_at = last.ends_at
        await shared.database.write(
            lambda tx: tournaments.run_clock_down(tx, self.id, last.stage, ms_left, ends_at),
            durable=False,
        )
        self._clock.run_from(now, ms_left)

    async def _advance(self) -> Tournament | None:
        """Take every step that is due, and return the tournament as they leave it."""
        stopped = None
        while tournament := await self._shared.database.read(self._read):
            if not self._last or tournament.stage is not self._last.stage:
                self._clock.run_from(self._now(), tournament.ms_left)
            self._last = tournament
            decide = partial(stages.next_step, now=self._shared.clock.now())
            match decide(tournament):
                case None:
                    break
                case StopTables() as step if step == stopped:
                    raise RuntimeError(f"tables {step.table_ids} disagree with their stacks")
                case StopTables() as step:
                    await self._stop(stopped := step, tournament)
                case _:
                    await self._change(decide)
        return tournament

    async def _read(self, transaction: Transaction, *, lock: bool = False) -> Tournament | None:
        tournament = await tournaments.find(transaction, self.id, lock=lock)
        return tournament and await tournaments.with_entrants(transaction, tournament)

    async def _change(self, decide: Decision, caller: Caller | None = None) -> None:
        """Decide under the tournament's lock, so that no transition is made twice."""
        shared = self._shared
        settings, now = await shared.settings.get(self._guild_id), shared.clock.now()

        async def work(transaction: Transaction) -> set[int]:
            if caller:
                await receipts.issue(transaction, caller.interaction_id)
            bank = BankTransaction(transaction, self._guild_id, settings, now)
            if tournament := await self._read(transaction, lock=True):
                step = decide(tournament)
                if step and not isinstance(step, StopTables):
                    await TournamentTransaction(bank, tournament, shared.shuffler).apply(step)
            elif caller:
                raise refusals.NoTournament
            return bank.paid

        if paid := await shared.database.write(work):
            shared.settings.changes.announce(Change(self._guild_id, paid))

    async def _stop(self, step: StopTables, tournament: Tournament) -> None:
        where = tournament.guild_id, tournament.channel_id
        for first in range(0, len(step.table_ids), STOPPED_AT_ONCE):
            table_ids = step.table_ids[first : first + STOPPED_AT_ONCE]
            stopping = (self._tables.stop_series(one, *where, step.ending) for one in table_ids)
            for outcome in await asyncio.gather(*stopping, return_exceptions=True):
                if isinstance(outcome, BaseException):
                    raise outcome

    async def _show(self, tournament: Tournament, caller: Caller | None) -> None:
        """In the channel, the final's table comes after the message, and the podium after both."""
        final_id = next((one.final.table_id for one in tournament.entrants if one.final), None)
        where = tournament.guild_id, tournament.channel_id
        if final_id and tournament.stage is Stage.OVER:
            await self._tables.wait_for_update(final_id, *where)
        if caller or tournament.card_stage is not Stage.OVER:
            await self._show_message(tournament, caller)
        else:
            self._on_idle(self)
        if final_id and tournament.stage is Stage.FINAL:
            await self._tables.take_up(final_id, *where)

    async def _show_message(self, tournament: Tournament, caller: Caller | None) -> None:
        stage = tournament.stage
        is_routine = not caller and stage is self._tried_stage
        if is_routine and self._next_edit_at > self._now() + TIMER_SLACK_SECONDS:
            self._alarm.set_by(self._next_edit_at)
            return
        settings = await self._shared.settings.get(self._guild_id)
        view = view_of(tournament, pictures=settings.pictures != "off", settings=settings)
        stage_is_shown = stage is tournament.card_stage
        if is_routine and stage_is_shown and view == self._shown:
            return
        # Players must notice the heat and the result. The final has its table for that.
        anew = caller is not None or not (stage_is_shown or stage is Stage.FINAL)
        if anew and not caller and stage is Stage.OVER:  # A late result must not bury the next.
            work = partial(tournaments.latest_in, channel_id=tournament.channel_id)
            latest = await self._shared.database.read(work)
            anew = latest is None or latest.id == self.id
        shown = await self._publisher.show(view, tournament.card_id, caller, anew=anew)
        self._tried_stage = stage
        if isinstance(shown, Unshown):
            await self._on_unshown(tournament, view, shown)
            return
        self._shown, self._retry_seconds = view, EDIT_SECONDS
        self._next_edit_at = self._now() + EDIT_SECONDS
        self._clock.resume(self._now())
        await self._note_message(tournament, shown)

    async def _on_unshown(self, tournament: Tournament, view: TournamentView, why: Unshown) -> None:
        now = self._now()
        if why is Unshown.DISCORD_FAILS:
            self._clock.pause(now)
            self._shown, self._next_edit_at = None, now + self._retry_seconds
            self._retry_seconds = min(2 * self._retry_seconds, LONGEST_RETRY_SECONDS)
            self._alarm.set_by(self._next_edit_at)
            return
        if why is Unshown.CHANNEL_GONE and tournament.stage is not Stage.OVER:
            await self._change(_without_channel)
            self.update_now()
            return
        waited = self._shared.clock.now() - tournament.stage_began_at
        is_result = tournament.stage is Stage.OVER and why is not Unshown.CHANNEL_GONE
        if is_result and waited < RESULT_WAITS_SECONDS:
            self._missed_results[tournament.channel_id] = self
            # Each wait is twice the last, since Discord bans a bot that is refused too often.
            self._next_edit_at = now + max(waited, EDIT_SECONDS)
            self._alarm.set_by(self._next_edit_at)
            return
        # The channel refuses the bot. Buttons and /tournament show still work, so play goes on.
        self._shown, self._next_edit_at = view, now + LONGEST_RETRY_SECONDS
        self._clock.resume(now)
        await self._note_message(tournament, tournament.card_id)

    async def _note_message(self, tournament: Tournament, message_id: int) -> None:
        """Of two messages, from a repost or from two processes, the earlier is deleted."""
        if (message_id, tournament.stage) != (tournament.card_id, tournament.card_stage):
            self._unrecorded = tournament, message_id
            before = await self._shared.database.write(
                lambda tx: tournaments.note_message(tx, self.id, message_id, tournament.stage)
            )
            self._unrecorded = None
            for earlier in sorted({before, tournament.card_id, message_id} - {0})[:-1]:
                await self._publisher.delete(tournament.channel_id, earlier)
        if tournament.stage is not self._reported_stage:
            self._reported_stage = tournament.stage
            for listener in self._listeners:
                listener(tournament)
        if tournament.stage is Stage.OVER:
            self._on_idle(self)

    def _now(self) -> float:
        return monotonic(self._shared.clock)


def _without_channel(tournament: Tournament) -> Transition | None:
    return None if tournament.stage is Stage.OVER else CallOff(CalledOff.NO_CHANNEL)
