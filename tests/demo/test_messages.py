"""The demo's page shows a message as Discord would."""

import pytest

import bot.demo
from bot.settings import Settings
from tests.support.browser import CHROMIUM, browse

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")
LONG_NAME = "W" * 40


async def test_a_channel_is_named_and_a_long_name_wraps():
    async with bot.demo.demo(Settings()) as served:
        ann, channel = served.viewers[0], served.channel
        await ann.slash(channel, "settings channels", add=channel)
        await ann.slash(channel, "settings show")
        await ann.slash(channel, "tournament create", name=LONG_NAME)
        await served.refresh()
        async with browse(served.url) as demo:
            await demo.shows("Tables open in #blackjack")
            await demo.shows(LONG_NAME)
            title = demo.newest.locator(".embed-title")
            assert await title.evaluate("one => one.scrollWidth <= one.clientWidth")
