"""/bank, for admins."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from blackjack.money import CENTS_PER_DOLLAR
from bot.services import refusals
from bot.services.bank.admin import BankAdministration
from bot.services.bank.bans import MAX_REASON_LENGTH
from bot.services.bank.importing.imports import check_size
from bot.services.bank.transaction import Payment
from bot.services.caller import Caller, Person
from bot.services.limits import LOOKUPS
from bot.services.servers.settings import MAX_GRANT_DOLLARS
from bot.ui import arguments
from bot.ui.context import InteractionContext
from bot.ui.controls import Action
from bot.ui.discord_errors import DISCORD_FAILURES, note_failure
from bot.ui.dispatcher import answer, handles
from bot.ui.page import Page
from bot.ui.screens import confirmations
from bot.ui.screens.bans import banned_page, unbanned_page
from bot.ui.screens.export import export_page
from bot.ui.screens.imports import import_page, imported_page, importing_page
from bot.ui.screens.money import adjustment_page
from bot.ui.screens.statement import statement_page
from cogs.checks import chosen_player, require_admin, servers_only
from cogs.scores import MAX_PAGE

FETCH_SECONDS = 60
_Adjustment = Callable[[BankAdministration, Caller, Person, str], Awaitable[Payment]]
_described = app_commands.describe(player="Whose bankroll", amount="Such as 500 or 2.5k")


@servers_only
@app_commands.default_permissions(manage_guild=True)
class BankAdmin(commands.GroupCog, name="bank", description="Manage this server's bankrolls"):
    @app_commands.command(description="Add money to a player's bankroll")
    @_described
    async def grant(
        self, interaction: discord.Interaction, player: discord.User, amount: str
    ) -> None:
        await _adjust(interaction, BankAdministration.grant, player, amount)

    @app_commands.command(description="Take spendable money from a player's bankroll")
    @app_commands.describe(player="Whose bankroll", amount="Such as 500, 2.5k, half or all")
    async def take(
        self, interaction: discord.Interaction, player: discord.User, amount: str
    ) -> None:
        await _adjust(interaction, BankAdministration.take, player, amount)

    @app_commands.command(description="Set how much a player can spend")
    @_described
    async def set(
        self, interaction: discord.Interaction, player: discord.User, amount: str
    ) -> None:
        await _adjust(interaction, BankAdministration.set, player, amount)

    @app_commands.command(description="Start a player, or everyone, afresh. It asks first")
    @app_commands.describe(player="Leave out to reset everyone")
    async def reset(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        async def ask(context: InteractionContext) -> Page:
            require_admin(context)
            settings = await context.services.settings.get(context.guild_id)
            person = chosen_player(context, player) if player else None
            user_id, name = (person.user_id, person.name) if person else (None, None)
            return confirmations.ask_to_reset(
                user_id, name, settings.starting_cents, context.language
            )

        await answer(interaction, ask)

    @app_commands.command(description="Download every bankroll as a CSV file")
    async def export(self, interaction: discord.Interaction) -> None:
        async def export(context: InteractionContext) -> None:
            require_admin(context)
            with context.services.limits.whole_server(context):  # Until the file has left memory.
                holdings = await context.services.treasury.holdings(context.guild_id)
                currency = (await context.services.settings.get(context.guild_id)).currency
                page = await asyncio.to_thread(export_page, holdings, context.language, currency)
                await context.reply(page)

        await answer(interaction, export)

    @app_commands.command(name="import", description="Set bankrolls from a CSV file. It asks first")
    @app_commands.describe(file="From /bank export, or any with a column of ids and one of amounts")
    async def import_(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        async def upload(context: InteractionContext) -> Page:
            require_admin(context)
            check_size(file.size)
            services = context.services
            with services.limits.whole_server(context):
                currency = (await services.settings.get(context.guild_id)).currency
                step = await services.imports.upload(context, await _fetch(file), currency)
            return import_page(step, context.language)

        await answer(interaction, upload)

    @app_commands.command(
        description="A player's movements of money, and whom they gave to or got from"
    )
    @app_commands.describe(player="Whose history")
    async def history(self, interaction: discord.Interaction, player: discord.User) -> None:
        async def history(context: InteractionContext) -> Page:
            require_admin(context)
            return await _statement(context, chosen_player(context, player).user_id, 1)

        await answer(interaction, history)

    @app_commands.command(description="Stop someone playing, giving and receiving in this server")
    @app_commands.describe(
        player="Who to ban", reason="A note that only admins see, in /bank history"
    )
    async def ban(
        self,
        interaction: discord.Interaction,
        player: discord.User,
        reason: app_commands.Range[str, 1, MAX_REASON_LENGTH] | None = None,
    ) -> None:
        async def ban(context: InteractionContext) -> Page:
            require_admin(context)
            person = chosen_player(context, player)
            await context.services.bans.ban(context, person, reason or "")
            return banned_page(person, context.language)

        await answer(interaction, ban)

    @app_commands.command(description="Let a banned player back")
    @app_commands.describe(player="Whose ban to lift")
    async def unban(self, interaction: discord.Interaction, player: discord.User) -> None:
        async def unban(context: InteractionContext) -> Page:
            require_admin(context)
            person = chosen_player(context, player)
            was_banned = await context.services.bans.unban(context, person)
            return unbanned_page(person, was_banned, context.language)

        await answer(interaction, unban)

    @handles(Action.STATEMENT)
    async def on_statement_page(self, context: InteractionContext) -> None:
        require_admin(context)
        whose, page = arguments.parts(context.argument, 2)
        user_id, number = arguments.number(whose, 1), arguments.number(page, 1, MAX_PAGE)
        await context.replace(await _statement(context, user_id, number))

    @handles(Action.IMPORT_COLUMN)
    async def on_import_column(self, context: InteractionContext) -> None:
        require_admin(context)
        upload_id, column = map(arguments.number, (context.argument, context.submitted_text))
        with context.services.limits.whole_server(context):
            preview = await context.services.imports.preview(context, upload_id, column)
        await context.replace(import_page(preview, context.language))

    @handles(Action.IMPORT)
    async def on_import(self, context: InteractionContext) -> None:
        require_admin(context)
        upload_id, column = map(arguments.number, arguments.parts(context.argument, 2))
        on_begun = partial(context.replace, importing_page(context.language))
        with context.services.limits.whole_server(context):
            effects = await context.services.imports.apply(context, upload_id, column, on_begun)
        await context.replace(imported_page(effects, context.language))

    @handles(Action.RESET)
    async def on_reset(self, context: InteractionContext) -> None:
        require_admin(context)
        whose, named = arguments.parts(context.argument, 2, "")
        user_id = arguments.number(whose, 1) if whose else None
        if not named:  # Version 1's button does not say what its question named.
            settings = await context.services.settings.get(context.guild_id)
            await context.replace(
                confirmations.ask_to_reset(user_id, None, settings.starting_cents, context.language)
            )
            return
        cents = arguments.number(named, 1, MAX_GRANT_DOLLARS * CENTS_PER_DOLLAR)
        with nullcontext() if user_id else context.services.limits.whole_server(context):
            count = await context.services.treasury.reset(context, user_id, cents)
        await context.replace(confirmations.was_reset(count, cents, context.language))


async def _adjust(
    interaction: discord.Interaction, adjustment: _Adjustment, player: discord.User, amount: str
) -> None:
    async def adjust(context: InteractionContext) -> None:
        require_admin(context)
        person = chosen_player(context, player)
        payment = await adjustment(
            context.services.treasury, context, person, context.amount(amount)
        )
        await context.reply(adjustment_page(person, payment, context.language))

    await answer(interaction, adjust)


async def _statement(context: InteractionContext, user_id: int, page: int) -> Page:
    context.services.limits.count(LOOKUPS, context)
    statement = await context.services.archive.statement(context.guild_id, user_id, page)
    return statement_page(user_id, statement, context.language)


async def _fetch(file: discord.Attachment) -> bytes:
    try:
        async with asyncio.timeout(FETCH_SECONDS):
            return await file.read()
    except DISCORD_FAILURES as error:
        note_failure("fetch a file", error)
        raise refusals.BadFile(refusals.FileFault.NOT_FETCHED) from None
