"""A picture is never worth a late answer, or a missing one.

Drawing takes a few milliseconds, and is done on the event loop: on a thread, its many short
NumPy calls fought the loop for the interpreter, which doubled the slowest answers.
"""

import logging
from collections.abc import Callable

from bot import telemetry
from bot.ui.pictures import Picture

log = logging.getLogger(__name__)

MAX_DELAY_SECONDS = 0.3


def try_drawing(draw: Callable[[], Picture], delay_seconds: float = 0) -> Picture | None:
    """The picture; or None if it fails, or if its message is already too much delayed."""
    if delay_seconds <= MAX_DELAY_SECONDS:
        try:
            return draw()
        except Exception:
            log.exception("A picture could not be drawn")
    telemetry.PICTURES_SKIPPED.inc()
    return None
