"""The three ways in which the application reaches a channel, and which commands each brings."""

from tests.support.processes.hand import HIT_ONCE, Hand
from tests.support.standin.errors import Code
from tests.support.standin.world import USER_INSTALL, Added

OWN = {"help", "balance", "daily", "rebuy", "history", "stats", "review", "verify", "forgetme"}
OWN |= {"blackjack", "practice", "puzzle"}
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


async def test_a_copy_that_the_database_does_not_know_of_goes_when_it_is_used(host, standin):
    ann = standin.guild().channel().player("Ann")
    bot = await host.start()
    standin.commands.overwrite(ann.channel.guild_id, standin.commands.registered())
    assert offered(standin, ann).count("balance") == 2
    assert "$500" in (await ann.slash("balance").reply()).text
    await bot.logged("Removed the copy")
    assert offered(standin, ann).count("balance") == 1
