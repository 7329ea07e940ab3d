"""What else can happen to a tournament, its entrants and its data."""

import itertools

import pytest

from bot.storage import servers
from bot.storage.upkeep import backups, pruning
from tests.support.rig.fake_discord import SERVER_ERROR, UNKNOWN_CHANNEL
from tests.support.rig.tournament import LOSE, PUSH, WIN, Night

HELD = "SELECT SUM(held_cents) FROM accounts"


async def confirm(player, command):
    question = await player.slash(command)
    (label,) = (one for one in question.answers[0].buttons if one != "Cancel")
    await player.press(label, question.answers[0])


@pytest.mark.both_databases
async def test_cancelling_a_heat_settles_its_hands_and_pays_nothing(night):
    ann, _ = await night.heat(prize=100)
    await night.dealt_in_heat(ann, WIN)
    await night.cancel()
    assert "cancelled. No title or prize" in night.says
    assert "called off" in night.table_of(ann).text
    assert "Secret" in (await ann.press("Verify", night.table_of(ann))).told
    assert (await night.query(HELD), await ann.money()) == ([(0,)], (0, 0))
    assert "is over" in (await night.admin.slash("tournament cancel")).told
    await night.admin.slash("tournament create")
    assert night.says.startswith("Sign-up")


@pytest.mark.parametrize("bets", [0, 1, 2])
@pytest.mark.both_databases
async def test_cancelling_a_final_leaves_nothing_staked_and_no_button_to_bet(rig, night, bets):
    players = await night.started(2)
    await night.final_round(*((one, PUSH, 10) for one in players))
    rig.stack("10 10 10 9 9 9")
    for player in players[:bets]:
        await player.press("Bet 100")
    await night.cancel()
    assert await night.query(HELD) == [(0,)]
    assert {label for one in night.public for label in one.buttons} <= {"Verify"}
    requests = len(rig.discord.requests)
    await rig.wait(3600)
    assert len(rig.discord.requests) == requests


async def test_a_deleted_channel_calls_it_off_whether_or_not_discord_says_so(rig, night):
    unannounced = Night(rig.new_channel())
    for one in night, unannounced:
        await one.dealt_in_heat((await one.heat())[0])
    rig.discord.fail(UNKNOWN_CHANNEL)
    await rig.bot.on_guild_channel_delete(night.channel)
    assert (await night.stored()).called_off == "no channel"
    await rig.wait(60)
    assert (await unannounced.stored()).called_off == "no channel"
    assert await night.query(HELD) == [(0,)]


@pytest.mark.both_databases
async def test_forgetme_in_the_heat_leaves_the_standings_and_is_not_waited_for(night):
    ann, bo = await night.heat(rounds=2, prize=100)
    for _ in range(2):
        await night.heat_round(bo, LOSE)
    await night.dealt_in_heat(ann, WIN)
    await confirm(ann, "forgetme")
    assert night.says.splitlines()[1:] == ["🥇 Bo · 800 · wins **$100**"]
    assert await night.query("SELECT name FROM players") == [("Bo",)]
    assert await night.query("SELECT COUNT(*) FROM tables") == [(1,)]


@pytest.mark.both_databases
async def test_forgetme_in_the_final_waits_for_the_showdown(night):
    ann, bo, cy = await night.started(3, rounds=2)
    await night.dealt_in_final((ann, WIN, 100), (bo, LOSE, 100), (cy, PUSH, 100))
    assert "after the showdown" in (await ann.slash("forgetme")).told
    for player in ann, bo, cy:
        await player.press("Stand")
    await confirm(ann, "forgetme")
    await night.final_round((bo, PUSH, 10), (cy, PUSH, 10))
    assert night.says.splitlines()[1:] == ["🥇 Cy · 1,000", "🥈 Bo · 900"]
    await confirm(cy, "forgetme")
    await bo.slash("tournament show")
    assert "🥇 A former player · 1,000" in night.says


async def test_close_reset_and_new_settings_leave_the_final_alone(night):
    ann, bo = await night.started(2, rounds=2)
    await ann.press("Bet 250")
    assert "/tournament cancel" in (await night.admin.slash("close")).told
    await ann.slash("leave")
    await confirm(night.admin, "bank reset")
    await night.admin.slash("settings rules", max_bet=100)
    await night.admin.slash("settings channels", add=night.channel.neighbour().id)
    night.rig.stack("10 10 10 10 7 9")
    await bo.press("Bet 500")
    for player in ann, bo:
        await player.press("Stand")
    await night.final_round((ann, PUSH, 500), (bo, PUSH, 10))
    assert "🥇 Ann · 1,250\n🥈 Bo · 500" in night.says
    await confirm(night.admin, "bank reset")
    assert await night.query("SELECT SUM(titles) FROM stats") == [(0,)]


@pytest.mark.slow
async def test_the_prize_is_paid_once_and_shown_wherever_the_database_fails(rig):
    for number in itertools.count(1):
        night = Night(rig.new_channel())
        ann, bo = await night.started(2, rounds=1, prize=80)
        await night.dealt_in_final((ann, WIN, 10), (bo, LOSE, 10))
        await ann.press("Stand")
        rig.database.fail_step(number)
        await bo.press("Stand")
        rig.database.come_back()
        await rig.wait(50)
        assert [one.text.strip()[0] for one in night.cards] == ["🏆"]
        assert [await ann.money(), await bo.money()] == [(550, 0), (530, 0)]
        if len(rig.database.failed_steps) < number:
            break
    assert number > 30


@pytest.mark.slow
async def test_the_final_opens_wherever_the_database_fails(rig):
    for number in itertools.count(1):
        night = Night(rig.new_channel())
        await night.signed_up(2)
        rig.database.fail_step(number)
        await night.admin.slash("tournament start")
        rig.database.come_back()
        await rig.wait(3)
        opened = (await night.stored()).stage == "final"
        assert (len(night.channel.tables), len(night.cards)) == (opened, 1)
        assert night.says.startswith("Final") == opened
        if len(rig.database.failed_steps) < number:
            break
        await night.cancel()
    assert opened


@pytest.mark.both_databases
async def test_a_restored_backup_plays_out_its_hands_and_carries_on(rig, night):
    ann, bo = await night.heat(rounds=1)
    await night.dealt_in_heat(ann, WIN)
    await bo.press("Play", night.card)
    commitment = night.table_of(bo).screen.commitment
    await rig.kill()
    await rig.real_database.write(backups.mark_restored)
    await rig.finish_restore()
    await rig.add_bot()
    await bo.press("Play", night.card)
    assert night.table_of(bo).screen.commitment != commitment
    await night.heat_round(bo, LOSE)
    assert "🥇 Ann · 1,100\n🥈 Bo · 900" in night.says


@pytest.mark.both_databases
async def test_pruning_spares_a_tournament_until_it_is_over(rig, night):
    ann, bo = await night.heat(rounds=3, prize=80)
    for _ in range(3):
        await night.heat_round(ann, WIN)

    async def prune():
        before, write = int(rig.clock.now()) + 1, rig.real_database.write
        await write(lambda tx: pruning.drop_tournament(tx, before, 0))
        in_use = await rig.real_database.read(pruning.rounds_in_use)
        await write(lambda tx: pruning.drop_rounds(tx, before, 0, in_use))
        await write(lambda tx: pruning.fold_entries(tx, before, 0))
        return await night.query("SELECT COUNT(record) FROM rounds")

    for _ in range(2):  # The second finds the rounds through what the first left of the ledger.
        assert await prune() == [(3,)]
    for _ in range(3):
        await night.heat_round(bo, LOSE)
    assert "🥇 Ann · 1,300" in night.says
    assert await prune() == [(0,)]
    assert await night.query("SELECT SUM(titles), COUNT(*) FROM stats") == [(1, 2)]
    assert await night.query("SELECT COUNT(*) FROM accounts") == [(2,)]
    assert await ann.money() == (550, 0)
    assert "is over" in (await ann.press("My place", night.card)).told


@pytest.mark.both_databases
async def test_a_servers_data_goes_with_its_tournaments(rig, night):
    await night.dealt_in_heat((await night.heat())[0])
    guild_id, write = night.channel.guild_id, rig.real_database.write
    await write(lambda tx: servers.set_removed(tx, guild_id, 1))
    while await write(lambda tx: servers.purge_some(tx, guild_id)):
        assert await rig.faults_in_books() == []
    await rig.wait(60)
    for table in "tournaments", "entrants", "stacks", "tables", "accounts":
        assert await night.query(f"SELECT * FROM {table}") == []


@pytest.mark.both_databases
async def test_a_result_that_a_crash_held_up_is_posted_above_the_next_sign_up(rig, night):
    ann, _ = await night.heat(rounds=1, minutes=1)
    await night.heat_round(ann, WIN)
    await rig.wait(59)
    rig.discord.fail(SERVER_ERROR, route="channel")
    await rig.wait(1)
    await rig.kill()
    rig.discord.recover()
    rig.database.go_away()  # So that the new process has yet to look for it.
    await rig.add_bot()
    rig.database.come_back()
    await night.admin.slash("tournament create")
    await rig.wait(5)
    assert [one.text.split()[0] for one in night.cards] == ["🏆", "Sign-up"]


async def test_a_result_that_comes_after_the_next_sign_up_takes_its_own_cards_place(rig, night):
    ann, _ = await night.heat(rounds=1, minutes=1)
    await night.heat_round(ann, WIN)
    await rig.wait(59)
    rig.discord.fail(SERVER_ERROR, route="channel")
    await rig.wait(1)
    await night.admin.slash("tournament create")
    rig.discord.recover()
    await rig.wait(60)
    assert [one.text.split()[0] for one in night.cards] == ["🏆", "Sign-up"]
