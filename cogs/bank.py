"""/bank, for admins."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext

import discord
from discord import app_commands
from discord.ext import commands

from blackjack.money import CENTS_PER_DOLLAR
from bot.services.bank.admin import BankAdministration
from bot.services.bank.transaction import Payment
from bot.services.caller import Caller, Person
from bot.services.servers.settings import MAX_GRANT_DOLLARS
from bot.ui import arguments
from bot.ui.context import InteractionContext
from bot.ui.controls import Action
from bot.ui.dispatcher import answer, handles
from bot.ui.page import Page
from bot.ui.screens import confirmations
from bot.ui.screens.export import export_page
from bot.ui.screens.money import adjustment_page
from cogs.checks import chosen_player, require_admin, servers_only

_Adjustment = Callable[[BankAdministration, Caller, Person, str], Awaitable[Payment]]
_described = app_commands.describe(player="Whose bankroll", amount="Such as 500 or 2.5k")


@servers_only
@app_commands.default_permissions(manage_guild=True)
class BankAdmin(commands.GroupCog, name="bank", description="Manage this server's bankrolls"):
    @app_commands.command(description="Add money to a player's bankroll")
    @_described
    async def grant(
        self, interaction: discord.Interaction, player: discord.User, amount: str
    ) -> None:
        await _adjust(interaction, BankAdministration.grant, player, amount)

    @app_commands.command(description="Take spendable money from a player's bankroll")
    @app_commands.describe(player="Whose bankroll", amount="Such as 500, 2.5k, half or all")
    async def take(
        self, interaction: discord.Interaction, player: discord.User, amount: str
    ) -> None:
        await _adjust(interaction, BankAdministration.take, player, amount)

    @app_commands.command(description="Set how much a player can spend")
    @_described
    async def set(
        self, interaction: discord.Interaction, player: discord.User, amount: str
    ) -> None:
        await _adjust(interaction, BankAdministration.set, player, amount)

    @app_commands.command(description="Start a player, or everyone, afresh. It asks first")
    @app_commands.describe(player="Leave out to reset everyone")
    async def reset(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        async def ask(context: InteractionContext) -> Page:
            require_admin(context)
            settings = await context.services.settings.get(context.guild_id)
            person = chosen_player(context, player) if player else None
            user_id, name = (person.user_id, person.name) if person else (None, None)
            return confirmations.ask_to_reset(
                user_id, name, settings.starting_cents, context.language
            )

        await answer(interaction, ask)

    @app_commands.command(description="Download every bankroll as a CSV file")
    async def export(self, interaction: discord.Interaction) -> None:
        async def export(context: InteractionContext) -> None:
            require_admin(context)
            with context.services.limits.whole_server(context):  # Until the file has left memory.
                holdings = await context.services.treasury.holdings(context.guild_id)
                await context.reply(
                    await asyncio.to_thread(export_page, holdings, context.language)
                )

        await answer(interaction, export)

    @handles(Action.RESET)
    async def on_reset(self, context: InteractionContext) -> None:
        require_admin(context)
        whose, named = arguments.parts(context.argument, 2, "")
        user_id = arguments.number(whose, 1) if whose else None
        if not named:  # Version 1's button does not say what its question named.
            settings = await context.services.settings.get(context.guild_id)
            await context.replace(
                confirmations.ask_to_reset(user_id, None, settings.starting_cents, context.language)
            )
            return
        cents = arguments.number(named, 1, MAX_GRANT_DOLLARS * CENTS_PER_DOLLAR)
        with nullcontext() if user_id else context.services.limits.whole_server(context):
            count = await context.services.treasury.reset(context, user_id, cents)
        await context.replace(confirmations.was_reset(count, cents, context.language))


async def _adjust(
    interaction: discord.Interaction, adjustment: _Adjustment, player: discord.User, amount: str
) -> None:
    async def adjust(context: InteractionContext) -> None:
        require_admin(context)
        person = chosen_player(context, player)
        payment = await adjustment(
            context.services.treasury, context, person, context.amount(amount)
        )
        await context.reply(adjustment_page(person, payment, context.language))

    await answer(interaction, adjust)
