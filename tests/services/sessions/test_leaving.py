"""An undealt bet is returned. A dealt round is always settled, never refunded."""

import pytest

from tests.support.simulated.evening import (
    balances,
    bet_all,
    deal,
    refused,
    seat,
    seconds_left,
)


async def confirm_leaving(player):
    await player.press("Yes, leave", (await player.press("Leave")).response)


async def test_only_someone_seated_can_leave(server):
    bo = server.player("Bo")
    assert "no seat" in await refused(server, bo.slash("leave"))
    await seat(server, 1)
    assert "no seat" in await refused(server, bo.press("Leave"))


async def test_the_last_to_leave_closes_the_table(server):
    (ann,) = await seat(server, 1)
    await ann.press("Leave")
    assert "closed" in server.screen().headline


async def test_leaving_returns_an_undealt_bet_and_stops_its_clock(server):
    ann, bo = await seat(server, 2)
    await ann.slash("bet")
    await server.wait(10)
    await ann.slash("leave")
    assert await server.balance(ann) == 500
    await server.wait(30)
    assert not server.screen().has_hole_card
    await server.player("Cy").slash("join")
    await bo.slash("bet")
    assert seconds_left(server) == 20


async def test_cards_come_when_the_last_player_to_bet_leaves_instead(server):
    ann, bo = await seat(server, 2)
    await bet_all(server, [ann], "10 10 9 8")
    await bo.slash("leave")
    assert server.screen().hands == {"House": ["10 ??"], "1 · Ann": ["10 9 (19)"]}


async def test_leaving_on_ones_turn_stands_the_hand(server):
    ann, bo = await deal(server, "10 10 10 6 9 8", 2)
    await ann.slash("leave")
    assert server.screen().acting == ["Bo"]
    await bo.press("Stand")
    assert server.screen().hands["1 · Ann"] == ["10 6 (16)"]
    assert await balances(server, [ann, bo]) == [400, 600]
    await bo.slash("table")
    assert server.screen().seats == ["2 · Bo"]


async def test_a_hand_left_before_its_turn_stands_and_can_win(server):
    ann, bo = await deal(server, "10 10 10 6 9 8", 2)
    await confirm_leaving(bo)
    assert await server.balance(bo) == 400
    await ann.press("Stand")
    assert await balances(server, [ann, bo]) == [400, 600]


async def test_a_hand_left_after_its_turn_is_settled_with_the_rest(server):
    ann, bo = await deal(server, "10 10 10 9 6 8", 2)
    await ann.press("Stand")
    await ann.press("Leave")
    await bo.press("Stand")
    assert await balances(server, [ann, bo]) == [600, 400]


async def test_a_lone_player_who_leaves_gets_the_showdown(server):
    (ann,) = await deal(server, "10 10 6 8")
    await ann.slash("leave")
    assert server.screen().hands["House"] == ["10 8 (18)"]
    assert await server.balance(ann) == 400
    assert "no table" in await refused(server, ann.slash("table"))


async def test_leaving_declines_insurance_and_then_stands(server):
    ann, bo = await deal(server, "10 10 A 9 9 7", 2, rules="casino")
    await ann.slash("leave")
    await bo.press("No insurance")
    await bo.press("Stand")
    assert await balances(server, [ann, bo]) == [600, 600]


async def test_leaving_stands_every_hand_of_a_split(server):
    (ann,) = await deal(server, "8 10 8 7 10 2", rules="casino")
    await ann.press("Split")
    await confirm_leaving(ann)
    assert server.screen().hands["1 · Ann"] == ["8 10 (18)", "8 2 (10)"]
    assert await server.balance(ann) == 500


async def test_someone_seated_for_the_next_round_leaves_at_once(server):
    await deal(server, "10 10 9 8")
    bo = server.player("Bo")
    await bo.press("Join")
    await bo.press("Leave")
    assert server.screen().seats == ["1 · Ann"]
    assert server.screen().has_hole_card


async def test_leave_with_a_dealt_hand_asks_first(server):
    (ann,) = await deal(server, "10 10 9 8")
    question = (await ann.press("Leave")).response
    assert question.ephemeral
    await ann.press("Cancel", question)
    assert server.screen().acting == ["Ann"]


async def test_joining_again_gives_back_a_hand_that_has_not_been_stood(server):
    ann, bo = await deal(server, "10 5 10 9 6 8 9", 2)
    await confirm_leaving(bo)
    assert "Join" in await refused(server, bo.press("Hit"))
    await bo.press("Join")
    await ann.press("Stand")
    await bo.press("Hit")
    await bo.press("Stand")
    assert await server.balance(bo) == 600


async def test_the_hand_of_someone_who_leaves_the_server_is_settled(server):
    ann, bo = await deal(server, "10 10 10 9 7 8", 2)
    server.guild.remove_member(ann)
    await server.wait(45)
    await bo.press("Stand")
    assert await server.balance(server.add_member(ann.user)) == 600


@pytest.mark.parametrize("restart", [False, True])
async def test_a_round_whose_channel_is_gone_is_settled(server, restart):
    players = await deal(server, "10 10 10 9 7 8", 2)
    server.env.backend.delete_channel(server.channel.id)
    server.channel = server.guild.create_text_channel("lobby")
    if restart:
        await server.restart()
    await server.wait(100)
    assert await balances(server, players) == [600, 400]
    sent = len(server.env.http_requests)
    await server.wait(900)
    assert len(server.env.http_requests) == sent
