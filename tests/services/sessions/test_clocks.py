"""The betting clock, the turn clock, the reminder and the idle table."""

import pytest

from tests.support.simulated.evening import (
    balances,
    bet_all,
    configure,
    deal,
    pinged,
    refused,
    seat,
    seconds_left,
)


async def test_cards_come_as_soon_as_everyone_has_bet(server):
    ann, bo = await seat(server, 2)
    await bet_all(server, [ann], "10 10 10 9 7 8")
    assert not server.screen().has_hole_card
    await bo.slash("bet")
    assert server.screen().has_hole_card


async def test_cards_come_20_seconds_after_the_first_bet_whatever_follows_it(server):
    ann, bo, _ = await seat(server, 3)
    await server.wait(60)
    await bet_all(server, [ann], "10 10 10 9 7 8")
    assert seconds_left(server) == 20
    await server.wait(10)
    await bo.slash("bet")
    await ann.slash("bet")
    await server.wait(9)
    assert not server.screen().has_hole_card
    await server.wait(1)
    assert server.screen().hands["2 · Bo"] == ["10 7 (17)"]
    assert server.screen().hands["3 · Cy"] == []


async def test_a_lone_player_who_opens_with_bet_never_waits(server):
    await bet_all(server, server.players(1), "10 10 9 8")
    assert server.screen().has_hole_card


async def test_only_the_first_bet_after_a_lone_join_waits_for_friends(server):
    (ann,) = await seat(server, 1)
    await bet_all(server, [ann], "10 10 9 8")
    assert not server.screen().has_hole_card
    await server.wait(20)
    await ann.press("Stand")
    await bet_all(server, [ann], "10 10 9 8")
    assert server.screen().has_hole_card


async def test_deal_now_ends_the_wait_for_friends(server):
    (ann,) = await seat(server, 1)
    assert "bet first" in await refused(server, ann.slash("deal"))
    await bet_all(server, [ann], "10 10 9 8")
    assert "/join" in await refused(server, server.player("Bo").press("Deal now"))
    await ann.press("Deal now")
    assert server.screen().has_hole_card
    assert "already dealt" in await refused(server, ann.slash("deal"))


async def test_deal_never_cuts_off_another_seated_player(server):
    ann, _ = await seat(server, 2)
    await ann.slash("bet")
    assert "Bo" in await refused(server, ann.slash("deal"))


async def test_each_decision_has_45_seconds_and_then_the_hand_stands(server):
    (ann,) = await deal(server, "10 10 6 8 3")
    await server.wait(30)
    await ann.press("Hit")
    assert seconds_left(server) == 45
    await server.wait(44)
    assert server.screen().has_hole_card
    await server.wait(1)
    assert "out of time" in server.screen().headline
    assert await server.balance(ann) == 600


async def test_nothing_but_a_move_restarts_the_turn_clock(server):
    (ann,) = await deal(server, "10 10 6 8")
    await server.wait(20)
    for command in ["double", "hint", "bet", "join", "table"]:
        await ann.slash(command)
    assert seconds_left(server) == 25


async def test_the_clock_of_a_finished_turn_does_not_touch_the_next(server):
    ann, _ = await deal(server, "10 10 10 9 7 8", 2)
    await server.wait(30)
    await ann.press("Stand")
    await server.wait(44)
    assert server.screen().acting == ["Bo"]


async def test_a_running_clock_needs_one_edit_to_say_that_time_is_short(server):
    await deal(server, "10 10 9 8")
    sent = len(server.env.http_requests)
    await server.wait(34)
    assert len(server.env.http_requests) == sent
    await server.wait(10)
    assert len(server.env.http_requests) == sent + 1


async def test_15_seconds_of_silence_brings_the_table_down_and_mentions_the_player_once(server):
    ann, bo = await deal(server, "10 10 10 2 7 8 2", 2)
    chat = await bo.send(server.channel, "anyone there?")
    await server.wait(14)
    assert pinged(server) == []
    await server.wait(1)
    (table,) = server.tables()
    assert table.id > chat.id
    assert ann.mention in table.content
    assert table.webhook_id is None  # A follow-up would be headed as a reply to the deleted table.
    assert seconds_left(server) == 30

    await ann.press("Hit")
    assert server.table().content == ""
    await server.wait(20)
    assert pinged(server) == [{ann.id}]
    await ann.press("Stand")
    await server.wait(15)
    assert pinged(server) == [{ann.id}, {bo.id}]


async def test_a_player_whom_nobody_waits_for_is_not_mentioned(server):
    ann, _ = await seat(server, 2)
    await bet_all(server, [ann], "10 10 9 8")
    await server.wait(70)
    assert await server.balance(ann) == 600
    assert pinged(server) == []


async def test_an_abandoned_round_is_shown_to_its_end_after_every_token_has_expired(server):
    await configure(server, "table", turn_seconds=300)
    players = await deal(server, "10 10 10 10 10 9 8 7 6 8", 4)
    await server.wait(4 * 300 + 1)
    assert len(server.tables()) == 1
    assert server.screen().hands["House"] == ["10 8 (18)"]
    assert await balances(server, players) == [600, 500, 400, 400]


async def test_a_table_with_no_stake_closes_after_five_idle_minutes(server):
    (ann,) = await seat(server, 1)
    await server.wait(200)
    await server.player("Bo").press("Join")
    await server.wait(299)
    assert server.screen().seats == ["1 · Ann", "2 · Bo"]
    await server.wait(1)
    assert "closed" in server.screen().headline
    assert "no table" in await refused(server, ann.slash("table"))
    await server.wait(120)
    await ann.press("Join")
    assert [len(server.tables()), server.screen().seats] == [1, ["1 · Ann"]]


@pytest.mark.parametrize("restart", [False, True])
async def test_closing_leaves_the_last_showdown_alone_and_its_buttons_working(server, restart):
    (ann,) = await deal(server, "10 10 9 8")
    await ann.press("Stand")
    sent = len(server.env.http_requests)
    await server.wait(600)
    assert len(server.env.http_requests) == sent
    assert "no table" in await refused(server, ann.slash("table"))
    if restart:
        await server.restart()
    server.stack("10 10 9 8")
    await ann.press("Play again · $100")
    assert len(server.tables()) == 2
    assert server.screen().has_hole_card


async def test_a_showdown_tells_friends_that_their_seats_are_free_and_keeps_its_bets(rig, channel):
    ann, bo = await channel.dealt(2, "10c 9c 7h 10d 9d Ks")
    await ann.press("Stand")
    await bo.press("Stand")
    await rig.wait(300)

    (showdown,) = channel.tables
    assert showdown.screen.is_showdown
    assert "every seat is free" in showdown.screen.headline
    await ann.press("Play again · $100")
    assert channel.table.screen.seats == ["1 · Ann"]


async def test_nothing_promises_cards_that_the_wait_for_friends_holds_back(channel):
    (ann,) = await channel.seated(1)
    await ann.slash("bet")
    await channel.player("Bo").press("Join")

    assert "Only the clock can deal without them" in (await ann.press("Deal now")).told
    assert "still taking bets" in (await ann.slash("hit")).told
    rules = (await ann.slash("rules")).answers[0].embeds[0]["footer"]["text"]
    assert "waits that long for friends" in rules
    assert "draws while no card could bust it" in rules
