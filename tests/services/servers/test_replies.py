"""What /settings says that it did."""

import pytest

from tests.support.simulated.evening import configure
from tests.support.simulated.past import confirm, said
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
    assert "`double_after_split` no\n" in await told(server, "rules", preset="casino", double=True)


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
