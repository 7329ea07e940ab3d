"""Which tables are in memory. One with a clock stays; one without rests for a while, then goes."""

from collections import OrderedDict
from collections.abc import Iterator

from bot import telemetry
from bot.services.clock import Timer, monotonic
from bot.services.sessions.live import LiveTable, TableContext
from bot.services.sessions.state import Seating, Setup

SWEEP_SECONDS = 60
MAX_RESTING = 200
MAX_RESTING_IN_SERIES = 2_000
"""Counted apart, since all of a tournament's hundreds of tables are in use at once."""
# A personal table rests for as long as its token lasts: nothing else can remove a private message.
REST_SECONDS = {Seating.ANYONE: 60, Seating.OWNER: 14 * 60}


class TablesInMemory:
    def __init__(self, context: TableContext) -> None:
        self._context = context
        self._tables: dict[int, LiveTable] = {}
        self._resting_since: OrderedDict[int, float] = OrderedDict()
        self._resting_in_series_since: OrderedDict[int, float] = OrderedDict()
        self._sweep_timer: Timer | None = None
        telemetry.LIVE_TABLES.set_function(self._tables.__len__)

    def __contains__(self, table_id: int) -> bool:
        return table_id in self._tables

    def __iter__(self) -> Iterator[LiveTable]:
        return iter(list(self._tables.values()))

    def get(self, setup: Setup) -> LiveTable:
        live = self._tables.get(setup.id)
        if live is None or _has_changed_wallet(live, setup):
            live = self._tables[setup.id] = LiveTable(self._context, setup, self._rest)
        if not live.has_timer:
            self._rest(live)
        return live

    def _rest(self, live: LiveTable) -> None:
        table_id, clock = live.setup.id, self._context.clock
        if self._tables.get(table_id) is not live:
            return
        resting, limit = self._resting_since, MAX_RESTING
        if live.in_series:
            resting.pop(table_id, None)
            resting, limit = self._resting_in_series_since, MAX_RESTING_IN_SERIES
        resting[table_id] = monotonic(clock)
        resting.move_to_end(table_id)
        for _ in range(min(len(resting) - limit, 2)):
            self._drop(resting, next(iter(resting)))
        self._sweep_timer = self._sweep_timer or clock.call_later(SWEEP_SECONDS, self._sweep)

    def _sweep(self) -> None:
        clock, both = self._context.clock, (self._resting_since, self._resting_in_series_since)
        for resting in both:
            for table_id, since in list(resting.items()):
                if monotonic(clock) >= since + REST_SECONDS[self._tables[table_id].setup.seating]:
                    self._drop(resting, table_id)
        self._sweep_timer = clock.call_later(SWEEP_SECONDS, self._sweep) if any(both) else None

    def _drop(self, resting: OrderedDict[int, float], table_id: int) -> None:
        live = self._tables[table_id]
        if live.busy and not live.has_timer:
            resting.move_to_end(table_id)
            return
        del resting[table_id]
        if not live.has_timer:
            self._tables.pop(table_id).unload()


def _has_changed_wallet(live: LiveTable, setup: Setup) -> bool:
    """A channel that was seen through a user install, before its server added the bot."""
    shared = setup.seating is Seating.ANYONE
    return shared and live.setup.wallet != setup.wallet and not (live.has_timer or live.busy)
