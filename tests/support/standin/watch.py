"""Waiting for a condition without polling."""

import asyncio


class Watched:
    """Something whose waiters test their conditions again whenever it changes."""

    def __init__(self):
        self._change = asyncio.Event()

    def changed(self):
        self._change.set()
        self._change.clear()

    async def wait_until(self, predicate, *, within=10.0):
        """The first true value of `predicate()`."""
        try:
            async with asyncio.timeout(within):
                while not (result := predicate()):
                    await self._change.wait()
        except TimeoutError:
            raise TimeoutError(f"still waiting after {within} s on {self}") from None
        return result
