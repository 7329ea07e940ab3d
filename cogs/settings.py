"""/settings, for admins. With no options, each subcommand shows what it would change."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from blackjack.rules import (
    DECKS_RANGE,
    DOUBLE_ON_NAMES,
    LIMIT_RANGE,
    PAYOUT_NAMES,
    SPLIT_HANDS_RANGE,
)
from bot.services.limits import NEW_CHARTS, SETTINGS
from bot.services.servers.currency import MAX_CURRENCY_LENGTH
from bot.services.servers.settings import (
    CLOCK_RANGE,
    DAILY_RANGE,
    NEWCOMER_DAYS_RANGE,
    REBUY_MINUTES_RANGE,
    STARTING_BANKROLL_RANGE,
    Pictures,
)
from bot.ui.context import InteractionContext
from bot.ui.controls import Action
from bot.ui.dispatcher import answer, handles
from bot.ui.nights.schedules import schedules_page
from bot.ui.page import Page
from bot.ui.screens import confirmations
from bot.ui.screens.languages import language_page
from bot.ui.screens.settings import (
    changed_page,
    channels_page,
    preset_page,
    reset_page,
    settings_page,
)
from cogs.checks import require_admin, servers_only
from cogs.options import (
    LANGUAGE_CHOICES,
    RULE_DESCRIPTIONS,
    ChannelId,
    Pace,
    Preset,
    choices_of,
    given,
)

_Seconds = Range[int, *CLOCK_RANGE]
_Limit = Range[int, *LIMIT_RANGE]


@servers_only
@app_commands.default_permissions(manage_guild=True)
class SettingsAdmin(commands.GroupCog, name="settings", description="How this server plays"):
    @app_commands.command(description="Show this server's settings")
    async def show(self, interaction: discord.Interaction) -> None:
        async def show(context: InteractionContext) -> Page | None:
            require_admin(context)
            services = context.services
            settings = await services.settings.get(context.guild_id)
            await context.reply(settings_page(settings, context.language))
            planned = await services.nights.schedules_of(context.guild_id)
            return schedules_page(planned, context.language) if planned else None

        await answer(interaction, show)

    @app_commands.command(description="Set how tables run")
    @app_commands.describe(
        default_rules="The rules of a table where nobody has picked any",
        players_pick_rules="Whether players may pick other rules for their table",
        pace="Unless players pick: turns (in seat order) or together (all at once)",
        turn_seconds="Time for each decision, before the hand is played automatically",
        bet_seconds="Time from the first bet to the deal",
        pictures="When the table has a picture",
        hints="Whether /hint works",
    )
    async def table(
        self,
        interaction: discord.Interaction,
        default_rules: Preset | None = None,
        players_pick_rules: bool | None = None,
        pace: Pace | None = None,
        turn_seconds: _Seconds | None = None,
        bet_seconds: _Seconds | None = None,
        pictures: Pictures | None = None,
        hints: bool | None = None,
    ) -> None:
        await _change(
            interaction,
            default_rules=default_rules,
            players_pick_rules=players_pick_rules,
            pace=pace,
            turn_seconds=turn_seconds,
            bet_seconds=bet_seconds,
            pictures=pictures,
            hints=hints,
        )

    @app_commands.command(description="Set the bet limits, or change a preset's rules")
    @app_commands.describe(
        preset="Which rules to change; the server's default if left out",
        min_bet="The smallest bet, for every preset",
        max_bet="The largest bet, for every preset",
        bet_step="Bets are multiples of this, for every preset",
        blackjack_pays="What a two-card 21 pays; none makes it an ordinary 21",
        double="Whether players may double on their first two cards",
        insurance="Whether insurance is offered under an ace",
        **RULE_DESCRIPTIONS,
    )
    @app_commands.choices(
        blackjack_pays=choices_of(PAYOUT_NAMES), double_on=choices_of(DOUBLE_ON_NAMES)
    )
    async def rules(
        self,
        interaction: discord.Interaction,
        preset: Preset | None = None,
        min_bet: _Limit | None = None,
        max_bet: _Limit | None = None,
        bet_step: _Limit | None = None,
        decks: Range[int, *DECKS_RANGE] | None = None,
        blackjack_pays: str | None = None,
        hits_soft_17: bool | None = None,
        double: bool | None = None,
        double_after_split: bool | None = None,
        split_hands: Range[int, *SPLIT_HANDS_RANGE] | None = None,
        surrender: bool | None = None,
        insurance: bool | None = None,
        double_on: str | None = None,
        resplit_aces: bool | None = None,
        peek: bool | None = None,
    ) -> None:
        changes = given(
            min_bet=min_bet,
            max_bet=max_bet,
            bet_step=bet_step,
            decks=decks,
            blackjack_pays=blackjack_pays,
            hits_soft_17=hits_soft_17,
            double=double,
            double_after_split=double_after_split,
            split_hands=split_hands,
            surrender=surrender,
            insurance=insurance,
            double_on=double_on,
            resplit_aces=resplit_aces,
            peek=peek,
        )

        async def change_rules(context: InteractionContext) -> Page:
            require_admin(context)
            services = context.services
            before = settings = await services.settings.get(context.guild_id)
            name = preset or settings.default_rules
            if changes:
                services.limits.count(NEW_CHARTS, context)
                settings = await services.settings.change_rules(context.guild_id, name, changes)
            edge_percent = await services.coaching.house_edge_percent(
                settings.rules[name], context.guild_id
            )
            return preset_page(
                before, settings, name, edge_percent, context.language, asked=changes
            )

        await answer(interaction, change_rules)

    @app_commands.command(
        description="Set the starting bankroll, /daily, gifts, rebuys and currency"
    )
    @app_commands.describe(
        starting_bankroll="What a new player gets, and what a rebuy tops up to",
        daily="What /daily pays; 0 turns it off",
        gifts="Whether /give works",
        rebuys="Whether broke players may rebuy",
        rebuy_minutes="The wait between one player's rebuys",
        newcomer_days="Days after joining the server before a member can give or stake a duel",
        currency="A sign, word or emoji for the money here, such as € or coins",
    )
    async def money(
        self,
        interaction: discord.Interaction,
        starting_bankroll: Range[int, *STARTING_BANKROLL_RANGE] | None = None,
        daily: Range[int, *DAILY_RANGE] | None = None,
        gifts: bool | None = None,
        rebuys: bool | None = None,
        rebuy_minutes: Range[int, *REBUY_MINUTES_RANGE] | None = None,
        newcomer_days: Range[int, *NEWCOMER_DAYS_RANGE] | None = None,
        currency: Range[str, 1, MAX_CURRENCY_LENGTH] | None = None,
    ) -> None:
        await _change(
            interaction,
            starting_bankroll=starting_bankroll,
            daily=daily,
            gifts=gifts,
            rebuys=rebuys,
            rebuy_minutes=rebuy_minutes,
            newcomer_days=newcomer_days,
            currency=currency,
        )

    @app_commands.command(description="Choose the channels where tables may open")
    @app_commands.describe(
        add="Allow this channel and its threads. Once any is listed, the others are closed",
        remove="Take this channel off the list",
        anywhere="True empties the list, so that tables open anywhere",
    )
    async def channels(
        self,
        interaction: discord.Interaction,
        add: ChannelId | None = None,
        remove: ChannelId | None = None,
        anywhere: bool = False,
    ) -> None:
        async def change_channels(context: InteractionContext) -> Page:
            require_admin(context)
            service, guild_id = context.services.settings, context.guild_id
            before = await service.get(guild_id)
            if not (add or remove or anywhere):
                return settings_page(before, context.language)
            context.services.limits.count(SETTINGS, context)
            after = await service.change_channels(guild_id, add=add, remove=remove, clear=anywhere)
            return channels_page(before, after, add, remove, context.language)

        await answer(interaction, change_channels)

    @app_commands.command(description="Choose the language of what a channel shares")
    @app_commands.describe(
        language="For shared tables and tournaments; auto follows the server's own in Discord",
        for_everyone="Whether private replies use it too, in place of each player's own",
    )
    @app_commands.choices(language=LANGUAGE_CHOICES)
    async def language(
        self,
        interaction: discord.Interaction,
        language: str | None = None,
        for_everyone: bool | None = None,
    ) -> None:
        changes = given(language=language, language_for_everyone=for_everyone)

        async def change_language(context: InteractionContext) -> Page:
            require_admin(context)
            service = context.services.settings
            before = after = await service.get(context.guild_id)
            if changes:
                context.services.limits.count(SETTINGS, context)
                after = await service.change(context.guild_id, changes)
                await context.learn_language()
            return language_page(before, after, context.language)

        await answer(interaction, change_language)

    @app_commands.command(description="Put every setting back to its default. It asks first")
    async def reset(self, interaction: discord.Interaction) -> None:
        async def ask(context: InteractionContext) -> Page:
            require_admin(context)
            return confirmations.ask_to_reset_settings(context.language)

        await answer(interaction, ask)

    @handles(Action.RESET_SETTINGS)
    async def on_reset(self, context: InteractionContext) -> None:
        require_admin(context)
        context.services.limits.count(SETTINGS, context)
        service = context.services.settings
        before = await service.get(context.guild_id)
        after = await service.reset(context.guild_id)
        await context.learn_language()
        await context.replace(reset_page(before, after, context.language))


async def _change(interaction: discord.Interaction, **options: Any) -> None:
    changes = given(**options)

    async def change(context: InteractionContext) -> Page:
        require_admin(context)
        service = context.services.settings
        before = await service.get(context.guild_id)
        if not changes:
            return settings_page(before, context.language)
        context.services.limits.count(SETTINGS, context)
        after = await service.change(context.guild_id, changes)
        await context.learn_language()  # It has the currency.
        return changed_page(before, after, changes, context.language)

    await answer(interaction, change)
