"""A player's own money, and their right to be forgotten."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.services.bank.bankrolls import rebuy_refusal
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
            account = await services.bank.statement(context.guild_id, person)
            table = await services.tables.look(context)
            own = person == context.person
            may_rebuy = own and not rebuy_refusal(
                account, table.settings, table.rules.min_bet_cents, services.clock.now()
            )
            return money.balance_page(account, own=own, may_rebuy=may_rebuy)

        await answer(interaction, balance)

    @app_commands.command(description="Top up your bankroll when you can't afford to bet")
    @anywhere
    async def rebuy(self, interaction: discord.Interaction) -> None:
        await answer(interaction, self.on_rebuy)

    @app_commands.command(description="Collect today's free money")
    @anywhere
    async def daily(self, interaction: discord.Interaction) -> None:
        async def daily(context: InteractionContext) -> None:
            paid = await context.services.bank.daily(context)
            await context.reply(money.daily_page(context.person, paid), private=False)

        await answer(interaction, daily)

    @app_commands.command(description="Give some of your winnings to another player")
    @app_commands.describe(player="Who gets it", amount="Such as 100, 1k or all")
    @servers_only
    async def give(
        self, interaction: discord.Interaction, player: discord.User, amount: str
    ) -> None:
        async def give(context: InteractionContext) -> None:
            require_server(context)
            receiver = chosen_player(context, player)
            payment = await context.services.bank.give(context, receiver, amount)
            await context.reply(money.gift_page(context.person, receiver, payment), private=False)

        await answer(interaction, give)

    @app_commands.command(description="Remove your name and id from everything I store")
    @anywhere
    async def forgetme(self, interaction: discord.Interaction) -> None:
        async def ask(context: InteractionContext) -> Page:
            await context.services.privacy.check_forgettable(context.user_id)
            return confirmations.ask_to_forget()

        await answer(interaction, ask)

    @handles(Action.REBUY)
    async def on_rebuy(self, context: InteractionContext) -> None:
        services = context.services
        table = await services.tables.look(context)
        payment = await services.bank.rebuy(context, table.rules.min_bet_cents)
        await context.reply(money.rebuy_page(payment, table))

    @handles(Action.FORGET)
    async def on_forget(self, context: InteractionContext) -> None:
        await context.services.privacy.forget(context)
        await context.replace(confirmations.FORGOTTEN)

    @handles(Action.CANCEL)
    async def on_cancel(self, context: InteractionContext) -> None:
        await context.replace(confirmations.CANCELLED)
