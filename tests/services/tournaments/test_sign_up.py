"""Creating a tournament, entering it and starting it."""

import pytest

from tests.support.rig.fake_discord import MISSING_PERMISSIONS
from tests.support.rig.tournament import Night


async def test_the_card_lists_entrants_and_is_edited_at_most_every_five_seconds(rig, night):
    ann, _, _ = await night.signed_up(3, prize=100)
    assert "withdrawn" in (await ann.press("Withdraw", night.card)).told
    assert not rig.discord.seen(route="channel")
    await rig.wait(5)
    assert "**2 entered:** Bo, Cy" in night.says
    assert "share **$100**" in night.says
    assert len(rig.discord.seen(route="channel")) == 1


async def test_who_may_create_start_and_cancel(night):
    ann, organiser = night.channel.player(), night.organiser()
    assert "Manage Events or Manage Server" in (await ann.slash("tournament create")).told
    assert "**Manage Server**" in (await organiser.slash("tournament create", prize=1)).told
    assert not night.cards
    await organiser.slash("tournament create")
    for command in "start", "cancel":
        assert "Manage Events" in (await ann.slash(f"tournament {command}")).told
    await organiser.slash("tournament cancel")
    assert night.says.startswith("Called off")


async def test_create_says_what_stands_in_its_way(night):
    create = night.admin.slash
    assert (
        "200 to 1,000,000, and a multiple of 200"
        in (await create("tournament create", chips=300)).told
    )
    assert "at most 40" in (await create("tournament create", name="x" * 41)).told
    night.channel.bot_permissions.update(view_channel=False, send_messages=False)
    assert "**View Channel** and **Send Messages**" in (await create("tournament create")).told
    assert "no tournament here" in (await create("tournament show")).told


@pytest.mark.both_databases
async def test_a_channel_has_one_at_a_time_however_it_is_asked(rig, night):
    calls = await rig.at_once(*(night.admin.slash("tournament create") for _ in range(2)))
    assert sum("already has a tournament" in call.told for call in calls) == 1
    assert len(night.cards) == 1
    next_door = Night(night.channel.neighbour())
    await next_door.admin.slash("tournament create")
    assert next_door.cards


async def test_a_name_stays_text_and_cannot_pass_for_the_podium(night):
    await night.admin.slash("tournament create", name="🏆 **<@1>**\n[a](https://b)")
    assert night.says.startswith(r"Sign-up · 🏆 \*\*\<\@1\>\*\* \[a\](https\://b)")


async def test_a_double_tap_on_the_card_is_one_tap(night):
    await night.admin.slash("tournament create")
    ann = night.channel.player()
    assert "You're in" in (await ann.press("Enter", night.card)).told
    for label in "Enter", "Withdraw":
        slip = await ann.press(label, night.card, after=0.2)
        assert slip.answered
        assert not slip.answers
    assert "already in" in (await ann.press("Enter", night.card)).told
    assert len((await night.stored()).entrants) == 1


@pytest.mark.both_databases
async def test_the_last_place_goes_to_one_of_two_who_want_it(rig, night, monkeypatch):
    monkeypatch.setattr("bot.services.tournaments.stages.MAX_ENTRANTS", 2)
    await night.signed_up(1)
    calls = await rig.at_once(*(one.press("Enter", night.card) for one in night.channel.players(2)))
    assert sum("is full" in call.told for call in calls) == 1


async def test_entering_opens_no_bankroll(night):
    (ann,) = await night.signed_up(1)
    assert await night.query("SELECT COUNT(*) FROM entries") == [(0,)]
    assert "Ann" not in (await ann.slash("leaderboard", by="bankroll")).answers[0].text


async def test_one_entrant_is_too_few(rig, night):
    await night.signed_up(1, starts_in=2)
    assert (
        "at least 2 entrants, and this one has 1"
        in (await night.admin.slash("tournament start")).told
    )
    await rig.wait(120)
    assert "Fewer than 2" in night.says


async def test_it_starts_by_itself_and_the_old_card_goes(rig, night):
    ann, _ = await night.signed_up(2, starts_in=2, final=False)
    sign_up = night.card
    await rig.wait(119)
    assert night.card is sign_up
    await rig.wait(1)
    assert (len(night.cards), list(night.card.buttons)) == (1, ["Play", "My place"])
    assert "sign-up is closed" in (await night.channel.player("Late").press("Enter", sign_up)).told
    assert "sign-up is closed" in (await ann.press("Withdraw", sign_up)).told
    assert "Play" in (await ann.press("Enter", sign_up)).answers[0].buttons


async def test_a_deleted_card_comes_back_and_show_leaves_only_one(rig, night):
    (ann,) = await night.signed_up(1)
    night.card.deleted = True
    await rig.wait(5)
    reposted = night.card
    await ann.slash("tournament show")
    assert reposted.deleted
    assert "Ann" in night.says


@pytest.mark.parametrize("refused", [{"verb": "post"}, {}])
async def test_a_channel_that_starts_refusing_the_bot_does_not_stop_play(rig, night, refused):
    ann, _ = await night.signed_up(2, starts_in=1, final=False, minutes=10)
    rig.discord.fail(MISSING_PERMISSIONS, route="channel", **refused)
    await rig.wait(300)
    assert night.says.startswith("Heat" if refused else "Sign-up")
    assert len(rig.discord.seen(route="channel")) < 20
    await ann.slash("tournament show")
    await ann.press("Play", night.card)
    assert "Place your bet" in night.table_of(ann).text
