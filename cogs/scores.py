"""/history, /stats and /leaderboard."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.language import Language
from bot.services import refusals
from bot.services.limits import LOOKUPS
from bot.storage.leaderboards import WEEKLY_BOARDS, Board
from bot.ui import arguments
from bot.ui.context import InteractionContext
from bot.ui.controls import Action
from bot.ui.dispatcher import answer, handles
from bot.ui.drawing import picture_for
from bot.ui.page import Page
from bot.ui.pictures import draw_bankroll
from bot.ui.screens.leaderboard import WEEKLY_NAMES, leaderboard_page
from bot.ui.screens.scores import history_page, stats_page
from cogs.checks import anywhere, chosen_player, require_server, servers_only

MAX_PAGE = 10**9
_WEEKLY_BY_NAME = {name: board for board, name in WEEKLY_NAMES.items()}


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
            services.limits.count(LOOKUPS, context)
            await services.bank.recognise(context)
            career = await services.archive.career(context.guild_id, person.user_id)
            start = (await services.settings.get(context.guild_id)).starting_cents
            points, chart, language = career.worth_over_time, None, context.shared_language
            if len(points) > 1:
                chart = await picture_for(context, lambda: draw_bankroll(points, start, language))
            await context.reply(stats_page(person.name, career, chart, language), private=False)

        await answer(interaction, stats)

    @app_commands.command(description="Who is ahead in this server")
    @app_commands.describe(
        by="What to rank by; net winnings if left out",
        period="all: since the beginning · week: net, skill or puzzle since Monday 00:00 UTC",
    )
    @app_commands.choices(
        by=[app_commands.Choice(name=board.replace("_", " "), value=board.value) for board in Board]
    )
    @servers_only
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        by: str = Board.NET.value,
        period: Literal["all", "week"] = "all",
    ) -> None:
        async def leaderboard(context: InteractionContext) -> None:
            board = Board(by)
            weekly = period == "week" or board is Board.PUZZLE
            if weekly and board not in WEEKLY_BOARDS:
                raise refusals.WeekRanksWinnings
            page = await _leaderboard(context, board, 1, context.shared_language, weekly=weekly)
            await context.reply(page, private=False)

        await answer(interaction, leaderboard)

    @handles(Action.HISTORY)
    async def on_history_page(self, context: InteractionContext) -> None:
        number = arguments.number(context.argument, 1, MAX_PAGE)
        await context.replace(await _history(context, number))

    @handles(Action.LEADERBOARD)
    async def on_leaderboard_page(self, context: InteractionContext) -> None:
        asker, name, number = arguments.parts(context.argument, 3)
        is_theirs = arguments.number(asker) == context.user_id
        board = _WEEKLY_BY_NAME.get(name) or arguments.member(Board, name)
        is_public = is_theirs and not context.clicked_is_private
        language = context.shared_language if is_public else context.language
        page = await _leaderboard(
            context,
            board,
            arguments.number(number, 1, MAX_PAGE),
            language,
            weekly=name in _WEEKLY_BY_NAME,
        )
        # Anyone else gets a copy of their own, with their own rank.
        await (context.replace if is_theirs else context.reply)(page)


async def _history(context: InteractionContext, number: int) -> Page:
    context.services.limits.count(LOOKUPS, context)
    await context.services.bank.recognise(context)
    return history_page(await context.services.archive.history(context, number), context.language)


async def _leaderboard(
    context: InteractionContext, board: Board, number: int, language: Language, *, weekly: bool
) -> Page:
    require_server(context)
    context.services.limits.count(LOOKUPS, context)
    await context.services.bank.recognise(context)
    archive = context.services.archive
    if weekly:
        ranking = await archive.week_ranking(context, number, board)
    else:
        ranking = await archive.ranking(context, board, number)
    return leaderboard_page(ranking, context.user_id, language)
