"""Mentioning each entrant once when a heat begins, whether or not it was scheduled."""

import logging
from functools import partial

from bot.services.nights.context import NightContext
from bot.services.nights.notices import HeatBegun
from bot.services.sessions.context import RETRY_SECONDS
from bot.storage import nights, tournaments
from bot.storage.database import StorageError, Transaction
from bot.storage.tournaments import Stage, Tournament

log = logging.getLogger(__name__)

IN_ONE_MESSAGE = 72
"""Each takes up to 23 of a message's 2,000 characters, and 500 then take seven messages."""
BETWEEN_MESSAGES_SECONDS = 2
"""A channel takes five messages in five seconds, and its tables need some."""


async def mention_entrants(context: NightContext, heat: Tournament) -> None:
    shared, again = context.shared, partial(mention_entrants, context, heat)

    async def take(transaction: Transaction) -> list[int]:
        stored = await tournaments.find(transaction, heat.id, lock=True)
        if stored is None or stored.stage is not Stage.HEAT:
            return []
        return await nights.take_unmentioned(transaction, heat.id, IN_ONE_MESSAGE)

    try:
        if user_ids := await shared.database.write(take):
            await context.announce(heat.guild_id, heat.channel_id, HeatBegun(heat.id, user_ids))
    except StorageError as error:
        log.warning("Tournament %s will try again to mention its entrants: %s", heat.id, error)
        shared.background.start_later(RETRY_SECONDS, again)
    else:
        if len(user_ids) == IN_ONE_MESSAGE:
            shared.background.start_later(BETWEEN_MESSAGES_SECONDS, again)
