"""The demo's own file can be imported, and Cy is a newcomer."""

from pathlib import Path

import pytest

import bot.demo
from bot.settings import Settings
from tests.support.browser import CHROMIUM, browse
from tests.support.simulated.server import text_of

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")


async def test_the_file_on_offer_is_imported_through_the_page():
    async with bot.demo.demo(Settings()) as served, browse(served.url) as demo:
        channel, (ann, bo, cy) = served.channel, served.viewers
        async with demo.page.expect_download() as offered:
            await demo.messages.get_by_label("Download old-bot.csv").click()
        await demo.slash("bank import", file=Path(await (await offered.value).path()))
        await demo.choose("cash")
        await demo.shows("New bankrolls: 5")
        await demo.press("Yes, import")
        await demo.shows("Bankrolls imported")

        await ann.slash(channel, "settings money", newcomer_days=7)
        assert "has $2,400 left" in text_of(
            await bo.slash(channel, "give", player=cy, amount="100")
        )
        assert "first 7 days" in text_of(await cy.slash(channel, "give", player=bo, amount="100"))
