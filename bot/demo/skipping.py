"""/skip, which only the demo has: it moves the clock on."""

from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from bot.ui.context import InteractionContext
from bot.ui.dispatcher import answer
from bot.ui.page import Page

_Hours = app_commands.Range[int, 1, 24 * 7]


def skip_command(move_clock: Callable[[float], None]) -> app_commands.Command[Any, ..., None]:
    @app_commands.command(name="skip", description="Demo only: let some hours pass")
    @app_commands.describe(hours="A challenge lasts 1, and a duel 24")
    async def command(interaction: discord.Interaction, hours: _Hours = 1) -> None:
        async def skip(context: InteractionContext) -> None:
            # A second more, since a deadline is rounded up.
            services, seconds = context.services, hours * 3600 + 1
            moment = round(services.clock.now() + seconds)
            await context.reply(Page(f"⏩ It is now <t:{moment}:F>."), private=False)
            move_clock(seconds)
            await services.recover()

        await answer(interaction, skip)

    return command
