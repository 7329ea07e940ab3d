"""The table: sitting down, betting and playing."""

import discord
from discord import app_commands
from discord.ext import commands

from blackjack import PRESETS, Move
from bot.services import refusals
from bot.services.servers import settings
from bot.ui import arguments
from bot.ui.context import InteractionContext
from bot.ui.controls import SURE, Action, Control
from bot.ui.dispatcher import answer, handles, suggest
from bot.ui.page import Page
from bot.ui.readers import at_table
from bot.ui.screens.betting import amount_form, bet_choices, hidden_bet_page
from bot.ui.screens.confirmations import left_table
from bot.ui.screens.rules import PACES, rules_page
from bot.ui.table.buttons import amounts_page
from cogs.options import Pace, Preset


class Blackjack(commands.Cog):
    @app_commands.command(description="Take a seat at this channel's table")
    @app_commands.describe(
        rules="classic: hit or stand · casino: every move · simple: one card at a time",
        pace="turns: seats act in order · together: all at once",
    )
    async def join(
        self,
        interaction: discord.Interaction,
        rules: Preset | None = None,
        pace: Pace | None = None,
    ) -> None:
        await answer(
            interaction, lambda context: context.services.tables.join(context, rules, pace)
        )

    @app_commands.command(description="Bet on the next round")
    @app_commands.describe(amount="Such as 100, 1k, min, max or all. Leave out to repeat your last")
    async def bet(self, interaction: discord.Interaction, amount: str | None = None) -> None:
        async def bet(context: InteractionContext) -> Page | None:
            await context.services.tables.bet(context, amount and context.amount(amount))
            return hidden_bet_page(context.language) if context.discreet else None

        await answer(interaction, bet)

    @bet.autocomplete("amount")
    async def suggest_bets(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        async def bets(context: InteractionContext) -> list[app_commands.Choice[str]]:
            purse = await context.services.tables.purse(context)
            return bet_choices(context.amount(typed), purse, context.language)

        return await suggest(interaction, bets)

    @app_commands.command(description="Deal now, without waiting for friends")
    async def deal(self, interaction: discord.Interaction) -> None:
        await answer(interaction, self.on_deal)

    @app_commands.command(description="Take another card")
    async def hit(self, interaction: discord.Interaction) -> None:
        await _move(interaction, Move.HIT)

    @app_commands.command(description="Keep your hand as it is")
    async def stand(self, interaction: discord.Interaction) -> None:
        await _move(interaction, Move.STAND)

    @app_commands.command(description="Double your bet and take exactly one more card")
    async def double(self, interaction: discord.Interaction) -> None:
        await _move(interaction, Move.DOUBLE)

    @app_commands.command(description="Split a pair into two hands, for another bet")
    async def split(self, interaction: discord.Interaction) -> None:
        await _move(interaction, Move.SPLIT)

    @app_commands.command(description="Give up your hand for half your bet back")
    async def surrender(self, interaction: discord.Interaction) -> None:
        await _move(interaction, Move.SURRENDER)

    @app_commands.command(description="Answer the insurance offer when the house shows an ace")
    @app_commands.describe(take="True to insure for half your bet, False to decline")
    async def insurance(self, interaction: discord.Interaction, take: bool) -> None:
        await _move(interaction, Move.INSURE if take else Move.DECLINE)

    @app_commands.command(description="Give up your seat")
    async def leave(self, interaction: discord.Interaction) -> None:
        await answer(interaction, self.on_leave)

    @app_commands.command(description="Bring the table to the bottom of the channel")
    async def table(self, interaction: discord.Interaction) -> None:
        await answer(interaction, lambda context: context.services.tables.show(context))

    @handles(Action.JOIN)
    async def on_join(self, context: InteractionContext) -> None:
        await context.services.tables.join(context)

    @handles(Action.PICK_RULES)
    async def on_pick_rules(self, context: InteractionContext) -> None:
        picked = arguments.one_of((*PRESETS, *PACES), context.submitted_text)
        preset, pace = (None, settings.Pace(picked)) if picked in PACES else (picked, None)
        tables, on_rules_page = context.services.tables, not context.on_table
        if on_rules_page:
            await context.acknowledge()  # So that this press's token stays with that page.
        await tables.choose(context, preset, pace)
        if on_rules_page:
            await context.replace(rules_page(await tables.look(context), context.language))

    @handles(Action.BET)
    async def on_bet(self, context: InteractionContext) -> None:
        await context.services.tables.bet(context, arguments.amount(context.argument))

    @handles(Action.SAME_BET)
    async def on_same_bet(self, context: InteractionContext) -> Page | None:
        try:
            await context.services.tables.bet_again(context)
        except refusals.NoBetToRepeat:
            return await self.on_change_bet(context)
        return None

    @handles(Action.CHANGE_BET)
    async def on_change_bet(self, context: InteractionContext) -> Page:
        tables = context.services.tables
        table, purse = await tables.look(context), await tables.purse(context)
        return amounts_page(table, purse.funds_cents, context.language)

    @handles(Action.ASK_AMOUNT)
    async def on_ask_amount(self, context: InteractionContext) -> None:
        table = await context.services.tables.look(context)
        live = context.on_table and context.round_id == table.round_id
        control = Control(Action.TYPED_AMOUNT, table.round_id, live=live, table_id=context.table_id)
        await context.ask(amount_form(table.rules, control, at_table(table, context.language)))

    @handles(Action.TYPED_AMOUNT)
    async def on_typed_amount(self, context: InteractionContext) -> None:
        await context.services.tables.bet(context, context.amount(context.submitted_text))

    @handles(Action.DEAL)
    async def on_deal(self, context: InteractionContext) -> None:
        await context.services.tables.deal(context)

    @handles(Action.MOVE)
    async def on_move(self, context: InteractionContext) -> None:
        await context.services.tables.move(context, arguments.member(Move, context.argument))

    @handles(Action.LEAVE)
    async def on_leave(self, context: InteractionContext) -> None:
        if not arguments.one_of(("", SURE), context.argument):
            await context.services.tables.leave(context)
            return
        await context.acknowledge()  # So that this press's token stays with the question.
        await context.services.tables.leave(context, sure=True)
        await context.replace(left_table(context.language))


async def _move(interaction: discord.Interaction, move: Move) -> None:
    await answer(interaction, lambda context: context.services.tables.move(context, move))
