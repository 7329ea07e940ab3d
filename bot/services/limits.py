"""How much costly work a player and a server may ask of this process, which all servers share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from cachetools import TLRUCache

from bot.services import refusals
from bot.services.caller import DIRECT_MESSAGES, Caller
from bot.services.clock import Clock, monotonic

_REMEMBERED_PERIODS = 20_000


@dataclass(frozen=True, slots=True, eq=False)
class Limit:
    """So many uses in a period, which starts with the first. The manual lists each limit."""

    per_player: int
    per_server: int
    seconds: int


LOOKUPS = Limit(per_player=25, per_server=100, seconds=5)
"""Reading that takes some milliseconds, or that grows with a server or a player's past."""
PICTURES = Limit(per_player=50, per_server=250, seconds=5)
"""Those in replies. A table's own are dropped by how late they are."""
SETTINGS = Limit(per_player=30, per_server=40, seconds=60)
"""A change can redraw every table in a server."""
NEW_CHARTS = Limit(per_player=15, per_server=20, seconds=60)
"""Rules that may need their strategy worked out, which takes about a second."""
WHOLE_SERVER = Limit(per_player=6, per_server=6, seconds=60)
"""Work that reads or writes every one of a server's players."""


@dataclass(slots=True)
class _Period:
    ends_at: float
    uses: int = 0


class Limits:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._periods: TLRUCache[tuple[Limit, str, int], _Period] = TLRUCache(
            _REMEMBERED_PERIODS, lambda _, period, __: period.ends_at, lambda: monotonic(clock)
        )
        self._busy_servers: set[int] = set()

    def count(self, limit: Limit, caller: Caller) -> None:
        """Count one use, or refuse it. Check permissions first, so that nobody else uses it up."""
        player = self._period(limit, "player", caller.user_id)
        if player.uses >= limit.per_player:
            raise refusals.PlayerAtLimit(limit.per_player, limit.seconds, self._time_of_end(player))
        if caller.guild_id != DIRECT_MESSAGES:  # Strangers everywhere share that id.
            server = self._period(limit, "server", caller.guild_id)
            if server.uses >= limit.per_server:
                again_at = self._time_of_end(server)
                raise refusals.ServerAtLimit(limit.per_server, limit.seconds, again_at)
            server.uses += 1
        player.uses += 1

    @contextmanager
    def whole_server(self, caller: Caller) -> Iterator[None]:
        """Around work on all of a server's players, of which it may have one under way."""
        if caller.guild_id in self._busy_servers:
            raise refusals.ServerBusy
        self.count(WHOLE_SERVER, caller)
        self._busy_servers.add(caller.guild_id)
        try:
            yield
        finally:
            self._busy_servers.remove(caller.guild_id)

    def _period(self, limit: Limit, whose: str, their_id: int) -> _Period:
        fresh = _Period(monotonic(self._clock) + limit.seconds)
        return self._periods.setdefault((limit, whose, their_id), fresh)

    def _time_of_end(self, period: _Period) -> float:
        return self._clock.now() + period.ends_at - monotonic(self._clock)
