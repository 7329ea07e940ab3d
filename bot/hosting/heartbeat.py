"""Fetches HEARTBEAT_URL while the bot is healthy, so that a monitor notices when it is not.

The address is never logged: whoever has it can tell the monitor that all is well.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import aiohttp

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 60
PATIENCE_SECONDS = 10


async def send_heartbeats(
    url: str,
    trouble: Callable[[], Awaitable[str | None]],
    sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
) -> None:
    """Runs until cancelled. A run of failures is logged once, and so is its end."""
    last_failure = None
    while True:
        next_minute = asyncio.ensure_future(sleep(HEARTBEAT_SECONDS))
        try:
            if await trouble() is None:
                failure = await _fetch(url)
                if failure and not last_failure:
                    log.warning("HEARTBEAT_URL failed (%s); it is tried every minute", failure)
                elif last_failure and not failure:
                    log.info("HEARTBEAT_URL answers again")
                last_failure = failure
            await next_minute
        finally:
            next_minute.cancel()


async def _fetch(url: str) -> str | None:
    """What went wrong, if anything."""
    try:
        async with (
            asyncio.timeout(PATIENCE_SECONDS),
            aiohttp.ClientSession() as session,
            session.get(url) as response,
        ):
            return None if response.ok else f"status {response.status}"
    except (aiohttp.ClientError, OSError, ValueError) as error:
        return type(error).__name__
