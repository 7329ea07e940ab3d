"""Delivers a tournament's message."""

from bot.services.caller import Caller
from bot.services.sessions.publishing import Unshown
from bot.services.tournaments.view import TournamentView
from bot.ui.channel_messages import ChannelMessages
from bot.ui.tournament.message import tournament_page


class ChannelPublisher(ChannelMessages):
    async def show(
        self, view: TournamentView, message_id: int, caller: Caller | None, *, anew: bool
    ) -> int | Unshown:
        page = tournament_page(view)
        return await self.show_page(page, view.channel_id, message_id, caller, anew=anew)
