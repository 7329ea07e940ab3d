"""Who may challenge whom, and who is mentioned."""

import pytest

from tests.support.rig.duel import DAY, HOUR
from tests.support.rig.tournament import WIN


def mentions(match, player):
    """In every message that was ever posted."""
    return sum(f"<@{player.user.id}>" in text for text in match.posted)


@pytest.fixture
def match(match, monkeypatch):
    match.posted, post = [], match.rig.discord.post

    def watch(channel_id, **page):
        match.posted.append(page.get("content") or "")
        return post(channel_id, **page)

    monkeypatch.setattr(match.rig.discord, "post", watch)
    return match


async def test_a_challenge_is_one_command_and_one_press(match):
    await match.challenged()
    card = match.card
    assert "**Ann** challenges **Bo**" in card.text
    assert "5 rounds · casino rules · 1,000 chips each" in card.text
    assert list(card.buttons) == ["Accept", "Decline", "Withdraw"]
    await match.bo.press("Accept", card)
    assert (match.cards, list(card.buttons)) == ([card], ["Play"])
    assert (mentions(match, match.ann), mentions(match, match.bo)) == (0, 1)
    assert await match.money() == ((0, 0), (0, 0)), "no bankroll is opened"


async def test_only_the_right_player_can_answer(match):
    await match.challenged()
    cy = match.channel.player("Cy")
    assert "your own challenge" in (await match.ann.press("Accept", match.card)).told
    for label in ("Accept", "Decline", "Withdraw"):
        assert "someone else's" in (await cy.press(label, match.card)).told
    late = match.ann.press("Withdraw", match.card)
    await match.bo.press("Accept", match.card)
    assert "already been accepted" in (await late).told
    assert "someone else's" in (await cy.press("Play", match.card)).told


@pytest.mark.parametrize(
    ("name", "label", "words"), [("bo", "Decline", "declined"), ("ann", "Withdraw", "withdrew")]
)
async def test_backing_out_returns_the_stake(match, name, label, words):
    await match.challenged(stake="200")
    assert await match.money() == ((800, 200), (1_000, 0))
    late = match.bo.press("Accept", match.card)
    await getattr(match, name).press(label, match.card)
    assert words in match.says
    assert "is over" in (await late).told
    assert await match.money() == ((1_000, 0), (1_000, 0))


@pytest.mark.both_databases
async def test_challenges_lapse_on_time_and_share_one_timer(rig, match):
    await match.challenged(stake="200")
    first = match.card
    await rig.wait(60)
    for player in match.channel.players(4):
        await player.slash("challenge")
    await rig.restart()
    assert len(rig.clock.timers) == 1
    await rig.wait(HOUR - 61)
    assert "Accept" in first.buttons
    await rig.wait(2)
    assert "not accepted in time" in first.text
    assert await match.ann.money() == (1_000, 0)
    await rig.wait(70)
    assert not any(card.buttons for card in match.cards)
    assert rig.clock.timers == []


async def test_what_cannot_be_a_duel_is_refused_with_its_reason(match):
    ann, bo = match.ann, match.bo
    robot = match.channel.player("Robot")
    robot.user.bot = True
    await ann.given(1_000)
    for options, words in (
        ({"player": ann.user}, "challenge yourself"),
        ({"player": robot.user}, "Bots don't duel"),
        ({"player": bo.user, "stake": "100"}, "**Bo** can't cover that stake"),
        ({"stake": "501"}, "only stake what you have above $500"),
        ({"stake": "lots"}, "could not be read"),
        ({"rounds": 21}, "from 1 to 20"),
    ):
        assert words in (await ann.slash("challenge", **options)).told
    await match.admin.slash("settings money", gifts=False)
    assert "without `stake`" in (await ann.slash("challenge", stake="100")).told
    match.channel.bot_permissions.send_messages = False
    assert "**Send Messages**" in (await ann.slash("challenge")).told
    assert await match.query("SELECT id FROM duels") == []
    assert await match.money() == ((1_000, 0), None)


async def test_someone_who_cannot_cover_the_stake_cannot_accept(match):
    await match.challenged(player=None, stake="all")
    cy = match.channel.player("Cy")
    assert "only stake" in (await cy.press("Accept", match.card)).told
    await match.bo.press("Accept", match.card)
    assert await match.money() == ((500, 500), (500, 500))


async def test_a_pair_has_one_at_a_time_and_a_player_five(match):
    ann, bo = await match.accepted()
    match.card.deleted = True
    (refusal,) = (await bo.slash("challenge", player=ann.user)).answers
    assert "already" in refusal.text
    (copy,) = (await bo.press("Show duel", refusal)).answers
    assert "Place your bet" in (await bo.press("Play", copy)).told

    for _ in range(4):
        await ann.slash("challenge")
    assert "already" in (await bo.press("Accept", match.card)).told
    assert "You have 5" in (await ann.slash("challenge")).told
    cy = match.channel.player("Cy")
    assert "**Ann** has 5" in (await cy.slash("challenge", player=ann.user)).told


@pytest.mark.both_databases
async def test_challenges_cannot_mention_someone_again_and_again(rig, match):
    async def pester(player):
        await player.slash("challenge", player=match.bo.user)
        await player.press("Withdraw", match.card)

    for _ in range(3):
        await pester(match.ann)
    assert mentions(match, match.bo) == 1
    for stranger in match.channel.players(5):
        await pester(stranger)
    assert mentions(match, match.bo) == 3
    await rig.wait(DAY + 60)
    await pester(match.ann)
    assert mentions(match, match.bo) == 4


async def test_whoever_has_had_to_wait_is_told(rig, match):
    await match.challenged(rounds=1)
    await rig.wait(600)
    await match.bo.press("Accept", match.card)
    assert len(match.cards) == 1
    await match.play(match.ann, 100, hand=WIN)
    await rig.wait(5 * HOUR)
    await match.play(match.bo, 10)
    assert match.says.startswith(f"⚔️ <@{match.ann.user.id}>\n")
    assert (mentions(match, match.ann), mentions(match, match.bo)) == (2, 1)


async def test_a_forgotten_player_is_not_stored_again_by_a_challenge(match):
    await match.bo.slash("daily")
    await match.bo.press("Yes, forget me", *(await match.bo.slash("forgetme")).answers)
    assert "**Bo**" in (await match.challenged()).told
    assert await match.query("SELECT name FROM players") == []
