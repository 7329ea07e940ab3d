"""Each step of each action fails in turn: statements, and commits before and after they last."""

import itertools
from dataclasses import dataclass

import pytest

from tests.support.rig.fake_discord import SERVER_ERROR

pytestmark = [pytest.mark.both_databases, pytest.mark.slow]

RECOVERY_SECONDS = 5


def each_step(rig):
    """Step numbers, until the one that the action no longer reaches."""
    for step in itertools.count(1):
        failures = len(rig.database.failed_steps)
        yield step
        if len(rig.database.failed_steps) == failures:
            break
    assert any("commit" in name for name in rig.database.failed_steps)


async def failing_at(rig, step, happening):
    rig.database.fail_step(step)
    result = await happening
    rig.database.come_back()
    await rig.wait(RECOVERY_SECONDS)
    assert await rig.faults_in_books() == []
    return result


async def seen_by(player):
    """Spendable and staked dollars as stored, and the hand that the channel shows."""
    tables = player.channel.tables
    hand = tables[-1].screen.ranks.get(player.name) if tables else None
    return (*(await player.money() or (500, 0)), hand)


@dataclass
class Case:
    cards: str
    setup: str
    """Commands that lead up to it, at a casino table where a bet is $100."""
    action: str
    before: tuple
    after: tuple
    final_dollars: int
    """Once she has left the table, which stands any hand."""


CASES = {
    "first bet": Case("10c 7h 9d Ks", "", "bet", (500, 0, None), (400, 100, "10 9"), 600),
    "deal": Case("10c 7h 9d Ks", "join bet", "deal", (400, 100, ""), (400, 100, "10 9"), 600),
    "hit": Case("9c 7h 2d Ks 8c 5c", "bet", "Hit", (400, 100, "9 2"), (400, 100, "9 2 8"), 600),
    "double": Case("9c 7h 2d Ks 8c", "bet", "Double", (400, 100, "9 2"), (700, 0, "9 2 8"), 700),
    "split": Case(
        "9c 7h 9d Ks 10c Kc", "bet", "Split", (400, 100, "9 9"), (300, 200, "9 10 / 9"), 700
    ),
    "insure": Case("10c Ah 9d 7s", "bet", "Insure", (400, 100, "10 9"), (350, 150, "10 9"), 550),
    "settle": Case("10c 7h 9d Ks", "bet", "stand", (400, 100, "10 9"), (600, 0, "10 9"), 600),
    "leave a bet": Case("", "join bet", "leave", (400, 100, ""), (500, 0, None), 500),
    "leave a hand": Case("10c 7h 9d Ks", "bet", "leave", (400, 100, "10 9"), (600, 0, "10 9"), 600),
}


def call(player, name):
    """A button if it is capitalised, and otherwise a command."""
    if name == "bet":
        return player.slash(name, amount="100")
    return player.press(name) if name.istitle() else player.slash(name)


async def at_a_casino_table(rig, cards, setup):
    ann = rig.new_channel().player()
    await rig.bot.services.settings.change(ann.channel.guild_id, {"default_rules": "casino"})
    rig.stack(cards)
    for command in setup.split():
        await call(ann, command)
    return ann


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
async def test_an_action_happens_whole_or_not_at_all_and_play_goes_on(rig, case):
    for step in each_step(rig):
        ann = await at_a_casino_table(rig, case.cards, case.setup)

        action = await failing_at(rig, step, call(ann, case.action))

        assert action.answers
        if await seen_by(ann) == case.before:
            assert "Sorry" in action.told
            rig.stack(case.cards)  # A new bet is a new seed.
            await call(ann, case.action)
        assert await seen_by(ann) == case.after, rig.database.failed_steps[-1]
        await ann.slash("leave")
        assert await ann.money() == (case.final_dollars, 0)


@pytest.mark.parametrize(
    ("setup", "seconds", "after"),
    [("join bet", 20, (400, 100, "10 9")), ("bet", 45, (600, 0, "10 9"))],
    ids=["dealing", "standing"],
)
async def test_a_timer_that_meets_a_failure_starts_the_clock_again(rig, setup, seconds, after):
    for step in each_step(rig):
        ann = await at_a_casino_table(rig, "10c 7h 9d Ks", setup)

        await failing_at(rig, step, rig.wait(seconds))
        await rig.wait(seconds)

        assert await seen_by(ann) == after, rig.database.failed_steps[-1]
        assert [table.screen.is_showdown for table in ann.channel.tables] == [after[1] == 0]
        await ann.slash("leave")


async def test_recovery_tries_again(rig):
    for step in each_step(rig):
        ann = await at_a_casino_table(rig, "10c 7h 9d Ks", "bet")
        rig.stack("9c 7h 2d Ks 2c")
        rig.discord.fail(SERVER_ERROR)
        await ann.press("Stand")
        await ann.slash("bet")
        await rig.kill()
        rig.discord.recover()

        await failing_at(rig, step, rig.add_bot())

        folded, live = (table.screen for table in ann.channel.tables)
        assert (folded.is_folded, live.ranks["Ann"]) == (True, "9 2"), rig.database.failed_steps[-1]
        await rig.wait(45)
        assert await ann.money() == (500, 0)
        await ann.slash("leave")


async def test_a_daily_is_paid_once_whichever_step_fails(rig):
    for step in each_step(rig):
        ann = rig.new_channel().player()

        daily = await failing_at(rig, step, ann.slash("daily"))

        assert daily.answers
        assert await ann.money() in ([None, (1000, 0)] if daily.told else [(1000, 0)])
        await ann.slash("daily")
        assert await ann.money() == (1000, 0)


async def test_a_gift_arrives_or_stays_whichever_step_fails(rig):
    for step in each_step(rig):
        ann, bo = rig.new_channel().players(2)
        await ann.slash("daily")

        gift = await failing_at(rig, step, ann.slash("give", player=bo.user, amount="200"))

        assert gift.answers
        kept, given = [(1000, 0), None], [(800, 0), (700, 0)]
        assert [await ann.money(), await bo.money()] in ([kept, given] if gift.told else [given])


async def test_a_player_whose_move_was_lost_has_time_to_make_it_again(rig):
    """Over a minute into the round, when even the server's settings must be read again."""
    for step in each_step(rig):
        ann = await at_a_casino_table(rig, "2c 7h 3d Ks 4c 5c 6c", "bet")
        await rig.wait(30)
        await ann.press("Hit")
        await rig.wait(44)

        await failing_at(rig, step, ann.press("Hit"))

        assert await ann.money() == (400, 100), rig.database.failed_steps[-1]
        await ann.slash("leave")


async def test_play_goes_on_after_a_long_outage(rig, channel):
    (ann,) = await channel.dealt(1, "10c 7h 2d Ks 8c")
    rig.database.go_away()

    hit = await ann.press("Hit")
    await rig.wait(600)
    assert "Sorry" in hit.told
    assert len(rig.database.failed_steps) <= 600

    rig.database.come_back()
    await rig.wait(RECOVERY_SECONDS)
    await ann.press("Hit")
    await ann.press("Stand")
    assert await seen_by(ann) == (600, 0, "10 2 8")
