"""/help and /rules."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.ui import arguments
from bot.ui.context import InteractionContext
from bot.ui.controls import Action
from bot.ui.dispatcher import answer, handles, links_of
from bot.ui.page import Page
from bot.ui.screens.help import TOPICS, help_page
from bot.ui.screens.rules import rules_page
from cogs.checks import anywhere


class Guide(commands.Cog):
    @app_commands.command(description="How to play, and what else I can do")
    @anywhere
    async def help(self, interaction: discord.Interaction) -> None:
        async def show(context: InteractionContext) -> Page:
            return _help(context, "start")

        await answer(interaction, show)

    @app_commands.command(description="This table's rules, in plain words")
    async def rules(self, interaction: discord.Interaction) -> None:
        await answer(interaction, self.on_rules)

    @handles(Action.HELP)
    async def on_help_topic(self, context: InteractionContext) -> None:
        topic = arguments.one_of(TOPICS, context.argument)
        await context.replace(_help(context, topic))

    @handles(Action.RULES)
    async def on_rules(self, context: InteractionContext) -> Page:
        return rules_page(await context.services.tables.look_at_play(context), context.language)


def _help(context: InteractionContext, topic: str) -> Page:
    return help_page(topic, context.install, context.language, links_of(context.interaction))
