"""Whole rounds of classic and simple blackjack, wherever the bot can be reached."""

import re

import pytest

from tests.support.simulated.evening import (
    balances,
    bet_all,
    deal,
    new_thread,
    refused,
    seat,
)
from tests.support.simulated.server import buttons_of, simulated_server, text_of


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ("10 10 9 8", [600]),
        ("10 10 10 9 7 8", [600, 400]),
        ("10 10 10 10 9 8 7 8", [600, 500, 400]),
        ("10 10 10 10 10 10 10 10 K 9 8 7 6 5 4 8", [600, 600, 500, 400, 400, 400, 400]),
    ],
)
async def test_players_act_in_seat_order_and_each_is_paid_against_the_house(
    server, cards, expected
):
    players = await deal(server, cards, len(expected))
    for player in players:
        assert server.screen().acting == [player.name]
        await player.slash("stand")
    assert server.screen().hands["House"] == ["10 8 (18)"]
    assert await balances(server, players) == expected


async def test_two_rounds_running_have_their_own_cards_and_winners(database_url):
    async with simulated_server(database_url) as server:
        ann, bo = await deal(server, "10 10 10 9 7 8", 2)
        await ann.press("Stand")
        await bo.press("Stand")
        assert await balances(server, [ann, bo]) == [600, 400]

        await bet_all(server, [ann, bo], "9 5 J 7 6 9 9")
        await ann.press("Stand")
        await bo.press("Hit")
        await bo.press("Stand")
        assert server.screen().hands == {
            "House": ["J 9 (19)"],
            "1 · Ann": ["9 7 (16)"],
            "2 · Bo": ["5 6 9 (20)"],
        }
        assert await balances(server, [ann, bo]) == [500, 500]


async def test_shuffled_rounds_differ_and_pay_what_their_cards_say(server):
    players = await seat(server, 3)
    by_name = {player.name: player for player in players}
    expected, dealt = [500, 500, 500], set()
    for _ in range(4):
        for player in players:
            await player.slash("bet")
        while names := server.screen().acting:
            await by_name[names[0]].press("Stand")
        cards = re.findall(r"\w+[♣♦♥♠]", " ".join(server.screen().lines.values()))
        assert len(set(cards)) == len(cards) >= 8
        dealt.add(tuple(cards))
        house, *totals = [
            int(re.search(r"(\d+)\)", one)[1]) for (one,) in server.screen().hands.values()
        ]
        for index, total in enumerate(totals):
            expected[index] += 100 if house > 21 or total > house else -100 * (total < house)
        assert await balances(server, players) == expected
    assert len(dealt) == 4


async def test_a_bust_loses_even_though_the_house_draws_and_busts(server):
    (ann,) = await deal(server, "10 10 6 6 7 K")
    await ann.slash("hit")
    assert server.screen().hands == {"House": ["10 6 K (26)"], "1 · Ann": ["10 6 7 (23)"]}
    assert await server.balance(ann) == 400


async def test_a_hand_that_reaches_21_stands_by_itself(server):
    ann, _ = await deal(server, "10 10 10 6 7 8 5", 2)
    await ann.press("Hit")
    assert server.screen().acting == ["Bo"]


async def test_a_two_card_21_is_an_ordinary_21_in_classic(server):
    players = await deal(server, "A 10 10 K 9 6 5", 2)
    assert server.screen().acting == ["Bo"]
    await players[1].press("Stand")
    assert await balances(server, players) == [500, 400]


async def test_a_whole_evening_needs_no_typing_after_the_first_join(server):
    ann, bo = server.players(2)
    server.stack("10 10 10 9 7 8", "10 5 10 10 5 8 K")
    await ann.slash("join")
    for player, label in [
        (bo, "Join"),
        (ann, "Bet $100"),
        (bo, "Bet $100"),
        (ann, "Stand"),
        (bo, "Stand"),
        (ann, "Play again · $100"),
        (bo, "Bet $100"),
        (ann, "Stand"),
        (bo, "Hit"),
        (bo, "Stand"),
        (ann, "Leave"),
    ]:
        assert not (await player.press(label)).ephemeral
    assert server.screen().seats == ["2 · Bo"]
    assert await balances(server, [ann, bo]) == [700, 500]


async def test_two_channels_play_at_once(server):
    ann, bo = server.players(2)
    other = server.guild.create_text_channel("other")
    server.stack("10 10 9 8", "9 10 7 8")
    await ann.slash("bet")
    await bo.at(other).slash("bet")
    assert "not at this table" in await refused(server, bo.slash("stand"))
    await bo.at(other).slash("stand")
    assert server.screen().hands == {"House": ["10 ??"], "1 · Ann": ["10 9 (19)"]}
    await ann.slash("stand")
    assert await balances(server, [ann, bo]) == [600, 400]


async def test_one_player_at_two_tables_has_one_bankroll(server):
    ann = server.player("Ann")
    other = server.guild.create_text_channel("other")
    server.stack("10 10 9 8", "10 10 K 8")
    await ann.slash("bet")
    await ann.at(other).slash("bet")
    assert await server.balance(ann) == 300
    await ann.at(other).slash("stand")
    assert server.screen().has_hole_card
    await ann.slash("stand")
    assert "$700" in server.screen().lines["1 · Ann"]
    assert await server.balance(ann) == 700


async def test_a_thread_has_a_table_of_its_own(server):
    ann, bo = server.players(2)
    thread = new_thread(server)
    server.stack("10 10 9 8")
    await bo.slash("join")
    await ann.at(thread).slash("bet")
    await ann.press("Stand", server.table(thread))
    assert (server.screen().seats, server.screen(thread).seats) == (["1 · Bo"], ["1 · Ann"])
    assert await server.balance(ann) == 600


async def test_direct_messages_deal_at_once_from_a_bankroll_of_their_own(server):
    ann = server.player("Ann")
    direct = ann.user.dm_channel
    server.stack("10 10 9 8")
    await ann.in_private().slash("join")
    assert "Join" not in buttons_of(server.table(direct))
    await ann.in_private().press("Bet $100")
    assert server.screen(direct).has_hole_card
    await ann.in_private().press("Stand")
    assert "$600" in text_of(await ann.in_private().slash("balance"))
    assert await server.balance(ann) == 500


async def test_each_server_has_its_own_bankroll(server):
    (ann,) = await deal(server, "10 10 9 8")
    await ann.slash("stand")
    elsewhere = server.env.create_guild()
    channel = elsewhere.create_text_channel("cards")
    assert "$500" in text_of(await ann.at(channel).slash("balance"))


async def test_simple_deals_one_card_and_the_house_draws_last(server):
    (ann,) = await deal(server, "9 10 10 4 4", rules="simple")
    assert "Simple" in server.screen().title
    assert server.screen().hands == {"House": [], "1 · Ann": ["9 (9)"]}
    await ann.press("Hit")
    await ann.press("Stand")
    assert server.screen().hands["House"] == ["10 4 4 (18)"]
    assert await server.balance(ann) == 600


async def test_two_aces_bust_in_simple_and_the_house_need_not_draw(server):
    (ann,) = await deal(server, "A A", rules="simple")
    await ann.press("Hit")
    assert server.screen().hands == {"House": [], "1 · Ann": ["A A (22)"]}
    assert "Ann loses $100" in server.screen().headline
    assert await server.balance(ann) == 400
