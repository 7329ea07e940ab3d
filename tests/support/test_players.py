"""The harnesses take the same words, and time a press in the same way."""

import pytest

from bot.services.caller import made_at_ms
from tests.support.screen import latest_screen


async def bet_through_the_menu_and_the_form(ann, shown):
    await ann.slash("join")
    await ann.choose("casino")
    await ann.submit(await ann.press("Other…"), "130")
    assert shown().bets_cents == {1: 130_00}


async def test_in_simcord(server):
    await bet_through_the_menu_and_the_form(server.player("Ann"), server.screen)


async def test_on_the_rig(channel):
    await bet_through_the_menu_and_the_form(channel.player("Ann"), lambda: channel.table.screen)


async def test_on_the_stand_in(host):
    await host.start()
    channel = host.standin.guild().channel()
    await bet_through_the_menu_and_the_form(channel.player("Ann"), lambda: latest_screen(channel))


async def test_a_press_moves_discords_clock_and_not_the_hosts_on_the_rig(rig, channel):
    (ann,) = await channel.dealt(1, "2 7 3 K")
    before = rig.clock.now()
    presses = ann.press("Hit"), ann.press("Hit"), ann.press("Hit", after=0.2)
    first, second, third = (made_at_ms(press.id) for press in presses)
    assert (second - first, third - second) == pytest.approx((600, 200), abs=2)
    assert rig.clock.now() == before


async def test_a_press_moves_discords_clock_and_not_the_hosts_in_simcord(server):
    ann = server.player("Ann")
    await ann.slash("join", rules="casino")
    before = server.env.now()
    await ann.press("Other…")
    await ann.press("Other…", after=0.2)
    first, second, third = map(made_at_ms, list(server.env.backend.interactions)[-3:])
    assert (second - first, third - second) == (600, 200)
    assert server.env.now() == before
