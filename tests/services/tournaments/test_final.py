"""The final: one public table, hidden bets, and the server's clocks."""

import json

from bot.ui.page import Abilities, Page
from tests.support.rig.fake_discord import SERVER_ERROR, UNKNOWN_CHANNEL
from tests.support.rig.tournament import LOSE, PUSH, WIN, Night, cards


async def test_the_best_seven_of_a_heat_play_the_final_with_fresh_chips(night):
    players = await night.started(8, rounds=1)
    ann, *others, hal = players
    await night.heat_round(hal, WIN)
    for player in [*others, ann]:  # All level, so Ann loses the last seat by finishing last.
        await night.heat_round(player, PUSH)
    finalists = [hal, *others]
    assert list(night.channel.table.screen.names.values()) == [one.name for one in finalists]
    assert night.channel.table.text.count("has 1,000") == 7
    assert "Only the tournament's players" in (await ann.press("Bet 10")).told
    await night.final_round(*((one, WIN if one is others[2] else LOSE, 10) for one in finalists))
    assert night.says.startswith("🏆 **Di** wins the tournament!")
    assert night.says.endswith("*Out in the heat*\n` 8` Ann · 1,000")
    assert night.public[-1] is night.card


async def test_finalists_are_mentioned_once_and_rounds_open_by_themselves(rig, night):
    ann, bo = await night.started(2, rounds=2)
    assert night.channel.table.content.startswith(f"<@{ann.user.id}> and <@{bo.user.id}>")
    await night.dealt_in_final((ann, WIN, 100), (bo, LOSE, 250))
    await ann.press("Stand")
    await rig.wait(44)
    assert not any("<@" in one.content for one in night.public)
    await bo.press("Stand")
    showdown = night.channel.table
    assert "Bet now: round 2/2" in showdown.text
    assert showdown.screen.deadline == rig.clock.now() + 20
    await rig.wait(15)
    rig.stack(cards(PUSH))
    await bo.press("Bet 10")
    await rig.wait(5)
    assert night.channel.table.screen.lines["1 · Ann"] == "missed this round · has 1,000"
    await bo.press("Stand")
    assert list(night.channel.table.buttons) == ["Verify"]
    assert "🥇 Ann · 1,000\n🥈 Bo · 750" in night.says


async def test_what_is_sent_before_the_deal_is_the_same_whatever_was_bet(rig, monkeypatch):
    """Two finals differ only in Ann's bet, which in one is all that she has."""
    await rig.restart(pictures="always")
    sent, arguments = [], Page._arguments

    def spy(page, abilities: Abilities):
        text = [page.content, page.embed and page.embed.to_dict()["description"], page.rows]
        sent.append((json.dumps(text), page.picture))
        return arguments(page, abilities)

    monkeypatch.setattr(Page, "_arguments", spy)
    seen = []
    for bet in 10, 500:
        night = Night(rig.new_channel())
        ann, bo = await night.started(2)
        await night.final_round((ann, LOSE, 500), (bo, PUSH, 10))
        sent.clear()
        await ann.press(f"Bet {bet}")
        await bo.slash("table")
        await bo.slash("tournament show")
        assert "bet is in" in night.channel.table.text
        assert "with 1,000 chips" in (await bo.press("My place", night.card)).told
        stored, round_id = await night.stored(), night.channel.table.screen.round_id
        ids = {str(stored.entrants[0].final.table_id): "table", f"place::{stored.id}:": "id"}
        ids |= {
            f"Round {round_id - 1}": "last",
            f"were {round_id - 1}": "were",
            **{f"{action}:{round_id}:": action for action in ("bet", "ask", "rules")},
        }
        seen.append([(_without(text, ids), picture) for text, picture in sent])
    assert seen[0] == seen[1]
    assert any(picture for _, picture in seen[0])


def _without(text, ids):
    for number, name in ids.items():
        text = text.replace(number, name)
    return text


async def test_a_typed_bet_is_answered_only_in_private(night):
    ann, _ = await night.started(2)
    typed = await ann.slash("bet", amount="370")
    assert "Your bet is in" in typed.told
    assert all(one.private for one in typed.answers)
    assert night.channel.table.screen.lines["1 · Ann"] == "bet is in · has 1,000"
    assert await night.query("SELECT SUM(held_cents) FROM accounts") == [(37_000,)]


async def test_an_absent_finalist_is_waited_for_twice_and_wins_nothing(rig, night):
    ann, bo = await night.started(2, rounds=4, prize=100)
    for seconds in 120, 20, 0:
        await night.dealt_in_final((ann, LOSE, 250))
        if seconds:
            await rig.wait(seconds - 1)
            assert not night.channel.table.screen.dealt
            await rig.wait(1)
        await ann.press("Stand")
    await night.final_round((ann, LOSE, 250))
    assert night.says.splitlines()[1:] == ["🥇 Ann · 0 · wins **$100**", "` 2` Bo · did not play"]
    assert await bo.money() == (0, 0)


async def test_someone_who_timed_out_can_ask_to_be_waited_for_again(rig, night):
    ann, bo = await night.started(2)
    await night.dealt_in_final((ann, PUSH, 10), (bo, PUSH, 10))
    await ann.press("Stand")
    await rig.wait(45)
    await night.dealt_in_final((ann, PUSH, 10))
    await bo.press("I'm back")
    await ann.press("Stand")
    await night.dealt_in_final((ann, PUSH, 10))
    assert night.channel.table.screen.acting == ["Bo"]
    assert "has 900" in night.channel.table.screen.lines["2 · Bo"]


async def test_a_final_that_nobody_plays_runs_out_however_often_it_is_shown(rig, night):
    ann, _ = await night.started(2, rounds=3, prize=100)
    for _ in range(16):
        await ann.slash("table")
        await rig.wait(10)
    assert "Nobody played" in night.says
    assert not night.public[-2].buttons


async def test_the_final_ends_when_everyone_is_out(night):
    ann, bo = await night.started(2)
    await night.final_round((ann, LOSE, 500), (bo, LOSE, 500))
    await night.final_round((ann, LOSE, 500), (bo, LOSE, 250))
    assert "you're out" in (await ann.press("Bet 10")).told
    await night.final_round((bo, LOSE, 250))
    assert "share first place" in night.says


async def test_a_move_that_was_never_shown_holds_back_the_next(rig, night):
    ann, bo = await night.started(2)
    rig.stack(cards("2 3", PUSH) + " 4 5")
    for player in ann, bo:
        await player.press("Bet 10")
    rig.discord.fail(SERVER_ERROR)
    await ann.press("Hit")
    rig.discord.recover()
    assert "last move went through" in (await ann.press("Hit")).told
    assert night.channel.table.screen.ranks["Ann"] == "2 3 4"


async def test_a_restart_gives_back_the_first_two_minutes(rig, night):
    await night.started(2, rounds=1)
    await rig.kill()
    await rig.wait(3600)
    await rig.add_bot()
    await rig.wait(119)
    assert night.says.startswith("Final")
    await rig.wait(1)
    assert night.says.startswith("Called off")


async def test_a_final_whose_channel_has_gone_is_called_off(rig, night):
    ann, bo = await night.started(2, prize=100)
    await night.dealt_in_final((ann, WIN, 100), (bo, LOSE, 100))
    rig.discord.fail(UNKNOWN_CHANNEL)
    await rig.wait(60)
    stored = await night.stored()
    assert (stored.called_off, stored.card_stage) == ("no channel", "over")
    assert [one.final.cents for one in stored.entrants] == [110_000, 90_000]
