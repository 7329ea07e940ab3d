"""Drawing off the event loop. A picture is never worth a late answer."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from bot import telemetry
from bot.ui.pictures import Picture

log = logging.getLogger(__name__)

MAX_WAITING = 16
MAX_DELAY_SECONDS = 0.5


class Artist:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "artist")
        self._waiting = 0

    async def draw(self, job: Callable[[], Picture], delay_seconds: float = 0) -> Picture | None:
        """The picture; or None if it fails, or the answer is already this much delayed."""
        if self._waiting >= MAX_WAITING or delay_seconds > MAX_DELAY_SECONDS:
            telemetry.PICTURES_SKIPPED.inc()
            return None
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)
        except Exception:
            telemetry.PICTURES_SKIPPED.inc()
            log.exception("A picture could not be drawn")
            return None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
