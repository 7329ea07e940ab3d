"""Remembers which questions were answered Yes, so that a later Cancel can tell the truth.

A confirmed question gets a receipt under its message's id, which no interaction shares.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from bot.services import refusals
from bot.services.caller import Caller
from bot.storage import receipts
from bot.storage.database import Database


class Confirmations:
    def __init__(self, database: Database) -> None:
        self._database = database

    @asynccontextmanager
    async def confirming(self, press: Caller) -> AsyncIterator[None]:
        """Noted before the work, which a crash may follow. Only a refusal proves it undone."""
        is_first = True
        try:
            await self._database.write(partial(receipts.issue, interaction_id=press.message_id))
        except receipts.AlreadyApplied:
            is_first = False
        try:
            yield
        except refusals.Refusal:
            if is_first:
                withdraw = partial(receipts.withdraw, interaction_id=press.message_id)
                await self._database.write(withdraw)
            raise

    async def check_unconfirmed(self, cancel: Caller) -> None:
        # As a write, so that it queues behind a Yes that is being noted.
        if await self._database.write(partial(receipts.exists, interaction_id=cancel.message_id)):
            raise refusals.TooLateToCancel
