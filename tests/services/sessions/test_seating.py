"""Taking seats, choosing the rules, and sitting out."""

import pytest

from tests.support.simulated.evening import (
    bet_all,
    deal,
    refused,
    seat,
    set_bankroll,
)
from tests.support.simulated.server import text_of


async def play_without_the_others(server, player, *, wait=0):
    await bet_all(server, [player], "10 10 8 8")
    await server.wait(wait)
    await player.slash("stand")


async def test_joining_twice_takes_one_seat(server):
    ann, _ = await seat(server, 2)
    await ann.slash("join")
    assert server.screen().seats == ["1 · Ann", "2 · Bo"]


@pytest.mark.parametrize("command", ["join", "bet"])
async def test_the_eighth_player_is_refused(server, command):
    await seat(server, 7)
    hal = server.player("Hal")
    assert "seven seats" in await refused(server, hal.slash(command))


async def test_a_newcomer_takes_the_lowest_free_seat(server):
    ann, _ = await seat(server, 2)
    await ann.slash("leave")
    await server.player("Cy").press("Join")
    assert server.screen().seats == ["1 · Cy", "2 · Bo"]


@pytest.mark.parametrize("command", ["join", "bet"])
async def test_whoever_comes_during_a_round_is_seated_for_the_next(server, command):
    (ann,) = await deal(server, "10 10 9 8")
    bo = server.player("Bo")
    await bo.slash(command)
    assert "next round" in server.screen().lines["2 · Bo"]
    assert await server.balance(bo) == 500
    assert "not in this round" in await refused(server, bo.slash("hit"))

    await ann.slash("stand")
    await bet_all(server, [ann], "10 10 10 9 7 8")
    assert server.screen().acting == ["Bo"]
    await bo.slash("bet")
    assert server.screen().has_hole_card


async def test_whoever_missed_one_bet_is_still_waited_for(server):
    ann, bo = await seat(server, 2)
    await play_without_the_others(server, ann, wait=20)
    server.stack("10 10 10 9 7 8")
    await ann.press("Play again · $100")
    assert not server.screen().has_hole_card
    await bo.press("Bet $100")
    assert server.screen().hands["2 · Bo"] == ["10 7 (17)"]


async def test_a_seat_is_freed_after_two_rounds_of_sitting_out(server):
    ann, _ = await seat(server, 2)
    await play_without_the_others(server, ann, wait=20)
    assert server.screen().seats == ["1 · Ann", "2 · Bo"]
    await play_without_the_others(server, ann, wait=20)
    assert server.screen().seats == ["1 · Ann"]
    assert "After sitting out, **Bo** left the table." in server.screen().text


async def test_betting_ends_sitting_out(server):
    ann, bo = await seat(server, 2)
    await play_without_the_others(server, ann, wait=20)
    await bet_all(server, [bo, ann], "10 10 10 8 8 8")
    await ann.slash("stand")
    await bo.slash("stand")
    await ann.slash("bet")
    assert server.screen().acting == ["Bo"]
    assert not server.screen().has_hole_card


async def test_the_table_does_not_wait_for_whoever_cannot_afford_a_bet(server):
    ann, bo = await seat(server, 2)
    await set_bankroll(server, bo, 99)
    await bet_all(server, [ann], "10 10 8 8")
    assert server.screen().has_hole_card
    assert "can't cover a bet" in server.screen().lines["2 · Bo"]


async def test_the_table_does_not_wait_for_whoever_went_broke_at_another_table(server):
    ann, bo = await seat(server, 2)
    await set_bankroll(server, bo, 100)
    other = server.guild.create_text_channel("other")
    server.stack("10 10 7 8")
    await bo.at(other).slash("bet")
    await bo.at(other).slash("stand")
    await bet_all(server, [ann], "10 10 8 8")
    assert server.screen().has_hole_card


async def test_a_newcomer_to_a_full_table_gets_the_seat_of_someone_sitting_out(server):
    players = await seat(server, 7)
    await bet_all(server, players[:2] + players[3:], " ".join(["10"] * 14))
    await server.wait(20)
    await server.player("Hal").slash("join")
    assert server.screen().seats[1:4] == ["2 · Bo", "3 · Hal", "4 · Di"]
    assert "After sitting out, **Cy** left the table." in server.screen().text


@pytest.mark.parametrize(
    ("rules", "limits"), [(None, "$100"), ("casino", "$10–$500"), ("simple", "$100")]
)
async def test_the_table_says_which_rules_and_limits_it_plays(server, rules, limits):
    await seat(server, 1, **({"rules": rules} if rules else {}))
    assert (rules or "classic") in server.screen().title.lower()
    assert limits in server.screen().lines["House"]


async def test_the_menu_on_an_empty_table_changes_the_rules_and_the_pace(server):
    (ann,) = await seat(server, 1)
    await ann.choose("casino")
    await ann.choose("together")
    assert len(server.tables()) == 1
    assert "Casino" in server.screen().title
    assert "at once" in server.screen().title


async def test_anyone_but_the_longest_seated_is_told_what_the_table_plays(server):
    await seat(server, 1)
    bo = server.player("Bo")
    (told,) = (await bo.slash("join", rules="casino")).followups
    assert told.ephemeral
    assert "classic" in told.content
    assert server.screen().seats == ["1 · Ann", "2 · Bo"]
    assert "Ann" in await refused(server, bo.choose("casino"))
    assert "Classic" in server.screen().title


async def test_the_longest_seated_is_not_always_in_seat_one(server):
    ann, bo = await seat(server, 2)
    await ann.slash("leave")
    await ann.slash("join", rules="simple")
    assert "Classic" in server.screen().title
    await bo.slash("join", rules="casino")
    assert "Casino" in server.screen().title


async def test_the_rules_cannot_change_while_a_bet_is_down(server):
    ann, bo = await seat(server, 2)
    await bo.slash("bet")
    assert "bet is down" in text_of(await ann.slash("join", rules="casino"))
    assert "Classic" in server.screen().title
    await bo.slash("leave")
    await ann.slash("join", rules="casino")
    assert "Casino" in server.screen().title


async def test_a_channel_remembers_its_rules_across_closing(server):
    (ann,) = await seat(server, 1, rules="casino")
    await ann.slash("leave")
    await server.wait(120)
    await server.player("Bo").slash("join")
    assert "Casino" in server.screen().title
    other = server.guild.create_text_channel("other")
    await ann.at(other).slash("join")
    assert "Classic" in server.screen(other).title


@pytest.mark.parametrize(
    ("rules", "said", "unsaid"),
    [
        ("classic", ["$100", "1 deck", "ordinary 21", "45 s", "20 s"], ["Double", "Split"]),
        ("casino", ["$10", "$500", "6 decks", "3:2", "Double", "Split", "Surrender", "2:1"], []),
        ("simple", ["always 11", "one card"], ["Double", "hides"]),
    ],
)
async def test_rules_explains_what_this_table_plays(server, rules, said, unsaid):
    (ann,) = await seat(server, 1, rules=rules)
    text = text_of(await ann.slash("rules"))
    assert [words for words in said + unsaid if words in text] == said
