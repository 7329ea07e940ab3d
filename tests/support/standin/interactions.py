"""An interaction from both ends: the token that the bot uses, and the handle that a test holds."""

import asyncio
import contextlib
import time
from dataclasses import dataclass
from enum import IntEnum

from tests.support.standin.errors import Code, Rejected
from tests.support.standin.limits import check_modal, check_size, require
from tests.support.standin.messages import EPHEMERAL, Message

DEADLINE_SECONDS = 3.0
TOKEN_SECONDS = 15 * 60.0
FOLLOW_UPS_WITH_ONLY_A_USER_INSTALL = 5


class Kind(IntEnum):
    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4
    MODAL_SUBMIT = 5


class Callback(IntEnum):
    MESSAGE = 4
    DEFERRED_MESSAGE = 5
    DEFERRED_UPDATE = 6
    UPDATE = 7
    CHOICES = 8
    MODAL = 9


@dataclass(frozen=True, slots=True)
class Answer:
    callback: Callback
    data: dict
    message: Message | None  # as the answer left it
    latency_seconds: float


class Token:
    """The little that Discord remembers of an interaction. A benchmark makes very many."""

    __slots__ = (
        "acknowledged",
        "channel",
        "deadline",
        "expiry",
        "follow_ups",
        "id",
        "kind",
        "listener",
        "original_id",
        "user",
    )

    def __init__(self, interaction_id, kind, user, channel, message):
        self.id = interaction_id
        self.kind = kind
        self.user = user
        self.channel = channel
        self.original_id = message.id if message else None
        self.acknowledged = False
        self.follow_ups = 0
        self.listener = None
        now = time.monotonic()
        self.deadline = now + DEADLINE_SECONDS
        self.expiry = now + TOKEN_SECONDS

    def acknowledge(self, callback, data, uploads):
        """Apply the first response. Returns the message that it made or changed, if any."""
        if self.acknowledged:
            raise Rejected(Code.ALREADY_ACKNOWLEDGED)
        if time.monotonic() > self.deadline:
            raise Rejected(Code.UNKNOWN_INTERACTION)
        require(self._allows(callback), f"response {callback} does not suit a {self.kind.name}")
        self.channel.require_exists()

        message = None
        match callback:
            case Callback.MESSAGE | Callback.DEFERRED_MESSAGE:
                message = self._post(data, uploads, loading=callback == Callback.DEFERRED_MESSAGE)
                self.original_id = message.id
            case Callback.UPDATE:
                message = self.channel.edit(self.message("@original"), data, uploads)
            case Callback.CHOICES:
                check_size("choices", data["choices"], 25)
            case Callback.MODAL:
                check_modal(data)
        self.acknowledged = True
        listener, self.listener = self.listener, None
        listener(Callback(callback), data, message)
        return message

    def require_usable(self):
        """The token works as a webhook from its acknowledgement until it expires."""
        if time.monotonic() > self.expiry:
            raise Rejected(Code.INVALID_WEBHOOK_TOKEN)
        if not self.acknowledged:
            raise Rejected(Code.UNKNOWN_WEBHOOK)
        self.channel.require_exists()

    def follow_up(self, body, uploads):
        """The first follow-up to a deferral fills it in, and cannot change who sees it."""
        original = self.channel.find(self.original_id)
        if original and original.loading:
            return self.channel.edit(original, body, uploads)
        if self.channel.is_external and self.follow_ups == FOLLOW_UPS_WITH_ONLY_A_USER_INSTALL:
            raise Rejected(Code.TOO_MANY_FOLLOW_UPS)
        self.follow_ups += 1
        return self._post(body, uploads)

    def message(self, name):
        """A token reaches its original message and its own follow-ups, and no others."""
        message_id = self.original_id if name == "@original" else int(name)
        message = self.channel.find(message_id)
        if not message or (message_id != self.original_id and message.interaction_id != self.id):
            raise Rejected(Code.UNKNOWN_MESSAGE)
        return message

    def _allows(self, callback):
        if self.kind is Kind.AUTOCOMPLETE:
            return callback == Callback.CHOICES
        if callback in (Callback.UPDATE, Callback.DEFERRED_UPDATE):
            return self.original_id is not None
        if callback == Callback.MODAL:
            return self.kind is not Kind.MODAL_SUBMIT
        return callback in (Callback.MESSAGE, Callback.DEFERRED_MESSAGE)

    def _post(self, body, uploads, *, loading=False):
        is_forced = self.channel.is_external and not self.user.may_use_external_apps
        viewer = self.user if is_forced or body.get("flags", 0) & EPHEMERAL else None
        return self.channel.post(
            body, uploads, viewer=viewer, interaction_id=self.id, loading=loading
        )


class Interaction:
    """Something that a user did. Awaiting it waits for its answer or its deadline."""

    def __init__(self, gateway, token, payload):
        self.id = token.id
        self.user = token.user
        self.channel = token.channel
        self.answer = None
        self._gateway = gateway
        self._token = token
        self._payload = payload
        self._made_at = time.monotonic()
        self._answered = asyncio.Event()
        token.listener = self._record_answer

    @property
    def latency_seconds(self):
        """From the user's act, not its delivery, to the answer. None while there is no answer."""
        return self.answer.latency_seconds if self.answer else None

    @property
    def missed(self):
        """Whether the user saw "This interaction failed"."""
        return self.answer is None and time.monotonic() >= self._token.deadline

    @property
    def message(self):
        """The reply, or else the message that was clicked, as it is now."""
        return self.channel.find(self._token.original_id)

    def deliver(self, *, to=None, after=0.0):
        """Send the event, to the process `to` alone if given. Each call sends another copy."""
        self._gateway.deliver(self.channel.guild_id, self._payload, to=to, after=after)
        return self

    def age(self, seconds):
        """Bring the deadline and the token's expiry this much nearer, to save waiting."""
        self._token.deadline -= seconds
        self._token.expiry -= seconds
        return self

    async def reply(self):
        """The message, once a deferred reply has been filled in."""
        await self
        if self.answer is None:
            raise TimeoutError(f"the interaction was not answered in {self.channel}")
        await self.channel.wait_until(lambda: not (self.message and self.message.loading))
        return self.message

    def __await__(self):
        return self._wait().__await__()

    async def _wait(self):
        while not (self.answer or self.missed):
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(self._token.deadline - time.monotonic()):
                    await self._answered.wait()
        return self

    def _record_answer(self, callback, data, message):
        self.answer = Answer(callback, data, message, time.monotonic() - self._made_at)
        self._answered.set()
