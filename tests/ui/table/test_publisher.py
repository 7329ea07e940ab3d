"""One update in flight, the newest state last, and nobody kept waiting by a slow Discord."""

import pytest

from bot.ui.pictures import Picture
from tests.support.rig.people import NAMES


def updates(rig):
    return [request for request in rig.discord.requests if request.verb in ("post", "edit")]


async def stall(rig, call):
    """Start a call whose update stays in flight until the returned gate is released."""
    rig.discord.requests.clear()
    gate = rig.discord.hold()
    call.start()
    await rig.lull()
    return gate


async def test_clicks_during_an_update_are_acknowledged_and_folded_into_one(rig, channel):
    cards = "2c " * 5 + "7h " + "3d " * 5 + "Ks " + "4c " * 5
    first, *others = await channel.dealt(5, cards, pace="together")
    gate = await stall(rig, first.press("Hit"))

    clicks = [player.press("Hit").start() for player in others]
    await rig.lull()
    assert all(click.answered for click in clicks)
    assert len(updates(rig)) == 1

    gate.release()
    await rig.settle()
    assert len(updates(rig)) == 2
    (table,) = channel.tables
    assert table.screen.ranks == {"House": "7", **dict.fromkeys(NAMES[:5], "2 3 4")}


async def test_commands_during_an_update_are_all_answered_and_leave_one_table(rig, channel):
    ann, *others = channel.players(4)
    gate = await stall(rig, ann.slash("join"))

    joins = [player.slash("join").start() for player in others]
    await rig.lull()
    gate.release()
    await rig.settle()

    assert all(join.answers for join in joins)
    (table,) = channel.tables
    assert set(table.screen.ranks) == {"House", *NAMES[:4]}


async def test_a_showdown_is_not_replaced_by_the_next_round(rig, channel):
    ann, bo = await channel.dealt(2, "10c 9c 7h 10d 7d Ks")
    gate = await stall(rig, ann.press("Stand"))

    for call in (bo.press("Stand"), ann.slash("bet")):
        call.start()
        await rig.lull()
    gate.release()
    await rig.settle()

    showdown, betting = channel.tables
    assert showdown.screen.is_folded
    assert showdown.screen.bankrolls_cents == {1: 600_00, 2: 400_00}
    assert "bets **$100**" in betting.screen.lines["1 · Ann"]


async def test_each_of_several_showdowns_behind_one_update_is_shown_in_order(rig, channel):
    (ann,) = await channel.seated(1, rules="casino")
    rig.stack("Ac 9h Kd 7s", "Ac 8h Qd 7s", "Ac 7h Jd 7s")
    await ann.slash("bet", amount="100")
    gate = await stall(rig, ann.press("Deal now"))

    for _ in range(2):
        ann.slash("bet").start()
        await rig.lull()
    gate.release()
    await rig.settle()

    assert [table.screen.ranks["House"] for table in channel.tables] == ["9 7", "8 7", "7 7"]
    assert await ann.money() == (950, 0)


async def test_no_lock_is_held_across_a_call_to_discord(rig, channel):
    ann, bo = await channel.dealt(2, "10c 9c 7h 10d 7d Ks")
    gate = await stall(rig, ann.press("Stand"))

    bo.press("Stand").start()
    await rig.lull()
    balance, daily = ann.slash("balance").start(), bo.slash("daily").start()
    await rig.lull()

    assert "$600" in balance.told
    assert daily.answered
    assert await bo.money() == (900, 0)
    gate.release()
    await rig.settle()


async def test_the_clock_waits_while_an_update_hangs(rig, channel):
    (ann,) = await channel.dealt(1, "10c 7h 2d Ks 8c")
    gate = await stall(rig, ann.press("Hit"))

    await rig.wait(45, held=True)
    assert await ann.money() == (400, 100)

    gate.release()
    await rig.settle()
    await rig.wait(44)
    assert await ann.money() == (400, 100)
    await rig.wait(1)
    assert [table.screen.is_showdown for table in channel.tables] == [True]


@pytest.mark.parametrize("typed", [False, True], ids=["clicked", "typed"])
async def test_a_move_behind_a_slow_database_is_acknowledged_then_shown(rig, channel, typed):
    (ann,) = await channel.dealt(1, "10c 7h 2d Ks 8c")
    rig.database.answering.clear()
    hit = (ann.slash("hit") if typed else ann.press("Hit")).start()
    await rig.lull()

    await rig.wait(5, held=True)
    assert hit.answered_at - hit.made_at == pytest.approx(1.8, abs=0.001)

    rig.database.answering.set()
    await rig.settle()
    (table,) = channel.tables
    assert table.screen.ranks["Ann"] == "10 2 8"
    assert all(message.text.strip() for message in hit.answers)


async def test_a_refusal_after_the_acknowledgement_is_still_private(rig, channel):
    rig.database.answering.clear()
    hit = channel.player().slash("hit").start()
    await rig.lull()
    await rig.wait(5, held=True)

    rig.database.answering.set()
    await rig.settle()

    assert [message.private for message in hit.answers] == [True]
    assert "/join" in hit.told


async def test_a_flood_from_one_player_is_refused_at_once_and_spares_the_rest(rig, channel):
    (ann,) = await channel.seated(1)
    gate = await stall(rig, ann.slash("table"))

    flood = [ann.slash("table").start() for _ in range(30)]
    elsewhere = channel.neighbour().player("Bo").slash("join").start()
    await rig.lull()

    assert "limit" in flood[-1].told
    assert elsewhere.answers[0].screen.is_table
    gate.release()
    await rig.settle()
    assert all(call.answered for call in flood)


@pytest.fixture
async def easel(rig, monkeypatch):
    """Turns pictures on. Each takes a tenth of a second, as on a very slow machine."""

    def draw(_):
        rig.clock.step_towards(rig.clock.now() + 0.1)
        return Picture(b"png", "A table")

    monkeypatch.setattr("bot.ui.table.message.draw_table", draw)
    await rig.restart(pictures="always")


@pytest.mark.usefixtures("easel")
async def test_tables_go_out_as_text_when_drawing_them_all_would_miss_deadlines(rig, channel):
    channels = [channel.neighbour() for _ in range(40)]
    calls = [one.player().slash("join") for one in channels]
    for call in calls:
        call.start()
    await rig.settle()

    assert all(call.answered for call in calls)
    assert 1 <= sum(one.table.has_picture for one in channels) <= 4


@pytest.mark.usefixtures("easel")
async def test_an_answer_that_is_already_late_goes_without_its_picture(rig, channel):
    (ann,) = await channel.dealt(1, "2c 7h 3d Ks 4c 5c")
    rig.database.answering.clear()
    ann.press("Hit").start()
    await rig.lull()
    await rig.wait(1.5, held=True)

    rig.database.answering.set()
    await rig.settle()
    assert (channel.table.screen.ranks["Ann"], channel.table.has_picture) == ("2 3 4", False)

    await ann.press("Hit")
    assert channel.table.has_picture
