"""The screens of a casino with other rules, on a phone."""

import pytest

import bot.demo
from blackjack import CASINO
from blackjack.coach import strategy_for
from bot.settings import Settings
from tests.support.browser import CHROMIUM, PATIENCE_MS, browse

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")
ONE_SCREEN = 640
EUROPEAN = {"peek": False, "double_on": "9-11", "resplit_aces": True}


async def test_they_fit_one_screen(monkeypatch):
    monkeypatch.setattr("bot.ui.drawing.MAX_DELAY_SECONDS", PATIENCE_MS / 1000)
    for changes in ({}, {"peek": False}, EUROPEAN):
        strategy_for(CASINO.changed(changes))  # On a busy machine, SimCord would give up waiting.
    async with bot.demo.demo(Settings()) as served, browse(served.url) as demo:
        ann = served.viewers[0]
        await ann.slash(served.channel, "myrules", peek=False)
        await demo.slash("myrules")
        await demo.shows("hit, not double")
        assert await demo.newest.evaluate("one => one.offsetHeight") <= ONE_SCREEN

        await ann.slash(served.channel, "myrules", **EUROPEAN)
        await demo.slash("myrules")
        assert await demo.height() <= ONE_SCREEN

        await ann.slash(served.channel, "settings rules", preset="casino", **EUROPEAN)
        await ann.slash(served.channel, "join", rules="casino")
        await demo.slash("rules")
        await demo.shows("may split again")
        assert await demo.newest.evaluate("one => one.offsetHeight") <= ONE_SCREEN
