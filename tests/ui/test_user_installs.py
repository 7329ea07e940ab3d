"""Where only a player's own install brings the bot: no channel, and fewer commands."""

import re

import pytest

from blackjack import CASINO, IllegalMove, Move, Objection
from bot.language import ENGLISH
from bot.services import refusals
from bot.services.clock import DAY_SECONDS
from bot.ui.apologies import apology
from bot.ui.installs import Install
from bot.ui.refusals import SENTENCES, explain
from bot.ui.screens.help import TOPICS, help_page
from tests.support.refusals import example_of

NEED_A_SERVER = {
    refusals.TableFull,
    refusals.AlreadyLeft,
    refusals.GiftsOff,
    refusals.NoTournament,
    refusals.TournamentUnderWay,
    refusals.TournamentOver,
    refusals.HeatOver,
    refusals.OnlyATournamentHere,
    refusals.CancellingPlay,
}


@pytest.fixture
def ann(rig):
    channel = rig.new_channel()
    channel.user_install = True
    return channel.player()


@pytest.fixture
def own_commands(rig):
    commands = (one.to_dict(rig.bot.tree) for one in rig.bot.tree.get_commands())
    return {one["name"] for one in commands if 1 in one["integration_types"]}


def named_in(text):
    return set(re.findall(r"(?<![\w<])/([a-z]+)", text))


async def test_refusals_name_only_the_players_own_commands(own_commands):
    causes = [example_of(cause) for cause in SENTENCES.keys() - NEED_A_SERVER]
    causes += [refusals.StakeHeld(100), refusals.CanPlayElsewhere(100, CASINO, None)]
    for objection in Objection:
        facts = {"names": ["Ann"], "funds_cents": 100, "must_answer": False, "rules": CASINO}
        causes.append(refusals.IllegalMove(IllegalMove(Move.HIT, objection), **facts))
    pages = [explain(cause, install=Install.OWN) for cause in causes]
    for page in [*pages, apology("0", False, Install.OWN, ENGLISH)]:
        assert named_in(page.content) <= own_commands, page.content


async def test_help_names_all_of_them_and_no_others(own_commands):
    text = "\n".join(help_page(topic, Install.OWN).embed.description for topic in TOPICS)
    assert named_in(text) == own_commands - {"help"}


@pytest.mark.parametrize("restarted", [False, True])
async def test_the_channel_is_never_tried_once_the_token_has_run_out(rig, ann, restarted):
    rig.stack("10 10 6 9")
    await ann.slash("blackjack", bet="100")
    if restarted:
        await rig.restart()
    await rig.wait(DAY_SECONDS + 60)
    await rig.bot.services.recover()
    await rig.wait(60)
    staked = "SELECT SUM(held_cents) FROM accounts"
    assert (await rig.real_database.read(lambda tx: tx.run(staked)))[0][0] == 0
    elsewhere = rig.new_channel()
    elsewhere.user_install = True
    await ann.at(elsewhere).slash("blackjack")
    assert elsewhere.tables
    assert not rig.discord.seen(route="channel")


@pytest.mark.slow
async def test_a_player_can_set_and_drill_their_own_rules(ann):
    (reply,) = (await ann.slash("myrules", peek=False)).answers
    (question,) = (await ann.press("Drill these first", reply)).answers
    assert "`peek` no" in question.text
