"""A player's own money, and their right to be forgotten."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.ext import commands

from bot.services.bank.bankrolls import Elsewhere, daily_due_cents, rebuy_refusal
from bot.services.sessions.view import Stage, TableView
from bot.ui.context import InteractionContext
from bot.ui.controls import Action
from bot.ui.dispatcher import answer, handles
from bot.ui.page import Page
from bot.ui.screens import confirmations, money
from cogs.checks import anywhere, chosen_player, require_server, servers_only


class Bankroll(commands.Cog):
    @app_commands.command(description="How much you, or another player, can spend")
    @app_commands.describe(player="Leave out for your own")
    @anywhere
    async def balance(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        async def balance(context: InteractionContext) -> Page:
            services, person = context.services, chosen_player(context, player)
            account = await services.bank.recognise(context)
            if person != context.person:
                theirs = await services.bank.statement(context.guild_id, person)
                return money.balance_page(
                    replace(theirs, name=person.name), context.language, own=False
                )
            table, now = await services.tables.look(context), services.clock.now()
            least_cents, elsewhere = table.rules.min_bet_cents, await _elsewhere(context, table)
            no_rebuy = rebuy_refusal(account, table.settings, least_cents, now, elsewhere)
            broke = account.balance_cents < least_cents
            may_collect = broke and daily_due_cents(account, table.settings, now) > 0
            return money.balance_page(
                account,
                context.language,
                own=True,
                may_rebuy=not no_rebuy,
                may_collect=may_collect,
                table_id=table.table_id,
            )

        await answer(interaction, balance)

    @app_commands.command(description="Top up your bankroll when you can't afford to bet")
    @anywhere
    async def rebuy(self, interaction: discord.Interaction) -> None:
        await answer(interaction, self.on_rebuy)

    @app_commands.command(description="Collect today's free money")
    @anywhere
    async def daily(self, interaction: discord.Interaction) -> None:
        await answer(interaction, self.on_daily)

    @app_commands.command(description="Give some of your winnings to another player")
    @app_commands.describe(player="Who gets it", amount="Such as 100, 1k, half or all")
    @servers_only
    async def give(
        self, interaction: discord.Interaction, player: discord.User, amount: str
    ) -> None:
        async def give(context: InteractionContext) -> None:
            require_server(context)
            receiver = chosen_player(context, player)
            payment = await context.services.bank.give(context, receiver, context.amount(amount))
            page = money.gift_page(context.person, receiver, payment, context.shared_language)
            await context.reply(page, private=False)

        await answer(interaction, give)

    @app_commands.command(description="Remove your name and id from everything I store")
    @anywhere
    async def forgetme(self, interaction: discord.Interaction) -> None:
        async def ask(context: InteractionContext) -> Page:
            await context.services.privacy.check_forgettable(context.user_id)
            return confirmations.ask_to_forget(context.language)

        await answer(interaction, ask)

    @handles(Action.REBUY)
    async def on_rebuy(self, context: InteractionContext) -> None:
        services = context.services
        table = await services.tables.look(context)
        elsewhere = await _elsewhere(context, table)
        payment = await services.bank.rebuy(context, table.rules.min_bet_cents, elsewhere)
        if context.on_table:
            await services.tables.show_payment(context)
        else:
            await context.reply(money.rebuy_page(payment, table, context.language))

    @handles(Action.DAILY)
    async def on_daily(self, context: InteractionContext) -> None:
        paid = await context.services.bank.daily(context)
        # The button is on a private message, so a public answer would point at nothing.
        private = bool(context.clicked)
        language = context.language if private else context.shared_language
        await context.reply(money.daily_page(context.person, paid, language), private=private)

    @handles(Action.FORGET)
    async def on_forget(self, context: InteractionContext) -> None:
        await context.services.privacy.forget(context)
        await context.replace(confirmations.forgotten(context.language))

    @handles(Action.CANCEL)
    async def on_cancel(self, context: InteractionContext) -> None:
        await context.services.confirmations.check_unconfirmed(context)
        await context.replace(confirmations.cancelled(context.language))


async def _elsewhere(context: InteractionContext, table: TableView) -> Elsewhere:
    """Where else they could play. A command in an empty channel counts any table they can open."""
    is_empty = table.stage is Stage.CLOSED
    if context.clicked and not is_empty:
        return []  # The button is this table's, and they have chosen to play here.
    seated = await context.services.tables.seats_elsewhere(context)
    may_open_any = is_empty and table.settings.players_pick_rules and not context.clicked
    presets = table.settings.rules.values() if may_open_any else ()
    return [*seated, *((None, rules) for rules in presets)]
