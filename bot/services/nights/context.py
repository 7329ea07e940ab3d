"""What the parts of game nights share."""

import logging
from dataclasses import dataclass

from bot.services.nights import timetable
from bot.services.nights.notices import Announcer, Notice
from bot.services.nights.roles import Roles
from bot.services.sessions.context import TableContext
from bot.services.sessions.publishing import Unshown
from bot.storage import schedules
from bot.storage.database import Transaction
from bot.storage.schedules import Ended

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class NightContext:
    shared: TableContext
    announcer: Announcer
    roles: Roles

    async def announce(self, guild_id: int, channel_id: int, notice: Notice) -> None:
        """This is also how a channel is found to have been deleted while the bot was away."""
        settings = await self.shared.settings.get(guild_id)
        if await self.announcer.post(channel_id, notice, settings) is Unshown.CHANNEL_GONE:
            await self.lose_channel(channel_id)

    async def lose_channel(self, channel_id: int) -> None:
        now = self.shared.clock.now()

        async def end(transaction: Transaction) -> bool:
            schedule = await schedules.find(transaction, channel_id, lock=True)
            if schedule is None or schedule.ended:
                return False
            await schedules.put(transaction, timetable.ended(schedule, Ended.NO_CHANNEL, now))
            return True

        if await self.shared.database.write(end):
            log.info("Channel %s is gone, so its game nights have ended", channel_id)
