"""A game night in the demo, on a phone's screen, without waiting for Friday."""

import pytest

import bot.demo
from bot.settings import Settings
from tests.support.browser import CHROMIUM, browse

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")


async def test_a_night_is_scheduled_from_the_menus_and_skipped_to():
    async with bot.demo.demo(Settings()) as served, browse(served.url) as demo:
        page = demo.page

        async def pick(option, typed, label):
            await page.locator(f".command-option-input[aria-label^={option}]").fill(typed)
            await page.get_by_role("option", name=label).first.click()

        send = await demo.type_command("tournament schedule")
        await pick("day", "Fri", "Friday")
        await page.get_by_label("time, required").fill("8pm")
        await pick("zone", "berl", "Europe/Berlin")
        for option, role in ("ping", "Gamers"), ("champion_role", "Champion"):
            await page.locator(".command-ghost").click()
            await page.get_by_role("option", name=option).first.click()
            await pick(option, role, role)
        await send.click()
        await demo.shows("Fridays at 20:00, Europe/Berlin")
        await demo.slash("skip")
        await demo.shows("Game night starts")
        for name in "Bo", "Ann":
            await demo.view_as(name)
            await demo.press("Enter")
        await demo.slash("skip")
        await demo.shows("the final is starting")
