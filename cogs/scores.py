"""/history, /stats and /leaderboard."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.storage.leaderboards import Board
from bot.ui.controls import Action
from bot.ui.door import answer, handles
from bot.ui.drawing import try_drawing
from bot.ui.exchange import Exchange
from bot.ui.page import Page
from bot.ui.pictures import draw_bankroll
from bot.ui.screens.scores import history_page, leaderboard_page, stats_page
from cogs.checks import chosen_player, require_server, servers_only


class Scores(commands.Cog):
    @app_commands.command(description="Your rounds and other money movements")
    async def history(self, interaction: discord.Interaction) -> None:
        await answer(interaction, lambda exchange: _history(exchange, 1))

    @app_commands.command(description="Wins, streaks, accuracy and a chart of the bankroll")
    @app_commands.describe(player="Leave out for your own")
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        async def stats(exchange: Exchange) -> None:
            services, person = exchange.services, chosen_player(exchange, player)
            career = await services.archive.career(exchange.guild_id, person.user_id)
            start = (await services.settings.get(exchange.guild_id)).starting_cents
            points, chart = career.worth_over_time, None
            if len(points) > 1:
                chart = try_drawing(lambda: draw_bankroll(points, start))
            await exchange.reply(stats_page(person.name, career.stats, chart), private=False)

        await answer(interaction, stats)

    @app_commands.command(description="Who is ahead in this server")
    @app_commands.describe(by="What to rank by; net winnings if left out")
    @app_commands.choices(
        by=[app_commands.Choice(name=board.replace("_", " "), value=board.value) for board in Board]
    )
    @servers_only
    async def leaderboard(
        self, interaction: discord.Interaction, by: str = Board.NET.value
    ) -> None:
        async def leaderboard(exchange: Exchange) -> None:
            await exchange.reply(await _leaderboard(exchange, Board(by), 1), private=False)

        await answer(interaction, leaderboard)

    @handles(Action.HISTORY)
    async def on_history_page(self, exchange: Exchange) -> None:
        await exchange.replace(await _history(exchange, int(exchange.argument)))

    @handles(Action.LEADERBOARD)
    async def on_leaderboard_page(self, exchange: Exchange) -> None:
        asker_id, board, number = exchange.argument.split(",")
        page = await _leaderboard(exchange, Board(board), int(number))
        # Anyone else gets a copy of their own, with their own rank.
        await (exchange.replace if int(asker_id) == exchange.user_id else exchange.reply)(page)


async def _history(exchange: Exchange, number: int) -> Page:
    return history_page(await exchange.services.archive.history(exchange, number))


async def _leaderboard(exchange: Exchange, board: Board, number: int) -> Page:
    require_server(exchange)
    ranking = await exchange.services.archive.ranking(exchange, board, number)
    return leaderboard_page(ranking, exchange.user_id)
