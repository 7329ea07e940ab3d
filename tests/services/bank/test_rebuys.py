"""Going broke does not end the evening."""

import pytest

from tests.support.simulated.evening import bet_all, configure, refused, set_bankroll
from tests.support.simulated.server import buttons_of, text_of


async def go_broke(server, player):
    """Lose a last $100, which leaves $40."""
    await set_bankroll(server, player, 140)
    await bet_all(server, [player], "10 10 7 8")
    await player.slash("stand")


async def offers_rebuy(server, player, channel=None):
    """Whether the refusal of a bet comes with the button."""
    told = await player.at(channel or server.channel).slash("bet")
    assert told.ephemeral
    return "Rebuy" in buttons_of(told.response.message)


async def test_a_broke_player_is_offered_a_rebuy_and_plays_on(server):
    ann = server.player("Ann")
    await go_broke(server, ann)
    rebought = await ann.press("Rebuy")
    assert await server.balance(ann) == 500
    server.stack("10 10 9 8")
    await ann.press("Bet $100", rebought.response)
    assert server.screen().has_hole_card


async def test_a_bet_that_a_broke_player_cannot_make_is_answered_with_a_rebuy(server):
    ann = server.player("Ann")
    await set_bankroll(server, ann, 40)
    told = await ann.slash("bet")
    assert told.ephemeral
    await ann.press("Rebuy", told.response)
    assert await server.balance(ann) == 500


async def test_a_rebuy_counts_as_no_winnings(server):
    ann = server.player("Ann")
    await go_broke(server, ann)
    await ann.press("Rebuy")
    stats = text_of(await ann.slash("stats"))
    assert "−$100" in stats
    assert "+$" not in stats


async def test_nobody_who_can_afford_the_minimum_may_rebuy(server):
    ann, bo = server.players(2)
    await go_broke(server, ann)
    await set_bankroll(server, bo, 100)
    assert "$100" in await refused(server, bo.press("Rebuy"))


async def test_nobody_with_a_stake_on_any_table_may_rebuy(server):
    ann = server.player("Ann")
    await set_bankroll(server, ann, 100)
    await bet_all(server, [ann], "10 10 7 8")
    other = server.guild.create_text_channel("other")
    assert "on a table" in await refused(server, ann.at(other).slash("rebuy"))


async def test_a_player_whose_money_is_on_another_table_is_not_offered_a_rebuy(server):
    ann = server.player("Ann")
    await set_bankroll(server, ann, 100)
    await bet_all(server, [ann], "10 10 7 8")
    assert not await offers_rebuy(server, ann, server.guild.create_text_channel("other"))


async def test_rebuys_are_fifteen_minutes_apart_even_across_a_restart(server):
    ann = server.player("Ann")
    await set_bankroll(server, ann, 0)
    await ann.slash("rebuy")
    ready_at = round(server.env.now().timestamp()) + 15 * 60
    await set_bankroll(server, ann, 0)
    await server.restart()
    await server.wait(15 * 60 - 10)
    assert f"<t:{ready_at}:" in await refused(server, ann.slash("rebuy"))
    await server.wait(10)
    await ann.slash("rebuy")
    assert await server.balance(ann) == 500


async def test_rebuys_can_be_slowed(server):
    ann = server.player("Ann")
    await configure(server, "money", rebuy_minutes=30, starting_bankroll=300)
    await set_bankroll(server, ann, 0)
    await ann.slash("rebuy")
    await set_bankroll(server, ann, 0)
    await server.wait(29 * 60)
    assert "again" in await refused(server, ann.slash("rebuy"))
    await server.wait(60)
    await ann.slash("rebuy")
    assert await server.balance(ann) == 300


async def test_rebuys_can_be_turned_off(server):
    ann = server.player("Ann")
    await configure(server, "money", rebuys=False)
    await go_broke(server, ann)
    assert "Rebuy" not in buttons_of(server.table())
    assert not await offers_rebuy(server, ann)
    assert "off" in await refused(server, ann.slash("rebuy"))


async def test_no_rebuy_is_offered_or_made_that_would_lower_a_bankroll(server):
    ann = server.player("Ann")
    await configure(server, "rules", min_bet=1000)
    await set_bankroll(server, ann, 700)
    assert "$500" in await refused(server, ann.slash("rebuy"))
    assert not await offers_rebuy(server, ann)


async def test_a_rebuy_in_an_empty_channel_is_refused_to_whoever_could_open_a_table(server):
    ann = server.player("Ann")
    await set_bankroll(server, ann, 50)
    assert "`/join rules:casino`" in await refused(server, ann.slash("rebuy"))
    assert buttons_of((await ann.slash("balance")).response.message) == {"Collect daily": True}
    await configure(server, "table", players_pick_rules=False)
    await ann.slash("rebuy")
    assert await server.balance(ann) == 500


@pytest.mark.parametrize("command", ["bet", "rebuy", "balance"])
@pytest.mark.parametrize("rebuys", [True, False])
async def test_a_broke_player_who_cannot_rebuy_is_offered_an_unclaimed_daily(
    server, command, rebuys
):
    ann = server.player("Ann")
    await set_bankroll(server, ann, 0)
    await ann.slash("rebuy")
    await configure(server, "money", rebuys=rebuys)
    await set_bankroll(server, ann, 0)
    await ann.press("Collect daily", (await ann.slash(command)).response)
    assert await server.balance(ann) == 500
    await set_bankroll(server, ann, 0)
    assert buttons_of((await ann.slash(command)).response.message) == {}


async def test_a_rebuy_in_an_empty_channel_names_the_table_that_they_can_still_play(server):
    ann = server.player("Ann")
    await ann.slash("join", rules="casino")
    await set_bankroll(server, ann, 50)
    away = ann.at(server.guild.create_text_channel("empty"))
    assert server.channel.mention in await refused(server, away.slash("rebuy"))
    offer = await away.slash("bet")
    assert server.channel.mention in text_of(await away.press("Rebuy", offer.response))
    assert await server.balance(ann) == 50
