"""The HTTP side: reads a request, applies limits and faults, runs its route and keeps the log."""

import asyncio
import json
import re
import time
from collections import Counter
from dataclasses import dataclass, field

from aiohttp import web

from tests.support.standin import routes
from tests.support.standin.errors import Code, Rejected
from tests.support.standin.messages import File
from tests.support.standin.rate_limits import RateLimits
from tests.support.standin.watch import Watched

# discord.py parses only this exact content type, and takes a 429 without Via for a ban.
HEADERS = {"Content-Type": "application/json", "Via": "1.1 standin"}
FILENAME = re.compile(rb'filename="([^"]*)"')


@dataclass(slots=True, eq=False)
class Request:
    route: str
    line: str
    pid: int
    channel: object = field(repr=False)
    token: object = field(repr=False)
    parts: dict = field(repr=False)
    body: dict = field(repr=False)
    uploads: tuple = field(repr=False)
    authorised: bool = field(repr=False)
    query: dict = field(repr=False)
    received_at: float = field(default_factory=time.monotonic)
    status: int | None = None  # None until answered, and for good if the connection is cut
    error: Rejected | None = None

    def asks(self, option):
        return self.query.get(option) in ("1", "true")


class Rest(Watched):
    def __init__(self, standin):
        super().__init__()
        self.log = []  # in order of arrival; empty when history is off
        self.counts = Counter()  # by route
        self.errors = Counter()  # by Code
        self.limits = RateLimits()
        self._standin = standin

    async def serve(self, incoming, pid, path):
        handler, parts = routes.resolve(f"{incoming.method} {path}")
        try:
            request = await self._read(incoming, pid, path, handler, parts)
        except ConnectionError:  # The bot was killed part of the way through sending.
            return web.Response(status=400)
        self.counts[request.route] += 1
        if self._standin.keeps_history:
            self.log.append(request)

        if rejection := self.limits.admit(request):
            return self._respond(request, rejection)
        if rule := self._standin.faults.strike(request):
            self.changed()
            outcome = await self._suffer(rule, handler, request)
        else:
            outcome = self._apply(handler, request)

        if rule and rule.disconnects:
            if incoming.transport:
                incoming.transport.abort()
            return web.Response()
        return self._respond(request, outcome)

    async def _suffer(self, rule, handler, request):
        if rule.applied:
            outcome = self._apply(handler, request)
        await asyncio.sleep(rule.delay_seconds)
        if rule.until:
            await rule.until.wait()
        if rule.code is Code.UNKNOWN_INTERACTION and request.token:
            request.token.deadline = 0.0
        if rule.code:
            return Rejected(rule.code, retry_after=rule.retry_after)
        if rule.disconnects:
            return None
        return outcome if rule.applied else self._apply(handler, request)

    def _apply(self, handler, request):
        if not request.authorised:
            return Rejected(Code.UNAUTHORIZED)
        try:
            return handler(self._standin, request)
        except Rejected as rejection:
            return rejection

    def _respond(self, request, outcome):
        if isinstance(outcome, Rejected):
            self.errors[outcome.code] += 1
            request.error, request.status, outcome = outcome, outcome.code.status, outcome.body
        else:
            request.status = 204 if outcome is None else 200
        self.changed()
        headers = self.limits.headers(request)
        if outcome is None:
            return web.Response(status=204, headers=headers)
        body = json.dumps(outcome).encode()
        return web.Response(status=request.status, body=body, headers=HEADERS | headers)

    async def _read(self, incoming, pid, path, handler, parts):
        standin = self._standin
        raw, uploads = await incoming.content.read(), ()
        if incoming.content_type == "multipart/form-data":
            raw, uploads = self._split_form(raw)
        token = standin.tokens.get(parts.get("token"))
        has_bot_token = incoming.headers.get("Authorization") == f"Bot {standin.bot_token}"
        return Request(
            route=handler.__name__,
            line=f"{incoming.method} {path}",
            pid=pid,
            channel=token.channel if token else standin.channels.get(int(parts.get("channel", 0))),
            token=token,
            parts=parts,
            body=json.loads(raw) if raw else {},
            uploads=uploads,
            authorised=has_bot_token or "token" in parts,
            query=dict(incoming.query),
        )

    def _split_form(self, raw):
        """The JSON and the files. aiohttp's own reader would put each file on disk."""
        boundary = raw[: raw.index(b"\r\n")]
        payload, uploads = b"", []
        for part in raw.split(boundary)[1:-1]:
            headers, _, data = part.removesuffix(b"\r\n").partition(b"\r\n\r\n")
            if name := FILENAME.search(headers):
                kept = data if self._standin.keeps_history else None
                file_id = self._standin.clock.snowflake()
                uploads.append(File(file_id, name[1].decode(), len(data), kept))
            else:
                payload = data
        return payload, tuple(uploads)

    def __repr__(self):
        return f"<Rest ending with {self.log[-3:]}>"
