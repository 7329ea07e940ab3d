"""Discord's clock, which need not agree with the host's."""

import itertools
import time
from contextlib import contextmanager
from datetime import UTC, datetime

DISCORD_EPOCH_MS = 1_420_070_400_000
SNOWFLAKE_TIME_SHIFT = 22


class Clock:
    def __init__(self, skew_seconds=0.0):
        self.skew_seconds = skew_seconds
        self._skipped_seconds = 0.0
        self._stopped_at_ms = None
        self._serials = itertools.count()

    def skip(self, seconds):
        """Move ahead without waiting. Deadlines and the host's clock do not follow."""
        self._skipped_seconds += seconds

    @contextmanager
    def stopped_at(self, moment_ms):
        self._stopped_at_ms = moment_ms
        try:
            yield
        finally:
            self._stopped_at_ms = None

    @property
    def ahead_seconds(self):
        """Of the true time."""
        return self.skew_seconds + self._skipped_seconds

    def now_ms(self):
        return self._stopped_at_ms or int((time.time() + self.ahead_seconds) * 1000)

    def timestamp(self):
        return datetime.fromtimestamp(self.now_ms() / 1000, UTC).isoformat(timespec="microseconds")

    def snowflake(self, *, shard=0, of=1):
        """A new id, backdated by the few milliseconds that put it on the given shard."""
        elapsed_ms = self.now_ms() - DISCORD_EPOCH_MS
        elapsed_ms -= (elapsed_ms - shard) % of
        serial = next(self._serials) % (1 << SNOWFLAKE_TIME_SHIFT)
        return elapsed_ms << SNOWFLAKE_TIME_SHIFT | serial


def shard_of(guild_id, shard_count):
    """Direct messages, which have no guild, go to shard 0."""
    return (guild_id >> SNOWFLAKE_TIME_SHIFT) % shard_count if guild_id else 0
