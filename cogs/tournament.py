"""/tournament, and the buttons on its message. Its tables' buttons are any table's."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.services.limits import LOOKUPS
from bot.services.tournaments import plan
from bot.services.tournaments.plan import Options
from bot.services.tournaments.tournaments import Tournaments
from bot.ui import arguments
from bot.ui.context import InteractionContext
from bot.ui.controls import Action
from bot.ui.dispatcher import answer, handles
from bot.ui.page import Page
from bot.ui.tournament.message import called_off_page, entered_page, own_place_page, withdrawn_page
from cogs.checks import (
    require_admin,
    require_organiser,
    require_posting,
    require_server,
    servers_only,
)
from cogs.options import Preset

_USUAL = Options()
_Name = Range[str, 1, plan.MAX_NAME_LENGTH]
_Rounds = Range[int, *plan.ROUNDS_RANGE]
_Chips = Range[int, *plan.CHIPS_RANGE]
_Minutes = Range[int, *plan.MINUTES_RANGE]
_StartsIn = Range[int, *plan.STARTS_IN_RANGE]
_Prize = Range[int, *plan.PRIZE_RANGE]


@servers_only
class Tournament(commands.GroupCog, name="tournament", description="A game night for the server"):
    @app_commands.command(description="Post the sign-up for a tournament in this channel")
    @app_commands.describe(
        name="What to call it",
        rounds=f"Rounds in each stage; {_USUAL.rounds} if left out",
        chips=f"Everyone's chips, a multiple of {plan.CHIPS_STEP}; {_USUAL.chips:,} if left out",
        rules=f"{_USUAL.rules} if left out",
        minutes=f"How long the heat may last; {_USUAL.minutes} if left out",
        starts_in="Minutes until it starts by itself; else use /tournament start",
        final="False for a heat alone, with no final",
        prize="Dollars from the house, for the top three to share. Needs Manage Server",
    )
    async def create(
        self,
        interaction: discord.Interaction,
        name: _Name | None = None,
        rounds: _Rounds = _USUAL.rounds,
        chips: _Chips = _USUAL.chips,
        rules: Preset | None = None,
        minutes: _Minutes = _USUAL.minutes,
        starts_in: _StartsIn | None = None,
        final: bool = _USUAL.final,
        prize: _Prize = _USUAL.prize,
    ) -> None:
        options = Options(
            name or "", rounds, chips, rules or _USUAL.rules, minutes, starts_in, final, prize
        )

        async def create(context: InteractionContext) -> None:
            require_organiser(context)
            if prize:
                require_admin(context)
            require_posting(interaction)
            await _tournaments(context).create(context, options)

        await answer(interaction, create)

    @app_commands.command(description="Close the sign-up, and start playing")
    async def start(self, interaction: discord.Interaction) -> None:
        async def start(context: InteractionContext) -> None:
            require_organiser(context)
            await _tournaments(context).start(context)

        await answer(interaction, start)

    @app_commands.command(description="Call off this channel's tournament, with no title or prize")
    async def cancel(self, interaction: discord.Interaction) -> None:
        async def cancel(context: InteractionContext) -> None:
            require_organiser(context)
            await _tournaments(context).cancel_sign_up(context)

        await answer(interaction, cancel)

    @app_commands.command(description="Bring the tournament to the bottom of the channel")
    async def show(self, interaction: discord.Interaction) -> None:
        async def show(context: InteractionContext) -> None:
            context.services.limits.count(LOOKUPS, context)
            await _tournaments(context).show(context)

        await answer(interaction, show)

    @handles(Action.CALL_OFF)
    async def on_call_off(self, context: InteractionContext) -> None:
        require_organiser(context)
        await context.acknowledge()  # So that this press's token stays with the question.
        await _tournaments(context).cancel(context, _number(context))
        await context.replace(called_off_page(context.language))

    @handles(Action.ENTER)
    async def on_enter(self, context: InteractionContext) -> Page:
        tournament = await _tournaments(context).enter(context, _number(context))
        return entered_page(tournament, context.language)

    @handles(Action.WITHDRAW)
    async def on_withdraw(self, context: InteractionContext) -> Page:
        await _tournaments(context).withdraw(context, _number(context))
        return withdrawn_page(context.language)

    @handles(Action.PLAY_HEAT)
    async def on_play(self, context: InteractionContext) -> None:
        await _tournaments(context).play(context, _number(context))

    @handles(Action.OWN_PLACE)
    async def on_own_place(self, context: InteractionContext) -> Page:
        context.services.limits.count(LOOKUPS, context)
        own = await _tournaments(context).own_place(context, _number(context))
        return own_place_page(own, context.language)


def _tournaments(context: InteractionContext) -> Tournaments:
    require_server(context)
    return context.services.tournaments


def _number(context: InteractionContext) -> int:
    return arguments.number(context.argument, least=1)
