"""/history, /stats and /leaderboard."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.storage.leaderboards import Board
from bot.ui.context import InteractionContext
from bot.ui.controls import Action
from bot.ui.dispatcher import answer, handles
from bot.ui.drawing import try_drawing
from bot.ui.page import Page
from bot.ui.pictures import draw_bankroll
from bot.ui.screens.scores import history_page, leaderboard_page, stats_page
from cogs.checks import anywhere, chosen_player, require_server, servers_only


class Scores(commands.Cog):
    @app_commands.command(description="Your rounds and other money movements")
    @anywhere
    async def history(self, interaction: discord.Interaction) -> None:
        await answer(interaction, lambda context: _history(context, 1))

    @app_commands.command(description="Wins, streaks, accuracy and a chart of the bankroll")
    @app_commands.describe(player="Leave out for your own")
    @anywhere
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        async def stats(context: InteractionContext) -> None:
            services, person = context.services, chosen_player(context, player)
            career = await services.archive.career(context.guild_id, person.user_id)
            start = (await services.settings.get(context.guild_id)).starting_cents
            points, chart = career.worth_over_time, None
            if len(points) > 1:
                chart = try_drawing(lambda: draw_bankroll(points, start))
            await context.reply(stats_page(person.name, career.stats, chart), private=False)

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
        async def leaderboard(context: InteractionContext) -> None:
            await context.reply(await _leaderboard(context, Board(by), 1), private=False)

        await answer(interaction, leaderboard)

    @handles(Action.HISTORY)
    async def on_history_page(self, context: InteractionContext) -> None:
        await context.replace(await _history(context, int(context.argument)))

    @handles(Action.LEADERBOARD)
    async def on_leaderboard_page(self, context: InteractionContext) -> None:
        asker_id, board, number = context.argument.split(",")
        page = await _leaderboard(context, Board(board), int(number))
        # Anyone else gets a copy of their own, with their own rank.
        await (context.replace if int(asker_id) == context.user_id else context.reply)(page)


async def _history(context: InteractionContext, number: int) -> Page:
    return history_page(await context.services.archive.history(context, number))


async def _leaderboard(context: InteractionContext, board: Board, number: int) -> Page:
    require_server(context)
    ranking = await context.services.archive.ranking(context, board, number)
    return leaderboard_page(ranking, context.user_id)
