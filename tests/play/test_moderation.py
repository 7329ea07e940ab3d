"""Moderators free seats and close tables. Dealt hands stand and are settled."""

import pytest

from tests.play.evening import (
    acting,
    balances,
    deal,
    hands,
    headline,
    offer_to_everyone,
    refused,
    seat,
    seats,
)


@pytest.fixture
def moderator(server):
    return server.player("Mod", manage_messages=True)


async def test_freeing_a_seat_returns_its_undealt_bet(server, moderator):
    ann, _ = await seat(server, 2)
    await server.slash(ann, "bet")
    await server.slash(moderator, "unseat", player=ann)
    assert seats(server) == ["2 · Bo"]
    assert await server.balance(ann) == 500


async def test_the_hand_on_a_freed_seat_stands_and_is_settled(server, moderator):
    ann, bo = await deal(server, "10 10 10 9 7 8", 2)
    await server.slash(moderator, "unseat", player=ann)
    assert acting(server) == ["Bo"]
    await server.press(bo, "Stand")
    assert await balances(server, [ann, bo]) == [600, 400]
    await server.slash(bo, "table")
    assert seats(server) == ["2 · Bo"]


async def test_sitting_down_again_does_not_take_back_a_freed_hand(server, moderator):
    ann, bo = await deal(server, "10 10 10 9 2 8", 2)
    await server.slash(moderator, "unseat", player=bo)
    await server.press(bo, "Join")
    await server.press(ann, "Stand")
    assert await balances(server, [ann, bo]) == [600, 400]
    await server.slash(ann, "table")
    assert seats(server) == ["1 · Ann", "2 · Bo"]


async def test_closing_returns_undealt_bets(server, moderator):
    ann, bo, _ = players = await seat(server, 3)
    await server.slash(ann, "bet")
    await server.slash(bo, "bet")
    await server.slash(moderator, "close")
    await server.wait(30)
    assert "closed" in headline(server)
    assert await balances(server, players) == [500] * 3


@pytest.mark.parametrize("upcard", ["10", "A"])
async def test_closing_stands_and_settles_dealt_hands(server, moderator, upcard):
    players = await deal(server, f"10 10 {upcard} K 6 7", 2, rules="casino")
    await server.slash(moderator, "close")
    assert hands(server)["2 · Bo"] == ["10 6 (16)"]
    assert await balances(server, players) == [600, 400]
    assert "no table" in await refused(server, server.slash(moderator, "table"))


async def test_there_must_be_something_to_free_or_close(server, moderator):
    assert "no table" in await refused(server, server.slash(moderator, "close"))
    await seat(server, 1)
    bo = server.player("Bo")
    assert "Bo" in await refused(server, server.slash(moderator, "unseat", player=bo))


async def test_manage_messages_is_checked_when_the_command_runs(server):
    (ann,) = await deal(server, "10 10 9 8")
    manager = server.player("Manager", manage_guild=True)
    assert not {"unseat", "close"} & set(manager.available_commands(server.channel))
    for command, options in [("unseat", {"player": ann}), ("close", {})]:
        offer_to_everyone(server, command)
        told = await refused(server, server.slash(manager, command, **options))
        assert "Manage Messages" in told
