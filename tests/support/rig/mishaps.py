"""Delays and failures at any request, on its way to Discord or on the way back."""

import asyncio
from contextlib import asynccontextmanager

from tests.support.rig import fake_discord as codes

DELAYS_SECONDS = (0, 0, 0, 0, 0.25, 0.25, 0.5, 3.5)
FAILURE_CHANCE = 0.12
ON_THE_WAY_THERE = (
    codes.SERVER_ERROR,
    codes.UNKNOWN_INTERACTION,
    codes.INVALID_TOKEN,
    TimeoutError,
)
ON_THE_WAY_BACK = (codes.SERVER_ERROR, TimeoutError)


class Mishaps:
    """The delays are on the rig's clock, so let time pass with `held=True`."""

    def __init__(self, rig, chance):
        self.happen = False
        self.failures = 0
        self._clock = rig.clock
        self._chance = chance
        self._make_request, rig.discord.request = rig.discord.request, self._request

    @asynccontextmanager
    async def _request(self, *arguments):
        await self._befall(ON_THE_WAY_THERE)
        async with self._make_request(*arguments):
            yield
        await self._befall(ON_THE_WAY_BACK)

    async def _befall(self, causes):
        if not self.happen:
            return
        if seconds := self._chance.choice(DELAYS_SECONDS):
            over = asyncio.Event()
            self._clock.call_later(seconds, over.set)
            await over.wait()
        if self._chance.random() < FAILURE_CHANCE:
            self.failures += 1
            raise codes.error(self._chance.choice(causes))
