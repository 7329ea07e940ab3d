"""Nobody gains or mentions a role through the bot beyond what they could do themselves."""

from datetime import UTC, datetime

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.hosting.registration import INVITE_PERMISSIONS
from tests.support.rig.tournament import LOSE, WIN, cards
from tests.support.simulated.past import forget
from tests.support.simulated.server import text_of

pytestmark = pytest.mark.slow


class Club:
    """A server whose roles are, from the top: the bot's, Host, Champion, Gamers."""

    def __init__(self, server):
        self.server, self.backend, self.guild = server, server.env.backend, server.guild
        self.host = server.player("Host", manage_events=True, manage_roles=True)
        self.champion = self.guild.create_role("Champion")
        self.gamers = self.guild.create_role("Gamers", mentionable=True)
        self.ann, self.bo = server.players(2)
        self.change(self.guild.default_role, mention_everyone=False)

    def role(self, name):
        return self.guild.roles[name]

    @property
    def bots_role(self):
        return self.role(self.backend.bot_user.name)

    def change(self, role, **permissions):
        held = discord.Permissions(self.backend.get_role(self.guild.id, role.id).permissions)
        held.update(**permissions)
        self.edit(role, permissions=held.value)

    def edit(self, role, **fields):
        self.backend.edit_role(self.guild.id, role.id, fields)

    def allow_in_a_channel(self, role, **permissions):
        allowed = discord.Permissions(**permissions).value
        channel = self.guild.create_text_channel("general")
        self.backend.set_overwrite(channel.id, Overwrite(role.id, 0, allowed, 0))

    async def schedule(self, by=None, **roles):
        """For five minutes from now."""
        self.starts_at = (self.server.env.now().timestamp() // 60 + 5) * 60
        time = f"{datetime.fromtimestamp(self.starts_at, UTC):%H:%M}"
        short = {"rounds": 1, "final": False, "signup": 1}
        return text_of(
            await (by or self.host).slash(
                "tournament schedule", day="daily", time=time, zone="UTC", **short, **roles
            )
        )

    async def wait_until(self, moment):
        await self.server.wait(moment - self.server.env.now().timestamp() + 0.5)

    async def open(self):
        await self.wait_until(self.starts_at - 60)
        for player in self.ann, self.bo:
            await player.press("Enter", self.showing("Sign-up"))

    async def play(self, *winners):
        await self.wait_until(self.starts_at)
        for player in self.ann, self.bo:
            table = (await player.press("Play", self.showing("Heat"))).response
            self.server.stack(cards(WIN if player in winners else LOSE))
            await player.press("Bet 100", table)
            await player.press("Stand", table)

    async def hold(self, *winners):
        await self.schedule(champion_role=self.champion)
        await self.open()
        await self.play(*winners)

    def showing(self, start):
        return [one for one in self.server.channel.history() if text_of(one).startswith(start)][-1]

    @property
    def last_said(self):
        return [one for one in self.server.channel.history() if not one.flags.ephemeral][-1].content

    @property
    def champions(self):
        members = self.backend.get_guild(self.guild.id).members
        return {one for one in members if self.champion.id in members[one].role_ids}

    @property
    def pinged(self):
        stored = self.backend.messages[self.server.channel.id].values()
        everyone = ["everyone" for one in stored if one.mention_everyone]
        return [role_id for one in stored for role_id in one.ping_role_ids] + everyone

    async def query(self, sql):
        return await self.server.database.read(lambda tx: tx.run(sql))


@pytest.fixture
def club(server):
    return Club(server)


@pytest.mark.both_databases
async def test_the_role_passes_from_the_last_winners_to_the_new_across_a_restart(club):
    await club.hold(club.ann)
    assert club.champions == {club.ann.id}
    assert f"The winner now holds <@&{club.champion.id}>" in club.last_said
    await club.server.restart()
    await club.hold(club.ann, club.bo)
    assert club.champions == {club.ann.id, club.bo.id}
    await club.hold(club.bo)
    assert (club.champions, club.pinged) == ({club.bo.id}, [])
    assert len(await club.query("SELECT * FROM champions")) == 1


@pytest.mark.parametrize("since", ["nothing", "demoted", "left", "forgotten"])
async def test_a_prize_is_paid_only_while_its_organiser_could_still_offer_it(club, since):
    boss = club.server.player("Boss", manage_guild=True)
    await club.schedule(boss, prize=800)
    if since == "demoted":
        club.change(club.role("Boss"), manage_guild=False)
    elif since == "left":
        club.guild.remove_member(boss)
    elif since == "forgotten":
        await forget(boss)
    await club.open()
    assert ("has no prize" in club.last_said) == (since != "nothing")
    await club.play(club.ann)
    paid = await club.query("SELECT balance_cents FROM entries WHERE kind = 'prize'")
    assert sum(cents for (cents,) in paid) == (80_000 if since == "nothing" else 0)


async def test_a_member_with_only_manage_events_gets_no_further_than_by_themselves(club):
    eve = club.server.player("Eve", manage_events=True)
    for roles, told in [
        ({"champion_role": club.gamers}, "needs the **Manage Roles**"),
        ({"ping": club.champion}, "able to mention that role here themselves"),
        ({"ping": club.guild.default_role}, "able to mention that role here themselves"),
    ]:
        assert told in await club.schedule(eve, **roles)
    assert await club.query("SELECT * FROM schedules") == []
    assert "Each sign-up mentions" in await club.schedule(eve, ping=club.gamers)

    await club.schedule(champion_role=club.champion)
    await club.open()
    for command, options in ("start", {}), ("remove", {"player": club.bo}):
        assert "could give that role" in text_of(
            await eve.slash(f"tournament {command}", **options)
        )
    assert "Heat" in text_of(await club.host.slash("tournament start"))


SPOILERS = {
    "gains a permission": (
        lambda club: club.change(club.champion, ban_members=True),
        "a moderator's permissions",
    ),
    "gains one in a channel": (
        lambda club: club.allow_in_a_channel(club.champion, manage_messages=True),
        "a moderator's permissions",
    ),
    "host loses Manage Roles": (
        lambda club: club.change(club.role("Host"), manage_roles=False),
        "Whoever schedules a champion's role needs",
    ),
    "rises above the host": (
        lambda club: club.edit(club.champion, position=50),
        "below the highest role of whoever",
    ),
    "bot loses Manage Roles": (
        lambda club: club.change(club.bots_role, manage_roles=False),
        "I need the **Manage Roles**",
    ),
    "bot sinks below it": (
        lambda club: club.edit(club.bots_role, position=1),
        "below my own",
    ),
    "is managed": (lambda club: club.edit(club.champion, managed=True), "Discord decides"),
}


@pytest.mark.parametrize("spoiler", SPOILERS)
async def test_a_role_is_checked_again_when_it_is_given_as_when_it_is_chosen(club, spoiler):
    spoil, why = SPOILERS[spoiler]
    await club.schedule(champion_role=club.champion)
    await club.open()
    spoil(club)
    await club.play(club.ann)
    assert club.champions == set()
    assert "Ann" in text_of(club.showing("🏆"))
    assert "The result stands" in club.last_said
    assert why in club.last_said
    assert why in await club.schedule(champion_role=club.champion)


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (
            lambda club: club.backend.delete_role(club.guild.id, club.champion.id),
            "no longer exists",
        ),
        (lambda club: club.guild.remove_member(club.host), "has left the server"),
    ],
    ids=["the role", "the host"],
)
async def test_what_has_gone_since_is_said(club, spoil, why):
    await club.schedule(champion_role=club.champion)
    spoil(club)
    await club.open()
    await club.play(club.ann)
    assert club.champions == set()
    assert why in club.last_said


async def test_a_last_holder_who_has_left_and_a_failing_discord_do_not_stop_it(club):
    await club.hold(club.ann)
    club.guild.remove_member(club.ann)
    club.ann = club.server.player("Cy")
    club.server.env.inject_error("PUT", "/guilds/*/members/*/roles/*", status=503)
    await club.hold(club.bo)
    assert club.champions == set()
    await club.server.wait(21)
    assert club.champions == {club.bo.id}
    assert "The winner now holds" in club.last_said


@pytest.mark.both_databases
async def test_forgetme_gives_the_role_back_and_ends_an_organisers_authority(club):
    await club.hold(club.ann)
    await club.schedule(champion_role=club.champion, ping=club.gamers)
    for player in club.ann.in_private(), club.host:
        await player.press("Yes, forget me", (await player.slash("forgetme")).response)
    assert (club.champions, await club.query("SELECT * FROM champions")) == (set(), [])
    await club.open()
    await club.play(club.bo)
    assert (club.champions, club.pinged) == (set(), [])
    assert "left the server or my records" in club.last_said


@pytest.mark.both_databases
async def test_a_sign_up_pings_its_role_once_and_needs_no_manage_roles(club):
    assert not INVITE_PERMISSIONS.manage_roles
    club.edit(club.bots_role, permissions=INVITE_PERMISSIONS.value)
    await club.schedule(ping=club.gamers, name=f"@everyone <@&{club.champion.id}>")
    await club.open()
    await club.server.restart()
    await club.ann.slash("tournament show")
    await club.play(club.ann)
    assert club.pinged == [club.gamers.id]


async def test_everyone_is_pinged_only_if_both_the_host_and_the_bot_may(club):
    club.change(club.role("Host"), mention_everyone=True)
    club.change(club.bots_role, mention_everyone=False)
    assert "I can't mention that role" in await club.schedule(ping=club.guild.default_role)
    club.change(club.bots_role, mention_everyone=True)
    await club.schedule(ping=club.guild.default_role)
    assert club.pinged == []
    await club.open()
    assert club.pinged == ["everyone"]


async def test_a_role_that_can_no_longer_be_mentioned_is_not_though_the_bot_could(club):
    await club.schedule(ping=club.gamers)
    club.edit(club.gamers, mentionable=False)
    await club.open()
    assert club.pinged == []
    assert "I didn't notify" in club.last_said


async def test_a_suggested_zone_is_taken_by_its_value_or_its_label(club):
    first, *_ = await club.host.autocomplete("tournament schedule", zone="berl")
    for zone in first["value"], first["name"]:
        reply = await club.host.slash("tournament schedule", day="Monday", time="9pm", zone=zone)
        assert "Mondays at 21:00, Europe/Berlin" in text_of(reply)
