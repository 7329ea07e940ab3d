"""Delivers a duel's message."""

from bot.services.caller import Caller
from bot.services.duels.view import DuelView
from bot.services.sessions.publishing import Unshown
from bot.ui.channel_messages import ChannelMessages
from bot.ui.duel.message import duel_page
from bot.ui.readers import language_for


class DuelMessages(ChannelMessages):
    async def show(
        self, view: DuelView, message_id: int, caller: Caller | None, *, anew: bool
    ) -> int | Unshown:
        picture = view.settings.pictures != "off"
        page = duel_page(view, language_for(view.settings), picture=picture)
        return await self.show_page(page, view.channel_id, message_id, caller, anew=anew)
