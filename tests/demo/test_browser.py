"""The demo, played in a real browser."""

from functools import partial

import pytest
from playwright.async_api import expect

import bot.demo
from bot.settings import Settings
from tests.support.browser import CHROMIUM, PATIENCE_MS, browse
from tests.support.stacking import Stacker

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")
UNHURRIED = Settings(turn_seconds=300, bet_seconds=300)


@pytest.fixture(autouse=True)
def _keep_late_pictures(monkeypatch):
    """These tests wait for pictures, which a busy machine would rightly drop."""
    monkeypatch.setattr("bot.ui.drawing.MAX_DELAY_SECONDS", PATIENCE_MS / 1000)


@pytest.fixture
def stacker(monkeypatch):
    stacker = Stacker()
    monkeypatch.setattr(bot.demo, "Holecard", partial(bot.demo.Holecard, shuffler=stacker.shuffler))
    return stacker


async def test_three_players_play_a_round(stacker):
    stacker.stack("A♦ 10♥ 9♣ 7♥ 6♣ 6♠ K♦ 9♠ 4♥ 7♠ 3♦")
    async with bot.demo.demo(UNHURRIED) as served, browse(served.url) as demo:
        await demo.slash("join")
        for name, label in [("Bo", "Join"), ("Cy", "Join"), ("Cy", "Bet $100"), ("Bo", "Bet $100")]:
            await demo.view_as(name)
            await demo.press(label)
        await demo.view_as("Ann")
        await demo.press("Bet $100")
        await demo.shows("7♥ ??")
        await demo.press("Hit")
        await demo.view_as("Bo")
        await demo.press("Hit")
        await demo.view_as("Cy")
        await demo.press("Stand")

        await demo.shows("7♥ 9♠ 3♦ (19)")
        for result in ("(21) · +$100", "(23) · bust −$100", "(19) · push"):
            await demo.shows(result)
        picture = demo.messages.get_by_role("figure").get_by_role("img")
        await expect(picture).to_be_visible(timeout=PATIENCE_MS)


async def test_what_a_clock_does_appears_without_a_refresh(stacker):
    stacker.stack("10♥ 10♣ 6♠ 9♠")
    async with bot.demo.demo(Settings(turn_seconds=1)) as served, browse(served.url) as demo:
        await demo.slash("bet")
        await demo.shows("Ann ran out of time")
        await demo.shows("→ $400")


@pytest.mark.parametrize(("count", "most_px"), [(1, 460), (3, 540), (7, 680)])
async def test_every_phase_fits_a_phone(stacker, monkeypatch, count, most_px):
    monkeypatch.setattr(bot.demo, "PLAYERS", ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus")[:count])
    hands = "10♥ " * count + "A♣ " + "2♠ " * count + "6♥ " + "10♦ " * count
    stacker.stack(hands)
    async with bot.demo.demo(UNHURRIED) as served, browse(served.url) as demo:

        async def phase(words, command, players=served.viewers, **options):
            """A typed command makes the tallest message, since Discord says who typed it."""
            for player in players:
                await player.slash(served.channel, command, **options)
            await served.refresh()
            await expect(demo.newest).to_contain_text(words, timeout=PATIENCE_MS)
            assert await demo.height() <= most_px, words

        first, *others = served.viewers
        await phase("Place your bets", "join", rules="casino")
        await phase("Cards come", "bet", [first], amount="100")
        await phase("pays 2:1", "bet" if others else "deal", others or [first])
        await phase("surrender?", "insurance", take=True)
        await phase("→", "hit")

        first_showdown_px = await demo.height()
        stacker.stack(hands)
        await phase("Same bet" if others else "pays 2:1", "bet", [first])
        await phase("pays 2:1", "bet", others)
        await phase("surrender?", "insurance", take=True)
        await phase("so far", "hit")
        assert await demo.height() <= first_showdown_px


async def test_the_longest_rules_fit_one_screen():
    async with bot.demo.demo(UNHURRIED) as served, browse(served.url) as demo:
        await served.viewers[0].slash(served.channel, "join", rules="casino")
        await demo.slash("rules")
        await expect(demo.newest.get_by_role("combobox")).to_be_in_viewport(ratio=0.9)
        await expect(demo.newest.get_by_text("Casino rules").first).to_be_in_viewport(ratio=1)
        assert await demo.newest.evaluate("one => one.offsetHeight") <= 640


async def test_a_table_is_opened_and_its_rules_changed_without_scrolling():
    async with bot.demo.demo(UNHURRIED) as served, browse(served.url, height=700) as demo:
        await demo.slash("join")
        await demo.height()
        await expect(demo.newest.get_by_role("combobox")).to_be_in_viewport(ratio=0.9)
        await demo.choose("Casino rules")
        await demo.shows("$10–$500")
        await expect(await demo.type_command("insurance")).to_be_in_viewport(ratio=1)


async def test_a_personal_table_fits_a_phone_and_takes_a_double_tap_as_one(stacker, monkeypatch):
    stacker.stack("10♥ A♣ 2♠ 6♥ 3♦ 4♣")
    async with bot.demo.demo(UNHURRIED) as served, browse(served.url) as demo:
        # Discord's clock is moved by hand, so that a busy machine cannot part the two taps.
        monkeypatch.setattr(bot.demo, "_catch_up", lambda *_: None)

        async def tap(label, after, shows):
            served.env.backend.advance_clock(after)
            await demo.press(label)
            await demo.shows(shows)
            assert await demo.height() <= 460

        await demo.slash("blackjack")
        await tap("Insure", 1, "no blackjack")
        await tap("Hit", 1, "10♥ 2♠ 3♦ (15)")
        await tap("Hit", 0.2, "10♥ 2♠ 3♦ (15)")
        await tap("Stand", 1, "10♥ 2♠ 3♦ (15) · −$10")
        await expect(demo.newest).to_contain_text("You lose $15")
