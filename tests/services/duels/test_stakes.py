"""A stake is paid or returned exactly once, whatever happens meanwhile."""

import itertools
from contextlib import aclosing
from functools import partial

import pytest

from bot.services.bank.audit import audit
from bot.services.servers.privacy import SERVER_KEPT_SECONDS
from bot.storage.opening import open_database
from bot.storage.upkeep import backups, pruning
from bot.storage.upkeep.copying import copy_database
from tests.support.rig import fake_discord
from tests.support.rig.duel import DAY, Match
from tests.support.rig.tournament import WIN
from tests.support.storage import sql

pytestmark = pytest.mark.both_databases
RETURNED, PAID = ((1_000, 0), (1_000, 0)), ((1_100, 0), (900, 0))


@pytest.fixture
async def half_played(match):
    """Ann has won her round, and Bo has been dealt his."""
    ann, bo = await match.accepted(rounds=1, stake="100")
    await match.play(ann, 500, hand=WIN)
    await bo.press("Bet 100", await match.sit(bo))
    return match


async def bo_stands(match):
    return await match.bo.press("Stand", match.table_of(match.bo))


async def confirm(player, label, command, /, **options):
    return await player.press(label, *(await player.slash(command, **options)).answers)


async def test_the_audit_misses_no_stake(rig, half_played):
    assert (await audit(rig.real_database)).staked_cents == 200_00
    await sql(rig.real_database, "UPDATE duels SET stake_cents = 1")
    assert len(await rig.faults_in_books()) == 2
    await sql(rig.real_database, "UPDATE duels SET stake_cents = 10000")


async def test_forgetting_calls_it_off(half_played):
    match = half_played
    assert "Done" in (await confirm(match.bo, "Yes, forget me", "forgetme")).told
    assert "**Bo**" not in await match.redrawn()
    assert "has left" in match.says
    assert await match.money() == ((1_000, 0), None)


async def test_a_result_outlives_a_forgotten_player(half_played):
    match = half_played
    await bo_stands(match)
    await confirm(match.bo, "Yes, forget me", "forgetme")
    assert "A former player" in (await match.ann.press("Rounds", match.card)).told
    assert "no rematch" in (await match.ann.press("Rematch", match.card)).told
    assert await match.query("SELECT wins FROM duel_wins") == []


@pytest.mark.slow
async def test_forgetting_and_accepting_at_once(rig):
    for overlap in rig.overlaps():
        match = Match(rig.new_channel())
        await match.challenged(player=None, stake="100")
        (question,) = (await match.bo.slash("forgetme")).answers
        await overlap(
            match.bo.press("Yes, forget me", question), match.bo.press("Accept", match.card)
        )
        duel = await match.stored()
        assert duel.is_over or all(one.user_id for one in duel.players)
        assert await rig.faults_in_books() == []


@pytest.mark.parametrize("everyone", [False, True])
async def test_a_reset_returns_the_stakes_first(half_played, everyone):
    match = half_played
    late = match.bo.press("Stand", match.table_of(match.bo))
    options = {} if everyone else {"player": match.bo.user}
    await confirm(match.admin, "Yes, reset" + " everyone" * everyone, "bank reset", **options)
    assert await match.money() == ((500 if everyone else 1_000, 0), (500, 0))
    assert "called off" in (await late).told
    assert "an admin reset" in await match.redrawn()


async def test_a_reset_clears_the_scores(match):
    await match.accepted(rounds=1)
    await match.won_by_ann()
    await confirm(match.admin, "Yes, reset everyone", "bank reset")
    assert await match.query("SELECT SUM(duels_won + duels_lost) FROM stats") == [(0,)]
    assert await match.query("SELECT wins FROM duel_wins") == []


async def test_with_gifts_switched_off_the_winner_wins_no_money(half_played):
    await half_played.admin.slash("settings money", gifts=False)
    await bo_stands(half_played)
    assert "**Ann** beats **Bo**" in half_played.says
    assert "Gifts are now off" in half_played.says
    assert await half_played.money() == RETURNED


async def test_a_deleted_message_changes_nothing(half_played):
    half_played.card.deleted = True
    await bo_stands(half_played)
    assert half_played.says.startswith("⚔️")
    assert await half_played.money() == PAID


@pytest.mark.parametrize("told", [True, False])
async def test_a_deleted_channel_calls_it_off(rig, match, told):
    await match.accepted(stake="100")
    table = await match.sit(match.ann)
    rig.discord.fail(fake_discord.UNKNOWN_CHANNEL, route="channel")
    if told:
        await rig.bot.on_guild_channel_delete(match.channel)
    else:
        rig.stack("A 9 K 9")
        await match.ann.press("Bet 100", table)
    assert await match.money() == RETURNED


async def test_in_a_channel_that_refuses_the_bot_a_press_brings_the_result(rig, half_played):
    rig.discord.fail(fake_discord.MISSING_ACCESS, route="channel")
    await bo_stands(half_played)
    assert "is over" in (await half_played.ann.press("Play", half_played.card)).told
    assert half_played.says.startswith("⚔️")
    assert await half_played.money() == PAID


async def test_a_result_is_posted_once_discord_is_back(rig, half_played):
    rig.discord.fail(fake_discord.SERVER_ERROR, route="channel")
    await bo_stands(half_played)
    assert await half_played.money() == PAID
    await rig.wait(100)
    rig.discord.recover()
    await rig.wait(40)
    assert [card.text.strip()[:2] for card in half_played.cards] == ["⚔️"]


@pytest.mark.slow
async def test_of_two_who_accept_at_once_one_does(rig):
    await rig.add_bot()
    for overlap in rig.overlaps():
        match = Match(rig.new_channel())
        await match.challenged(player=None, stake="100")
        cy = match.channel.player("Cy")
        await cy.given(1_000)
        calls = await overlap(*(one.press("Accept", match.card) for one in (match.bo, cy)))
        assert sorted("already been accepted" in call.told for call in calls) == [False, True]
        assert sorted([await match.bo.money(), await cy.money()]) == [(900, 100), (1_000, 0)]


async def test_two_processes_pay_once(rig, half_played):
    other = await rig.add_bot()
    await half_played.bo.press("Stand", half_played.table_of(half_played.bo)).through(
        rig.bot, other
    )
    await other.services.recover()
    await half_played.redrawn()
    assert await half_played.money() == PAID
    assert len(half_played.cards) == 1


@pytest.mark.slow
@pytest.mark.parametrize("then_dies", [False, True])
async def test_the_database_may_fail_at_any_step_of_the_ending(rig, then_dies):
    for step in itertools.count(1, 3):
        match = Match(rig.new_channel())
        ann, bo = await match.accepted(rounds=1, stake="100")
        await match.play(ann, 500, hand=WIN)
        await bo.press("Bet 100", await match.sit(bo))
        await match.redrawn()
        failures = len(rig.database.failed_steps)
        rig.database.fail_step(step)
        await bo_stands(match)
        rig.database.come_back()
        if then_dies:
            await rig.restart()
        await match.redrawn()
        if "Play" in match.card.buttons:
            await match.sit(bo)
            await bo_stands(match)
        assert (match.says[:2], await match.money()) == ("⚔️", PAID), step
        if len(rig.database.failed_steps) == failures:
            break


async def test_a_restore_calls_off_every_duel_whose_secret_may_be_out(rig, half_played):
    match = half_played
    await match.channel.player("Cy").slash("challenge")
    before = await match.stored()
    await rig.kill()
    await rig.real_database.write(backups.mark_restored)
    await rig.finish_restore()
    assert await match.money() == RETURNED
    await rig.add_bot()
    await match.redrawn()
    assert ["restored from a backup" in card.text for card in match.cards] == [True, True]
    assert await match.query("SELECT account_id FROM stacks WHERE ending IS NULL") == []
    await match.challenged()
    assert (await match.stored()).id > before.id + 1_000_000


async def test_a_copy_has_the_duel_and_its_stakes(rig, half_played, tmp_path):
    async with aclosing(await open_database(f"sqlite:///{tmp_path}/copy.db")) as copy:
        await copy_database(rig.real_database, copy, lambda *_: None)
        assert await audit(copy) == await audit(rig.real_database)
        assert await sql(copy, "SELECT * FROM duels") == await half_played.query(
            "SELECT * FROM duels"
        )


async def test_pruning_spares_a_duel_under_way_and_keeps_the_record(rig, half_played):
    match, database = half_played, rig.real_database

    async def prune():
        before = int(rig.clock.now()) + DAY
        while await database.write(partial(pruning.drop_duel, before=before, after_id=0)):
            pass
        in_use = await database.read(pruning.rounds_in_use)
        await database.write(partial(pruning.drop_rounds, before=before, after_id=0, in_use=in_use))
        await database.write(partial(pruning.fold_entries, before=before, after_id=0))
        assert await rig.faults_in_books() == []

    await prune()
    await bo_stands(match)
    assert "Round 1 decided it" in match.says
    await prune()
    assert await match.query("SELECT id FROM duels") == []
    assert "no record" in (await match.ann.press("Rematch", match.card)).told
    assert await match.money() == PAID
    await match.accepted(rounds=1)
    await match.won_by_ann()
    assert "Ann leads Bo 2–0" in match.says


async def test_a_purged_server_leaves_no_duel(rig, half_played):
    match, privacy = half_played, rig.bot.services.privacy
    await bo_stands(match)
    await match.accepted(stake="100")
    await privacy.note_membership(match.channel.guild_id, member=False)
    rig.clock.freeze(SERVER_KEPT_SECONDS + DAY)
    await privacy.sweep(())
    for table in ("duels", "duel_wins", "stacks", "accounts", "servers"):
        assert await match.query(f"SELECT * FROM {table}") == []
