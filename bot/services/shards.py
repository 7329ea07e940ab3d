"""Which servers this process answers for, and since when it has been able to hear them."""

from collections.abc import Awaitable, Callable, Collection
from math import inf


class Shards:
    def __init__(self, count: int | None = None, ids: Collection[int] | None = None) -> None:
        self.count = count or 1
        self._ids = ids
        self._connected_at: dict[int, float] = {}
        self._heard_since: dict[int, float] = {}
        self.check: Callable[[int], Awaitable[None]] | None = None
        """Finds out whether a shard has gone silent, and if so calls `interrupted`."""

    def owns(self, guild_id: int) -> bool:
        return self._ids is None or self._shard_of(guild_id) in self._ids

    @property
    def share(self) -> float:
        """This process's part of all the shards."""
        return 1 if self._ids is None else len(self._ids) / self.count

    def connected(self, shard_id: int, now: float) -> None:
        self._connected_at[shard_id] = now

    def disconnected(self, shard_id: int) -> None:
        self._connected_at.pop(shard_id, None)

    def connected_since(self, guild_id: int) -> float | None:
        return self._connected_at.get(self._shard_of(guild_id))

    def interrupted(self, shard_id: int, monotonic_seconds: float) -> None:
        """Until this moment, players on this shard may have been unable to act."""
        self._heard_since[shard_id] = monotonic_seconds

    def heard_since(self, guild_id: int) -> float | None:
        """The last interruption's monotonic time, or None while the shard is disconnected."""
        shard_id = self._shard_of(guild_id)
        return self._heard_since.get(shard_id, -inf) if shard_id in self._connected_at else None

    async def confirm(self, guild_id: int) -> None:
        """Bring `heard_since` up to date."""
        if self.check:
            await self.check(self._shard_of(guild_id))

    @property
    def all_connected(self) -> bool:
        return len(self._connected_at) == (self.count if self._ids is None else len(self._ids))

    def _shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % self.count
