"""A ban holds everywhere in its server, keeps the player's money, and outlives /forgetme."""

import pytest

from bot.services.limits import LOOKUPS
from bot.storage import servers
from bot.storage.leaderboards import WEEKLY_BOARDS, Board
from tests.support.rig.duel import Match
from tests.support.rig.tournament import LOSE, WIN, Night, cards
from tests.support.simulated import past
from tests.support.simulated.drills import solve
from tests.support.simulated.past import DAY, everything_stored, forget, ranked, said, skip
from tests.support.storage import sql

BANNED = "An admin has banned you"


async def ban(player, **options):
    return await player.channel.admin().slash("bank ban", player=player.user, **options)


async def unban(player):
    return await player.channel.admin().slash("bank unban", player=player.user)


@pytest.mark.both_databases
@pytest.mark.parametrize("has_played", [True, False])
async def test_nothing_can_be_played_collected_or_given_until_the_ban_is_lifted(
    rig, channel, has_played
):
    ann, bo = channel.players(2)
    await bo.given(900)
    if has_played:
        await ann.given(5)
    await ban(ann)
    before = await ann.money()
    for command in ("join", "bet", "blackjack", "daily", "rebuy"):
        assert BANNED in (await ann.slash(command)).told, command
    assert BANNED in (await ann.slash("give", player=bo.user, amount="1")).told
    assert "**Ann** is banned" in (await bo.slash("give", player=ann.user, amount="1")).told
    await bo.slash("join")
    assert BANNED in (await ann.press("Join")).told
    assert (await ann.slash("balance")).answers[0].buttons == {}
    assert (await ann.money(), await bo.money()) == (before, (900, 0))
    await ann.at(rig.new_channel()).slash("daily")
    assert await sql(rig.real_database, "SELECT 1 FROM entries WHERE kind = 'daily'")

    assert "can play here again" in (await unban(ann)).told
    assert "wasn't banned" in (await unban(ann)).told
    await ann.slash("daily")
    assert await ann.money() == (505 if has_played else 1000, 0)


async def test_a_dealt_hand_stands_and_is_paid_and_the_others_play_on(channel):
    ann, bo = await channel.dealt(2, cards(WIN, WIN))
    await ban(bo)
    assert BANNED in (await bo.press("Hit")).told
    await ann.press("Stand")
    assert await ann.money() == await bo.money() == (600, 0)
    assert BANNED in (await bo.slash("bet")).told


async def test_an_undealt_bet_goes_back_and_the_seat_is_freed(channel):
    ann, _ = await channel.seated(2)
    await ann.slash("bet", amount="100")
    await ban(ann)
    assert await ann.money() == (500, 0)
    assert "not at this table" in (await ann.slash("deal")).told


@pytest.mark.both_databases
async def test_their_own_table_is_played_out_and_deals_no_more_in_any_process(rig, channel):
    ann, other = channel.player(), await rig.add_bot()
    rig.stack(cards(WIN))
    await ann.slash("blackjack", bet="100")
    await ban(ann)
    assert await ann.money() == (600, 0)
    again = next(label for label in channel.table.buttons if label.endswith("$100"))
    for bot in (other, rig.bot):
        assert BANNED in (await ann.press(again).through(bot)).told

    await unban(ann)
    rig.stack(cards(WIN))
    await ann.press(again).through(other)
    await ann.press("Stand").through(other)
    await ban(ann)  # The other process still has the table in memory, with Ann not banned.
    assert BANNED in (await ann.press(again).through(other)).told
    assert await ann.money() == (700, 0)


@pytest.mark.both_databases
async def test_a_first_bet_that_races_the_ban_is_the_last(rig):
    for overlap in rig.overlaps():
        channel = rig.new_channel()
        bo, ann = (await channel.seated(1))[0], channel.player("Evader")
        banning = channel.admin().slash("bank ban", player=ann.user)
        await overlap(ann.slash("bet", amount="50"), banning)
        assert BANNED in (await ann.slash("bet", amount="100")).told
        assert (await ann.money())[1] == 0
        await bo.slash("leave")


async def test_an_admin_can_still_take_their_money_and_lift_their_own_ban(channel):
    admin = channel.admin()
    await admin.slash("daily")
    await admin.slash("bank ban", player=admin.user)
    await admin.slash("bank take", player=admin.user, amount="all")
    assert await admin.money() == (0, 0)
    assert "can play here again" in (await admin.slash("bank unban", player=admin.user)).told


async def test_only_an_admin_can_ban_unban_or_see_a_history(channel):
    ann, bo = channel.players(2)
    for command in ("ban", "unban", "history"):
        assert "Manage Server" in (await ann.slash(f"bank {command}", player=bo.user)).told


async def test_they_leave_a_sign_up_and_cannot_enter_another(channel):
    night, next_door = Night(channel), Night(channel.neighbour())
    ann, _ = await night.signed_up(2)
    await next_door.signed_up(0)
    await ban(ann)
    await ann.press("Enter", night.card)
    assert [one.name for one in (await night.stored()).entrants] == ["Bo"]
    assert BANNED in (await ann.at(next_door.channel).press("Enter", next_door.card)).told


async def test_their_points_leave_the_season_until_the_ban_is_lifted(channel):
    night = Night(channel)
    ann, bo = await night.heat(2, rounds=1)
    await night.heat_round(ann, WIN)
    await night.heat_round(bo, LOSE)
    for change, is_listed in (ban, False), (unban, True):
        await change(ann)
        (season,) = (await bo.slash("tournament season")).answers
        assert ("Ann" in season.text, "Bo" in season.text) == (is_listed, True)


@pytest.mark.both_databases
async def test_their_duel_is_called_off_and_they_can_join_no_other(rig, channel):
    match, abroad = Match(channel), Match(rig.new_channel())
    ann, bo = await match.accepted(rounds=2, stake="100")
    abroad.ann = ann.at(abroad.channel)
    await abroad.challenged()
    await match.play(ann, 500, hand=WIN)
    await ban(ann)
    assert "The duel is off" in await match.redrawn()
    assert await match.money() == ((1_000, 0), (1_000, 0))
    assert not (await abroad.stored()).is_over

    assert BANNED in (await ann.slash("challenge", player=bo.user)).told
    assert "**Ann** is banned" in (await bo.slash("challenge", player=ann.user)).told
    await bo.slash("challenge")
    assert BANNED in (await ann.press("Accept", match.card)).told


async def test_a_ban_that_a_crash_cut_short_still_moves_no_stake(rig, channel, monkeypatch):
    match = Match(channel)
    ann, bo = await match.accepted(rounds=1, stake="100")
    await match.play(ann, 500, hand=WIN)
    monkeypatch.setattr(rig.bot.services.bans, "_removals", ())
    await ban(ann)
    await match.play(bo, 100)
    assert await match.money() == ((1_000, 0), (1_000, 0))


@pytest.mark.both_databases
async def test_a_leader_who_is_banned_in_the_heat_wins_nothing(channel):
    night = Night(channel)
    ann, bo, cy = await night.heat(3, rounds=2, prize=1_000)
    await night.heat_round(ann, WIN)
    await night.dealt_in_heat(ann)
    await ban(ann)
    await ann.press("Play", night.card)
    for player, hand in (bo, WIN), (cy, LOSE):
        await night.heat_round(player, hand)
        await night.heat_round(player, LOSE)
    assert [(await one.money())[0] for one in (ann, bo, cy)] == [0, 1_125, 875]
    assert "Ann" not in night.says


async def test_a_finalist_who_is_banned_wins_nothing_and_the_final_goes_on(channel):
    night = Night(channel)
    ann, bo, cy = await night.started(3, rounds=1, prize=1_000)
    await night.dealt_in_final((ann, WIN, 500), (bo, WIN, 100), (cy, LOSE, 100))
    await ban(ann)
    await bo.press("Stand")
    await cy.press("Stand")
    assert [(await one.money())[0] for one in (ann, bo, cy)] == [0, 1_125, 875]


async def test_a_ban_that_a_crash_cut_short_still_pays_no_prize(rig, channel, monkeypatch):
    night = Night(channel)
    ann, bo = await night.heat(2, rounds=1, prize=1_000)
    await night.heat_round(ann, WIN)
    monkeypatch.setattr(rig.bot.services.bans, "_removals", ())
    await ban(ann)
    await night.heat_round(bo, LOSE)
    assert await ann.money() == (0, 0)
    assert await night.query("SELECT SUM(titles) FROM stats WHERE titles > 0") == [(None,)]
    assert night.says.startswith("🏆")


async def test_they_are_on_no_board_and_win_no_week(either):
    (ann, bo), admin = either.players(2), either.admin()
    for player, wins in (ann, 2), (bo, 1):
        await past.play(either, player, *[past.WIN] * wins)
        await player.slash("leave")
        await solve(player)
    await sql(either.database, "UPDATE stats SET hands = 50, decisions = 50, week_decisions = 50")
    boards = [{"by": board.value} for board in Board]
    boards += [{"by": board.value, "period": "week"} for board in WEEKLY_BOARDS]

    async def names_on_boards():
        await either.wait(LOOKUPS.seconds + 1)
        pages = [await bo.slash("leaderboard", **board) for board in boards]
        return {tuple(name for name, _ in ranked(page)) for page in pages}

    await admin.slash("bank ban", player=ann)
    assert await names_on_boards() == {("Bo",)}
    assert "Your rank: **#1**" in await said(bo, "leaderboard")
    assert "Your rank" not in await said(ann, "leaderboard")
    await admin.slash("bank unban", player=ann)
    assert await names_on_boards() == {("Ann", "Bo")}

    await admin.slash("bank ban", player=ann)
    await skip(either, 7 * DAY)
    assert "champion: **Bo**" in await said(bo, "leaderboard", period="week")
    await admin.slash("bank unban", player=ann)
    assert "champion: **Bo**" in await said(bo, "leaderboard", period="week")
    await admin.slash("bank ban", player=bo)
    assert "champion" not in await said(ann, "leaderboard", period="week")


@pytest.mark.parametrize("forgets_first", [True, False])
async def test_it_outlives_forgetme_which_leaves_no_id_name_or_reason(either, forgets_first):
    evader, admin = either.player("Evader"), either.admin()
    await evader.slash("daily")
    if forgets_first:
        await forget(evader)
    await admin.slash("bank ban", player=evader, reason="Second account")
    if not forgets_first:
        assert "A ban stays" in await said(evader, "forgetme")
        await forget(evader)
    await skip(either, 2 * DAY)
    await either.restart()

    assert BANNED in await said(evader, "daily")
    assert BANNED in await said(evader, "blackjack")
    file = "old.csv", f"'{evader.id},5".encode()
    assert "Left out" in await said(admin, "bank import", file=file)
    assert "Banned" in await said(admin, "bank history", player=evader)
    stored = "".join((await everything_stored(either)).values())
    assert not any(trace in stored for trace in (str(evader.id), "Evader", "Second account"))

    await admin.slash("bank grant", player=evader, amount="5")
    assert BANNED in await said(evader, "daily")
    await admin.slash("bank unban", player=evader)
    assert "collects" in await said(evader, "daily")


async def test_a_puzzle_after_forgetme_opens_an_account_that_is_still_banned(server):
    evader = server.player("Evader")
    await server.admin().slash("bank ban", player=evader)
    await forget(evader)
    await solve(evader)
    assert ranked(await evader.slash("leaderboard", by="puzzle")) == []
    assert BANNED in await said(evader, "daily")


@pytest.mark.both_databases
async def test_bans_are_deleted_with_their_server(rig, channel):
    await ban(channel.player())
    write = rig.real_database.write
    await write(lambda tx: servers.set_removed(tx, channel.guild_id, 0))
    while await write(lambda tx: servers.purge_some(tx, channel.guild_id)):
        pass
    assert await sql(rig.real_database, "SELECT * FROM bans") == []
