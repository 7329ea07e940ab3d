"""One line in the log at the end of each UTC day."""

import logging

from bot.services.clock import DAY_SECONDS, Background, Clock, day_of
from bot.services.status import StatusService
from bot.ui.screens.status import status_line

log = logging.getLogger(__name__)

_DRIFT_SECONDS = 600
"""How early by the time of day a day-long timer may fire."""


def log_status_daily(status: StatusService, clock: Clock, background: Background) -> None:
    """At midnight rather than every 24 hours, which a bot restarted each day would never reach."""

    def schedule(day: int) -> None:
        background.start_later((day + 1) * DAY_SECONDS - clock.now(), lambda: sum_up(day))

    async def sum_up(day: int) -> None:
        schedule(day_of(clock.now() + _DRIFT_SECONDS))
        log.info("Daily summary: %s", status_line(await status.report(day)))

    schedule(day_of(clock.now()))
