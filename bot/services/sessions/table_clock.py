"""A live table's clock: it keeps the countdown in step with events, and sets the alarm."""

from bot.services.clock import Alarm, Job, monotonic
from bot.services.sessions.context import RETRY_SECONDS, TableContext
from bot.services.sessions.deadlines import Countdown
from bot.services.sessions.publishing import Unshown
from bot.services.sessions.state import Table


class TableClock:
    def __init__(self, context: TableContext, guild_id: int, wake: Job) -> None:
        self.countdown = Countdown()
        self.alarm = Alarm(context.background, wake)
        self._context = context
        self._guild_id = guild_id
        self._running = False
        self._database_failed = False

    def follow(self, table: Table) -> None:
        """Set the alarm for whatever can next be due at this table."""
        was_running, self._running = self._running, table.runs_on_timer
        if not self._running:
            self.alarm.cancel()
            return
        if not was_running:  # What went unshown while it was closed must not count against it.
            self.countdown = Countdown()
        now = self._allow_for_interruptions()
        self.countdown.follow(table, now)
        retry_at = now + RETRY_SECONDS
        self.alarm.set(retry_at if self._database_failed else self.countdown.next_alarm(table, now))

    def apply_due(self, table: Table) -> bool:
        """Do to the table what is due, and say whether it must be written."""
        if not table.runs_on_timer:
            return False
        if self._database_failed:  # Only a write shows that it is back, and restarts the clock.
            table.effects.visible = False
            return True
        return self.countdown.apply_due(table, self._allow_for_interruptions())

    def deadline(self, table: Table) -> float | None:
        """The time of day to show, if any. A table that is merely idle shows none."""
        if not (table.runs_on_timer and (table.bettors or table.series)):
            return None
        now = self._now()
        return self._context.clock.now() + self.countdown.ends_at(table, now) - now

    def on_database_failed(self) -> None:
        self._database_failed = True
        self.alarm.set(self._now() + RETRY_SECONDS)

    def on_written(self) -> None:
        if self._database_failed:
            self._database_failed = False
            self.countdown.restart(self._now())

    def on_written_elsewhere(self, revision: int) -> None:
        """Only the process that wrote it knows whether it had an outage, so assume that it did."""
        self.countdown.restart(self._now())
        self.countdown.restart_when_shown(revision, self._now())

    def on_shown(self, revision: int) -> None:
        self.countdown.shown(revision, self._now())

    def on_unshown(self, revision: int, why: Unshown) -> None:
        if why is not Unshown.NOT_YET:
            self.countdown.restart_when_shown(revision, self._now())
        if why is Unshown.CHANNEL_GONE and self.alarm.is_set:
            self.countdown.settle_unseen_at = self._now()
            self.alarm.set(self._now())

    def _allow_for_interruptions(self) -> float:
        """Nobody could act while Discord was unheard or the process stalled. Returns the time."""
        now, heard_since = self._now(), self._context.shards.heard_since(self._guild_id)
        self.countdown.restart(now if heard_since is None else heard_since)
        self.countdown.restart(self.alarm.stalled_until)
        return now

    def _now(self) -> float:
        return monotonic(self._context.clock)
