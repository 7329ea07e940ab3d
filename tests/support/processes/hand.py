"""One player's $100 hand of fixed cards: 11 against 17, where only exactly one Hit wins."""

import asyncio
import re

from tests.support.processes.host import PATIENCE_SECONDS
from tests.support.screen import cents, latest_screen

DEALT = "5♣ 6♣"
HIT_ONCE = "5♣ 6♣ 7♣"
REACTION_SECONDS = 0.002
"""Discord's times are whole milliseconds, and nobody types in the one that shows a message."""


class Hand:
    def __init__(self, standin, guild=None):
        self.channel = (guild or standin.guild()).channel()
        self.player = self.channel.player()

    @classmethod
    async def deal(cls, standin, guild=None):
        hand = cls(standin, guild)
        hand.player.slash("bet")
        await hand.shows(DEALT)
        return hand

    async def shows(self, cards, *, settled=False):
        """Wait until the channel's last table shows these cards."""

        def showing():
            screen = latest_screen(self.channel)
            return screen and (screen.position.hands, screen.is_showdown) == ({1: [cards]}, settled)

        await self.channel.wait_until(showing, within=PATIENCE_SECONDS)
        await asyncio.sleep(REACTION_SECONDS)

    async def is_told(self, words):
        def told():
            return any(words in one.text for one in self.channel.private_messages(self.player.user))

        await self.channel.wait_until(told, within=PATIENCE_SECONDS)

    async def balance_dollars(self):
        reply = await self.player.slash("balance").reply()
        return cents(re.search(r"\$([\d,.]+)", reply.text)[1]) / 100

    async def assert_one_hit_wins(self):
        """One card was drawn and is shown, the next move works, and the win is paid once."""
        await self.shows(HIT_ONCE)
        self.player.press("Stand")
        await self.shows(HIT_ONCE, settled=True)
        assert await self.balance_dollars() == 600

    async def assert_timed_out(self):
        await self.shows(DEALT, settled=True)
        assert await self.balance_dollars() == 400
