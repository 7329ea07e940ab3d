"""With `pace=together`, every seat acts at once on one clock."""

from tests.support.simulated.evening import balances, deal, pinged, refused, seconds_left
from tests.support.simulated.server import buttons_of

THREE_HANDS = "10 10 10 10 9 8 2 8"


async def test_seats_act_in_any_order(server):
    ann, bo, cy = players = await deal(server, f"{THREE_HANDS} 8", 3, pace="together")
    assert server.screen().acting == ["Ann", "Bo", "Cy"]
    await cy.press("Hit")
    await bo.press("Stand")
    assert "finished" in await refused(server, bo.press("Hit"))
    await cy.press("Stand")
    assert server.screen().acting == ["Ann"]
    await ann.press("Stand")
    assert await balances(server, players) == [600, 500, 600]


async def test_a_round_of_seven_takes_one_clock(server):
    players = await deal(server, " ".join(["10"] * 15 + ["8"]), 7, pace="together")
    await server.wait(20)
    await players[3].press("Stand")
    assert seconds_left(server) == 25
    await server.wait(25)
    assert await balances(server, players) == [600] * 7


async def test_a_player_who_draws_late_keeps_a_third_of_the_clock(server):
    *_, cy = await deal(server, f"{THREE_HANDS} 2", 3, pace="together")
    await server.wait(38)
    await cy.press("Hit")
    assert seconds_left(server) == 15


async def test_only_those_who_keep_others_waiting_are_mentioned(server):
    ann, bo, cy = await deal(server, THREE_HANDS, 3, pace="together")
    await ann.press("Stand")
    await server.wait(44)
    assert pinged(server) == [{bo.id, cy.id}]


async def test_a_player_who_has_just_moved_is_not_mentioned_for_silence(server):
    ann, bo, cy = await deal(server, f"{THREE_HANDS} 2", 3, pace="together")
    await ann.press("Stand")
    await server.wait(9)
    await cy.press("Hit")
    await server.wait(6)
    assert pinged(server) == [{bo.id}]


async def test_the_clock_stands_every_hand_of_a_split(server):
    ann, _ = await deal(server, "8 10 10 8 9 7 10 9", 2, rules="casino", pace="together")
    await ann.press("Split")
    await server.wait(45)
    assert server.screen().hands["1 · Ann"] == ["8 10 (18)", "8 9 (17)"]
    assert await server.balance(ann) == 600


async def test_a_button_is_enabled_while_any_acting_seat_may_use_it(server):
    ann, bo = await deal(server, "8 10 10 8 9 7", 2, rules="casino", pace="together")
    assert "equal value" in await refused(server, bo.press("Split"))
    await ann.press("Stand")
    assert not buttons_of(server.table())["Split"]


async def test_an_unanswered_insurance_offer_leaves_a_full_clock_for_those_who_answered(server):
    _, bo = await deal(server, "10 10 A 9 8 7", 2, rules="casino", pace="together")
    await bo.press("No insurance")
    await server.wait(45)
    assert server.screen().acting == ["Bo"]
    assert seconds_left(server) == 45
