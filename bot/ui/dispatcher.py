"""Takes every command and click: the deadline, the limits and the one error boundary."""

import asyncio
import inspect
import logging
import secrets
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Protocol, TypeVar, cast

import discord
from cachetools import FIFOCache

from bot import telemetry
from bot.moved import takes_old_arguments
from bot.services import refusals
from bot.services.caller import made_at_ms
from bot.services.clock import Background, monotonic
from bot.services.refusals import Refusal
from bot.services.wiring import Services
from bot.storage.database import NewerFormat, StorageError
from bot.storage.receipts import AlreadyApplied
from bot.ui.apologies import apology, written_by_newer_release
from bot.ui.context import InteractionContext
from bot.ui.controls import Action, Control
from bot.ui.discord_errors import DISCORD_FAILURES, note_failure
from bot.ui.page import Page
from bot.ui.recent_presses import RecentPresses
from bot.ui.refusals import explain
from bot.ui.screens.privacy_note import HostLinks

log = logging.getLogger(__name__)

DEADLINE_SECONDS = 3
ACKNOWLEDGE_SECONDS = 1.8
# Even a late arrival gets this long, in case it is only the host's clock that is wrong.
MIN_ACKNOWLEDGE_SECONDS = 0.25
ANSWER_RETRY_SECONDS = (2, 10, 60, 300)
MAX_UNFINISHED_PER_PLAYER = 10
# At 230 bytes each. Even at full load they outlast the 3 seconds in which one can be answered.
_REMEMBERED_IDS = 5_000
_MAY_MEAN_OWN_TABLE = (*refusals.CAUSED_BY_A_STAKE, refusals.NoTable, refusals.BetFirst)
_MAY_MEAN_A_TOURNAMENT = (
    refusals.NoTable,
    refusals.NotSeated,
    refusals.AlreadyLeft,
    refusals.TheyAreNotSeated,
)

Handler = Callable[[InteractionContext], Awaitable[Page | None]]
"""Does the work. A page that it returns is sent privately."""
_Choice = TypeVar("_Choice")
_Method = TypeVar("_Method", bound=Callable[[Any, InteractionContext], Awaitable[Page | None]])


class _Client(Protocol):
    """What commands and buttons find on `interaction.client`."""

    dispatcher: "Dispatcher"
    links: HostLinks


async def answer(interaction: discord.Interaction, handler: Handler) -> None:
    await cast(_Client, interaction.client).dispatcher.admit(interaction, handler)


def links_of(interaction: discord.Interaction) -> HostLinks:
    return cast(_Client, interaction.client).links


def context_of(interaction: discord.Interaction) -> InteractionContext:
    return cast(_Client, interaction.client).dispatcher.context(interaction)


async def suggest(
    interaction: discord.Interaction,
    choices: Callable[[InteractionContext], Awaitable[list[_Choice]]],
) -> list[_Choice]:
    """For autocomplete, which discord.py answers itself, and which cannot be put off."""
    with suppress(StorageError, NewerFormat, TimeoutError):
        async with asyncio.timeout(ACKNOWLEDGE_SECONDS):
            context = context_of(interaction)
            await context.learn_language()
            return await choices(context)
    return []


def _is_worth_a_traceback(record: logging.LogRecord) -> bool:
    """discord.py logs one for each suggestion that came late, or after another process's."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, DISCORD_FAILURES):
        note_failure("suggest", error)
    return not isinstance(error, DISCORD_FAILURES)


logging.getLogger("discord.app_commands.tree").addFilter(_is_worth_a_traceback)


def handles(action: Action) -> Callable[[_Method], _Method]:
    """Mark a cog's method as the handler of a button, menu or form."""

    def mark(method: _Method) -> _Method:
        vars(method)["action"] = action
        return takes_old_arguments(method)

    return mark


class Dispatcher:
    def __init__(self, services: Services, background: Background) -> None:
        self._services = services
        self._background = background
        self._is_shut = False
        self._handlers: dict[Action, Handler] = {}
        self._seen: FIFOCache[int, None] = FIFOCache(_REMEMBERED_IDS)
        self._unfinished: Counter[int] = Counter()
        self._presses = RecentPresses()

    def add_handlers(self, cog: object) -> None:
        for _, method in inspect.getmembers(cog, inspect.ismethod):
            if action := getattr(method, "action", None):
                self._handlers[action] = method

    def shut(self) -> None:
        """Ignore what arrives from now on: in a deploy, the next process answers it."""
        self._is_shut = True

    def context(
        self, interaction: discord.Interaction, control: Control | None = None
    ) -> InteractionContext:
        return InteractionContext(interaction, self._services, control)

    async def admit_press(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        await self.admit(interaction, self._on_press, Control.parse(data["custom_id"]))

    async def admit(
        self, interaction: discord.Interaction, handler: Handler, control: Control | None = None
    ) -> None:
        if self._is_shut:
            return
        # Receipts stop a move applying twice; this also stops a refused one applying later.
        if interaction.id in self._seen:
            telemetry.INTERACTIONS.labels("repeated").inc()
            return
        self._seen[interaction.id] = None
        self._background.include_current_task()
        context = self.context(interaction, control)
        clock = self._services.clock
        deadline = self._background.start_later(
            self._time_to_answer(context), context.meet_deadline
        )
        try:
            outcome = await self._answer_or_apologise(context, handler)
        finally:
            deadline.cancel()
        telemetry.INTERACTIONS.labels(outcome).inc()
        telemetry.ANSWER_SECONDS.observe(monotonic(clock) - context.received_at)
        self._retry_answer_later(context, ANSWER_RETRY_SECONDS)
        await self._services.privacy.note_use(context)
        if outcome != "repeated":
            await self._services.tournaments.show_missed_result(context)

    async def _on_press(self, context: InteractionContext) -> Page | None:
        control, tables = context.control, self._services.tables
        if control is None:
            raise refusals.OldButton
        if await tables.is_on_wrong_copy(context):  # Such a press can only show the table.
            await tables.show(context)
            return None
        if not control.confirms:
            return await self._handlers[control.action](context)
        async with self._services.confirmations.confirming(context):
            return await self._handlers[control.action](context)

    async def _answer_or_apologise(self, context: InteractionContext, handler: Handler) -> str:
        try:
            return await self._answer(context, handler)
        except AlreadyApplied:
            await context.leave_to_other_process()
            return "repeated"
        except NewerFormat as error:
            log.error("%s", error)
            await context.reply(written_by_newer_release(context.language))
            return "failed"
        except Exception as error:
            reference = secrets.token_hex(4)
            log.error("Interaction failed, reference %s", reference, exc_info=error)
            in_storage = isinstance(error, StorageError)
            await context.reply(apology(reference, in_storage, context.install, context.language))
            return "failed"

    async def _answer(self, context: InteractionContext, handler: Handler) -> str:
        try:
            with self._within_limit(context.user_id), self._presses.guarding(context):
                await context.learn_language()
                page = await handler(context)
        except Refusal as refusal:
            if isinstance(refusal, refusals.DoubleClick) and context.clicked:
                await context.acknowledge()
            else:
                await context.reply(await self._explain(context, refusal))
            return "refused"
        await (context.reply(page) if page else context.finish())
        return "done"

    async def _explain(self, context: InteractionContext, refusal: Refusal) -> Page:
        """Also point to any other table of the player's, or of the channel's, that it concerns."""
        services, waiting_hand, tournament = self._services, None, False
        if not context.table_id and isinstance(refusal, _MAY_MEAN_OWN_TABLE):
            waiting_hand = await services.tables.waiting_hand(context)
        if not context.clicked and isinstance(refusal, _MAY_MEAN_A_TOURNAMENT):
            tournament = await services.tournaments.is_under_way(context.channel_id)
        return explain(
            refusal,
            context.language,
            waiting_hand=waiting_hand,
            tournament=tournament,
            install=context.install,
        )

    def _time_to_answer(self, context: InteractionContext) -> float:
        """Discord's deadline runs from when the player acted, not from when we heard."""
        late = self._services.clock.now() - made_at_ms(context.interaction_id) / 1000
        if not 0 < late < DEADLINE_SECONDS:
            return ACKNOWLEDGE_SECONDS
        return max(ACKNOWLEDGE_SECONDS - late, MIN_ACKNOWLEDGE_SECONDS)

    def _retry_answer_later(self, context: InteractionContext, waits: tuple[int, ...]) -> None:
        """If Discord would not take the answer, "thinking…" must not stay for ever."""

        async def try_again() -> None:
            await context.finish()
            self._retry_answer_later(context, waits[1:])

        if context.is_thinking and waits:
            self._background.start_later(waits[0], try_again)

    @contextmanager
    def _within_limit(self, user_id: int) -> Iterator[None]:
        if self._unfinished[user_id] >= MAX_UNFINISHED_PER_PLAYER:
            raise refusals.TooManyAtOnce(limit=MAX_UNFINISHED_PER_PLAYER)
        self._unfinished[user_id] += 1
        try:
            yield
        finally:
            self._unfinished[user_id] -= 1
            if not self._unfinished[user_id]:
                del self._unfinished[user_id]
