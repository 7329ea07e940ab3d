"""Noticing when players cannot reach the bot, although nothing has failed.

A connection can go silent for a minute before discord.py gives it up, and a process can freeze.
discord.py has no public way to send a heartbeat or to see when a shard last heard anything, so
`_ping` uses its private members. tests/hosting/test_gateway.py fails if they change.
"""

import asyncio
import time
from contextlib import suppress

import aiohttp
import discord

from bot.services.clock import FROZEN_IF_LATE_SECONDS
from bot.services.shards import Shards

WATCH_SECONDS = 5
# At most a heartbeat a second, which is half of what Discord lets a connection send.
FRESH_SECONDS = 1
ANSWER_SECONDS = 3
_POLL_SECONDS = 0.02


class GatewayWatch:
    def __init__(self, bot: discord.AutoShardedClient, shards: Shards) -> None:
        self._bot = bot
        self._shards = shards
        self._pings: dict[int, asyncio.Task[None]] = {}
        shards.check = self.check

    async def run(self) -> None:
        while True:
            asleep_at = time.monotonic()
            await asyncio.sleep(WATCH_SECONDS)
            if time.monotonic() > asleep_at + WATCH_SECONDS + FROZEN_IF_LATE_SECONDS:
                for shard_id in self._bot.shards:
                    self._shards.interrupted(shard_id, time.monotonic())
            await asyncio.gather(*map(self.check, self._bot.shards))

    async def check(self, shard_id: int) -> None:
        """Return once the shard has been heard from, or found silent."""
        ping = self._pings.get(shard_id)
        if ping is None or ping.done():
            ping = self._pings[shard_id] = asyncio.create_task(self._ping(shard_id))
        await asyncio.wait([ping], timeout=ANSWER_SECONDS + FRESH_SECONDS)

    async def _ping(self, shard_id: int) -> None:
        shard = self._bot.get_shard(shard_id)
        socket = shard._parent.ws if shard else None
        beats = socket._keep_alive if socket else None
        if not (socket and beats) or time.perf_counter() < beats._last_recv + FRESH_SECONDS:
            return
        asked_at = time.perf_counter()
        with suppress(discord.ConnectionClosed, aiohttp.ClientError, OSError):
            await socket.send_heartbeat(beats.beat())
        while beats._last_recv < asked_at and socket._keep_alive is beats and socket.open:
            if time.perf_counter() > asked_at + ANSWER_SECONDS:
                self._shards.interrupted(shard_id, time.monotonic())
            await asyncio.sleep(_POLL_SECONDS)
