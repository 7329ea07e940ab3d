"""What stands behind the mocks: Discord's messages, clock, log of requests and faults."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import discord

from tests.support.screen import Screen

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
UNKNOWN_WEBHOOK = 10015
UNKNOWN_INTERACTION = 10062
TOO_OLD_TO_EDIT = 30046
TOO_LARGE = 40005
ALREADY_ACKNOWLEDGED = 40060
MISSING_ACCESS = 50001
MISSING_PERMISSIONS = 50013
INVALID_TOKEN = 50027
THREAD_ARCHIVED = 50083
BLOCKED_BY_AUTOMOD = 200000
RATE_LIMITED = 429
SERVER_ERROR = 500

_STATUSES = {
    **dict.fromkeys((UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, UNKNOWN_WEBHOOK, UNKNOWN_INTERACTION), 404),
    **dict.fromkeys((MISSING_ACCESS, MISSING_PERMISSIONS), 403),
    INVALID_TOKEN: 401,
    TOO_LARGE: 413,
    TOO_OLD_TO_EDIT: 429,
    RATE_LIMITED: 429,
    SERVER_ERROR: 500,
}
_EXCEPTIONS = {403: discord.Forbidden, 404: discord.NotFound, 500: discord.DiscordServerError}
_UNIX_EPOCH = datetime.fromtimestamp(0, UTC)


def error(cause):
    """The exception for one of the codes above, as discord.py raises it; or of a given class."""
    if isinstance(cause, type):
        return cause()
    status = _STATUSES.get(cause, 400)
    body = {"code": 0 if cause == status else cause, "message": "injected"}
    response = SimpleNamespace(status=status, reason="")
    return _EXCEPTIONS.get(status, discord.HTTPException)(response, body)


@dataclass(eq=False)
class Message:
    id: int
    channel_id: int
    private: bool = False
    content: str = ""
    embeds: list = field(default_factory=list)
    rows: list = field(default_factory=list)
    has_picture: bool = False
    edited_at_ms: int | None = None
    deleted: bool = False
    asker_id: int | None = None
    """The user whose interaction posted it."""
    loading: bool = False

    def fill(
        self, content=None, embeds=(), view=None, files=(), attachments=(), thinking=False, **_
    ):
        self.loading = thinking
        self.content = content or ""
        self.embeds = [embed.to_dict() for embed in embeds]
        self.rows = view.to_components() if view else []
        self.has_picture = bool(files or attachments)

    @property
    def payload(self):
        edited_at = self.edited_at_ms and _UNIX_EPOCH + timedelta(milliseconds=self.edited_at_ms)
        return {
            "id": self.id,
            "type": 0,
            "content": self.content,
            "embeds": self.embeds,
            "components": self.rows,
            "flags": discord.MessageFlags(ephemeral=self.private, loading=self.loading).value,
            "edited_timestamp": edited_at and edited_at.isoformat(),
        }

    @property
    def screen(self):
        return Screen(self)

    @property
    def text(self):
        parts = [self.content]
        for embed in self.embeds:
            parts += [embed.get("title", ""), embed.get("description", "")]
            parts += [f"{one['name']}\n{one['value']}" for one in embed.get("fields", ())]
        return "\n".join(parts)

    @property
    def buttons(self):
        """The custom id of each enabled button, by label."""
        return {
            one["label"]: one["custom_id"]
            for row in self.rows
            for one in row["components"]
            if "label" in one and not one.get("disabled")
        }

    def menu_offering(self, value):
        """Its custom id."""
        (custom_id,) = (
            one["custom_id"]
            for row in self.rows
            for one in row["components"]
            if any(option["value"] == value for option in one.get("options", ()))
        )
        return custom_id

    def as_received(self):
        channel = SimpleNamespace(id=self.channel_id, guild=None)
        return discord.Message(state=None, channel=channel, data=self.payload)


@dataclass(frozen=True)
class Request:
    route: str
    """`response` (an interaction's first), `token` (its later ones) or `channel`."""
    verb: str
    """`post`, `edit`, `delete`, `defer`, `form` or `fetch`."""
    channel_id: int
    picture: bool
    at: float

    def is_like(self, pattern):
        return all(getattr(self, name) == value for name, value in pattern.items())


@dataclass
class Fault:
    cause: object
    times: float
    pattern: dict
    applied: bool


@dataclass
class Gate:
    pattern: dict
    applied: bool
    released: asyncio.Event = field(default_factory=asyncio.Event)

    def release(self):
        self.released.set()


class FakeDiscord:
    def __init__(self, clock):
        self.clock = clock
        self.skew_seconds = 0
        self.messages = {}
        self.requests = []
        self.faults = []
        self._gates = []
        self._last_ms = 0
        self._skipped_ms = 0

    def skip(self, seconds):
        """Move Discord's clock alone, so that no timer runs down."""
        self._skipped_ms += round(seconds * 1000)
        self._last_ms += round(seconds * 1000)

    def now_ms(self):
        """No two events share a millisecond, though the host's clock stands still."""
        now_ms = int((self.clock.now() + self.skew_seconds) * 1000) + self._skipped_ms
        self._last_ms = max(self._last_ms + 1, now_ms)
        return self._last_ms

    def new_id(self):
        return (self.now_ms() - discord.utils.DISCORD_EPOCH) << 22

    def fail(self, cause, times=float("inf"), *, applied=False, **pattern):
        self.faults.append(Fault(cause, times, pattern, applied))

    def recover(self):
        self.faults.clear()

    def hold(self, *, applied=False, **pattern):
        """Keep the next such request in flight: before it has taken effect, or after."""
        self._gates.append(Gate(pattern, applied))
        return self._gates[-1]

    def seen(self, **pattern):
        return [request for request in self.requests if request.is_like(pattern)]

    @asynccontextmanager
    async def request(self, route, verb, channel_id, page=()):
        picture = any(key in page and page[key] for key in ("files", "attachments"))
        request = Request(route, verb, channel_id, picture, self.clock.now())
        self.requests.append(request)
        gate = next((gate for gate in self._gates if request.is_like(gate.pattern)), None)
        if gate:
            self._gates.remove(gate)
        await (gate.released.wait() if gate and not gate.applied else asyncio.sleep(0))
        self._strike(request, applied=False)
        yield
        await (gate.released.wait() if gate else asyncio.sleep(0))
        self._strike(request, applied=True)

    def _strike(self, request, *, applied):
        for fault in self.faults:
            if fault.times and fault.applied == applied and request.is_like(fault.pattern):
                fault.times -= 1
                raise error(fault.cause)

    def post(self, channel_id, *, ephemeral=False, **page):
        message = Message(self.new_id(), channel_id, ephemeral)
        message.fill(**page)
        self.messages[message.id] = message
        return message

    def edit(self, message_id, **page):
        message = self.find(message_id)
        message.fill(**page)
        message.edited_at_ms = self.now_ms()
        return message

    def find(self, message_id):
        message = self.messages.get(message_id)
        if message is None or message.deleted:
            raise error(UNKNOWN_MESSAGE)
        return message
