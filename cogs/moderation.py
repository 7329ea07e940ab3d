"""For moderators: freeing a seat and closing a table."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.services import refusals
from bot.ui.context import InteractionContext, person_of
from bot.ui.dispatcher import answer
from cogs.checks import require_moderator, servers_only


class Moderation(commands.Cog):
    @app_commands.command(description="Free a player's seat. A dealt hand stands and is settled")
    @app_commands.describe(player="Whose seat")
    @servers_only
    @app_commands.default_permissions(manage_messages=True)
    async def unseat(self, interaction: discord.Interaction, player: discord.User) -> None:
        async def unseat(context: InteractionContext) -> None:
            require_moderator(context)
            await context.services.tables.unseat(context, person_of(player))

        await answer(interaction, unseat)

    @app_commands.command(description="Close this table. Dealt hands stand and are settled")
    @servers_only
    @app_commands.default_permissions(manage_messages=True)
    async def close(self, interaction: discord.Interaction) -> None:
        async def close(context: InteractionContext) -> None:
            require_moderator(context)
            try:
                await context.services.tables.close(context)
            except refusals.NoTable:
                if await context.services.tournaments.is_under_way(context.channel_id):
                    raise refusals.OnlyATournamentHere from None
                raise

        await answer(interaction, close)
