"""Each of the demo's players has a language of their own."""

import pytest

import bot.demo
from bot.settings import Settings
from tests.support.browser import CHROMIUM, browse

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")


async def test_a_viewer_switches_their_own_language(install_catalogue):
    install_catalogue("pt-BR", 'msgctxt "button"\nmsgid "Cancel"\nmsgstr "Cancelar"\n')
    async with bot.demo.demo(Settings()) as served, browse(served.url) as demo:
        picker = demo.page.get_by_label("Language", exact=True)
        await picker.select_option(label="Português (Brasil)")
        box = await picker.bounding_box()
        assert box["x"] + box["width"] <= 390
        await demo.slash("forgetme")
        await demo.press("Cancelar")
        await demo.view_as("Bo")
        await demo.slash("forgetme")
        await demo.press("Cancel")
        await demo.shows("Cancelled")
