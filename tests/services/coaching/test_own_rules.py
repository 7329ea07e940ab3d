"""/myrules, and `rules:mine`."""

import re
from contextlib import aclosing

import discord
import pytest

from blackjack import CASINO
from blackjack.coach import strategy_for
from blackjack.drills import Question
from bot.services.coaching.grading import Coaching
from bot.services.limits import NEW_CHARTS
from bot.storage import own_rules
from bot.storage.database import NewerFormat
from bot.storage.opening import open_database
from bot.storage.upkeep.copying import copy_database
from tests.support.charts import RULE_SETS
from tests.support.simulated.drills import Quiz
from tests.support.simulated.evening import configure, refused
from tests.support.simulated.past import everything_stored, forget, said
from tests.support.simulated.server import buttons_of, simulated_server, text_of
from tests.support.storage import sql

pytestmark = pytest.mark.slow

NO_PEEK = CASINO.changed({"peek": False})
NO_PEEK_CELLS = {"hard 11 10", "pairs 8 10", "pairs 8 11", "pairs 11 11"}
NO_SURRENDER_CELLS = {"hard 15 10", "hard 16 9", "hard 16 10", "hard 16 11"}


@pytest.fixture(autouse=True)
def _solved_beforehand():
    """On a busy machine, SimCord would give up waiting."""
    strategy_for(CASINO), strategy_for(NO_PEEK)


def cell_of(quiz):
    hand, upcard = quiz.cards
    return Question(quiz.rules, tuple(hand), upcard).cell.key


async def test_the_reply_has_the_rules_their_edge_and_the_squares_that_differ(server):
    reply = await server.player("Ann").slash("myrules", peek=False)
    assert reply.ephemeral
    for words in (
        "`decks`\xa06",
        "**`surrender`\xa0no** · **`peek`\xa0no**",
        f"House edge: **{strategy_for(NO_PEEK).house_edge_percent:.2f}%**",
        f"standard casino rules it is {strategy_for(CASINO).house_edge_percent:.2f}%",
        "16 against 9 to A: **hit**, not surrender",
        "11 against 10: **hit**, not double",
        "8s against 10 and A: **hit**, not split",
        "aces against A: **hit**, not split",
    ):
        assert words in text_of(reply)


async def test_a_long_list_gives_way_to_the_picture_but_is_never_lost(sqlite_url):
    strategy_for(RULE_SETS["european"])
    async with simulated_server(sqlite_url) as server:
        ann, line = server.player("Ann"), "soft 18 against 3 to 6: **stand**, not double"
        reply = await ann.slash("myrules", peek=False, double_on="9-11", resplit_aces=True)
        assert line not in text_of(reply)
        assert line.replace("*", "") in reply.response.attachments[0].description
        no_files = {server.guild.me: discord.PermissionOverwrite(attach_files=False)}
        strict = server.guild.create_text_channel("strict", overwrites=no_files)
        assert line in await said(ann.at(strict), "myrules")


async def test_the_squares_that_differ_are_drilled_first_and_then_the_rest(server):
    ann = server.player("Ann")
    reply = await ann.slash("myrules", peek=False)
    quiz, asked = Quiz(ann, await ann.press("Drill these first", reply.response), NO_PEEK), []
    for left in range(8, 0, -1):
        assert re.search(f"Your rules · .*{left} differences? to learn", quiz.text)
        asked.append(cell_of(quiz))
        await quiz.answer("+")
        assert "✅" in quiz.text
    assert set(asked) == NO_PEEK_CELLS | NO_SURRENDER_CELLS
    assert cell_of(quiz) not in asked
    assert "to learn" not in quiz.text
    progress = await quiz.press("Progress")
    assert "Progress · Your rules\n**8 of" in text_of(progress)
    assert "8 of 8 right" in text_of(await ann.press("Practise", progress.response))


async def test_mistakes_can_be_kept_to_those_under_ones_own_rules(server):
    ann = server.player("Ann")
    await (await Quiz.open(ann, "practice")).answer("-")
    await ann.slash("myrules", peek=False)
    assert "under your own rules" in await said(ann, "practice", kind="mistakes", rules="mine")
    quiz = Quiz(ann, await ann.slash("practice", rules="mine"), NO_PEEK)
    missed = quiz.cards
    await quiz.answer("-")
    again = Quiz(ann, await ann.slash("practice", kind="mistakes", rules="mine"), NO_PEEK)
    assert (again.cards, "1 to put right" in again.text) == (missed, True)
    await again.answer("++")
    assert "all put right" in again.text


async def test_an_answer_to_a_question_from_before_a_change_does_not_count(server):
    ann = server.player("Ann")
    quiz = await Quiz.open(ann, "practice", rules="mine")
    await ann.slash("myrules", peek=False)
    await quiz.press("Stand")
    assert "didn't count" in quiz.text
    assert "`peek` no" in quiz.text


@pytest.mark.both_databases
async def test_they_follow_their_player_alone_until_reset_or_forgotten(server):
    ann, bo = server.players(2)
    await configure(server, "rules", preset="casino", hits_soft_17=True)
    await ann.slash("myrules", peek=False)
    await ann.slash("myrules", blackjack_pays="6:5")
    await server.restart()
    for elsewhere in (ann, ann.at(server.channel_abroad()), ann.in_private()):
        reply = await elsewhere.slash("myrules")
        for words in ("`hits_soft_17`\xa0no", "**`blackjack_pays`\xa06:5**", "**`peek`\xa0no**"):
            assert words in text_of(reply)
    assert "These are the standard casino rules" in await said(bo, "myrules")

    reply = await ann.slash("myrules")
    await ann.press("Back to standard", reply.response)
    assert "`/myrules blackjack_pays:6:5 surrender:False peek:False`" in text_of(reply)
    assert (await everything_stored(server))["own_rules"] == ""
    await ann.slash("myrules", blackjack_pays="6:5")
    assert str(ann.id) in (await everything_stored(server))["own_rules"]
    await forget(ann)
    assert (await everything_stored(server))["own_rules"] == ""


async def test_only_practice_and_odds_take_them(server):
    ann = server.player("Ann")
    await ann.slash("myrules", peek=False)
    odds = await ann.slash("odds", rules="mine")
    assert f"Your rules\nHouse edge: **{strategy_for(NO_PEEK).house_edge_percent:.2f}%" in text_of(
        odds
    )
    assert "8 differences" in text_of(await ann.press("Practise this chart", odds.response))
    takers = {
        command.qualified_name
        for command in server.env.bot.tree.walk_commands()
        for option in getattr(command, "parameters", ())
        if "mine" in [choice.value for choice in option.choices]
    }
    assert takers == {"practice", "odds"}
    server.stack("8 A 8 9")
    table = await ann.slash("blackjack", bet="100")
    await ann.press("No insurance", table.response)
    assert buttons_of(table.response.message)["Surrender"]


@pytest.mark.parametrize(
    ("before", "options", "reason"),
    [
        ({}, {"peek": False, "surrender": True}, "`surrender` needs `peek`"),
        ({"peek": False}, {"surrender": True}, "`surrender` needs `peek`"),
        ({}, {"split_hands": 2, "resplit_aces": True}, "`split_hands` of 3 or more"),
        ({}, {"split_hands": 1, "double_after_split": True}, "`split_hands` of 2 or more"),
    ],
)
async def test_nonsense_is_refused_with_its_reason(server, before, options, reason):
    ann = server.player("Ann")
    shown = await said(ann, "myrules", **before)
    assert reason in await refused(server, ann.slash("myrules", **options))
    assert await said(ann, "myrules") == shown


async def test_surrender_comes_back_with_the_peek(server):
    ann = server.player("Ann")
    await ann.slash("myrules", peek=False)
    assert "These are the standard casino rules" in await said(ann, "myrules", peek=True)
    assert (await everything_stored(server))["own_rules"] == ""


async def test_new_charts_are_limited_and_solved_ones_are_not(server, monkeypatch):
    ann = server.player("Ann")
    for _ in range(NEW_CHARTS.per_player):
        await ann.slash("myrules", peek=False)
    assert "Try again" in await refused(server, ann.slash("myrules", decks=2))
    assert "`decks`\xa06" in await said(ann, "myrules")
    assert "8 differences" in await said(ann, "practice", rules="mine")
    monkeypatch.setattr(Coaching, "has_solved", lambda *_: False)
    for command in ("odds", "practice"):
        assert "Try again" in await refused(server, ann.slash(command, rules="mine"))
    await server.wait(NEW_CHARTS.seconds + 1)
    assert "House edge" in await said(ann, "odds", rules="mine")


async def test_they_are_copied_with_the_database(server, tmp_path):
    ann = server.player("Ann")
    await ann.slash("myrules", peek=False)
    async with aclosing(await open_database(f"sqlite:///{tmp_path}/copy.db")) as copy:
        await copy_database(server.database, copy, lambda *_: None)
        assert await copy.read(lambda tx: own_rules.read(tx, ann.id)) == {"peek": False}


async def test_those_of_a_newer_release_are_not_misread(database):
    await sql(database, "INSERT INTO own_rules VALUES (1, $1)", '{"version": 2}')
    with pytest.raises(NewerFormat):
        await database.read(lambda tx: own_rules.read(tx, 1))
