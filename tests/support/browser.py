"""The demo's page in headless Chromium, worked as a person would work it."""

import asyncio
import re
import shutil
import time
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

from tests.support import DELIBERATE_SECONDS

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
PATIENCE_MS = 30_000
_HEIGHT_WITH_PICTURE = (
    "one => one.querySelector('img.embed-image')?.naturalWidth && one.offsetHeight"
)
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


class DemoPage:
    def __init__(self, page):
        self.page = page
        self._acted_at = 0
        self.newest = page.locator(".channel-message").last
        self.messages = page.locator("#channel-message-list")

    async def view_as(self, name):
        picker = self.page.locator("#viewer-picker")
        if await picker.locator("option:checked").inner_text() != name:
            acted_at = self._acted_at
            await self._act(picker.select_option(label=name))
            self._acted_at = acted_at

    async def type_command(self, command):
        """Pick a command, and return the arrow that sends it."""
        await self.page.locator("#channel-composer-input").fill(f"/{command}")
        await self.page.get_by_role("option").filter(has_text=f"/{command}").first.click()
        return self.page.get_by_role("button", name=re.compile("^(Run|Send)")).last

    async def slash(self, command, file=None):
        send = await self.type_command(command)
        if file:
            await self.page.locator(".command-file-input").set_input_files(file)
        await self._act(send.click())

    async def choose(self, label):
        await self.messages.get_by_role("combobox").last.click()
        await self._act(self.messages.get_by_role("option", name=label).last.click())

    async def press(self, label):
        """Deliberately: a quick press may be taken for a double tap."""
        await asyncio.sleep(self._acted_at + DELIBERATE_SECONDS - time.monotonic())
        await self._act(self.messages.get_by_role("button", name=label, exact=True).last.click())

    async def shows(self, text):
        await expect(self.messages).to_contain_text(text, timeout=PATIENCE_MS)

    async def height(self):
        """Of the newest message, once its picture has loaded."""
        async with asyncio.timeout(PATIENCE_MS / 1000):
            while not (height := await self.newest.evaluate(_HEIGHT_WITH_PICTURE)):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        return height

    async def _act(self, gesture):
        async with self.page.expect_response("**/api/action", timeout=PATIENCE_MS):
            await gesture
        self._acted_at = time.monotonic()
        await expect(self.page.locator("#preview-app")).to_have_attribute(
            "aria-busy", "false", timeout=PATIENCE_MS
        )


@asynccontextmanager
async def browse(url, width=390, height=844):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        try:
            page = await browser.new_page(viewport={"width": width, "height": height})
            await page.goto(url)
            demo = DemoPage(page)
            await demo.shows("Welcome")
            yield demo
        finally:
            await browser.close()
