"""/tournament season. The rig's clock begins on 29 May 2026."""

import pytest

from tests.services.tournaments.test_interruptions import confirm
from tests.support.rig.schedule import DAY, at, go_to
from tests.support.rig.tournament import LOSE, PUSH, WIN, Night

pytestmark = pytest.mark.both_databases


async def hold(night, hands):
    """A hand of None enters, and does not play."""
    await night.admin.slash("tournament create", rounds=1, final=False, minutes=1)
    for player in hands:
        await player.press("Enter", night.card)
    await night.admin.slash("tournament start")
    for player, hand in hands.items():
        if hand:
            await player.press("Play", night.card)
            await night.heat_round(player, hand)
    await night.rig.wait(60)


async def season(player):
    return (await player.slash("tournament season")).answers[0].text.strip().splitlines()[1:]


async def test_a_point_for_playing_and_one_for_each_player_below(rig, night):
    ann, bo, cy, di = night.channel.players(4)
    await hold(night, {ann: WIN, bo: PUSH, cy: PUSH, di: None})
    await hold(night, {ann: LOSE, cy: WIN})
    assert await season(di) == [
        "🥇 Ann · **4 points** · 2 played",
        "🥈 Cy · **3 points** · 2 played",
        "🥉 Bo · **1 point** · 1 played",
        "",
        f"The season ends <t:{at('2026-06-01 00:00')}:R>.",
    ]
    assert "No tournament" in (await season(Night(rig.new_channel()).admin))[0]
    await confirm(ann, "forgetme")
    assert (await season(di))[0].startswith("🥇 Cy")
    await confirm(night.admin, "bank reset")
    assert "No tournament" in (await season(di))[0]


async def test_a_new_month_starts_afresh_and_names_the_last_ones_winner(rig, night):
    ann, bo = night.channel.players(2)
    await hold(night, {ann: WIN, bo: LOSE})
    await go_to(rig, at("2026-06-01 00:00"))
    await hold(night, {ann: PUSH, bo: PUSH})
    lines = await season(bo)
    assert lines[:2] == ["🥇 Ann · **1 point** · 1 played", "🥇 Bo · **1 point** · 1 played"]
    assert lines[-1] == "🏆 Last month's winner: **Ann**"
    await confirm(ann, "forgetme")
    assert (await season(bo))[-1] == "🏆 Last month's winner: **A former player**"
    await go_to(rig, rig.clock.now() + 31 * DAY)
    await hold(night, {ann: WIN, bo: LOSE})
    assert len(await night.query("SELECT DISTINCT month FROM season_points")) == 2


async def test_a_player_below_the_list_sees_their_own_line(night, monkeypatch):
    monkeypatch.setattr("bot.services.tournaments.season.LISTED", 1)
    ann, bo, cy = night.channel.players(3)
    await hold(night, {ann: WIN, bo: PUSH, cy: LOSE})
    assert [line[:5] for line in (await season(cy))[:3]] == ["🥇 Ann", "🥉 Cy ", ""]
