"""The hourly chores: resume tables, name champions, erase old data and grade missed rounds."""

import logging
from collections.abc import Callable, Collection

from bot.services.clock import Background
from bot.services.wiring import Services
from bot.storage.database import StorageError

log = logging.getLogger(__name__)

HOUSEKEEPING_SECONDS = 3600
# The process that this one replaces may go on opening tables for this long.
DEPLOY_OVERLAP_SECONDS = 60


def start_housekeeping(
    services: Services, background: Background, member_of: Callable[[], Collection[int] | None]
) -> None:
    """`member_of` gives the ids of the bot's servers, or None while it cannot be sure of them."""

    async def do_chores() -> None:
        background.start_later(HOUSEKEEPING_SECONDS, do_chores)
        services.settings.drop_cache()
        try:
            await services.recover()
            await services.archive.decide_weeks()
            if (guild_ids := member_of()) is not None:
                await services.privacy.sweep(guild_ids)
            await services.coaching.grade_missed()
        except StorageError as error:
            log.warning("Housekeeping will be tried again within the hour: %s", error)

    background.start(do_chores())
    background.start_later(DEPLOY_OVERLAP_SECONDS, services.recover)
