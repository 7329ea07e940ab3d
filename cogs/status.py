"""/status, for whoever hosts the bot."""

from typing import Protocol, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.services import refusals
from bot.services.status import StatusService
from bot.ui.context import InteractionContext
from bot.ui.dispatcher import answer
from bot.ui.page import Page
from bot.ui.screens.status import status_page


class _Bot(Protocol):
    status_service: StatusService

    async def is_owner(self, user: discord.abc.User, /) -> bool: ...


class BotStatus(commands.Cog):
    @app_commands.command(description="For the bot's owner: its version, and how it is doing")
    async def status(self, interaction: discord.Interaction) -> None:
        async def status(context: InteractionContext) -> Page:
            bot = cast(_Bot, interaction.client)
            if not await bot.is_owner(interaction.user):
                raise refusals.OwnerOnly
            return status_page(await bot.status_service.report(), context.language)

        await answer(interaction, status)
