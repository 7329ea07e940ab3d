"""One player's $100 hand of fixed cards: 11 against 17, where only exactly one Hit wins."""

import asyncio
import re
import time

from bot.services.clock import TIMER_SLACK_SECONDS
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
    async def deal(cls, standin, guild=None, *, alone=False):
        hand = cls(standin, guild)
        if alone:
            hand.player.slash("blackjack", bet="100")
        else:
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
        """Wait for a private message with these words, and return it."""

        def told():
            messages = self.channel.private_messages(self.player.user)
            return next((one for one in messages if words in one.text), None)

        return await self.channel.wait_until(told, within=PATIENCE_SECONDS)

    async def nothing_is_thinking(self):
        def thinking():
            seen = self.channel.messages + self.channel.private_messages(self.player.user)
            return any(message.loading for message in seen)

        await self.channel.wait_until(lambda: not thinking(), within=PATIENCE_SECONDS)

    async def balance_dollars(self):
        reply = await self.player.slash("balance").reply()
        return cents(re.search(r"\$([\d,.]+)", reply.text)[1]) / 100

    async def assert_one_hit_wins(self):
        """One card was drawn and is shown, the next move works, and the win is paid once."""
        await self.shows(HIT_ONCE)
        self.player.press("Stand")
        await self.shows(HIT_ONCE, settled=True)
        assert await self.balance_dollars() == 600

    async def assert_timed_out(self, *, not_before=0.0):
        """An 11 cannot bust, so it draws before it stands. `not_before` is a monotonic time."""
        await self.shows(HIT_ONCE, settled=True)
        assert time.monotonic() > not_before - TIMER_SLACK_SECONDS, "the turn was cut short"
        assert "ran out of time" in latest_screen(self.channel).headline
        assert await self.balance_dollars() == 600
