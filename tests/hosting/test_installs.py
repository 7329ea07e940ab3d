"""The three ways in which the application reaches a channel, and which commands each brings."""

from tests.support.processes.hand import DEALT, HIT_ONCE, Hand
from tests.support.screen import screens
from tests.support.standin.errors import Code
from tests.support.standin.interactions import FOLLOW_UPS_WITH_ONLY_A_USER_INSTALL
from tests.support.standin.world import USER_INSTALL, Added

OWN = {"help", "balance", "daily", "rebuy", "history", "stats", "review", "verify", "forgetme"}
OWN |= {"blackjack", "practice", "myrules", "puzzle"}
SHARED = {"join", "bet", "leave", "give", "leaderboard", "settings", "bank", "close"}


def offered(standin, player):
    return [command["name"] for command in standin.commands.offered(player.user, player.channel)]


async def test_user_installs_follow_the_switch_in_the_developer_portal(host, standin):
    ann = standin.guild(added=Added.NOT_AT_ALL).channel().player("Ann").install()
    bot = await host.start()
    assert standin.commands.registered()
    assert offered(standin, ann) == []
    assert "integration_type=1" not in bot.log
    await bot.kill()

    standin.allow_user_installs()
    bot = await host.start()
    assert "integration_type=1" in bot.log
    for player in (ann, ann.at(standin.group_chat())):
        assert set(offered(standin, player)) >= OWN
        assert SHARED.isdisjoint(offered(standin, player))
        assert "$500" in (await player.slash("balance").reply()).text
    assert offered(standin, ann.channel.player("Bo")) == []
    assert not standin.rest.errors


async def test_a_user_install_plays_anywhere_on_the_direct_message_bankroll(host, standin):
    standin.allow_user_installs()
    await host.start()
    hand = Hand(standin, standin.guild(added=Added.NOT_AT_ALL))
    ann = hand.player.install()
    in_group, in_private = ann.at(standin.group_chat()), ann.in_private()
    at_home = ann.at(standin.guild().channel())

    async def says(player, command, **options):
        return (await player.slash(command, **options).reply()).text

    ann.slash("blackjack", bet="100")
    await hand.shows(DEALT)
    await ann.press("Hit")
    await hand.shows(HIT_ONCE)
    stranger = hand.channel.player("Bo")
    told = (await stranger.press("Stand").reply()).text
    assert "someone else's table" in told
    assert "/" not in told
    assert "/join" not in await says(ann, "help")
    assert "/join" in await says(at_home, "help")

    # The hand follows her to a group chat, and leaves nothing behind.
    assert HIT_ONCE in await says(in_group, "blackjack")
    await hand.channel.wait_until(lambda: not hand.channel.messages)
    for _ in range(FOLLOW_UPS_WITH_ONLY_A_USER_INSTALL):
        await in_group.press("Stand")
        await in_group.press("Play again")
        await in_group.press("Hit")
    await in_group.press("Stand")
    (table,) = screens(in_group.channel.messages)
    assert table.bankrolls_cents == {1: 110_000}

    for player in (ann, in_group, in_private):
        assert "$1,100" in await says(player, "balance")
        assert str(table.round_id) in await says(player, "history")
    assert "$500" in await says(at_home, "balance")
    for player in (ann, in_group, in_private, at_home):
        assert HIT_ONCE[:5] in await says(player, "review", round=table.round_id)
        assert table.commitment not in await says(player, "verify", round=table.round_id)
        assert player.channel.private_messages(ann.user)[-1].files

    ann.user.may_use_external_apps = False  # Discord then makes the table private.
    forced = await ann.slash("blackjack").reply()
    assert forced.viewer is ann.user
    await ann.press("Hit", forced)
    assert HIT_ONCE in hand.channel.find(forced.id).text
    assert hand.channel.private_messages(ann.user)[-1].id == forced.id
    assert not standin.rest.errors


async def test_an_application_without_server_installs_registers_the_rest(host, standin):
    standin.commands.installs = {USER_INSTALL}
    bot = await host.start()
    names = {command["name"] for command in standin.commands.registered()}
    assert names >= OWN
    assert SHARED.isdisjoint(names)
    assert "Guild Install" in bot.log


async def test_a_server_added_by_the_commands_only_link_plays_through_tokens(host, standin):
    await host.start()
    hand = await Hand.deal(standin, standin.guild(added=Added.COMMANDS_ONLY))
    hand.player.press("Hit")
    await hand.shows(HIT_ONCE)
    await hand.assert_one_hit_wins()
    assert not standin.rest.errors[Code.MISSING_ACCESS]


async def test_such_a_servers_channel_is_not_tried_when_the_token_has_run_out(host, standin):
    await host.start(TURN_SECONDS=2)
    hand = await Hand.deal(standin, standin.guild(added=Added.COMMANDS_ONLY))
    standin.expire_tokens()
    await standin.rest.wait_until(lambda: standin.rest.errors)
    assert await hand.balance_dollars() == 600
    assert standin.rest.errors.keys() == {Code.INVALID_WEBHOOK_TOKEN}


async def test_a_copy_that_the_database_does_not_know_of_goes_when_it_is_used(host, standin):
    ann = standin.guild().channel().player("Ann")
    bot = await host.start()
    standin.commands.overwrite(ann.channel.guild_id, standin.commands.registered())
    assert offered(standin, ann).count("balance") == 2
    assert "$500" in (await ann.slash("balance").reply()).text
    await bot.logged("Removed the copy")
    assert offered(standin, ann).count("balance") == 1
