"""A bot running as a child process. The figures come from Linux's /proc."""

import asyncio
import contextlib
import os
import signal
import subprocess
import sys
from pathlib import Path

from tests.support import ROOT
from tests.support.standin import launcher

POLL_SECONDS = 0.01

# The rest of the environment stays out, so that a developer's own token or database cannot get in.
INHERITED = ("PATH", "HOME", "LANG", "TMPDIR", "LD_LIBRARY_PATH")


class BotProcess:
    def __init__(self, arguments, *, environment, log_path, gateway, spawn=subprocess.Popen):
        self.directory = log_path.parent
        self._log_path = log_path
        self._gateway = gateway
        variables = {name: os.environ[name] for name in INHERITED if name in os.environ}
        variables |= {"PYTHONPATH": ROOT, "PYTHONUNBUFFERED": 1, **environment}
        with log_path.open("wb") as log:
            self._child = spawn(
                [sys.executable, "-m", launcher.__name__, *arguments],
                cwd=self.directory,
                env={name: str(value) for name, value in variables.items()},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self.pid = self._child.pid

    @property
    def log(self):
        return self._log_path.read_text(encoding="utf-8", errors="replace")

    @property
    def running(self):
        return self._child.poll() is None

    @property
    def cpu_seconds(self):
        """User and system time, over all its threads."""
        after_name = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        user_ticks, system_ticks = after_name[11:13]
        return (int(user_ticks) + int(system_ticks)) / os.sysconf("SC_CLK_TCK")

    @property
    def rss_bytes(self):
        resident_pages = Path(f"/proc/{self.pid}/statm").read_text().split()[1]
        return int(resident_pages) * os.sysconf("SC_PAGE_SIZE")

    async def connected(self, *, within=60.0):
        """Wait for its first shard: from then on it gets interactions, ready or not."""
        await self._poll(lambda: self._gateway.shards_of(self), "connect", within)
        return self

    async def ready(self, *, within=60.0):
        """Wait until discord.py dispatches `on_ready`."""
        await self.logged(launcher.READY_LINE, within=within)
        return self

    async def logged(self, text, *, within=10.0):
        await self._poll(lambda: text in self.log, f"log {text!r}", within)

    async def handles(self, number, *, within=60.0):
        """Wait until it has a handler of its own for a signal."""

        def is_caught():
            status = Path(f"/proc/{self.pid}/status").read_text()
            return int(status.partition("SigCgt:")[2].split()[0], 16) >> (number - 1) & 1

        await self._poll(is_caught, f"handle signal {number}", within)

    async def opened(self, path, *, within=60.0):
        """Wait until it has a file open."""

        def is_open():
            with contextlib.suppress(FileNotFoundError):  # A file was closed just now.
                return path in map(Path.readlink, Path(f"/proc/{self.pid}/fd").iterdir())

        await self._poll(is_open, f"open {path}", within)

    async def exited(self, *, within=30.0):
        """Wait for its exit status, which is negative if a signal ended it."""
        await self._poll(lambda: not self.running, "exit", within)
        self._gateway.forget(self)
        return self._child.returncode

    def send_signal(self, number):
        self._child.send_signal(number)

    async def terminate(self):
        self.send_signal(signal.SIGTERM)
        return await self.exited()

    async def kill(self):
        self.send_signal(signal.SIGKILL)
        return await self.exited()

    async def _poll(self, condition, goal, within):
        for _ in range(int(within / POLL_SECONDS)):
            was_running = self.running
            if condition():
                return
            if not was_running:
                status = self._child.returncode
                raise RuntimeError(f"the bot exited ({status}) before it could {goal}:\n{self.log}")
            await asyncio.sleep(POLL_SECONDS)
        raise TimeoutError(f"the bot did not {goal} within {within} s:\n{self.log}")
