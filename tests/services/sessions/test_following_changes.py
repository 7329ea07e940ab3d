"""Tables follow what admins and the bank do, from whichever channel they do it."""

import pytest

WIN = "10c 7h 10d Ks"


async def confirm(player, command, label, **options):
    (question,) = (await player.slash(command, **options)).answers
    return await player.press(label, question)


@pytest.mark.parametrize("resets", [False, True])
async def test_setting_a_default_clears_the_channels_picks(channel, resets):
    admin = channel.neighbour().admin()
    await channel.seated(1, rules="simple", pace="together")

    if resets:
        (question,) = (await admin.slash("settings reset")).answers
        await admin.press(next(iter(question.buttons)), question)
    else:
        await admin.slash("settings table", default_rules="casino")

    assert channel.table.screen.title == ("Classic" if resets else "Casino, all at once")


async def test_a_closed_tables_pick_is_cleared_too_but_a_later_one_holds(channel):
    (ann,) = await channel.seated(1, rules="simple")
    await ann.slash("leave")
    await channel.admin().slash("settings table", default_rules="casino")

    await ann.slash("join")
    assert channel.table.screen.title == "Casino"
    await ann.slash("join", rules="simple")
    await channel.admin().slash("settings table", hints=False)
    assert channel.table.screen.title == "Simple"


async def test_a_table_outside_the_listed_channels_closes_after_its_round(channel):
    (ann,) = await channel.dealt(1, WIN)
    idle, listed = channel.neighbour(), channel.neighbour()
    await idle.seated(1)

    await listed.admin().slash("settings channels", add=listed.id)

    assert "closed" in idle.table.screen.headline
    await ann.press("Stand")
    assert channel.table.screen.is_showdown
    assert "can't open here" in (await ann.slash("bet")).told
    assert await ann.money() == (600, 0)


async def test_money_and_settings_changed_elsewhere_reach_every_table(rig, channel):
    (ann,) = await channel.seated(1)
    other = channel.neighbour()
    await other.dealt(1, WIN)
    admin = channel.neighbour().admin()

    await admin.slash("bank grant", player=ann.user, amount="250")
    await admin.slash("settings table", hints=False)

    assert channel.table.screen.bankrolls_cents == {1: 750_00}
    assert "Hint" not in other.table.buttons


async def test_a_showdown_offers_rebuy_only_while_someone_is_broke(channel):
    (ann,) = await channel.dealt(1, WIN)
    await ann.press("Stand")

    await ann.at(channel.neighbour()).given(0)
    assert "Rebuy" in channel.table.buttons
    await ann.press("Rebuy")
    assert "Rebuy" not in channel.table.buttons
    assert [table.screen.is_showdown for table in channel.tables] == [True]


@pytest.mark.both_databases
async def test_a_reset_takes_in_an_undealt_bet(channel):
    (ann,) = await channel.seated(1, rules="casino")
    await ann.slash("bet", amount="500")

    await confirm(channel.admin(), "bank reset", "Yes, reset everyone")
    await ann.slash("leave")

    assert await ann.money() == (500, 0)


@pytest.mark.both_databases
async def test_a_direct_message_table_is_shown_again_after_its_player_was_forgotten(rig, channel):
    channel.guild_id = None
    ann = channel.player()
    for _ in range(5):
        rig.stack(WIN)
        await ann.slash("bet")
        await ann.slash("stand")
    await confirm(ann, "forgetme", "Yes, forget me")

    rig.stack("2c 7h 3d Ks")
    await ann.slash("bet")

    assert channel.table.screen.ranks["Ann"] == "2 3"


async def test_a_table_from_a_newer_release_is_refused_and_left_as_it_is(rig, channel, caplog):
    (ann,) = await channel.seated(1)
    newer = '{"version":99}'
    await rig.real_database.write(lambda tx: tx.run("UPDATE tables SET state = $1", newer))
    await rig.restart()

    assert "newer" in (await ann.slash("bet")).told

    stored = await rig.real_database.write(lambda tx: tx.run("DELETE FROM tables RETURNING state"))
    assert [tuple(row) for row in stored] == [(newer,)]
    assert "upgrade Holecard" in caplog.text
    caplog.clear()


async def test_a_change_redraws_only_so_many_personal_tables(rig, channel, monkeypatch):
    monkeypatch.setattr("bot.services.sessions.tables.MAX_REDRAWN", 2)
    ann, *_ = players = channel.players(4)
    for player in players:
        rig.stack("2c 7h 3d Ks 4c")
        await player.slash("blackjack")

    await channel.admin().slash("settings table", hints=False)

    assert ["Hint" in table.buttons for table in channel.tables] == [True, True, False, False]
    await ann.press("Hit", channel.tables[0])
    assert "Hint" not in channel.tables[0].buttons
