"""What /settings changes at the tables."""

import pytest

from tests.support.simulated.evening import (
    bet_all,
    configure,
    deal,
    new_thread,
    offer_to_everyone,
    refused,
    seat,
    seconds_left,
)
from tests.support.simulated.past import confirm
from tests.support.simulated.server import buttons_of, simulated_server, text_of


async def shown(server):
    return text_of(await configure(server, "show"))


async def test_manage_server_is_checked_when_each_subcommand_runs(server):
    moderator = server.player("Mod", manage_messages=True)
    assert "settings show" not in moderator.available_commands(server.channel)
    await configure(server, "table", turn_seconds=99)
    before = await shown(server)
    offer_to_everyone(server, "settings")
    attempts = {
        "settings show": {},
        "settings table": {"pace": "together"},
        "settings rules": {"decks": 2},
        "settings money": {"starting_bankroll": 9000},
        "settings channels": {"add": server.channel},
        "settings language": {"language": "ru"},
        "settings reset": {},
    }
    offered = moderator.available_commands(server.channel)
    assert {name for name in offered if name.startswith("settings")} == set(attempts)
    for command, options in attempts.items():
        assert "Manage Server" in await refused(server, moderator.slash(command, **options))
    assert await shown(server) == before


async def test_settings_outlast_a_restart_until_they_are_reset(database_url):
    async with simulated_server(database_url) as server:
        defaults = await shown(server)
        await configure(server, "table", turn_seconds=99)
        await configure(server, "rules", preset="casino", decks=2, max_bet=800)
        await configure(server, "money", starting_bankroll=1234)
        await configure(server, "channels", add=server.channel)
        await server.restart()
        text = await shown(server)
        for words in ["99", "`decks` 2", "$800", "$1,234", server.channel.mention]:
            assert words in text
        await confirm(server.admin(), "settings reset", "Yes, reset settings")
        assert await shown(server) == defaults


async def test_a_server_starts_from_the_hosts_defaults(sqlite_url):
    host = {"default_rules": "casino", "turn_seconds": 70, "bet_seconds": 30}
    async with simulated_server(sqlite_url, **host) as server:
        await bet_all(server, await seat(server, 1), "10 10 9 8")
        assert "Casino" in server.screen().title
        assert seconds_left(server) == 30
        await server.wait(30)
        assert seconds_left(server) == 70


async def test_settings_hold_only_in_their_own_server(server):
    await configure(server, "table", default_rules="casino")
    ann = server.player("Ann")
    elsewhere = server.env.create_guild()
    channel = elsewhere.create_text_channel("cards")
    assert "Classic" in text_of(await ann.at(channel).slash("join"))
    assert "Classic" in text_of(await ann.in_private().slash("join"))


async def test_the_default_preset_pace_and_both_clocks(server):
    await configure(
        server, "table", default_rules="casino", pace="together", turn_seconds=10, bet_seconds=60
    )
    ann, bo, _ = await seat(server, 3)
    await bet_all(server, [ann, bo], "10 10 10 9 7 8", "50")
    await server.wait(59)
    assert not server.screen().has_hole_card
    await server.wait(1)
    assert server.screen().acting == ["Ann", "Bo"]
    assert seconds_left(server) == 10
    await server.wait(11)
    assert await server.balance(ann) == 550


async def test_admins_can_keep_players_from_picking_rules(server):
    (ann,) = await seat(server, 1, rules="casino")
    await configure(server, "table", players_pick_rules=False)
    assert "Classic" in server.screen().title
    assert "admins" in text_of(await ann.slash("join", rules="casino"))
    assert "Classic" in server.screen().title


async def test_bet_limits_hold_for_every_preset(server):
    await configure(server, "rules", preset="casino", min_bet=25, max_bet=250, bet_step=25)
    (ann,) = await seat(server, 1)
    for preset in ["classic", "casino", "simple"]:
        await ann.slash("join", rules=preset)
        assert "$25–$250" in server.screen().lines["House"]
        assert "steps of $25" in await refused(server, ann.slash("bet", amount="100.5"))


async def test_other_rules_hold_only_for_the_preset_that_they_were_set_on(server):
    await configure(server, "rules", preset="casino", hits_soft_17=True)
    (ann,) = await deal(server, "10 6 9 A 3", rules="casino")
    await ann.press("Stand")
    assert server.screen().hands["House"] == ["6 A 3 (20)"]
    await ann.slash("join", rules="classic")
    await bet_all(server, [ann], "10 6 9 A 3")
    await ann.press("Stand")
    assert server.screen().hands["House"] == ["6 A (17)"]


async def test_every_rule_key_can_be_set(server):
    changes = {
        "decks": 3,
        "blackjack_pays": "6:5",
        "hits_soft_17": True,
        "double": True,
        "double_after_split": True,
        "split_hands": 2,
        "surrender": True,
        "insurance": True,
    }
    await configure(server, "rules", **changes)
    ann = server.player("Ann")
    text = text_of(await ann.slash("rules"))
    for words in ["3 decks", "soft 17", "after a split", "2 hands", "Surrender", "Insurance"]:
        assert words in text
    await bet_all(server, [ann], "A 9 K 7")
    assert await server.balance(ann) == 620


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"preset": "classic", "insurance": True}, "`blackjack_pays:3:2`"),
        ({"preset": "casino", "blackjack_pays": "none"}, "`insurance:False surrender:False`"),
        ({"preset": "simple", "double": True}, "only decks"),
        ({"min_bet": 200, "max_bet": 100}, "above"),
        ({"min_bet": 15, "bet_step": 10}, "multiples"),
    ],
)
async def test_rules_that_make_no_sense_are_refused_with_the_reason(server, changes, why):
    before = await shown(server)
    assert why in await refused(server, configure(server, "rules", **changes))
    assert await shown(server) == before


async def test_a_rounds_rules_freeze_at_its_first_bet(server):
    ann, bo = await seat(server, 2, rules="casino")
    await bet_all(server, [ann], "A 10 9 K 9 8", "10")
    await configure(server, "rules", preset="casino", min_bet=50, blackjack_pays="1:1")
    await configure(server, "table", turn_seconds=100)
    await bo.slash("bet", amount="10")
    assert seconds_left(server) == 45
    await bo.press("Stand")
    assert await server.balance(ann) == 515
    assert "Play again · $10" not in buttons_of(server.table())
    assert "$50" in await refused(server, ann.slash("bet", amount="10"))


async def test_the_starting_bankroll_is_for_new_players(server):
    (ann,) = await seat(server, 1)
    await configure(server, "money", starting_bankroll=2000)
    assert await server.balance(ann) == 500
    assert await server.balance(server.player("Bo")) == 2000


async def test_tables_open_only_in_the_listed_channels_and_their_threads(server):
    ann = server.player("Ann")
    casino = server.guild.create_text_channel("casino")
    await configure(server, "channels", add=casino)
    for place in [server.channel, new_thread(server)]:
        for command in ["join", "bet"]:
            assert casino.mention in await refused(server, ann.at(place).slash(command))
    for place in [casino, new_thread(server, casino)]:
        await ann.at(place).slash("join")
        assert server.screen(place).seats == ["1 · Ann"]
    await configure(server, "channels", remove=casino)
    await ann.slash("join")
    assert server.screen().seats == ["1 · Ann"]


async def test_a_round_in_a_channel_that_is_no_longer_listed_is_finished_and_no_more(server):
    (ann,) = await deal(server, "10 10 9 8")
    casino = server.guild.create_text_channel("casino")
    await configure(server, "channels", add=casino)
    await ann.press("Stand")
    assert await server.balance(ann) == 600
    assert "Play again · $100" not in buttons_of(server.table())
    assert casino.mention in await refused(server, ann.slash("bet"))
