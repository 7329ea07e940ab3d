"""What all tables' publishers share, above all the bot's allowance of channel requests."""

import discord

from bot.services.clock import Background, Clock

# Discord allows a bot 50 a second, however many processes it has.
CHANNEL_REQUESTS_PER_SECOND = 20
_BURST = 5


class Wire:
    def __init__(
        self,
        client: discord.Client,
        clock: Clock,
        background: Background,
        share: float = 1,
    ) -> None:
        """`share` is this process's part of the bot's shards, and so of its allowance."""
        self.client = client
        self.clock = clock
        self.background = background
        self._interval_seconds = 1 / (CHANNEL_REQUESTS_PER_SECOND * share)
        self._next_free_at = 0.0

    def reserve_channel_request(self) -> float:
        """Book the next free slot, and return the time at which it may be used."""
        earliest = self.clock.now() - (_BURST - 1) * self._interval_seconds
        slot_at = max(self._next_free_at, earliest)
        self._next_free_at = slot_at + self._interval_seconds
        return slot_at
