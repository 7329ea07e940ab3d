"""The bot's allowance of channel requests, which all tables share."""

# Discord allows a bot 50 a second, however many processes it has.
CHANNEL_REQUESTS_PER_SECOND = 20
_BURST = 5


class ChannelRateLimit:
    def __init__(self, share: float = 1) -> None:
        """`share` is this process's part of the bot's shards, and so of its allowance."""
        self._interval_seconds = 1 / (CHANNEL_REQUESTS_PER_SECOND * share)
        self._next_free_at = float("-inf")

    def reserve(self, now: float) -> float:
        """Book the next free slot, and return the time at which it may be used."""
        slot_at = max(self._next_free_at, now - (_BURST - 1) * self._interval_seconds)
        self._next_free_at = slot_at + self._interval_seconds
        return slot_at
