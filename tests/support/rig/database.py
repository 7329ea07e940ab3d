"""A real database with a hand on it, to fail a chosen step or to pause a transaction."""

import asyncio
from contextvars import ContextVar

from bot.storage.database import StorageError

pause_point = ContextVar("pause_point", default=None)


class Pause:
    """Holds the task that sets it as its `pause_point` back before its nth transaction."""

    def __init__(self, transaction_number):
        self.reached = False
        self.resume = asyncio.Event()
        self._left = transaction_number

    async def arrive(self):
        self._left -= 1
        if self._left == 0:
            self.reached = True
            await self.resume.wait()


class UnreliableDatabase:
    """A step is a statement, a commit before it is durable, or a commit after it is."""

    def __init__(self, database):
        self.fails = lambda: False
        """Asked at every step."""
        self.failed_steps = []
        self.under_way = 0
        self.answering = asyncio.Event()
        self.answering.set()
        self.scrub, self.location = database.scrub, database.location
        self.size_bytes = database.size_bytes
        self._database = database

    def fail_step(self, number):
        """Fail the nth step from now, and no other."""
        countdown = iter(range(number, 0, -1))
        self.fails = lambda: next(countdown, 0) == 1

    def go_away(self):
        self.fails = lambda: True

    def come_back(self):
        self.fails = lambda: False

    async def read(self, work):
        return await self._transact(self._database.read, lambda tx: work(_Steps(tx, self._step)))

    async def write(self, work, *, durable=True):
        async def then_commit(transaction):
            result = await work(_Steps(transaction, self._step))
            self._step("the commit, before it is durable")
            return result

        result = await self._transact(self._database.write, then_commit)
        self._step("the commit, after it is durable")
        return result

    async def _transact(self, run, work):
        if pause := pause_point.get():
            await pause.arrive()
        await self.answering.wait()
        self.under_way += 1
        try:
            return await run(work)
        finally:
            self.under_way -= 1

    def _step(self, name):
        if self.fails():
            self.failed_steps.append(name)
            raise StorageError(f"injected at: {name}")


class _Steps:
    def __init__(self, transaction, step):
        self._transaction = transaction
        self._step = step

    async def run(self, sql, *values):
        self._step(sql)
        return await self._transaction.run(sql, *values)
