"""A tournament in the demo, on a phone's screen."""

from functools import partial

import pytest
from playwright.async_api import expect

import bot.demo
from bot.settings import Settings
from tests.support.browser import CHROMIUM, PATIENCE_MS, browse
from tests.support.stacking import Stacker

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")
NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit")
ONE_PLAYER_PX, SEVEN_PLAYERS_PX = 460, 680


async def test_every_stage_of_a_full_tournament_fits_a_phone(monkeypatch):
    stacker = Stacker()
    monkeypatch.setattr(bot.demo, "Holecard", partial(bot.demo.Holecard, shuffler=stacker.shuffler))
    monkeypatch.setattr(bot.demo, "PLAYERS", NAMES)
    natural = "A♦ 9♣ K♦ 9♠"
    stacker.stack(*[natural] * 20, "10♥ A♣ 2♠ 6♥ 10♦", natural)
    stacker.stack(*["10♥ " * 7 + "A♣ " + "2♠ " * 7 + "6♥ " + "10♦ " * 7] * 2)
    settings = Settings(turn_seconds=300, bet_seconds=300)
    async with bot.demo.demo(settings) as served, browse(served.url) as demo:
        channel, (ann, *others) = served.channel, served.viewers

        async def press(player, label, message):
            served.env.backend.advance_clock(1)
            return await player.click(message, label=label)

        async def fits(words, most_px, *, picture=True):
            await served.refresh()
            await expect(demo.newest).to_contain_text(words, timeout=PATIENCE_MS)
            height = await (
                demo.height() if picture else demo.newest.evaluate("e => e.offsetHeight")
            )
            assert height <= most_px, words

        async def card():
            return (await ann.slash(channel, "tournament show")).response

        async def everyone(players, command, **options):
            for player in players:
                await player.slash(channel, command, **options)

        await ann.slash(channel, "tournament create", name="Friday Cup", rounds=2, prize=1_000)
        sign_up = await card()
        for player in served.viewers:
            await press(player, "Enter", sign_up)
        await card()
        await fits("and 1 more", SEVEN_PLAYERS_PX, picture=False)

        heat = (await ann.slash(channel, "tournament start")).response
        for player in others:
            table = (await press(player, "Play", heat)).response
            for _ in range(2):
                await press(player, "Bet 10", table)
        heat = await card()
        await fits("10 of 11", SEVEN_PLAYERS_PX, picture=False)
        table = (await press(ann, "Play", heat)).response
        await fits("Place your bet", ONE_PLAYER_PX)
        for label, words in ("Bet 10", "pays 2:1"), ("Insure", "surrender?"), ("Hit", "You lose"):
            await press(ann, label, table)
            await fits(words, ONE_PLAYER_PX)
        await press(ann, "Bet 500", table)

        await fits("the final is starting", SEVEN_PLAYERS_PX)
        finalists = [ann, *others[:6]]
        for last_words in "round 2/2", "🏆":
            for player in finalists:
                await press(player, "Bet 100", channel.history()[-1])
            await fits("pays 2:1", SEVEN_PLAYERS_PX)
            await everyone(finalists, "insurance", take=True)
            await fits("Play your hands", SEVEN_PLAYERS_PX)
            await everyone(finalists, "hit")
            await fits(last_words, SEVEN_PLAYERS_PX)
