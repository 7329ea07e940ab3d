"""/myrules: the rules of a player's own casino, to practise for."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from blackjack.rules import DECKS_RANGE, DOUBLE_ON_NAMES, NATURAL_PAYOUTS, SPLIT_HANDS_RANGE
from bot.services.limits import LOOKUPS
from bot.ui.context import InteractionContext
from bot.ui.controls import Action
from bot.ui.dispatcher import answer, handles
from bot.ui.drawing import may_draw
from bot.ui.page import Page
from bot.ui.screens.own_rules import own_rules_page, was_reset
from cogs.checks import anywhere
from cogs.options import RULE_DESCRIPTIONS, choices_of, given


class MyRules(commands.Cog):
    @app_commands.command(description="Enter your own casino's rules, and see which moves change")
    @app_commands.describe(blackjack_pays="What a two-card 21 pays", **RULE_DESCRIPTIONS)
    @app_commands.choices(
        blackjack_pays=choices_of(NATURAL_PAYOUTS), double_on=choices_of(DOUBLE_ON_NAMES)
    )
    @anywhere
    async def myrules(
        self,
        interaction: discord.Interaction,
        decks: Range[int, *DECKS_RANGE] | None = None,
        blackjack_pays: str | None = None,
        hits_soft_17: bool | None = None,
        double_on: str | None = None,
        double_after_split: bool | None = None,
        split_hands: Range[int, *SPLIT_HANDS_RANGE] | None = None,
        resplit_aces: bool | None = None,
        surrender: bool | None = None,
        peek: bool | None = None,
    ) -> None:
        changes = given(
            decks=decks,
            blackjack_pays=blackjack_pays,
            hits_soft_17=hits_soft_17,
            double_on=double_on,
            double_after_split=double_after_split,
            split_hands=split_hands,
            resplit_aces=resplit_aces,
            surrender=surrender,
            peek=peek,
        )

        async def change(context: InteractionContext) -> Page:
            context.services.limits.count(LOOKUPS, context)
            own_rules = context.services.own_rules
            chart = await (
                own_rules.change(context, changes) if changes else own_rules.chart(context)
            )
            return own_rules_page(chart, context.language, with_picture=await may_draw(context))

        await answer(interaction, change)

    @handles(Action.RESET_OWN_RULES)
    async def on_reset(self, context: InteractionContext) -> None:
        before = await context.services.own_rules.reset(context)
        await context.replace(was_reset(before, context.language))
