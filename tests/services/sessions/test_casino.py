"""Doubling, splitting, surrender and insurance, typed and pressed."""

from decimal import Decimal

import pytest

from tests.support.simulated.evening import (
    balances,
    configure,
    deal,
    refused,
    seconds_left,
)
from tests.support.simulated.server import buttons_of

_INSURANCE = {"Insure": True, "No insurance": False}


async def press(server, player, label):
    return await player.press(label)


async def type_command(server, player, label):
    if label in _INSURANCE:
        return await player.slash("insurance", take=_INSURANCE[label])
    return await player.slash(label.lower())


def enabled(server):
    moves = {"Hit", "Stand", "Double", "Split", "Surrender", *_INSURANCE}
    return {label for label, usable in buttons_of(server.table()).items() if usable} & moves


@pytest.mark.parametrize("make", [press, type_command])
@pytest.mark.parametrize(
    ("cards", "moves", "bankroll"),
    [
        pytest.param("5 10 6 8 9", ["Double"], 700, id="a double wins twice the bet"),
        pytest.param("5 10 6 8 2", ["Double"], 300, id="a double gets one card"),
        pytest.param("K 10 10 8 9 9", ["Split", "Stand", "Stand"], 700, id="equal values split"),
        pytest.param("8 10 8 8 3 9 K", ["Split", "Double", "Stand"], 700, id="double a split"),
        pytest.param("10 10 6 8", ["Surrender"], 450, id="surrender returns half"),
        pytest.param("10 A 9 K", ["No insurance"], 400, id="declined, and the house has it"),
        pytest.param("10 A 9 7", ["Insure", "Stand"], 550, id="insurance lost, hand won"),
        pytest.param("A A K K", ["Insure"], 600, id="an insured natural wins even money"),
    ],
)
async def test_each_move_has_a_command_and_a_button(server, make, cards, moves, bankroll):
    (ann,) = await deal(server, cards, rules="casino")
    for label in moves:
        assert not (await make(server, ann, label)).ephemeral
    assert not server.screen().has_hole_card
    assert await server.balance(ann) == bankroll


@pytest.mark.parametrize(
    ("cards", "moves", "attempt", "why"),
    [
        ("2 10 3 8 4", ["Hit"], "Double", "first two cards"),
        ("2 10 3 8 4", ["Hit"], "Surrender", "first two cards"),
        ("10 10 9 8", [], "Split", "equal value"),
        ("8 10 8 8 3", ["Split"], "Surrender", "after a split"),
        ("8 10 8 8 8 8 8", ["Split"] * 3, "Split", "as many hands"),
        ("10 10 9 8", [], "Insure", "ace"),
        ("10 A 9 7", [], "Hit", "Insurance"),
    ],
)
async def test_an_illegal_move_is_refused_with_the_reason(server, cards, moves, attempt, why):
    (ann,) = await deal(server, cards, rules="casino")
    for label in moves:
        await ann.press(label)
    assert attempt not in enabled(server)
    assert why in await refused(server, type_command(server, ann, attempt))


async def test_classic_has_none_of_the_casino_moves(server):
    (ann,) = await deal(server, "8 A 8 7")
    assert enabled(server) == {"Hit", "Stand"}
    for label in ["Double", "Split", "Surrender", "Insure"]:
        assert "/rules" in await refused(server, type_command(server, ann, label))


async def test_doubling_splitting_and_insuring_need_the_money(server):
    (ann,) = await deal(server, "8 A 8 7", amount="400", rules="casino")
    assert enabled(server) == {"No insurance"}
    assert "$100" in await refused(server, type_command(server, ann, "Insure"))
    await ann.press("No insurance")
    assert enabled(server) == {"Hit", "Stand", "Surrender"}
    for label in ["Double", "Split"]:
        assert "$100" in await refused(server, type_command(server, ann, label))


async def test_money_staked_elsewhere_since_the_deal_cannot_double(server):
    (ann,) = await deal(server, "5 10 6 8 9", amount="250", rules="casino")
    server.stack("10 10 9 8")
    await ann.at(server.guild.create_text_channel("other")).slash("bet")
    assert "$150" in await refused(server, ann.press("Double"))


async def test_money_won_elsewhere_since_the_deal_can_double(server):
    (ann,) = await deal(server, "5 10 6 8 9", amount="300", rules="casino")
    other = server.guild.create_text_channel("other")
    server.stack("10 10 9 8")
    await ann.at(other).slash("bet")
    await ann.at(other).slash("stand")
    await ann.slash("double")
    assert await server.balance(ann) == 1200


async def test_each_split_hand_gets_its_second_card_when_its_turn_comes(server):
    (ann,) = await deal(server, "8 10 8 8 3 K", rules="casino")
    await ann.press("Split")
    assert server.screen().hands["1 · Ann"] == ["8 3 (11)", "8 (8)"]
    assert await server.balance(ann) == 300
    await server.wait(20)
    await ann.press("Stand")
    assert server.screen().hands["1 · Ann"] == ["8 3 (11)", "8 K (18)"]
    assert seconds_left(server) == 45


async def test_insurance_is_offered_to_all_on_one_clock_and_silence_declines_it(server):
    ann, bo, _ = players = await deal(server, "10 10 10 A 9 9 9 K", 3, rules="casino")
    assert server.screen().acting == ["Ann", "Bo", "Cy"]
    await server.wait(20)
    await bo.press("Insure")
    assert "answered" in await refused(server, bo.press("No insurance"))
    await ann.press("No insurance")
    assert seconds_left(server) == 25
    assert server.screen().has_hole_card
    await server.wait(25)
    assert await balances(server, players) == [400, 500, 400]


async def test_the_house_peeks_under_a_ten_and_two_naturals_push(server):
    players = await deal(server, "A 10 K K 9 A", 2, rules="casino")
    assert "blackjack" in server.screen().headline
    assert await balances(server, players) == [500, 400]


async def test_half_dollars_are_paid_exactly(server):
    await configure(server, "rules", min_bet=5)
    (ann,) = await deal(server, "A 9 K 7", amount="5", rules="casino")
    assert "+$7.50" in server.screen().lines["1 · Ann"]
    assert await server.balance(ann) == Decimal("507.50")
