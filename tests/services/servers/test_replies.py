"""What /settings says that it did."""

import re

import pytest

from tests.support.simulated.evening import configure, new_thread
from tests.support.simulated.past import WIN, confirm, forget, play, said
from tests.support.simulated.server import text_of


async def told(server, section, **options):
    return text_of(await configure(server, section, **options))


async def test_the_list_of_channels_says_when_nothing_changed_or_all_are_open(server):
    here, other = server.channel, server.guild.create_text_channel("other")
    for options, saved, words in [
        ({"remove": here}, False, "wasn't on the list"),
        ({"anywhere": True}, False, "still open in every channel"),
        ({"add": here}, True, f"now open only in {here.mention}"),
        ({"add": here}, False, "already on the list"),
        ({"remove": other}, False, f"still open only in {here.mention}"),
        ({"remove": here}, True, "all channels are now open"),
    ]:
        text = await told(server, "channels", **options)
        assert text.startswith("Settings saved" if saved else "Nothing was changed")
        assert words in text


async def test_a_setting_given_its_own_value_is_not_called_saved(server):
    assert "Nothing was changed\n`daily` was already $500" in await told(server, "money", daily=500)
    assert "nothing was changed\n`decks` was already 1" in await told(server, "rules", decks=1)


async def test_a_reset_asks_first_and_checks_the_permission_again(server):
    admin = server.admin()
    await admin.slash("settings money", daily=75)
    await confirm(admin, "settings reset", "Cancel")
    question = await admin.slash("settings reset")
    server.env.backend.edit_member(server.guild.id, admin.id, {"role_ids": []})
    assert "Manage Server" in text_of(await admin.press("Yes, reset settings", question.response))
    done = await confirm(server.admin(), "settings reset", "Yes, reset settings")
    assert "`daily` $75 → **$500**" in text_of(done)


@pytest.mark.parametrize(
    ("off", "on"), [({"double": False}, {"double": True}), ({"split_hands": 1}, {"split_hands": 4})]
)
@pytest.mark.parametrize("preset", ["casino", "classic"])
async def test_doubling_after_a_split_comes_back_with_the_moves_it_needs(server, preset, off, on):
    everything = {"double": True, "split_hands": 2, "double_after_split": True}
    await configure(server, "rules", preset=preset, **everything)
    text = await told(server, "rules", preset=preset, **off)
    assert "`double_after_split` yes → **no**" in text
    assert "comes back" in text
    assert "needs double" in await told(server, "rules", preset=preset, double_after_split=True)
    assert "`double_after_split` no → **yes**" in await told(server, "rules", preset=preset, **on)


async def test_doubling_after_a_split_stays_off_if_an_admin_turned_it_off(server):
    await configure(server, "rules", preset="casino", double_after_split=False, double=False)
    assert "double_after_split" not in await told(server, "rules", preset="casino", double=True)
    assert "`double_after_split` no\n" in await told(server, "rules", preset="casino")


async def test_changing_a_preset_that_is_not_the_default_says_so_and_how_to_switch(server):
    text = await told(server, "rules", preset="casino", decks=2)
    for words in (
        "`decks` 6 → **2**",
        "Shared tables still play classic",
        "/settings table default_rules:casino",
        "/blackjack plays these rules",
    ):
        assert words in text
    assert "/blackjack is as it was" in await told(server, "rules", decks=8)
    assert "still play" not in await told(server, "rules", preset="casino", max_bet=800)
    await configure(server, "table", players_pick_rules=False)
    assert "can't pick casino" in await told(server, "rules", preset="casino", decks=3)


async def test_a_new_starting_bankroll_says_that_existing_ones_are_unchanged(server):
    text = await said(server.admin(), "settings money", starting_bankroll=2000)
    for words in ("$500 → **$2,000**", "Existing bankrolls are unchanged", "/bank reset"):
        assert words in text


async def test_the_step_that_a_refused_payout_suggests_works(server):
    options = {"preset": "casino", "blackjack_pays": "none"}
    refusal = await told(server, "rules", **options)
    assert "`insurance:False surrender:False`" in refusal
    assert not any(jargon in refusal for jargon in ("natural", "peek"))
    assert "ordinary 21" in await told(server, "rules", **options, insurance=False, surrender=False)


async def test_a_reset_lists_only_what_it_changed_and_then_has_nothing_to_reset(server):
    await configure(server, "rules", preset="casino", max_bet=800, decks=2)
    await configure(server, "channels", add=server.channel)
    text = text_of(await confirm(server.admin(), "settings reset", "Yes, reset settings"))
    for words in (
        "**classic** · `max_bet` $800 → **$100**",
        "**casino** · `decks` 2 → **6** · `max_bet` $800 → **$500**",
        "all channels are now open",
    ):
        assert words in text
    assert set(re.findall(r"`(\w+)`", text)) == {"max_bet", "decks", "add"}

    again = await confirm(server.admin(), "settings reset", "Yes, reset settings")
    assert "nothing to reset" in text_of(again)


async def test_one_changed_setting_is_named_alone_with_its_effect(server):
    for section, key, value, effect in [
        ("table", "default_rules", "casino", "Every channel now plays casino"),
        ("table", "players_pick_rules", False, "Every table now plays casino"),
        ("table", "default_rules", "simple", "Every table now plays simple"),
        ("table", "players_pick_rules", True, "may now pick"),
        ("table", "pace", "together", "pace is now"),
        ("table", "turn_seconds", 30, "a decision may take 30 s"),
        ("table", "bet_seconds", 10, "bets close 10 s after"),
        ("table", "pictures", "showdown", "only at the showdown"),
        ("table", "hints", False, "no hints"),
        ("money", "starting_bankroll", 900, "New players start with $900"),
        ("money", "daily", 75, "/daily now pays $75"),
        ("money", "daily", 0, "/daily is now off"),
        ("money", "gifts", False, "/give is now off"),
        ("money", "rebuy_minutes", 5, "waits 5 min"),
        ("money", "rebuys", False, "/rebuy is now off"),
        ("rules", "decks", 2, "House edge"),
        ("rules", "max_bet", 800, "**casino**: Bets here are $10 to $800"),
    ]:
        text = await told(server, section, **{key: value})
        assert re.findall(r"^`(\w+)`", text, re.MULTILINE) == [key]
        assert effect in text


async def test_outside_the_listed_channels_every_answer_is_private(server):
    casino, bo = server.guild.create_text_channel("casino"), server.player("Bo")
    assert "answer privately there" in await told(server, "channels", add=casino)
    for place in server.channel, casino, new_thread(server, casino):
        ann = server.player("Ann").at(place)
        for command, options, words in [
            ("daily", {}, "collects"),
            ("give", {"player": bo, "amount": "1"}, "gives"),
            ("stats", {}, "Stats"),
            ("leaderboard", {}, "Leaderboard"),
        ]:
            if command == "give":
                await play(server, ann.at(casino), WIN)
            answer = (await ann.slash(command, **options)).response.message
            assert words in text_of(answer)
            assert answer.flags.ephemeral == (place is server.channel)


async def test_setting_a_bankroll_to_what_it_is_changes_nothing(server):
    ann = server.player("Ann")
    await play(server, ann, WIN)
    before = await said(ann, "history")
    assert "No change" in await said(server.admin(), "bank set", player=ann, amount="600")
    assert await said(ann, "history") == before


async def test_a_former_player_has_no_capital_in_the_middle_of_a_line(server):
    ann, admin = server.player("Ann"), server.admin()
    await play(server, admin, WIN)
    await admin.slash("give", player=ann, amount="10")
    await admin.slash("bank grant", player=ann, amount="10")
    await forget(admin)
    history = await said(ann, "history")
    assert "Gift from a former player" in history
    assert "Granted by a former player" in history
