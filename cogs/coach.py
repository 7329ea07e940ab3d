"""Learning the game, and checking the deal."""

from functools import lru_cache, partial

import discord
from discord import app_commands
from discord.ext import commands

from blackjack.coach import Strategy
from bot.services.coaching.own_rules import MINE
from bot.services.limits import LOOKUPS
from bot.ui.context import InteractionContext
from bot.ui.controls import Action
from bot.ui.dispatcher import answer, handles
from bot.ui.drawing import picture_for
from bot.ui.page import Page
from bot.ui.pictures import draw_strategy
from bot.ui.screens.coach import hint_page, odds_page, review_page
from bot.ui.screens.verification import verification_page
from cogs.checks import anywhere
from cogs.options import PresetOrMine, RoundNumber

_draw_strategy = lru_cache(maxsize=16)(draw_strategy)
"""It shows no money, so servers share it whatever their currency: pass `language.chips`."""


class Coach(commands.Cog):
    @app_commands.command(description="The best move for your hand, and what each move is worth")
    async def hint(self, interaction: discord.Interaction) -> None:
        await answer(interaction, self.on_hint)

    @app_commands.command(description="Your decisions in a round, graded")
    @app_commands.describe(round="The round's number; your last round if left out")
    @anywhere
    async def review(
        self, interaction: discord.Interaction, round: RoundNumber | None = None
    ) -> None:
        await answer(interaction, lambda context: _review(context, round))

    @app_commands.command(description="The house edge and the strategy chart")
    @app_commands.describe(
        rules="This server's rules, or mine from /myrules; this table's if left out"
    )
    async def odds(
        self, interaction: discord.Interaction, rules: PresetOrMine | None = None
    ) -> None:
        async def odds(context: InteractionContext) -> Page:
            context.services.limits.count(LOOKUPS, context)
            strategy, language = await _strategy(context, rules), context.language
            draw = partial(_draw_strategy, strategy.chart, strategy.rules, language.chips)
            picture = await picture_for(context, draw)
            return odds_page(strategy, rules or strategy.rules.preset, picture, language)

        await answer(interaction, odds)

    @app_commands.command(description="Check that a round was dealt and paid as promised")
    @app_commands.describe(round="The round's number; this channel's last if left out")
    @anywhere
    async def verify(
        self, interaction: discord.Interaction, round: RoundNumber | None = None
    ) -> None:
        await answer(interaction, lambda context: _verify(context, round))

    @handles(Action.HINT)
    async def on_hint(self, context: InteractionContext) -> Page:
        view, seat = await context.services.tables.take_hint(context)
        coaching = context.services.coaching
        advice = await coaching.advise(view, seat)
        return hint_page(
            view, seat, advice, await coaching.chart_move(view, seat), context.language
        )

    @handles(Action.REVIEW)
    async def on_review(self, context: InteractionContext) -> Page:
        return await _review(context, context.round_id)

    @handles(Action.VERIFY)
    async def on_verify(self, context: InteractionContext) -> Page:
        return await _verify(context, context.round_id)


async def _strategy(context: InteractionContext, preset: str | None) -> Strategy:
    services = context.services
    if preset == MINE:
        return (await services.own_rules.chart(context)).strategy
    if preset:
        rules = (await services.settings.get(context.guild_id)).rules[preset]
    else:
        rules = (await services.tables.look(context)).rules
    return await services.coaching.strategy(rules, context.guild_id)


async def _review(context: InteractionContext, round_id: int | None) -> Page:
    context.services.limits.count(LOOKUPS, context)
    stored, seat = await context.services.archive.own_round(context, round_id)
    grades = await context.services.coaching.review(stored, seat, automatic=True)
    for_chips = await context.services.archive.was_for_chips(stored)
    return review_page(stored.id, grades, context.language.chips if for_chips else context.language)


async def _verify(context: InteractionContext, round_id: int | None) -> Page:
    round_id = round_id or await context.services.tables.last_round_id(context)
    stored = await context.services.archive.round(context, round_id)
    return verification_page(stored, context.language)
