"""Posts a game night's notices in its channel."""

from bot.services.nights.notices import Notice
from bot.services.servers.settings import ServerSettings
from bot.services.sessions.publishing import Unshown
from bot.ui.discord_errors import DISCORD_FAILURES, UNKNOWN_CHANNEL, error_code, note_failure
from bot.ui.nights.notices import notice_page
from bot.ui.page import Abilities
from bot.ui.readers import language_for
from bot.ui.table.requests import PublisherContext
from bot.ui.table.routes import Channel


class ChannelAnnouncer:
    def __init__(self, context: PublisherContext) -> None:
        self._context = context

    async def post(
        self, channel_id: int, notice: Notice, settings: ServerSettings
    ) -> Unshown | None:
        context, page = self._context, notice_page(notice, language_for(settings))
        channel = Channel(context.client.get_partial_messageable(channel_id), 0)
        context.rate_limit.reserve(context.now())  # So that the tables leave room for it.
        try:
            await context.requests.post(channel, channel_id, page, Abilities())
        except DISCORD_FAILURES as error:
            note_failure("announce a game night", error)
            is_gone = error_code(error) == UNKNOWN_CHANNEL
            return Unshown.CHANNEL_GONE if is_gone else Unshown.DISCORD_FAILS
        return None
