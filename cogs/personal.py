"""/blackjack: a quick game at a table of one's own. Its other buttons are any table's."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.ui.context import InteractionContext
from bot.ui.controls import Action
from bot.ui.dispatcher import answer, handles, suggest
from bot.ui.page import Page
from bot.ui.screens.betting import bet_choices, timed_out_page
from cogs.checks import anywhere
from cogs.options import Preset


class Personal(commands.Cog):
    @app_commands.command(description="Play a quick game at your own table")
    @app_commands.describe(
        bet="Such as 100, half or max; else your last",
        rules="Your last choice, or casino, if left out",
        private="Only you see the table, until you set this to False",
    )
    @anywhere
    async def blackjack(
        self,
        interaction: discord.Interaction,
        bet: str | None = None,
        rules: Preset | None = None,
        private: bool | None = None,
    ) -> None:
        async def play(context: InteractionContext) -> Page | None:
            tables, amount = context.services.tables, bet and context.amount(bet)
            timed_out = await tables.play_alone(context, amount, rules, private=private)
            return timed_out_page(timed_out, context.language) if timed_out else None

        await answer(interaction, play)

    @blackjack.autocomplete("bet")
    async def suggest_bets(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        async def bets(context: InteractionContext) -> list[app_commands.Choice[str]]:
            purse = await context.services.tables.personal_purse(
                context, interaction.namespace.rules
            )
            return bet_choices(context.amount(typed), purse, context.language)

        return await suggest(interaction, bets)

    @handles(Action.BRING)
    async def on_bring(self, context: InteractionContext) -> None:
        await context.services.tables.show(context)
