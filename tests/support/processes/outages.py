"""Ways for a host or its database to fail. Each is a context manager, and all is well after it."""

import asyncio
import resource
import signal
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import asyncpg

from bot.storage.opening import sqlite_path

PART_OF_A_PAGE_BYTES = 1000


@asynccontextmanager
async def full_disk(url, bot):
    """The kernel refuses to let the bot's files grow, part of the way through its next commit."""
    log_bytes = Path(f"{sqlite_path(url)}-wal").stat().st_size  # noqa: ASYNC240
    limits = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (log_bytes + PART_OF_A_PAGE_BYTES, limits[1]))
    yield
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, limits)


@asynccontextmanager
async def locked(url):
    if path := sqlite_path(url):
        with closing(sqlite3.connect(path, timeout=30)) as connection:
            connection.execute("BEGIN EXCLUSIVE")
            yield
    else:
        connection = await asyncpg.connect(url)
        try:
            await connection.execute("BEGIN; LOCK TABLE tables")
            yield
        finally:
            await connection.close()


@contextmanager
def frozen(bot):
    bot.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        bot.send_signal(signal.SIGCONT)


@asynccontextmanager
async def crashed(cluster):
    await asyncio.to_thread(cluster.stop, crash=True)
    try:
        yield
    finally:
        await asyncio.to_thread(cluster.start)


class Relay:
    """The network between the bot and PostgreSQL, which can go silent without closing anything."""

    def __init__(self, url):
        self._target = urlsplit(url)
        self._silent = False
        self._sockets = []
        self.swallowed = asyncio.Event()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        self.url = self._target.geturl().replace(f":{self._target.port}/", f":{port}/")
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for socket in self._sockets:
            socket.close()

    def go_silent(self):
        self._silent = True

    async def _serve(self, from_bot, to_bot):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target.port)
        self._sockets += to_bot, to_server
        await asyncio.gather(self._pass_on(from_bot, to_server), self._pass_on(from_server, to_bot))

    async def _pass_on(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                if self._silent:
                    self.swallowed.set()
                else:
                    writer.write(data)
        if not self._silent:
            writer.close()
