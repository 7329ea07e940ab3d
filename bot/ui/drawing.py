"""A picture is never worth a late answer, or a missing one.

Drawing takes a few milliseconds, and is done on the event loop: on a thread, its many short
NumPy calls fought the loop for the interpreter, which doubled the slowest answers.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from bot import telemetry
from bot.services.clock import monotonic
from bot.services.limits import PICTURES
from bot.services.refusals import Refusal
from bot.ui.context import InteractionContext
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


async def picture_for(context: InteractionContext, draw: Callable[[], Picture]) -> Picture | None:
    return try_drawing(draw) if await may_draw(context) else None


async def may_draw(context: InteractionContext) -> bool:
    """Whether a reply can show a picture, within the limits, while the event loop is keeping up.

    The reply's own age would not do, since it may have waited for a chart on another thread.
    """
    if not context.abilities.pictures:
        return False
    clock = context.services.clock
    asked_at = monotonic(clock)
    await asyncio.sleep(0)
    if monotonic(clock) - asked_at <= MAX_DELAY_SECONDS:
        with suppress(Refusal):
            context.services.limits.count(PICTURES, context)
            return True
    telemetry.PICTURES_SKIPPED.inc()
    return False
