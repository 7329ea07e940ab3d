"""Discord resets the token of a bot that logs in too often, as one that crashes in a loop would."""

import asyncio
import logging

import discord

log = logging.getLogger(__name__)

PLENTY = 100
KEPT_FOR_RECONNECTING = 10


async def wait_if_few_logins_remain(bot: discord.AutoShardedClient) -> None:
    # The documented `fetch_session_start_limits` leaves out the number of shards.
    recommended_shards, _, limit = await bot.http.get_bot_gateway()
    needed = len(bot.shard_ids or ()) or bot.shard_count or recommended_shards
    if seconds := wait_seconds(limit["remaining"], needed, limit["reset_after"] / 1000):
        log.warning(
            "Only %d of today's %d logins to Discord remain, so the bot waits %.0f s before it "
            "takes one. Look further up this log for what keeps restarting it",
            limit["remaining"],
            limit["total"],
            seconds,
        )
        await asyncio.sleep(seconds)


def wait_seconds(remaining: int, needed: int, seconds_to_reset: float) -> float:
    """Spreads the last logins over the rest of the day, so that a repaired bot is soon back."""
    if remaining - needed >= PLENTY:
        return 0
    starts_left = (remaining - KEPT_FOR_RECONNECTING) // needed
    return seconds_to_reset / max(starts_left, 1)
