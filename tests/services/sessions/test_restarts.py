"""A restart in every phase: the same table, the same cards, and a fresh clock."""

import pytest

from tests.support.simulated.evening import (
    balances,
    bet_all,
    configure,
    deal,
    pinged,
    seat,
)
from tests.support.simulated.server import simulated_server


async def test_seats_and_rules_outlast_a_restart(server):
    ann, _ = await seat(server, 2, rules="casino", pace="together")
    table_id, before = server.table().id, server.screen().title
    await server.restart()
    await ann.press("Bet $10")
    assert [table.id for table in server.tables()] == [table_id]
    assert (server.screen().title, server.screen().seats) == (before, ["1 · Ann", "2 · Bo"])


async def test_an_undealt_bet_is_dealt_on_a_fresh_clock(server):
    ann, _ = await seat(server, 2)
    await bet_all(server, [ann], "10 10 9 8")
    await server.wait(10)
    await server.restart()
    assert await server.balance(ann) == 400
    await server.wait(19)
    assert not server.screen().has_hole_card
    await server.wait(1)
    assert len(server.tables()) == 1
    assert server.screen().hands["1 · Ann"] == ["10 9 (19)"]


async def test_a_turn_resumes_on_a_fresh_clock(server):
    (ann,) = await deal(server, "10 10 9 8")
    await server.wait(30)
    await server.restart()
    await server.wait(44)
    assert server.screen().has_hole_card
    await server.wait(1)
    assert len(server.tables()) == 1
    assert server.screen().hands["House"] == ["10 8 (18)"]
    assert await server.balance(ann) == 600


async def test_a_casino_round_can_be_restarted_before_every_move(database_url):
    async with simulated_server(database_url) as server:
        ann, bo = await deal(server, "8 10 A 8 6 7 3 K 10", 2, rules="casino")
        for player, label in [
            (ann, "Insure"),
            (bo, "No insurance"),
            (ann, "Split"),
            (ann, "Double"),
            (ann, "Stand"),
            (bo, "Surrender"),
        ]:
            await server.restart()
            await player.press(label)
        assert len(server.tables()) == 1
        assert server.screen().hands["1 · Ann"] == ["8 3 K (21)", "8 10 (18)"]
        await server.restart()
        assert await balances(server, [ann, bo]) == [500 - 50 + 200, 450]


async def test_a_shuffled_round_keeps_its_cards(server):
    ann, _ = await seat(server, 2, rules="simple")
    await ann.slash("bet")
    await server.wait(20)
    before = server.screen().hands
    await server.restart()
    await ann.slash("table")
    assert server.screen().hands == before
    assert len(before["1 · Ann"]) == len(server.tables()) == 1


async def test_play_again_works_after_a_restart(server):
    (ann,) = await deal(server, "10 10 9 8")
    await ann.press("Stand")
    await server.restart()
    server.stack("10 10 7 8")
    await ann.press("Play again · $100")
    await ann.press("Stand")
    assert len(server.tables()) == 2
    assert await server.balance(ann) == 500


async def test_a_round_keeps_the_rules_of_its_first_bet_across_a_restart(server):
    (ann,) = await deal(server, "5 10 6 8 9", rules="casino")
    await configure(server, "rules", preset="casino", double=False, min_bet=200)
    await server.restart()
    await ann.press("Double")
    assert await server.balance(ann) == 700


async def test_a_restart_forgets_neither_a_leaver_nor_a_mention(server):
    ann, bo, _ = await deal(server, "10 10 10 10 9 8 7 8", 3)
    await bo.slash("leave")
    await server.wait(15)
    await server.restart()
    await server.wait(45)
    assert server.screen().acting == ["Cy"]
    assert pinged(server) == [{ann.id}]


async def test_an_idle_table_still_closes(server):
    await seat(server, 1)
    await server.restart()
    await server.wait(300)
    assert "closed" in server.screen().headline


async def test_a_table_that_is_up_to_date_is_not_redrawn(server):
    await deal(server, "10 10 9 8")
    sent = len(server.env.http_requests)
    await server.restart()
    await server.wait(10)
    assert [one for one in server.env.http_requests[sent:] if one.method != "GET"] == []


async def fall_behind(server, seconds):
    """Let this much time pass while Discord takes nothing."""
    server.env.inject_error("*", "*", times=None)
    await server.wait(seconds)
    server.env.backend.faults.clear()


@pytest.mark.parametrize(
    ("players", "cards", "house"), [(2, "10 10 10 9 7 8", "10 ??"), (1, "10 10 9 8", "10 8 (18)")]
)
async def test_a_table_whose_message_is_behind_is_redrawn(server, players, cards, house):
    await deal(server, cards, players)
    await server.wait(40)
    await fall_behind(server, 5 + 12)
    assert server.screen().acting == ["Ann"]
    await server.restart()
    assert len(server.tables()) == 1
    assert server.screen().acting == ["Bo"][: players - 1]
    assert server.screen().hands["House"] == [house]
