"""Moderators free seats and close tables. Dealt hands stand and are settled."""

import pytest

from tests.support.simulated.evening import (
    balances,
    deal,
    offer_to_everyone,
    refused,
    seat,
)


@pytest.fixture
def moderator(server):
    return server.player("Mod", manage_messages=True)


async def test_freeing_a_seat_returns_its_undealt_bet(server, moderator):
    ann, _ = await seat(server, 2)
    await ann.slash("bet")
    await moderator.slash("unseat", player=ann)
    assert server.screen().seats == ["2 · Bo"]
    assert await server.balance(ann) == 500


async def test_the_hand_on_a_freed_seat_stands_and_is_settled(server, moderator):
    ann, bo = await deal(server, "10 10 10 9 7 8", 2)
    await moderator.slash("unseat", player=ann)
    assert server.screen().acting == ["Bo"]
    await bo.press("Stand")
    assert await balances(server, [ann, bo]) == [600, 400]
    await bo.slash("table")
    assert server.screen().seats == ["2 · Bo"]


async def test_sitting_down_again_does_not_take_back_a_freed_hand(server, moderator):
    ann, bo = await deal(server, "10 10 10 9 2 8", 2)
    await moderator.slash("unseat", player=bo)
    await bo.press("Join")
    assert "A moderator freed your seat" in await refused(server, bo.press("Hit"))
    await ann.press("Stand")
    assert await balances(server, [ann, bo]) == [600, 400]
    await ann.slash("table")
    assert server.screen().seats == ["1 · Ann", "2 · Bo"]


async def test_closing_returns_undealt_bets(server, moderator):
    ann, bo, _ = players = await seat(server, 3)
    await ann.slash("bet")
    await bo.slash("bet")
    await moderator.slash("close")
    await server.wait(30)
    assert "closed" in server.screen().headline
    assert await balances(server, players) == [500] * 3


@pytest.mark.parametrize("upcard", ["10", "A"])
async def test_closing_stands_and_settles_dealt_hands(server, moderator, upcard):
    players = await deal(server, f"10 10 {upcard} K 6 7", 2, rules="casino")
    await moderator.slash("close")
    assert server.screen().hands["2 · Bo"] == ["10 6 (16)"]
    assert await balances(server, players) == [600, 400]
    assert "no table" in await refused(server, moderator.slash("table"))


async def test_there_must_be_something_to_free_or_close(server, moderator):
    assert "no table" in await refused(server, moderator.slash("close"))
    await seat(server, 1)
    bo = server.player("Bo")
    assert "Bo" in await refused(server, moderator.slash("unseat", player=bo))


async def test_manage_messages_is_checked_when_the_command_runs(server):
    (ann,) = await deal(server, "10 10 9 8")
    manager = server.player("Manager", manage_guild=True)
    assert not {"unseat", "close"} & set(manager.available_commands(server.channel))
    for command, options in [("unseat", {"player": ann}), ("close", {})]:
        offer_to_everyone(server, command)
        told = await refused(server, manager.slash(command, **options))
        assert "Manage Messages" in told
