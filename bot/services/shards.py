"""Which servers this process answers for, and since when it has been able to hear them."""

from collections.abc import Collection


class Shards:
    def __init__(self, count: int | None = None, ids: Collection[int] | None = None) -> None:
        self.count = count or 1
        self._ids = ids
        self._connected_at: dict[int, float] = {}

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

    @property
    def all_connected(self) -> bool:
        return len(self._connected_at) == (self.count if self._ids is None else len(self._ids))

    def _shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % self.count
