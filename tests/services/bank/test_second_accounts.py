"""Seeing who fed whom, and making newcomers wait before they give."""

from datetime import UTC, datetime

import pytest

from bot.services.clock import DAY_SECONDS
from tests.support.rig.duel import Match


def joined(player, days_ago):
    now = player.channel.rig.clock.now()
    player.user.joined_at = datetime.fromtimestamp(now - days_ago * DAY_SECONDS, UTC)


@pytest.mark.both_databases
async def test_the_history_totals_each_pair_largest_first_and_has_pages(channel):
    ann, admin = channel.player(), channel.admin()
    feeders = [channel.player("Twin") for _ in range(11)]
    for dollars, feeder in enumerate(feeders, start=100):
        await feeder.slash("daily")
        await feeder.slash("give", player=ann.user, amount=str(dollars))
    await feeders[0].slash("give", player=ann.user, amount="200")
    await ann.slash("give", player=feeders[0].user, amount="7.50")
    await feeders[1].press("Yes, forget me", (await feeders[1].slash("forgetme")).answers[0])
    await admin.slash("bank ban", player=ann.user, reason="Fed by *twins*")

    (message,) = (await admin.slash("bank history", player=ann.user)).answers
    assert message.private
    assert r"Banned: Fed by \*twins\*" in message.text
    totals = [line for line in message.text.splitlines() if line.startswith("Got")]
    assert totals[:2] == [
        f"Got **$300** from **Twin** <@{feeders[0].user.id}>, and gave **$7.50**",
        f"Got **$110** from **Twin** <@{feeders[10].user.id}>",
    ]
    assert len(totals) == 10
    assert "**−$7.50** Gift to Twin" in message.text
    await admin.press("Next", message)
    assert "Got **$101** from **A former player**\n" in message.text
    assert "Starting bankroll" in message.text

    theirs = await admin.slash("bank history", player=feeders[10].user)
    assert f"Gave **$110** to **Ann** <@{ann.user.id}>" in theirs.told


async def test_looking_at_a_stranger_stores_nothing(channel):
    ann = channel.player()
    assert "no money here" in (await channel.admin().slash("bank history", player=ann.user)).told
    assert await ann.money() is None


async def test_a_newcomer_plays_and_receives_but_gives_only_after_the_wait(rig, channel):
    ann, bo = channel.players(2)
    joined(ann, 400)
    joined(bo, 6.5)
    for player in (ann, bo):
        await player.slash("daily")
    await bo.slash("give", player=ann.user, amount="1")
    await channel.admin().slash("settings money", newcomer_days=7)

    refused = await bo.slash("give", player=ann.user, amount="100")
    until = round(bo.user.joined_at.timestamp()) + 7 * DAY_SECONDS
    assert f"first 7 days here. You can <t:{until}:R>." in refused.told
    await ann.slash("give", player=bo.user, amount="11")
    assert await bo.money() == (1010, 0)

    await rig.wait(DAY_SECONDS / 2 + 1)
    await bo.slash("give", player=ann.user, amount="100")
    assert await bo.money() == (910, 0)


async def test_a_duels_stake_is_in_the_totals_and_closed_to_a_newcomer(channel):
    match = Match(channel)
    ann, bo = await match.accepted(rounds=1, stake="100")
    await match.won_by_ann()
    assert (
        "Got **$100** from **Bo**"
        in (await match.admin.slash("bank history", player=ann.user)).told
    )

    joined(ann, 400)
    joined(bo, 1)
    await match.admin.slash("settings money", newcomer_days=7)
    assert "first 7 days" in (await bo.slash("challenge", stake="100")).told
    await ann.slash("challenge", stake="100")
    assert "first 7 days" in (await bo.press("Accept", match.card)).told
    await bo.slash("challenge")
    assert "Accept" in match.card.buttons
    assert await match.money() == ((1_000, 100), (900, 0))


async def test_someone_whose_day_of_joining_is_unknown_counts_as_new(channel):
    guest, bo = channel.players(2)
    guest.user.joined_at = None
    await channel.admin().slash("settings money", newcomer_days=1)
    await guest.slash("daily")
    assert "first day here" in (await guest.slash("give", player=bo.user, amount="1")).told
