"""The heat: private tables, standings, and the one clock."""

import json

import pytest

from bot.services.bank.audit import audit
from tests.support.rig.fake_discord import SERVER_ERROR
from tests.support.rig.tournament import LOSE, PUSH, WIN, cards


@pytest.mark.both_databases
async def test_a_heat_alone_is_played_to_a_podium_and_pays_its_prize(rig, night):
    ann, bo, cy = await night.heat(3, rounds=2, prize=100, name="Cup")
    await night.heat_round(bo, WIN, 250)
    assert "Heat 1/2 · **1st** of 3" in night.table_of(bo).text
    await night.heat_round(ann, LOSE)
    await night.heat_round(ann, PUSH)
    assert "You finish with **900**. That's **2nd** of 3" in night.table_of(ann).text
    await rig.wait(5)
    assert "` 1` Bo · 1,250 · 1/2\n` 2` Ann · 900 · done\n**1 of 3** has finished" in night.says
    for player, hand in (bo, PUSH), (cy, WIN), (cy, PUSH):
        await night.heat_round(player, hand)
    assert night.says.splitlines() == [
        "🏆 **Bo** wins **Cup**!",
        "🥇 Bo · 1,250 · wins **$50**",
        "🥈 Cy · 1,100 · wins **$30**",
        "🥉 Ann · 900 · wins **$20**",
    ]
    assert [await one.money() for one in (ann, bo, cy)] == [(520, 0), (550, 0), (530, 0)]
    assert "You came **3rd of 3**" in (await ann.press("My place", night.card)).told
    assert "+$50** Tournament prize" in (await bo.slash("history")).told
    assert "1 title" in (await bo.slash("stats")).answers[0].text
    assert "title" not in (await cy.slash("stats")).answers[0].text


@pytest.mark.both_databases
async def test_chips_count_towards_nothing_that_money_does(night):
    ann, bo = await night.heat(rounds=1)
    await ann.slash("daily")
    before = await night.query("SELECT * FROM stats ORDER BY account_id")
    await night.heat_round(ann, "10 2")  # Standing on 12 against a ten is a mistake.
    assert await night.query("SELECT * FROM stats ORDER BY account_id") == before
    assert await night.query("SELECT * FROM table_mistakes") == []
    assert await night.query("SELECT * FROM rounds WHERE awaits_grading = 1") == []
    assert await ann.money() == (1_000, 0)
    assert "Round" not in (await ann.slash("history")).told
    round_id = night.table_of(ann).screen.round_id
    assert "Secret" in (await bo.slash("verify", round=round_id)).told
    assert "no reviews" in (await ann.slash("review", round=round_id)).told
    assert f"your rounds were {round_id}." in (await ann.press("My place", night.card)).told


async def test_no_dollar_sign_is_written_for_chips(night):
    ann, _ = await night.heat()
    await ann.press("Play", night.card)
    seen = [(await ann.press("Rules", night.table_of(ann))).answers[0].payload]
    await night.heat_round(ann, LOSE, 500)
    await night.heat_round(ann, LOSE, 100)
    form = await ann.press("Other…", night.table_of(ann))
    for amount in "15", "500":
        (refusal,) = (await ann.submit(form, amount)).answers
        assert "Bets here are 10 to 500, in steps of 10." in refusal.text
    night.rig.stack(cards("5 6"))
    await ann.press("Bet 400", refusal)
    assert "You have 0 left" in (await ann.slash("double")).told
    assert "no hints in a tournament" in (await ann.slash("hint")).told
    assert "$" not in json.dumps([form.form, *seen, *(one.payload for one in night.messages)])


async def test_play_brings_back_the_table_with_its_hand_after_any_token(rig, night):
    ann, _ = await night.heat(minutes=180)
    await night.dealt_in_heat(ann, "10 6")
    old = night.table_of(ann)
    await rig.wait(20 * 60)
    await rig.restart()
    await ann.press("Play", night.card)
    assert night.table_of(ann) is not old
    assert night.table_of(ann).screen.ranks["You"] == "10 6"
    await ann.press("Hit", old)
    assert night.table_of(ann).screen.ranks["You"] == "10 6"
    assert "haven't entered" in (await night.channel.player("Di").press("Play", night.card)).told


async def test_two_taps_on_play_or_on_a_bet_are_one(rig, night):
    ann, _ = await night.heat()
    await rig.at_once(ann.press("Play", night.card), ann.press("Play", night.card, after=0.1))
    assert len(night.private_tables(ann)) == 1
    await night.heat_round(ann, WIN)
    assert not (await ann.press("Bet 500", night.table_of(ann), after=0.2)).answers
    assert (await night.stored()).entrants[0].heat.rounds_played == 1
    assert "Bet 500" in night.table_of(ann).buttons


async def test_at_time_up_a_hand_is_played_out_and_the_other_rounds_forfeited(rig, night):
    ann, bo, cy, _ = await night.heat(4, rounds=3, minutes=2, prize=80)
    await night.dealt_in_heat(ann, WIN, 250)
    await night.heat_round(bo, LOSE, 500)
    await cy.press("Play", night.card)
    heat_card = night.card
    await rig.wait(119)
    assert heat_card.embeds[0]["footer"]["text"] == "⏳ Last minute"
    await rig.wait(1)
    assert night.says.splitlines()[1:] == [
        "🥇 Ann · 1,050 · wins **$50**",
        "🥈 Bo · 300 · wins **$30**",
        "` 3` Cy · did not play",
        "` 3` Di · did not play",
    ]
    assert "2 rounds not played. You finish with **1,050**" in night.table_of(ann).text
    assert not night.table_of(bo).buttons
    assert "is over" in (await cy.press("Play", heat_card)).told


async def test_a_table_that_time_up_could_not_reach_is_put_right_when_pressed(rig, night):
    ann, _ = await night.heat(minutes=20)
    await night.dealt_in_heat(ann)
    await rig.wait(20 * 60)
    assert "Play at this table is over" in (await ann.press("Hit", night.table_of(ann))).told
    assert "Time is up" in night.table_of(ann).text


async def test_everyone_going_broke_ends_in_a_tie(night):
    for player in await night.heat(prize=1):
        for _ in range(2):
            await night.heat_round(player, LOSE, 500)
        assert "out of chips" in night.table_of(player).text
    assert night.says.startswith("🏆 **Ann** and **Bo** share first place")
    assert await night.query("SELECT titles FROM stats") == [(1,), (1,)]


async def test_a_heat_that_nobody_plays_is_called_off(rig, night):
    await night.heat(minutes=1, prize=100)
    await rig.wait(60)
    assert "Nobody played" in night.says
    assert await night.query("SELECT * FROM entries") == []


async def test_a_typed_move_goes_to_the_tournament_then_the_shared_table_then_ones_own(rig, night):
    ann, _ = await night.signed_up(2, final=False)
    rig.stack(cards("10 6"), cards("10 8"))
    await ann.slash("blackjack", bet="10")
    await ann.slash("bet", amount="100")
    await night.admin.slash("tournament start")
    await night.dealt_in_heat(ann)
    for money in (390, 110), (390, 10), (390, 10):
        await ann.slash("stand")
        assert await ann.money() == money
    await ann.slash("blackjack")
    await ann.slash("stand")
    assert await ann.money() == (390, 0)
    assert (await night.stored()).entrants[0].heat.cents == 110_000


async def test_a_restart_gives_back_the_lost_time(rig, night):
    ann, _ = await night.heat(minutes=2)
    await night.dealt_in_heat(ann)
    await rig.wait(60)
    await rig.kill()
    await rig.wait(3600)
    await rig.add_bot()
    assert f"<t:{round(rig.clock.now() + 60)}:R>" in night.says
    await rig.wait(59)
    assert night.says.startswith("Heat")
    await rig.wait(1)
    assert night.says.startswith("🏆")


async def _heat_lasts(rig, night, seconds):
    """What was left before a fault is left after it, and at most half a minute more."""
    await rig.wait(seconds - 1)
    assert (await night.stored()).stage == "heat"
    await rig.wait(31)
    assert (await night.stored()).stage == "over"


async def test_the_clock_stops_while_the_gateway_is_down(rig, night):
    await night.heat(minutes=2)
    await rig.wait(45)
    await rig.bot.on_shard_disconnect(0)
    await rig.wait(600)
    await rig.bot.on_shard_connect(0)
    await _heat_lasts(rig, night, 75)


async def test_the_clock_stops_while_requests_fail(rig, night):
    ann, _ = await night.heat(minutes=2)
    await rig.wait(20)
    rig.discord.fail(SERVER_ERROR)
    await ann.press("Play", night.card)
    await rig.wait(305)
    rig.discord.recover()
    await _heat_lasts(rig, night, 130)


async def test_the_clock_stops_while_the_database_fails(rig, night):
    await night.heat(minutes=2)
    await rig.wait(45)
    rig.database.go_away()
    await rig.wait(300)
    rig.database.come_back()
    await _heat_lasts(rig, night, 75)


async def test_two_processes_count_the_time_once_and_pay_once(rig, night):
    ann, _ = await night.heat(minutes=2, prize=100)
    await night.heat_round(ann, WIN)
    await rig.add_bot()
    await _heat_lasts(rig, night, 120)
    assert await ann.money() == (600, 0)
    assert len(night.cards) == 1


async def test_a_heats_tables_do_not_push_one_another_out_of_memory(rig, night, monkeypatch):
    """Only a table in memory has the token that can tell its player that time is up."""
    monkeypatch.setattr("bot.services.sessions.memory.MAX_OTHERS", 1)
    await rig.restart()
    players = await night.heat(4, minutes=1)
    for player in players:
        await player.press("Play", night.card)
    await rig.wait(60)
    assert all("Time is up" in night.table_of(player).text for player in players)


async def test_the_audit_checks_chips_but_does_not_count_them_as_money(rig, night):
    await night.dealt_in_heat((await night.heat())[0])
    found = await audit(rig.real_database)
    assert (found.staked_cents, found.faults) == (0, [])
    shift = "UPDATE accounts SET balance_cents = balance_cents + $1 WHERE role = 'chips'"
    await rig.real_database.write(lambda tx: tx.run(shift, 1))
    assert len(await rig.faults_in_books()) == 1
    await rig.real_database.write(lambda tx: tx.run(shift, -1))
