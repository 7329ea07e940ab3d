import pytest

from blackjack import CASINO, SIMPLE, InvalidRules
from bot.services.refusals import BadSetting
from bot.services.servers.settings import ServerSettings
from bot.ui.installs import Install
from bot.ui.page import Page
from bot.ui.screens.help import TOPICS, help_page
from bot.ui.screens.setting_words import bad_setting_sentence
from bot.ui.screens.settings import reset_page
from tests.support.languages.proofreading import assert_translated


@pytest.mark.parametrize("install", [Install.SERVER, Install.OWN])
def test_help(pseudo, install):
    for topic in TOPICS:
        assert_translated(help_page(topic, install, pseudo))


@pytest.mark.slow
async def test_settings(pseudo_server):
    admin, channel = pseudo_server.admin(), pseudo_server.channel
    for command, options in [
        ("table", {"default_rules": "casino", "pace": "together", "pictures": "off"}),
        ("table", {"turn_seconds": 60, "bet_seconds": 30, "hints": False, "pictures": "off"}),
        ("money", {"starting_bankroll": 5, "daily": 2000, "gifts": False, "rebuy_minutes": 1200}),
        ("money", {"daily": 0, "rebuys": False, "rebuy_minutes": 5}),
        ("rules", {"preset": "simple", "min_bet": 1000, "decks": 2}),
        ("rules", {"preset": "simple"}),
        ("table", {"players_pick_rules": False}),
        ("channels", {"add": channel}),
        ("channels", {"add": channel}),
        ("show", {}),
        ("channels", {"anywhere": True}),
        ("channels", {"remove": channel}),
    ]:
        await admin.slash(f"settings {command}", **options)


def test_a_reset(pseudo):
    chosen = ServerSettings(daily=0, hints=False, channels=[1], limits={"max_bet": 2000})
    for before in chosen, ServerSettings():
        assert_translated(reset_page(before, ServerSettings(), pseudo))


@pytest.mark.parametrize(
    ("rules", "changes"),
    [
        (CASINO, {"min_bet": 1000}),
        (CASINO, {"max_bet": 1005}),
        (CASINO, {"double": False, "double_after_split": True}),
        (SIMPLE, {"double": True}),
    ],
)
def test_rules_that_make_no_sense(pseudo, rules, changes):
    with pytest.raises(InvalidRules) as caught:
        rules.changed(changes)
    assert_translated(Page(bad_setting_sentence(BadSetting("", caught.value), pseudo)))


async def test_help_and_status(pseudo_server):
    ann = pseudo_server.player("Ann")
    pseudo_server.env.bot.owner_id = ann.user.id
    pseudo_server.allowed.add("Holecard")
    await ann.slash("help")
    await ann.press("Money")
    await ann.slash("status")
