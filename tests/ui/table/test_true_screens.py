"""What a table says is true, and agrees with every other screen that reports the same fact."""

import pytest

from tests.support.rig.tournament import LOSE, PUSH, WIN, Night


@pytest.fixture
def night(channel):
    return Night(channel)


async def test_a_finalist_who_is_not_waited_for_is_told_so_and_can_come_back(rig, night):
    ann, bo = await night.started(2)
    await night.dealt_in_final((ann, PUSH, 10), (bo, PUSH, 10))
    await ann.press("Stand")
    await rig.wait(45)
    assert "Not waiting for **Bo**" in night.channel.table.text

    await bo.press("I'm back")
    await ann.press("Bet 10")

    assert "Not waiting" not in night.channel.table.text
    assert night.channel.table.screen.acting == ["Bo"]


async def test_a_last_round_that_nobody_bets_on_is_in_the_tables_totals(rig, night):
    ann, bo = await night.started(2, rounds=2)
    await night.final_round((ann, WIN, 100), (bo, LOSE, 250))
    await rig.wait(20)

    lines = night.channel.table.screen.lines
    assert [lines[one].rpartition("→ ")[2] for one in ("1 · Ann", "2 · Bo")] == ["1,000", "650"]
    assert "forfeit" in night.channel.table.text
    assert "🥇 Ann · 1,000\n🥈 Bo · 650" in night.says


async def test_someone_who_never_bet_in_the_heat_did_not_play(rig, night):
    ann, bo = await night.heat(rounds=2, minutes=1)
    await night.heat_round(bo, WIN)
    await ann.press("Play", night.card)
    await rig.wait(60)

    assert "did not play" in night.table_of(ann).text
    assert "800" not in night.table_of(ann).text
    assert "Ann · did not play" in night.says


async def test_commands_for_the_shared_table_mention_a_final(night):
    ann, _ = await night.started(2)
    for call in (
        night.admin.slash("unseat", player=ann.user),
        ann.slash("deal"),
        ann.slash("leave"),
        night.channel.player("Cy").slash("hit"),
    ):
        assert "`/tournament show`" in (await call).told


@pytest.mark.both_databases
async def test_a_spectator_can_bring_the_final_down_but_not_play_at_it(night):
    await night.started(2)
    cy = night.channel.player("Cy")

    (shown,) = (await cy.slash("table")).answers

    assert night.channel.tables == [shown]
    assert shown.screen.seats == ["1 · Ann", "2 · Bo"]
    assert "Only the tournament's players" in (await cy.press("Bet 10")).told


async def test_the_rules_page_and_the_table_both_name_the_rules_picked(channel):
    ann, _ = await channel.seated(2)
    (page,) = (await ann.slash("rules")).answers

    await ann.choose("simple", page)

    assert "Simple rules" in page.text
    assert "**Ann** changed this table to **simple** rules" in channel.table.text


@pytest.mark.parametrize("dealt", [False, True])
async def test_a_table_closed_by_the_channel_list_says_where_to_play(channel, dealt):
    (ann,) = await (channel.dealt(1, "10c 7h 10d Ks") if dealt else channel.seated(1))
    elsewhere = channel.neighbour()

    await channel.admin().slash("settings channels", add=elsewhere.id)
    if dealt:
        await ann.press("Stand")

    assert f"plays in <#{elsewhere.id}>" in channel.table.text
    assert "Join" not in [*channel.table.buttons, *channel.table.text.split("**")]


@pytest.mark.parametrize("nickname", ["\u3164", "\u2800", "\u200b \u0301"])
async def test_a_nickname_that_shows_nothing_gives_way_to_the_username(channel, nickname):
    ann = channel.player()
    ann.user.display_name = nickname
    await ann.slash("join")
    assert channel.table.screen.seats == ["1 · ann"]


async def test_two_players_of_one_name_are_told_apart(rig, channel):
    first, second = channel.player("Alex"), channel.player("Alex")
    second.user.name = "alexandra"
    rig.stack("10c 9c 7h 10d 9d Ks")
    for command in "join", "bet":
        for player in first, second:
            await player.slash(command)
    assert "Waiting for **Alex (alex)**" in (await second.press("Stand")).told

    await first.press("Stand")
    await second.press("Stand")

    assert channel.table.screen.seats == ["1 · Alex (alex)", "2 · Alex (alexandra)"]


async def test_a_final_reads_well_with_one_finalist_left(rig, night):
    _, bo = await night.started(2, rounds=1)
    await bo.press("Yes, forget me", (await bo.slash("forgetme")).answers[0])
    await night.admin.slash("tournament show")
    assert "In the final: **Ann**.\nEveryone gets 1,000 chips and 1 round." in night.says
