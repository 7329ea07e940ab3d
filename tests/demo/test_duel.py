"""A duel in the demo, hours apart and through to a rematch, on a phone's screen."""

from functools import partial

import pytest
from playwright.async_api import expect

import bot.demo
from bot.settings import Settings
from tests.demo.test_tournament import ONE_PLAYER_PX, SEVEN_PLAYERS_PX
from tests.support.browser import CHROMIUM, PATIENCE_MS, browse
from tests.support.stacking import Stacker

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")


async def test_a_duel_is_played_hours_apart_and_fits_a_phone(monkeypatch):
    stacker = Stacker()
    monkeypatch.setattr(bot.demo, "Holecard", partial(bot.demo.Holecard, shuffler=stacker.shuffler))
    stacker.stack("5♥ 6♣ 6♦ 10♠ 10♥ 2♦", "A♦ 9♣ K♦ 9♠")
    async with bot.demo.demo(Settings()) as served, browse(served.url) as demo:
        channel, (ann, bo, _) = served.channel, served.viewers

        async def fits(words, most_px, *, picture=True):
            await expect(demo.newest).to_contain_text(words, timeout=PATIENCE_MS)
            plain = partial(demo.newest.evaluate, "e => e.offsetHeight")
            assert await (demo.height() if picture else plain()) <= most_px, words

        for player in (ann, bo):
            await ann.slash(channel, "bank grant", player=player, amount="500")
        await ann.slash(channel, "challenge", player=bo, rounds=2, stake="100")
        await served.refresh()
        await demo.view_as("Bo")
        await fits("Ann challenges Bo", ONE_PLAYER_PX, picture=False)
        await demo.press("Accept")
        await fits("it's on", ONE_PLAYER_PX, picture=False)
        for label, words in (
            ("Play", "Place your bet"),
            ("Bet 250", "surrender?"),
            ("Double", "You win 500"),
            ("Bet 100", "You finish with"),
        ):
            await demo.press(label)
            await fits(words, ONE_PLAYER_PX)

        await demo.view_as("Ann")
        await ann.slash(channel, "skip", hours=5)
        await served.refresh()
        for label in ("Play", "Bet 100", "Stand", "Bet 100"):
            await demo.press(label)
        await fits("Bo beats Ann", SEVEN_PLAYERS_PX)
        await demo.press("Rounds")
        await fits("Round by round", ONE_PLAYER_PX, picture=False)
        await demo.press("Rematch")
        await fits("challenges Bo", ONE_PLAYER_PX, picture=False)
        await demo.slash("skip")
        await demo.shows("not accepted in time")
