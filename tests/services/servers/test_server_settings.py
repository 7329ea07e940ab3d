"""How a server's choices combine with the presets."""

import pytest

from blackjack import PRESETS, InvalidRules
from bot.services.servers.settings import ServerSettings


def test_an_untouched_server_plays_the_presets():
    assert ServerSettings().rules == PRESETS


@pytest.mark.parametrize(
    ("limits", "classic", "casino"),
    [
        ({"min_bet": 5}, (5, 100, 5), (5, 500, 5)),
        ({"min_bet": 1000}, (1000, 1000, 100), (1000, 1000, 10)),
        ({"max_bet": 50}, (50, 50, 50), (10, 50, 10)),
        ({"max_bet": 5}, (5, 5, 5), (5, 5, 5)),
        ({"max_bet": 1000}, (100, 1000, 100), (10, 1000, 10)),
        ({"bet_step": 25}, (100, 100, 25), (25, 500, 25)),
        ({"bet_step": 30}, (120, 120, 30), (30, 480, 30)),
        ({"min_bet": 25, "max_bet": 250, "bet_step": 5}, (25, 250, 5), (25, 250, 5)),
    ],
)
def test_a_presets_own_limits_give_way_to_those_that_an_admin_set(limits, classic, casino):
    found = {
        name: (rules.min_bet, rules.max_bet, rules.bet_step)
        for name, rules in ServerSettings(limits=limits).rules.items()
    }
    assert found == {"classic": classic, "casino": casino, "simple": classic}


@pytest.mark.parametrize(
    ("limits", "why"),
    [
        ({"min_bet": 0}, r"\$1"),
        ({"min_bet": 200, "max_bet": 100}, "above"),
        ({"max_bet": 50, "bet_step": 20}, "multiples"),
        ({"max_bet": 1_000_001}, "1,000,000"),
    ],
)
def test_limits_that_clash_with_each_other_are_refused(limits, why):
    with pytest.raises(InvalidRules, match=why):
        ServerSettings(limits=limits).terms()


def test_other_rule_keys_change_only_their_own_preset():
    rules = ServerSettings(rule_changes={"casino": {"decks": 2}}).rules
    assert {name: one.decks for name, one in rules.items()} == {
        "classic": 1,
        "casino": 2,
        "simple": 1,
    }


@pytest.mark.parametrize(
    ("may_pick", "picked", "played"),
    [(True, None, "simple"), (True, "casino", "casino"), (False, "casino", "simple")],
)
def test_a_channels_choice_counts_only_where_players_may_pick(may_pick, picked, played):
    settings = ServerSettings(default_rules="simple", players_pick_rules=may_pick)
    assert settings.terms(picked).rules.preset == played


@pytest.mark.parametrize(
    ("listed", "channel", "parent", "allowed"),
    [
        ([], 1, None, True),
        ([1], 1, None, True),
        ([1], 2, 1, True),
        ([2], 2, 1, True),
        ([2], 1, None, False),
        ([1], 2, 3, False),
    ],
)
def test_a_listed_channel_includes_its_threads(listed, channel, parent, allowed):
    assert ServerSettings(channels=listed).allows_table_in(channel, parent) == allowed
