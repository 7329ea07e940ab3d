"""/challenge, and the buttons on a duel's message. Its tables' buttons are any table's."""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands
from discord.ext import commands

from bot.services import refusals
from bot.services.duels.challenges import ROUNDS_RANGE, Options
from bot.services.duels.duels import Duels
from bot.services.duels.view import DuelView
from bot.services.limits import LOOKUPS
from bot.ui import arguments
from bot.ui.context import InteractionContext, person_of
from bot.ui.controls import Action
from bot.ui.dispatcher import answer, handles
from bot.ui.duel.message import duel_page
from bot.ui.duel.result import rounds_page
from bot.ui.page import Page
from cogs.checks import require_posting, require_server, servers_only
from cogs.options import Preset

_USUAL = Options()
_Rounds = app_commands.Range[int, *ROUNDS_RANGE]


class Duel(commands.Cog):
    @app_commands.command(description="Duel a friend on the same deals, now or hours apart")
    @app_commands.describe(
        player="Leave out to let anyone accept",
        rounds=f"{_USUAL.rounds} if left out",
        rules="casino if left out",
        stake="What you each put up, for the winner to take. Nothing if left out",
    )
    @servers_only
    async def challenge(
        self,
        interaction: discord.Interaction,
        player: discord.User | None = None,
        rounds: _Rounds = _USUAL.rounds,
        rules: Preset | None = None,
        stake: str | None = None,
    ) -> None:
        async def challenge(context: InteractionContext) -> None:
            duels = _for_a_challenge(context)
            if player and player.bot:
                raise refusals.ChallengingABot
            options = Options(rounds, rules, context.amount(stake) if stake else 0)
            await duels.challenge(context, person_of(player) if player else None, options)

        await answer(interaction, challenge)

    @handles(Action.REMATCH)
    async def on_rematch(self, context: InteractionContext) -> None:
        number = _number(context)
        await _for_a_challenge(context).rematch(context, number)

    @handles(Action.ACCEPT_DUEL)
    async def on_accept(self, context: InteractionContext) -> None:
        await _press(context, Duels.accept)

    @handles(Action.DECLINE_DUEL)
    async def on_decline(self, context: InteractionContext) -> None:
        await _press(context, Duels.back_out)

    @handles(Action.WITHDRAW_DUEL)
    async def on_withdraw(self, context: InteractionContext) -> None:
        await _press(context, Duels.back_out)

    @handles(Action.PLAY_DUEL)
    async def on_play(self, context: InteractionContext) -> None:
        await _press(context, Duels.play)

    @handles(Action.SHOW_DUEL)
    async def on_show(self, context: InteractionContext) -> Page:
        return duel_page(await _look(context), context.language)

    @handles(Action.DUEL_ROUNDS)
    async def on_rounds(self, context: InteractionContext) -> Page:
        view = await _look(context)
        if view.result is None:
            raise refusals.OldButton
        return rounds_page(view, view.result, context.language)


async def _press(
    context: InteractionContext, act: Callable[[Duels, InteractionContext, int], Awaitable[None]]
) -> None:
    """A crash, or a channel that refuses the bot, can leave live buttons on a duel that is over."""
    try:
        await act(_duels(context), context, _number(context))
    except refusals.DuelOver:
        await context.replace(duel_page(await _look(context), context.shared_language))
        raise


def _duels(context: InteractionContext) -> Duels:
    require_server(context)
    return context.services.duels


def _for_a_challenge(context: InteractionContext) -> Duels:
    duels = _duels(context)
    require_posting(context.interaction)
    return duels


async def _look(context: InteractionContext) -> DuelView:
    number = _number(context)
    context.services.limits.count(LOOKUPS, context)
    return await _duels(context).look(context, number)


def _number(context: InteractionContext) -> int:
    return arguments.number(context.argument, least=1)
