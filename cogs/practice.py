"""Drills with no money: practice, and the daily puzzle."""

import discord
from discord import app_commands
from discord.ext import commands

from blackjack import CASINO, PRESETS, Move
from blackjack.drills import Question, Topic
from bot.services import refusals
from bot.services.coaching.mistakes import ANY_PRESET
from bot.services.coaching.own_rules import MINE
from bot.services.coaching.practice import PracticeView
from bot.services.coaching.puzzle import PuzzleView
from bot.services.limits import LOOKUPS
from bot.ui import arguments
from bot.ui.context import InteractionContext
from bot.ui.controls import Action
from bot.ui.discord_errors import DISCORD_FAILURES, note_failure
from bot.ui.dispatcher import answer, handles
from bot.ui.drawing import may_draw, picture_for
from bot.ui.page import Page
from bot.ui.pictures import Picture
from bot.ui.pictures.question import draw_question
from bot.ui.screens.practice import AS_TEXT, RESUME, practice_page, progress_page
from bot.ui.screens.puzzle import puzzle_page, shared_page
from cogs.checks import anywhere
from cogs.options import ByValue, PresetOrMine

_Kind = app_commands.Transform[Topic, ByValue(Topic)]


class Practice(commands.Cog):
    @app_commands.command(description="Learn the best moves in private, with nothing staked")
    @app_commands.describe(
        kind="Which hands; mistakes are those that you got wrong here, in the puzzle or at a table",
        rules="This server's rules, or mine from /myrules; casino if left out, or any for mistakes",
    )
    @anywhere
    async def practice(
        self,
        interaction: discord.Interaction,
        kind: _Kind = Topic.ALL,
        rules: PresetOrMine | None = None,
    ) -> None:
        preset = rules or (ANY_PRESET if kind is Topic.MISTAKES else CASINO.preset)
        await answer(interaction, lambda context: _start(context, kind, preset))

    @app_commands.command(description="Today's five tricky hands, the same for everyone")
    @anywhere
    async def puzzle(self, interaction: discord.Interaction) -> None:
        await answer(interaction, self.on_puzzle)

    @handles(Action.PRACTICE)
    async def on_practice(self, context: InteractionContext) -> Page:
        kind, preset = arguments.parts(context.argument, 2)
        if kind == RESUME:
            view = await context.services.practice.resume(context, _preset(preset))
            return await _practice_page(context, view)
        return await _start(context, arguments.member(Topic, kind), _preset(preset, kind))

    @handles(Action.ANSWER)
    async def on_answer(self, context: InteractionContext) -> None:
        kind, preset, question_id, move = arguments.parts(context.argument, 4)
        view = await context.services.practice.answer(
            context,
            arguments.member(Topic, kind),
            _preset(preset, kind),
            arguments.number(question_id),
            arguments.member(Move, move),
        )
        await context.replace(await _practice_page(context, view))

    @handles(Action.PROGRESS)
    async def on_progress(self, context: InteractionContext) -> Page:
        preset, form = arguments.parts(context.argument, 2, "")
        as_text = arguments.one_of(("", AS_TEXT), form) == AS_TEXT
        context.services.limits.count(LOOKUPS, context)
        drill = await context.services.practice.progress(context, _preset(preset))
        as_picture = not as_text and await may_draw(context)
        can_switch = context.abilities.pictures
        return progress_page(
            drill, preset, context.language, as_picture=as_picture, can_switch=can_switch
        )

    @handles(Action.SWITCH_PROGRESS)
    async def on_switch_progress(self, context: InteractionContext) -> None:
        await context.replace(await self.on_progress(context))

    @handles(Action.PUZZLE)
    async def on_puzzle(self, context: InteractionContext) -> Page:
        day = arguments.number(context.argument) if context.argument else None
        return await _puzzle_page(context, await context.services.puzzles.open(context, day))

    @handles(Action.PUZZLE_ANSWER)
    async def on_puzzle_answer(self, context: InteractionContext) -> None:
        day, place, move = arguments.parts(context.argument, 3)
        view = await context.services.puzzles.answer(
            context, arguments.number(day), arguments.number(place), arguments.member(Move, move)
        )
        await context.replace(await _puzzle_page(context, view))

    @handles(Action.SHARE)
    async def on_share(self, context: InteractionContext) -> None:
        puzzles, day = context.services.puzzles, arguments.number(context.argument)
        if not await context.may_post():
            settings = await context.services.settings.get(context.guild_id)
            raise refusals.CannotShareHere(settings.channels)
        view = await puzzles.share(context, day)
        page = shared_page(context.person.name, view, context.shared_language)
        try:
            await context.send(page, private=False)
        except DISCORD_FAILURES as error:
            note_failure("reply", error)
            await puzzles.note_not_shared(context, day)


def _preset(text: str, kind: str = "") -> str:
    named = [*PRESETS, MINE]
    return arguments.one_of([*named, ANY_PRESET] if kind == Topic.MISTAKES else named, text)


async def _start(context: InteractionContext, topic: Topic, preset: str) -> Page:
    view = await context.services.practice.start(context, topic, preset)
    return await _practice_page(context, view)


async def _practice_page(context: InteractionContext, view: PracticeView) -> Page:
    return practice_page(view, await _picture(context, view.sitting.question), context.language)


async def _puzzle_page(context: InteractionContext, view: PuzzleView) -> Page:
    picture = await _picture(context, view.question) if view.question else None
    return puzzle_page(view, picture, context.language)


async def _picture(context: InteractionContext, question: Question) -> Picture | None:
    settings = await context.services.settings.get(context.guild_id)
    if settings.pictures == "off":
        return None
    return await picture_for(context, lambda: draw_question(question, context.language))
