"""A player's own money, and their right to be forgotten."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.sessions.bank import rebuy_refusal
from bot.ui.controls import Action
from bot.ui.door import answer, handles
from bot.ui.exchange import Exchange
from bot.ui.page import Page
from bot.ui.screens import confirmations, money
from cogs.checks import chosen_player, require_server, servers_only


class Bankroll(commands.Cog):
    @app_commands.command(description="How much you, or another player, can spend")
    @app_commands.describe(player="Leave out for your own")
    async def balance(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        async def balance(exchange: Exchange) -> Page:
            services, person = exchange.services, chosen_player(exchange, player)
            account = await services.bank.statement(exchange.guild_id, person)
            table = await services.tables.look(exchange)
            own = person == exchange.person
            may_rebuy = own and not rebuy_refusal(
                account, table.settings, table.rules.min_bet_cents, services.clock.now()
            )
            return money.balance_page(account, own=own, may_rebuy=may_rebuy)

        await answer(interaction, balance)

    @app_commands.command(description="Top up your bankroll when you can't afford to bet")
    async def rebuy(self, interaction: discord.Interaction) -> None:
        await answer(interaction, self.on_rebuy)

    @app_commands.command(description="Collect today's free money")
    async def daily(self, interaction: discord.Interaction) -> None:
        async def daily(exchange: Exchange) -> None:
            paid = await exchange.services.bank.daily(exchange)
            await exchange.reply(money.daily_page(exchange.person, paid), private=False)
            await exchange.services.tables.refresh(exchange, exchange.user_id)

        await answer(interaction, daily)

    @app_commands.command(description="Give some of your winnings to another player")
    @app_commands.describe(player="Who gets it", amount="Such as 100, 1k or all")
    @servers_only
    async def give(
        self, interaction: discord.Interaction, player: discord.User, amount: str
    ) -> None:
        async def give(exchange: Exchange) -> None:
            require_server(exchange)
            receiver = chosen_player(exchange, player)
            receipt = await exchange.services.bank.give(exchange, receiver, amount)
            await exchange.reply(money.gift_page(exchange.person, receiver, receipt), private=False)
            await exchange.services.tables.refresh(exchange, exchange.user_id, receiver.user_id)

        await answer(interaction, give)

    @app_commands.command(description="Remove your name and id from everything I store")
    async def forgetme(self, interaction: discord.Interaction) -> None:
        async def ask(exchange: Exchange) -> Page:
            await exchange.services.privacy.check_forgettable(exchange.user_id)
            return confirmations.ask_to_forget()

        await answer(interaction, ask)

    @handles(Action.REBUY)
    async def on_rebuy(self, exchange: Exchange) -> None:
        services = exchange.services
        table = await services.tables.look(exchange)
        receipt = await services.bank.rebuy(exchange, table.rules.min_bet_cents)
        await exchange.reply(money.rebuy_page(receipt, table))
        await services.tables.refresh(exchange, exchange.user_id)

    @handles(Action.FORGET)
    async def on_forget(self, exchange: Exchange) -> None:
        await exchange.services.privacy.forget(exchange)
        await exchange.replace(confirmations.FORGOTTEN)

    @handles(Action.CANCEL)
    async def on_cancel(self, exchange: Exchange) -> None:
        await exchange.replace(confirmations.CANCELLED)
