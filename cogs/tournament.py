"""/tournament, and the buttons on its message. Its tables' buttons are any table's."""

from dataclasses import asdict
from typing import Literal, get_args

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.services import refusals
from bot.services.limits import LOOKUPS, SETTINGS
from bot.services.nights.game_nights import Scheduled
from bot.services.nights.times import minute_of_day
from bot.services.nights.timetable import SIGN_UP_MINUTES, SIGN_UP_RANGE
from bot.services.nights.zones import zone_named, zones_like
from bot.services.tournaments import plan
from bot.services.tournaments.plan import Options
from bot.services.tournaments.tournaments import Tournaments
from bot.storage.schedules import Choices, Recurrence
from bot.ui import arguments
from bot.ui.context import InteractionContext, person_of
from bot.ui.controls import Action
from bot.ui.dispatcher import answer, handles, suggest
from bot.ui.nights import schedules
from bot.ui.page import Page
from bot.ui.text import escape
from bot.ui.tournament.message import called_off_page, entered_page, own_place_page, withdrawn_page
from bot.ui.tournament.season import season_page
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
_SignUp = Range[int, *SIGN_UP_RANGE]
_Typed = Range[str, 1, 100]
_Day = Literal[
    "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday", "daily"
]
_describe_options = app_commands.describe(
    name="What to call it",
    rounds=f"Rounds in each stage; {_USUAL.rounds} if left out",
    chips=f"Everyone's chips, a multiple of {plan.CHIPS_STEP}; {_USUAL.chips:,} if left out",
    rules=f"{_USUAL.rules} if left out",
    minutes=f"How long the heat may last; {_USUAL.minutes} if left out",
    final="False for a heat alone, with no final",
    prize="Money from the house, for the top three to share. Needs Manage Server",
)


@servers_only
class Tournament(commands.GroupCog, name="tournament", description="A game night for the server"):
    @app_commands.command(description="Post the sign-up for a tournament in this channel")
    @_describe_options
    @app_commands.describe(
        starts_in="Minutes until it starts by itself; else use /tournament start"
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
            _require_can_hold(context, options)
            await _tournaments(context).create(context, options)

        await answer(interaction, create)

    @app_commands.command(description="Hold a tournament in this channel every week, or every day")
    @_describe_options
    @app_commands.describe(
        day="Which day of the week, or daily",
        time="When it starts, such as 20:00 or 8pm",
        zone="The time zone: type a large city that keeps your time",
        signup=f"Minutes before the start that sign-up opens; {SIGN_UP_MINUTES} if left out",
        ping="A role to mention when sign-up opens",
        champion_role="A role that passes to each winner. Needs Manage Roles",
    )
    async def schedule(
        self,
        interaction: discord.Interaction,
        day: _Day,
        time: _Typed,
        zone: _Typed,
        signup: _SignUp = SIGN_UP_MINUTES,
        ping: discord.Role | None = None,
        champion_role: discord.Role | None = None,
        name: _Name | None = None,
        rounds: _Rounds = _USUAL.rounds,
        chips: _Chips = _USUAL.chips,
        rules: Preset | None = None,
        minutes: _Minutes = _USUAL.minutes,
        final: bool = _USUAL.final,
        prize: _Prize = _USUAL.prize,
    ) -> None:
        options = Options(
            name or "", rounds, chips, rules or _USUAL.rules, minutes, None, final, prize
        )
        weekday = None if day == "daily" else get_args(_Day).index(day)
        role_ids = ping.id if ping else None, champion_role.id if champion_role else None

        async def schedule(context: InteractionContext) -> None:
            _require_can_hold(context, options)
            when = Recurrence(weekday, minute_of_day(time), zone_named(schedules.zone_typed(zone)))
            choices = Choices(when, signup, asdict(options), context.parent_channel_id, *role_ids)
            context.services.limits.count(SETTINGS, context)

            async def confirm(scheduled: Scheduled) -> None:
                page = schedules.scheduled_page(scheduled, context.shared_language)
                await context.reply(page, private=False)

            await context.services.nights.schedule(context, choices, confirm)

        await answer(interaction, schedule)

    @schedule.autocomplete("zone")
    async def suggest_zones(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        async def zones(context: InteractionContext) -> list[app_commands.Choice[str]]:
            now = context.services.clock.now()
            return [
                app_commands.Choice(name=schedules.zone_label(zone, now), value=zone)
                for zone in zones_like(schedules.zone_typed(typed))
            ]

        return await suggest(interaction, zones)

    @app_commands.command(description="Stop repeating this channel's tournament")
    async def unschedule(self, interaction: discord.Interaction) -> None:
        async def unschedule(context: InteractionContext) -> None:
            require_organiser(context)
            await context.services.nights.unschedule(context)
            under_way = await _tournaments(context).is_under_way(context.channel_id)
            page = schedules.unscheduled_page(under_way, context.shared_language)
            await context.reply(page, private=False)

        await answer(interaction, unschedule)

    @app_commands.command(description="Take an entrant out of this channel's tournament")
    @app_commands.describe(player="Who to remove. They cannot enter it again")
    async def remove(self, interaction: discord.Interaction, player: discord.User) -> None:
        async def remove(context: InteractionContext) -> Page:
            await _require_can_pick_entrants(context)
            await _tournaments(context).remove(context, person := person_of(player))
            return Page(
                context.language.say(
                    "**{name}** is out of this tournament, and can't enter it again.",
                    name=escape(person.name),
                )
            )

        await answer(interaction, remove)

    @app_commands.command(description="This month's points from the server's tournaments")
    async def season(self, interaction: discord.Interaction) -> None:
        async def season(context: InteractionContext) -> None:
            context.services.limits.count(LOOKUPS, context)
            page = season_page(await _tournaments(context).season(context), context.shared_language)
            await context.reply(page, private=False)

        await answer(interaction, season)

    @app_commands.command(description="Close the sign-up, and start playing")
    async def start(self, interaction: discord.Interaction) -> None:
        async def start(context: InteractionContext) -> None:
            await _require_can_pick_entrants(context)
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
        async def show(context: InteractionContext) -> Page | None:
            context.services.limits.count(LOOKUPS, context)
            planned = await context.services.nights.schedules_of(context.guild_id)
            try:
                await _tournaments(context).show(context)
            except refusals.NoTournament:
                if not planned:
                    raise
            return schedules.schedules_page(planned, context.language) if planned else None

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


def _require_can_hold(context: InteractionContext, options: Options) -> None:
    require_organiser(context)
    if options.prize:
        require_admin(context)
    require_posting(context.interaction)


async def _require_can_pick_entrants(context: InteractionContext) -> None:
    require_organiser(context)
    await context.services.nights.check_may_pick_entrants(context)
