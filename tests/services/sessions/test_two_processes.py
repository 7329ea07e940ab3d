"""Two bots on one shard and one database, as in every deploy."""

import pytest

from tests.support.rig.fake_discord import SERVER_ERROR

pytestmark = pytest.mark.both_databases

LOW_CARDS = "2c 7h 3d Ks 4c 5c 6c"


@pytest.fixture
async def ann(channel):
    (ann,) = await channel.dealt(1, LOW_CARDS)
    return ann


async def test_a_round_that_both_hear_is_played_once(rig, channel):
    bots = rig.bot, await rig.add_bot()
    rig.stack("10c 9c 7h 2d 9d Ks 8c")
    ann, bo = channel.players(2)
    script = [(ann, "join"), (bo, "join"), (ann, "bet"), (bo, "Bet $100"), (ann, "Hit")]

    for player, name in [*script, (ann, "stand"), (bo, "Stand")]:
        call = player.slash(name) if name.islower() else player.press(name)
        bots = bots[::-1]
        await call.through(*bots)
        assert (call.answered, call.told, len(channel.tables)) == (True, "", 1), name

    assert channel.table.screen.ranks == {"House": "7 K", "Ann": "10 2 8", "Bo": "9 9"}
    assert [await ann.money(), await bo.money()] == [(600, 0), (600, 0)]


async def test_money_that_both_hear_of_moves_once(rig, channel):
    bots = rig.bot, await rig.add_bot()
    ann, bo = channel.players(2)

    daily = await ann.slash("daily").through(*bots)
    gift = await ann.slash("give", player=bo.user, amount="100").through(*bots)

    assert [len(daily.answers), len(gift.answers)] == [1, 1]
    assert [await ann.money(), await bo.money()] == [(900, 0), (600, 0)]


async def test_a_stale_table_never_overwrites_a_newer_one(rig, channel, ann):
    old, new = rig.bot, await rig.add_bot()

    for bot in (new, old, new):
        await ann.press("Hit").through(bot)

    (table,) = channel.tables
    assert table.screen.ranks["Ann"] == "2 3 4 5 6"


async def test_a_stale_table_does_not_refuse_what_the_stored_one_allows(rig, channel):
    ann, bo = await channel.dealt(2, "10c 9c 7h 10d 9d Ks")
    new = await rig.add_bot()
    await ann.press("Stand").through(new)

    stand = await bo.press("Stand")

    assert stand.told == ""
    assert channel.table.screen.is_showdown


async def test_a_double_click_that_both_hear_is_one_move(rig, channel, ann):
    old, new = rig.bot, await rig.add_bot()
    first, double = ann.press("Hit"), ann.press("Hit")

    for call in (first, double):
        await call.through(old)
        await call.through(new)

    await ann.slash("table")
    assert channel.table.screen.ranks["Ann"] == "2 3 4"


async def test_both_timers_stand_one_hand_between_them(rig, channel):
    _, bo = await channel.dealt(2, "10c 9c 7h 10d 9d Ks")
    await rig.add_bot()

    await rig.wait(45)

    assert "▶ **Bo**" in channel.table.text
    await rig.wait(46)
    assert channel.table.screen.is_showdown
    assert await bo.money() == (600, 0)


async def test_a_timer_finds_the_message_that_the_other_process_posted(rig, channel):
    await channel.dealt(2, "10c 9c 7h 10d 9d Ks")
    await rig.wait(1)
    old, _ = rig.bot, await rig.add_bot()
    reminder = rig.discord.hold(verb="post")
    await rig.wait(15.5, held=True)
    reminder.release()
    await rig.settle()

    await old.close()
    await rig.wait(3 * 45)

    assert [table.screen.is_showdown for table in channel.tables] == [True]


async def test_a_stale_timer_does_not_cut_short_a_turn_begun_elsewhere(rig, ann):
    new = await rig.add_bot()
    await rig.wait(40)
    await ann.press("Hit").through(new)

    await rig.wait(44)

    assert await ann.money() == (400, 100)


async def test_an_outage_that_only_one_noticed_is_given_back_by_both(rig, ann):
    await rig.wait(1)
    await rig.add_bot()
    rig.discord.fail(SERVER_ERROR)
    await rig.wait(70)
    rig.discord.recover()

    await rig.wait(45)

    assert await ann.money() == (400, 100)
    await rig.wait(60)
    assert await ann.money() != (400, 100)


async def test_a_press_that_the_database_failed_in_one_is_given_its_time_by_both(rig, ann):
    new = await rig.add_bot()
    await rig.wait(40)
    rig.database.go_away()
    await ann.press("Hit").through(new)
    rig.database.come_back()

    await rig.wait(45)

    assert await ann.money() == (400, 100)
    await rig.wait(5)
    assert await ann.money() != (400, 100)


async def test_the_apology_of_one_is_not_taken_for_the_private_table_of_the_other(rig, channel):
    ann, other = channel.player(), await rig.add_bot()
    rig.stack(LOW_CARDS)
    await ann.slash("blackjack", private=True)
    hit = ann.slash("hit")
    rig.database.go_away()
    await hit.through(other)
    rig.database.come_back()

    await hit

    assert [answer.screen.ranks for answer in hit.answers] == [{"House": "7", "You": "2 3 4"}]


async def overtaken(rig, first, second):
    """The first call's update lands only after another process has shown the second's."""
    bots = rig.bot, await rig.add_bot()
    slow = rig.discord.hold(verb="edit")
    for call, bot in zip((first, second), bots, strict=True):
        call.start(bot)
        await rig.lull()
    slow.release()
    await rig.settle()
    await rig.wait(5)


async def test_a_slow_update_from_one_does_not_stay_over_the_others_newer_one(rig, channel):
    ann, bo = await channel.dealt(2, "2c 2c 7h 3d 3d Ks 4c 5c", pace="together")

    await overtaken(rig, ann.press("Hit"), bo.press("Hit"))

    (table,) = channel.tables
    assert table.screen.ranks == {"House": "7", "Ann": "2 3 4", "Bo": "2 3 5"}


async def test_a_slow_update_from_one_does_not_stay_over_the_others_showdown(rig, channel):
    ann, bo = await channel.dealt(2, "10c 9c 7h 10d 9d Ks")

    await overtaken(rig, ann.press("Stand"), bo.press("Stand"))

    assert [table.screen.is_showdown for table in channel.tables] == [True]


@pytest.mark.parametrize("poster", [0, 1], ids=["by the slow one", "by the other"])
@pytest.mark.parametrize("lands_first", [False, True], ids=["bet first", "hit first"])
async def test_a_round_is_not_folded_before_the_next_is_posted(rig, channel, poster, lands_first):
    (ann,) = await channel.dealt(1, LOW_CARDS)
    slow, prompt = rig.bot, await rig.add_bot()
    rig.stack(LOW_CARDS)
    hit = rig.discord.hold(verb="edit")
    ann.press("Hit").start(slow)
    await rig.lull()
    for _ in ("is shown the card", "stands"):
        ann.press("Stand").start(prompt)
        await rig.lull()
    post = rig.discord.hold(verb="post")
    if lands_first:  # Its note of what was shown then reaches the database together with the bet.
        rig.database.answering.clear()
        hit.release()
        await rig.lull()
    ann.slash("bet").start(rig.bots[poster])
    await rig.lull()

    rig.database.answering.set()
    hit.release()
    await rig.lull()

    assert not channel.table.screen.is_folded
    post.release()
    await rig.settle()
    assert [table.screen.is_folded for table in channel.tables] == [True, False]


async def test_the_new_process_times_a_round_that_the_old_one_dealt_after_it_started(rig, channel):
    """It is up but not yet connected, so it hears nothing of the bet."""
    old, new = rig.bot, await rig.add_bot()
    await new.on_shard_disconnect(0)
    (ann,) = await channel.dealt(1, LOW_CARDS)

    await old.close()
    await new.on_shard_connect(0)
    await new.on_ready()
    await rig.settle()
    await rig.wait(5 * 60)

    assert await ann.money() == (400, 0)
