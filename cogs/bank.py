"""/bank, for admins."""

import asyncio
from collections.abc import Awaitable, Callable

import discord
from discord import app_commands
from discord.ext import commands

from bot.sessions.caller import Caller, Person
from bot.sessions.teller import Receipt
from bot.sessions.treasury import Treasury
from bot.ui.controls import Action
from bot.ui.door import answer, handles
from bot.ui.exchange import Exchange
from bot.ui.page import Page
from bot.ui.screens import confirmations
from bot.ui.screens.export import export_page
from bot.ui.screens.money import adjustment_page
from cogs.checks import chosen_player, require_admin, servers_only

_Adjustment = Callable[[Treasury, Caller, Person, str], Awaitable[Receipt]]
_described = app_commands.describe(player="Whose bankroll", amount="Such as 500 or 2.5k")


@servers_only
@app_commands.default_permissions(manage_guild=True)
class BankAdmin(commands.GroupCog, name="bank", description="Manage this server's bankrolls"):
    @app_commands.command(description="Add money to a player's bankroll")
    @_described
    async def grant(
        self, interaction: discord.Interaction, player: discord.User, amount: str
    ) -> None:
        await _adjust(interaction, Treasury.grant, player, amount)

    @app_commands.command(description="Take spendable money from a player's bankroll")
    @_described
    async def take(
        self, interaction: discord.Interaction, player: discord.User, amount: str
    ) -> None:
        await _adjust(interaction, Treasury.take, player, amount)

    @app_commands.command(description="Set how much a player can spend")
    @_described
    async def set(
        self, interaction: discord.Interaction, player: discord.User, amount: str
    ) -> None:
        await _adjust(interaction, Treasury.set, player, amount)

    @app_commands.command(description="Start a player, or everyone, afresh. It asks first")
    @app_commands.describe(player="Leave out to reset everyone")
    async def reset(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        async def ask(exchange: Exchange) -> Page:
            require_admin(exchange)
            settings = await exchange.services.settings.get(exchange.guild_id)
            person = chosen_player(exchange, player) if player else None
            return confirmations.ask_to_reset(person, settings.starting_cents)

        await answer(interaction, ask)

    @app_commands.command(description="Download every bankroll as a CSV file")
    async def export(self, interaction: discord.Interaction) -> None:
        async def export(exchange: Exchange) -> Page:
            require_admin(exchange)
            holdings = await exchange.services.treasury.holdings(exchange.guild_id)
            return await asyncio.to_thread(export_page, holdings)

        await answer(interaction, export)

    @handles(Action.RESET)
    async def on_reset(self, exchange: Exchange) -> None:
        require_admin(exchange)
        user_id = int(exchange.argument) if exchange.argument else None
        count = await exchange.services.treasury.reset(exchange, user_id)
        await exchange.replace(confirmations.was_reset(count))
        await exchange.services.tables.refresh(exchange)


async def _adjust(
    interaction: discord.Interaction, adjustment: _Adjustment, player: discord.User, amount: str
) -> None:
    async def adjust(exchange: Exchange) -> None:
        require_admin(exchange)
        person = chosen_player(exchange, player)
        receipt = await adjustment(exchange.services.treasury, exchange, person, amount)
        await exchange.reply(adjustment_page(person, receipt))
        await exchange.services.tables.refresh(exchange, person.user_id)

    await answer(interaction, adjust)
