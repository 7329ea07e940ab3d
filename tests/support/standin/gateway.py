"""The websocket side: sessions, shards, resuming, and late or repeated events."""

import asyncio
import contextlib
import json
import random
import time
from collections import deque
from enum import IntEnum

from aiohttp import WSMsgType, web

from tests.support.standin.clock import shard_of
from tests.support.standin.watch import Watched

HEARTBEAT_MS = 41_250
REPLAYABLE_EVENTS = 2000
AUTHENTICATION_FAILED = 4004
INVALID_SHARD = 4010
SHARDING_REQUIRED = 4011


class Op(IntEnum):
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    INVALID_SESSION = 9
    HELLO = 10
    HEARTBEAT_ACK = 11


class Connection:
    """A socket whose frames are queued, so that synchronous code can send them in order."""

    def __init__(self, socket, transport, pid, speaking):
        self.socket = socket
        self.transport = transport
        self.pid = pid
        self.outbox = asyncio.Queue()
        self._speaking = speaking

    def send(self, op, data=None):
        self.outbox.put_nowait(json.dumps({"op": op, "d": data}))

    async def write_for_ever(self):
        with contextlib.suppress(ConnectionError):
            while True:
                frame = await self.outbox.get()
                await self._speaking.wait()
                await self.socket.send_str(frame)


class Session:
    """Outlives its connection, and keeps recent events for when the bot resumes."""

    def __init__(self, session_id, connection, shard, shard_count):
        self.id = session_id
        self.pid = connection.pid
        self.shard = shard
        self.shard_count = shard_count
        self.connection = connection
        self.sequence = 0
        self.recent = deque(maxlen=REPLAYABLE_EVENTS)

    def holds(self, guild_id):
        return shard_of(guild_id, self.shard_count) == self.shard

    def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": 0, "t": event, "s": self.sequence, "d": data})
        self.recent.append(frame)
        if self.connection:
            self.connection.outbox.put_nowait(frame)


class Gateway(Watched):
    def __init__(self, standin):
        super().__init__()
        self.recommended_shards = 1
        self.refuses_with = None  # a close code
        self.identifies = 0
        self.resumes = 0
        self.logins_at_first = 1000
        self.seconds_to_reset = 86_400
        self._standin = standin
        self._sessions = {}
        self._unreachable_until = 0.0
        self._speaking = asyncio.Event()
        self._speaking.set()
        self.scramble()

    def url(self, pid):
        return f"ws://{self._standin.address}/{pid}/gateway"

    def shards_of(self, process):
        """The shards on which a process is connected now."""
        return {s.shard for s in self._sessions.values() if s.pid == process.pid and s.connection}

    def scramble(self, *, max_delay_seconds=0.0, duplicates=0.0, seed=0):
        """Delay interactions at random, which reorders them, and send a share of them twice."""
        self._max_delay_seconds = max_delay_seconds
        self._duplicates = duplicates
        self._random = random.Random(seed)

    def drop(self, *, seconds=0.0):
        """Cut every connection. The bot can resume after `seconds`, and gets what it missed."""
        self._unreachable_until = time.monotonic() + seconds
        for session in self._sessions.values():
            if session.connection:
                session.connection.transport.abort()
                session.connection = None

    @contextlib.contextmanager
    def silent(self):
        """Connections stay open, but nothing is sent on them until afterwards."""
        self._speaking.clear()
        try:
            yield
        finally:
            self._speaking.set()

    def invalidate(self):
        """End every session. Events are lost until the bot has identified again."""
        for session in self._sessions.values():
            if session.connection:
                session.connection.send(Op.INVALID_SESSION, False)
        self._sessions.clear()

    def forget(self, process):
        self._sessions = {key: s for key, s in self._sessions.items() if s.pid != process.pid}

    def announce(self, guild_id, event, data, to=None):
        """An event for a shard that nobody holds is lost."""
        for session in self._sessions.values():
            if session.holds(guild_id) and (to is None or to.pid == session.pid):
                session.dispatch(event, data)

    def deliver(self, guild_id, interaction, *, to, after):
        event = (guild_id, "INTERACTION_CREATE", interaction, to)
        for _ in range(2 if self._random.random() < self._duplicates else 1):
            if delay := after + self._random.uniform(0, self._max_delay_seconds):
                asyncio.get_running_loop().call_later(delay, self.announce, *event)
            else:
                self.announce(*event)

    async def serve(self, request, pid):
        await asyncio.sleep(self._unreachable_until - time.monotonic())
        socket = web.WebSocketResponse(compress=False)
        with contextlib.suppress(ConnectionError):
            await socket.prepare(request)
            await self._converse(Connection(socket, request.transport, pid, self._speaking))
        return socket

    async def _converse(self, connection):
        writer = asyncio.create_task(connection.write_for_ever())
        connection.send(Op.HELLO, {"heartbeat_interval": HEARTBEAT_MS})
        try:
            async for frame in connection.socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(connection, **json.loads(frame.data))
        finally:
            writer.cancel()
            for session in self._sessions.values():
                if session.connection is connection:
                    session.connection = None
            self.changed()

    async def _receive(self, connection, op, d):
        if op == Op.HEARTBEAT:
            connection.send(Op.HEARTBEAT_ACK)
        elif op in (Op.IDENTIFY, Op.RESUME) and d["token"] != self._standin.bot_token:
            await connection.socket.close(code=AUTHENTICATION_FAILED)
        elif op == Op.IDENTIFY:
            await self._identify(connection, *d.get("shard", (0, 1)))
        elif op == Op.RESUME:
            self._resume(connection, self._sessions.get(d["session_id"]), d["seq"])
        self.changed()

    async def _identify(self, connection, shard, shard_count):
        if self.refuses_with or not 0 <= shard < shard_count:
            await connection.socket.close(code=self.refuses_with or INVALID_SHARD)
            return
        self.identifies += 1
        session = Session(f"session-{self.identifies}", connection, shard, shard_count)
        self._sessions[session.id] = session
        guilds = [guild for guild in self._standin.guilds if session.holds(guild.id)]
        ready = {
            "v": 10,
            "user": self._standin.bot_user.payload(),
            "application": {"id": str(self._standin.bot_user.id), "flags": 0},
            "session_id": session.id,
            "resume_gateway_url": self.url(connection.pid),
            "shard": [shard, shard_count],
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", guild.payload() | {"unavailable": False})

    def _resume(self, connection, session, last_seen):
        if session is None or session.sequence - last_seen > len(session.recent):
            connection.send(Op.INVALID_SESSION, False)
            return
        self.resumes += 1
        session.connection = connection
        for missed in range(last_seen - session.sequence, 0):
            connection.outbox.put_nowait(session.recent[missed])
        session.dispatch("RESUMED", {})
