"""Which tables are in memory. Any other is read again when its player comes back."""

from collections.abc import Collection, Iterator

from cachetools import TLRUCache

from bot import telemetry
from bot.services.clock import Alarm, monotonic
from bot.services.sessions.context import TableContext
from bot.services.sessions.live import LiveTable
from bot.services.sessions.state import Setup

MAX_IN_PLAY = 4_000
"""Of those with no timer. Each takes about 12 KB."""
MAX_OTHERS = 200
"""Those that were only looked at, or dealt a hand that nobody has played."""
SWEEP_SECONDS = 60
# As long as its token lasts, since nothing else can change or remove a private message.
SOLO_SECONDS = 14 * 60


class TablesInMemory:
    """A table stays while it is busy or has a timer, or else while it is among the recent ones."""

    def __init__(self, context: TableContext) -> None:
        self._context = context
        self._tables: dict[int, LiveTable] = {}
        self._in_play: TLRUCache[int, LiveTable] = TLRUCache(MAX_IN_PLAY, _kept_until, self._now)
        self._others: TLRUCache[int, LiveTable] = TLRUCache(MAX_OTHERS, _kept_until, self._now)
        self._next_sweep = Alarm(context.background, self._sweep)
        telemetry.LIVE_TABLES.set_function(self._tables.__len__)

    def __contains__(self, table_id: int) -> bool:
        return table_id in self._tables

    def __iter__(self) -> Iterator[LiveTable]:
        return iter(list(self._tables.values()))

    def of_server(self, guild_id: int, user_ids: Collection[int]) -> list[LiveTable]:
        """Those that may seat one of these players or, if none is named, all."""
        ours = (live for live in self._tables.values() if live.setup.guild_id == guild_id)
        return [live for live in ours if not user_ids or any(map(live.may_seat, user_ids))]

    def get(self, setup: Setup) -> LiveTable:
        live = self._tables.get(setup.id)
        if live is None or _has_changed_server(live, setup):
            live = self._tables[setup.id] = LiveTable(self._context, setup)
            self._next_sweep.set_by(self._now() + SWEEP_SECONDS)
        if not live.clock.alarm.is_set:
            self._note_use(live)
        return live

    def let_go(self, table_id: int) -> None:
        if live := self._in_play.pop(table_id, None):
            live.in_play = False
            self._note_use(live)
        elif live := self._tables.get(table_id):
            live.in_play = False

    def _note_use(self, live: LiveTable) -> None:
        self._others.pop(live.setup.id, None)
        recent = self._in_play if live.in_play else self._others
        if live.setup.id not in recent and len(recent) == recent.maxsize:
            _, oldest = recent.popitem()
            if oldest.in_play and recent is self._others:
                self._note_use(oldest)
            self._drop_if_unused(oldest.setup.id)
        recent[live.setup.id] = live

    async def _sweep(self) -> None:
        self._next_sweep.cancel()
        for table_id in list(self._tables):
            self._drop_if_unused(table_id)
        if self._tables:
            self._next_sweep.set(self._now() + SWEEP_SECONDS)

    def _drop_if_unused(self, table_id: int) -> None:
        is_recent = table_id in self._in_play or table_id in self._others
        if not (is_recent or self._tables[table_id].busy):
            self._tables.pop(table_id).unload()

    def _now(self) -> float:
        return monotonic(self._context.clock)


def _kept_until(_: int, live: LiveTable, now: float) -> float:
    return now + (SOLO_SECONDS if live.setup.kind.solo else SWEEP_SECONDS)


def _has_changed_server(live: LiveTable, setup: Setup) -> bool:
    """A channel that was seen through a user install, before its server added the bot."""
    return setup.kind.open_to_anyone and live.setup.guild_id != setup.guild_id and not live.busy
