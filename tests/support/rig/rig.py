"""The real bot, never logged in, between a fake Discord, a manual clock and a real database."""

import asyncio
import itertools
from contextlib import AsyncExitStack
from functools import partial

from bot.app import Holecard
from bot.services.bank.audit import audit
from bot.settings import Settings
from tests.support.rig.clock import ManualClock
from tests.support.rig.database import Pause, UnreliableDatabase, pause_point
from tests.support.rig.fake_discord import FakeDiscord
from tests.support.rig.mocks import mock_channel
from tests.support.rig.people import Channel
from tests.support.stacking import Stacker

HUNG_AFTER_SECONDS = 20
_QUIET_TURNS = 30


class Rig:
    def __init__(self, database):
        self.clock = ManualClock()
        self.discord = FakeDiscord(self.clock)
        self.real_database = database
        self.database = UnreliableDatabase(database)
        self.bots = []
        self._stacker = Stacker()
        self.stack = self._stacker.stack
        self._deliveries = []
        self._running = AsyncExitStack()

    @property
    def bot(self):
        return self.bots[0]

    def new_channel(self):
        """A channel in a server of its own."""
        return Channel(self, guild_id=self.discord.new_id())

    async def add_bot(self, pictures="off"):
        settings = Settings(shard_count=1, pictures=pictures)
        bot = Holecard(settings, self.database, clock=self.clock, shuffler=self._stacker.shuffler)
        bot.get_partial_messageable = self._channel_for_bot
        self.bots.append(await self._running.enter_async_context(bot))
        await bot.load_cogs()
        await bot.on_shard_connect(0)
        await bot.services.recover()
        await self.settle()
        return bot

    async def finish_restore(self):
        """Do what the first start on a restored database does before anything else."""
        details = {"clock": self.clock, "shuffler": self._stacker.shuffler}
        async with Holecard(Settings(), self.real_database, **details) as bot:
            await bot.services.tables.finish_restore()

    async def kill(self):
        """End every process, with no chance to finish anything."""
        for bot in self.bots:
            await bot.background.stop(0)
        for timer in self.clock.timers:
            timer.cancel()
        await asyncio.gather(*self._deliveries, return_exceptions=True)
        await self._running.aclose()
        self.bots, self._deliveries = [], []

    async def restart(self, **settings):
        await self.kill()
        await self.add_bot(**settings)

    def start(self, delivery):
        self._deliveries.append(asyncio.create_task(delivery))

    async def at_once(self, *calls):
        for call in calls:
            call.start()
        await self.settle()
        return calls

    async def settle(self):
        """Wait until everything that has begun is finished."""
        async with asyncio.timeout(HUNG_AFTER_SECONDS):
            while self._deliveries:
                await self._deliveries.pop()
            for bot in self.bots:
                await bot.background.idle()

    async def lull(self):
        """Wait until all that is unfinished is held up by the test."""
        quiet_turns = 0
        while quiet_turns < _QUIET_TURNS:
            busy = self.database.under_way
            quiet_turns = 0 if busy else quiet_turns + 1
            await asyncio.sleep(0.001 if busy else 0)

    async def wait(self, seconds, *, held=False):
        """Let time pass. Say if something is `held`, since that will not finish meanwhile."""
        moment = self.clock.monotonic() + seconds
        while self.clock.step_towards(moment):
            await (self.lull() if held else self.settle())

    def jump(self, seconds):
        """Let time pass, and return before anything that it sets off has run."""
        moment = self.clock.monotonic() + seconds
        while self.clock.step_towards(moment):
            pass

    async def faults_in_books(self):
        return (await audit(self.real_database)).faults

    def overlaps(self):
        """Ways to run two calls: together, then each paused before each of its transactions."""
        yield self.at_once
        for order in (1, -1):
            for number in itertools.count(1):
                pause = Pause(number)
                yield partial(self._interleave, pause, order)
                if not pause.reached:
                    break

    async def _interleave(self, pause, order, *calls):
        paused, other = calls[::order]
        unpaused = pause_point.set(pause)
        paused.start()
        pause_point.reset(unpaused)
        await self.lull()
        other.start()
        await self.lull()
        pause.resume.set()
        await self.settle()
        return calls

    def _channel_for_bot(self, channel_id, **_):
        return mock_channel(self.discord, channel_id)
