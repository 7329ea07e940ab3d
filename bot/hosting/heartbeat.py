"""Fetches HEARTBEAT_URL while the bot is healthy, so that a monitor notices when it is not.

The address is never logged: whoever has it can tell the monitor that all is well.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine

import aiohttp

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 60
TIMEOUT_SECONDS = 10


async def send_heartbeats(
    url: str,
    trouble: Callable[[], Awaitable[str | None]],
    sleep: Callable[[float], Coroutine[None, None, None]] = asyncio.sleep,
) -> None:
    """Runs until cancelled. A run of failures is logged once, and so is its end."""
    last_failure = None
    while True:
        async with asyncio.TaskGroup() as minute:
            minute.create_task(sleep(HEARTBEAT_SECONDS))
            if await trouble() is None:
                failure = await _fetch(url)
                if failure and not last_failure:
                    log.warning("HEARTBEAT_URL failed (%s); it is tried every minute", failure)
                elif last_failure and not failure:
                    log.info("HEARTBEAT_URL answers again")
                last_failure = failure


async def _fetch(url: str) -> str | None:
    """What went wrong, if anything."""
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS), aiohttp.request("GET", url) as response:
            return None if response.ok else f"status {response.status}"
    except (aiohttp.ClientError, OSError, ValueError) as error:
        return type(error).__name__
