"""/tournament remove, in each stage."""

import pytest

from tests.services.tournaments.test_interruptions import HELD, confirm
from tests.support.rig.tournament import LOSE, PUSH, WIN, cards


def remove(night, player, by=None):
    return (by or night.organiser()).slash("tournament remove", player=player.user)


@pytest.mark.both_databases
async def test_from_the_sign_up_for_good_even_through_forgetme(rig, night):
    ann, bo, _ = await night.signed_up(3)
    assert "Manage Events" in (await remove(night, ann, by=bo)).told
    await rig.add_bot()
    assert "**Ann** is out" in (await remove(night, ann).through(*rig.bots)).told
    assert "isn't in this tournament" in (await remove(night, ann)).told
    await rig.wait(5)
    assert "**2 entered:** Bo, Cy" in night.says
    await confirm(ann, "forgetme")
    assert "You were removed" in (await ann.press("Enter", night.card)).told
    await night.admin.slash("tournament cancel")
    assert await night.query("SELECT * FROM removals") == []
    assert "is over" in (await remove(night, bo)).told
    await night.admin.slash("tournament create")
    assert "You're in" in (await ann.press("Enter", night.card)).told


@pytest.mark.both_databases
async def test_from_the_heat_with_a_hand_that_would_have_won_it(night):
    ann, bo = await night.heat(rounds=1, prize=100)
    await night.heat_round(bo, LOSE)
    await night.dealt_in_heat(ann, WIN)
    await remove(night, ann)
    assert night.says.splitlines()[1:] == ["🥇 Bo · 900 · wins **$100**"]
    assert await night.query(HELD) == [(0,)]


async def test_from_the_heat_neither_their_table_nor_play_lets_them_back(night):
    ann, bo, cy = await night.heat(3, rounds=2)
    await night.heat_round(ann, WIN)
    for player in ann, cy:
        await remove(night, player)
        assert "haven't entered" in (await player.press("Play", night.card)).told
    assert (await ann.press("Bet 100", night.table_of(ann))).told
    assert await night.query(HELD) == [(0,)]
    for _ in range(2):
        await night.heat_round(bo, LOSE)
    assert night.says.splitlines()[1:] == ["🥇 Bo · 800"]


@pytest.mark.both_databases
@pytest.mark.parametrize("moment", ["before betting", "with a bet", "with a hand"])
async def test_from_the_final_the_others_play_on_without_waiting(rig, night, moment):
    ann, bo, cy = await night.started(3, rounds=2, prize=80)
    rest = (bo, LOSE, 100), (cy, PUSH, 100)
    if moment == "with a hand":
        await night.dealt_in_final((ann, WIN, 500), *rest)
        await remove(night, ann)
        assert "freed your seat" in (await ann.slash("bet", amount="10")).told
        await rig.restart()
        for player in bo, cy:
            await player.press("Stand")
    else:
        if moment == "with a bet":
            await ann.press("Bet 500")
        await remove(night, ann)
        await night.final_round(*rest)
    assert "Only the tournament's players" in (await ann.press("Bet 100")).told
    await night.final_round(*rest)
    assert night.says.splitlines()[1:] == [
        "🥇 Cy · 1,000 · wins **$50**",
        "🥈 Bo · 800 · wins **$30**",
    ]
    assert await night.query(HELD) == [(0,)]


@pytest.mark.parametrize("restarts", [False, True])
async def test_once_their_last_hand_is_settled_a_finalist_can_bet_money_again(rig, night, restarts):
    ann, bo, cy = await night.started(3, rounds=2)
    await night.dealt_in_final((ann, WIN, 500), (bo, LOSE, 100), (cy, PUSH, 100))
    await remove(night, ann)
    for player in bo, cy:
        await player.press("Stand")
    if restarts:
        await rig.restart()
    rig.stack(cards(WIN))
    await ann.slash("bet", amount="100")
    assert await ann.money() == (400, 100)


async def test_removing_every_finalist_calls_it_off(rig, night):
    for player in await night.started(2):
        await remove(night, player)
    assert night.says.startswith("Called off")
    await rig.wait(600)
    assert await night.query("SELECT id FROM tables WHERE is_open = 1") == []
