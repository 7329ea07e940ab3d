"""Takes every command and click: the deadline, the limits and the one error boundary."""

import inspect
import logging
import secrets
from collections import Counter, OrderedDict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar, cast

import discord

from bot import telemetry
from bot.moved import takes_old_arguments
from bot.services import refusals
from bot.services.clock import Background
from bot.services.refusals import Refusal
from bot.services.wiring import Services
from bot.storage.database import StorageError
from bot.storage.receipts import AlreadyApplied
from bot.ui.context import InteractionContext
from bot.ui.controls import Action, Control
from bot.ui.page import Page
from bot.ui.refusals import apology, explain

log = logging.getLogger(__name__)

ACKNOWLEDGE_SECONDS = 1.8
MAX_UNFINISHED_PER_PLAYER = 10
_REMEMBERED_IDS = 20_000

Handler = Callable[[InteractionContext], Awaitable[Page | None]]
"""Does the work. A page that it returns is sent privately."""
_Method = TypeVar("_Method", bound=Callable[[Any, InteractionContext], Awaitable[Page | None]])


class Host(Protocol):
    """What commands and buttons find on `interaction.client`."""

    dispatcher: "Dispatcher"


async def answer(interaction: discord.Interaction, handler: Handler) -> None:
    await cast(Host, interaction.client).dispatcher.admit(interaction, handler)


def context_of(interaction: discord.Interaction) -> InteractionContext:
    """For autocomplete, which discord.py answers itself."""
    return cast(Host, interaction.client).dispatcher.context(interaction)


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
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._unfinished: Counter[int] = Counter()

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
        control = Control.parse(data["custom_id"])
        handler = self._handlers[control.action] if control else _refuse_unknown_button
        await self.admit(interaction, handler, control)

    async def admit(
        self, interaction: discord.Interaction, handler: Handler, control: Control | None = None
    ) -> None:
        if self._is_shut:
            return
        if self._is_repeat(interaction.id):
            telemetry.INTERACTIONS.labels("repeated").inc()
            return
        self._background.include_current_task()
        context = self.context(interaction, control)
        clock = self._services.clock
        watchdog = self._background.start_later(ACKNOWLEDGE_SECONDS, context.acknowledge)
        try:
            outcome = await self._handle(context, handler)
        finally:
            watchdog.cancel()
        telemetry.INTERACTIONS.labels(outcome).inc()
        telemetry.ANSWER_SECONDS.observe(clock.now() - context.received_at)
        await self._services.privacy.note_use(context)

    async def _handle(self, context: InteractionContext, handler: Handler) -> str:
        try:
            return await self._answer(context, handler)
        except AlreadyApplied:
            return "repeated"
        except Exception as error:
            reference = secrets.token_hex(4)
            log.error("Interaction failed, reference %s", reference, exc_info=error)
            await context.reply(apology(reference, isinstance(error, StorageError)))
            return "failed"

    async def _answer(self, context: InteractionContext, handler: Handler) -> str:
        try:
            with self._counted(context.user_id):
                page = await handler(context)
        except Refusal as refusal:
            if isinstance(refusal, refusals.DoubleClick) and context.clicked:
                await context.acknowledge()
            else:
                await context.reply(explain(refusal))
            return "refused"
        await (context.reply(page) if page else context.finish())
        return "done"

    @contextmanager
    def _counted(self, user_id: int) -> Iterator[None]:
        if self._unfinished[user_id] >= MAX_UNFINISHED_PER_PLAYER:
            raise refusals.TooManyAtOnce(limit=MAX_UNFINISHED_PER_PLAYER)
        self._unfinished[user_id] += 1
        try:
            yield
        finally:
            self._unfinished[user_id] -= 1
            if not self._unfinished[user_id]:
                del self._unfinished[user_id]

    def _is_repeat(self, interaction_id: int) -> bool:
        """Receipts stop a move applying twice; this also stops a refused one applying later."""
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > _REMEMBERED_IDS:
            self._seen.popitem(last=False)
        return False


async def _refuse_unknown_button(_: InteractionContext) -> None:
    raise refusals.OldButton
