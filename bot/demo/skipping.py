"""/skip, which only the demo has: it moves the clock on."""

from collections.abc import Callable
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.storage import tournaments
from bot.storage.database import Database
from bot.storage.tournaments import Stage
from bot.ui.context import InteractionContext
from bot.ui.dispatcher import answer
from bot.ui.page import Page

_Hours = app_commands.Range[int, 1, 24 * 7]


def skip_command(
    database: Database, move_clock: Callable[[float], None]
) -> app_commands.Command[Any, ..., None]:
    @app_commands.command(
        name="skip", description="Demo only: go to the next sign-up or start, or else an hour on"
    )
    @app_commands.describe(hours="Let this many pass instead. A challenge lasts 1, and a duel 24")
    async def command(interaction: discord.Interaction, hours: _Hours | None = None) -> None:
        async def skip(context: InteractionContext) -> None:
            services, now = context.services, context.services.clock.now()
            awaited = None if hours else await _next_sign_up_or_start(database, context)
            # A second more, since a deadline is rounded up.
            moment = max(awaited, now) if awaited else now + (hours or 1) * 3600 + 1
            await context.reply(Page(f"⏩ It is now <t:{round(moment)}:F>."), private=False)
            move_clock(moment - now)
            await services.recover()

        await answer(interaction, skip)

    return command


async def _next_sign_up_or_start(database: Database, context: InteractionContext) -> int | None:
    latest = await database.read(partial(tournaments.latest_in, channel_id=context.channel_id))
    if latest and latest.stage is not Stage.OVER:
        return latest.ends_at if latest.stage is Stage.SIGN_UP else None
    schedules = await context.services.nights.schedules_of(context.guild_id)
    return min((one.due_at for one in schedules if not one.ended), default=None)
