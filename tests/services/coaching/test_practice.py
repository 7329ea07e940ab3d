"""/practice, as a player meets it."""

import asyncio

import discord
import pytest

from blackjack import CASINO, CLASSIC, SIMPLE, Hand, Move
from blackjack.coach import strategy_for
from blackjack.drills import Topic
from bot.services.caller import Caller, Person
from bot.services.coaching.practice import PracticeView
from bot.storage.receipts import AlreadyApplied
from tests.support.simulated.drills import Quiz
from tests.support.simulated.evening import CALLBACK, configure
from tests.support.simulated.past import DAY, everything_stored, forget, play, said, skip
from tests.support.simulated.server import buttons_of, simulated_server, text_of

STOOD_ON_11_AGAINST_6 = "6 6 5 10 10"


async def progress(quiz):
    return text_of(await quiz.press("Progress"))


async def test_an_answer_gives_the_verdict_and_the_next_question_in_one_request(either):
    quiz = await Quiz.open(either.player("Ann"), "practice")
    assert quiz.message.flags.ephemeral
    assert not {"✅", "❌"} & set(quiz.text)
    for mark, sign, score in ("+", "✅", "1 of 1 right"), ("-", "❌", "1 of 2 right"):
        cards, right, requests = quiz.cards, quiz.right_move, len(either.env.http_requests)
        await quiz.answer(mark)
        assert len(either.env.http_requests) == requests + 1
        (verdict,) = (line for line in quiz.text.splitlines() if {"✅", "❌"} & set(line))
        assert verdict.startswith(sign)
        assert f"**{right.title()}** is right" in verdict
        assert ("% of the bet" in verdict) == (mark == "-")
        assert quiz.cards != cards
        assert score in quiz.text
    stored = await everything_stored(either)
    assert (stored["accounts"], stored["entries"]) == ("", "")


async def test_only_the_legal_moves_are_offered(server):
    ann, moves = server.player("Ann"), ["Hit", "Stand", "Double", "Split", "Surrender"]
    assert (await Quiz.open(ann, "practice", kind="pairs")).buttons == [*moves, "Progress"]
    assert "Split" not in (await Quiz.open(ann, "practice", kind="soft")).buttons
    for name, rules in ("classic", CLASSIC), ("simple", SIMPLE):
        quiz = Quiz(ann, await ann.slash("practice", rules=name), rules)
        assert quiz.buttons == ["Hit", "Stand", "Progress"]
        await quiz.answer("+-")
        assert "1 of 2 right" in quiz.text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"kind": "pairs", "rules": "classic"}, "no pairs section"),
        ({"kind": "soft", "rules": "simple"}, "no soft section"),
        ({"kind": "mistakes"}, "no mistakes"),
    ],
)
async def test_a_kind_with_nothing_to_ask_says_why_and_stores_nothing(server, options, cause):
    assert cause in await said(server.player("Ann"), "practice", **options)
    assert (await everything_stored(server))["practice"] == ""


async def test_it_goes_on_after_a_restart_a_week_later(either):
    quiz = await Quiz.open(either.player("Ann"), "practice")
    await quiz.answer("-")
    await skip(either, 7 * DAY)
    await either.restart()
    await quiz.answer("+++")
    assert "3 of 4 right · 3 in a row" in quiz.text


@pytest.mark.parametrize("second", ["Hit", "Stand"])
async def test_a_double_tap_does_not_answer_the_next_question(server, second):
    quiz = await Quiz.open(server.player("Ann"), "practice")
    await quiz.press("Hit")
    shown = quiz.text
    tap = await quiz.press(second, after=0.45)
    assert (tap.acknowledged, tap.followups, quiz.text) == (True, [], shown)
    assert text_of(await quiz.press("Progress", after=0.02)) == shown
    await quiz.press(second, after=0.1)
    assert "of 2 right" in quiz.text


async def test_a_retry_of_an_answer_that_was_never_shown_counts_once(server):
    quiz = await Quiz.open(server.player("Ann"), "practice")
    asked, right, wrong = quiz.text, quiz.right_move, quiz.wrong_move
    server.env.inject_error("POST", CALLBACK, status=404, code=10062)
    await quiz.press(wrong.title())
    assert quiz.text == asked
    await quiz.press(right.title())
    await quiz.press("Hit", after=0.2)
    for words in ("didn't count", f"Not {wrong.title()}", "0 of 1 right"):
        assert words in quiz.text


async def test_a_press_on_an_older_message_only_brings_it_up_to_date(server):
    ann = server.player("Ann")
    older, newer = await Quiz.open(ann, "practice"), await Quiz.open(ann, "practice")
    await older.press("Hit")
    assert "didn't count" in older.text
    assert older.cards == newer.cards
    await older.answer("+")
    await newer.press("Hit")
    assert "1 answer so far" in await progress(newer)


async def test_the_servers_own_rules_are_taught_from_when_they_change(server):
    quiz = await Quiz.open(server.player("Ann"), "practice", kind="hard")
    quiz.rules = CASINO.changed({"surrender": False})
    strategy_for(quiz.rules)  # On a busy machine, SimCord would give up waiting for it.
    await configure(server, "rules", preset="casino", surrender=False)
    await quiz.press("Surrender")
    assert "didn't count" in quiz.text
    assert "Surrender" not in quiz.buttons
    await quiz.answer("+++")
    assert "3 of 3 right" in quiz.text


async def test_mistakes_at_a_table_and_in_practice_are_drilled_until_put_right(either):
    ann = either.player("Ann")
    await play(either, ann, STOOD_ON_11_AGAINST_6, STOOD_ON_11_AGAINST_6)
    quiz = await Quiz.open(ann.in_private(), "practice", kind="mistakes")
    hand, upcard = quiz.cards
    quiz.rules = CLASSIC
    assert (Hand(hand).total, upcard.rank.value, quiz.right_move) == (11, "6", Move.HIT)
    assert "1 to put right" in quiz.text
    await quiz.answer("++")
    assert "all put right" in quiz.text
    await (await Quiz.open(ann, "practice", kind="soft")).answer("-")
    assert Hand((await Quiz.open(ann, "practice", kind="mistakes")).cards[0]).is_soft


async def test_a_review_leads_to_practising_its_mistakes_under_its_rules(server):
    ann = server.player("Ann")
    await play(server, ann, STOOD_ON_11_AGAINST_6)
    review = await ann.slash("review")
    quiz = Quiz(ann, await ann.press("Practise my mistakes", review.response), CLASSIC)
    assert Hand(quiz.cards[0]).total == 11
    assert "Classic rules" in quiz.text


async def test_hinted_automatic_and_charted_moves_are_not_mistakes_to_drill(server):
    ann = server.player("Ann")
    await play(server, ann, "10 4 2 10 10")
    server.stack(STOOD_ON_11_AGAINST_6)
    await ann.slash("bet")
    await ann.slash("hint")
    await ann.slash("stand")
    assert buttons_of((await ann.slash("review")).response.message) == {}
    server.stack("10 10 3 9")
    await ann.slash("bet")
    await server.wait(50)
    assert "no mistakes" in await said(ann, "practice", kind="mistakes")


async def test_progress_is_a_chart_or_text_and_names_what_to_learn(server):
    ann = server.player("Ann")
    await play(server, ann, STOOD_ON_11_AGAINST_6)
    quiz = await Quiz.open(ann, "practice", kind="pairs")
    await quiz.answer("++")
    page = Quiz(ann, await quiz.press("Progress"))
    assert page.message.flags.ephemeral
    assert page.message.embeds[0].image.url
    for words in ("2 of 260 known · 0 learning · 1 missed", "Double 11 against 2 to 10."):
        assert words in page.text
    await page.press("As text")
    assert not page.message.embeds[0].image.url
    assert "11: missed 6" in page.text
    await page.press("As a chart")
    assert "11: missed 6" not in page.text
    assert Hand(Quiz(ann, await page.press("My mistakes")).cards[0]).total == 11


@pytest.mark.parametrize("kind", ["soft", "mistakes"])
async def test_practise_on_the_progress_page_goes_on_with_the_drill(server, kind):
    ann = server.player("Ann")
    await (await Quiz.open(ann, "practice")).answer("-")
    quiz = await Quiz.open(ann, "practice", kind=kind)
    await quiz.answer("+")
    again = Quiz(ann, await Quiz(ann, await quiz.press("Progress")).press("Practise"))
    assert again.text == quiz.text
    await again.answer("+")
    assert "2 of 2 right" in again.text


@pytest.mark.parametrize("missing", [None, "attach_files", "embed_links"])
async def test_it_is_whole_with_or_without_pictures(sqlite_url, missing):
    async with simulated_server(sqlite_url, pictures="always") as server:
        overwrite = discord.PermissionOverwrite(**{missing or "send_tts_messages": False})
        channel = server.guild.create_text_channel("x", overwrites={server.guild.me: overwrite})
        quiz = await Quiz.open(server.player("Ann").at(channel), "practice")
        await quiz.answer("+")
        assert any(embed.image.url for embed in quiz.message.embeds) == (missing is None)
        assert (": known " in await progress(quiz)) == (missing is not None)


async def test_a_refused_picture_does_not_cost_the_verdict(sqlite_url):
    async with simulated_server(sqlite_url, pictures="always") as server:
        quiz = await Quiz.open(server.player("Ann"), "practice")
        server.env.inject_error("POST", CALLBACK, status=413, code=40005)
        await quiz.answer("+")
        assert "1 of 1 right" in quiz.text


async def test_presses_that_race_or_are_delivered_twice_count_once(either):
    practice = either.env.bot.services.practice

    def press(second):
        place = {"guild_id": either.guild.id, "channel_id": either.channel.id}
        return Caller(
            interaction_id=second * 1000 << 22, person=Person(1, "Ann"), pressed="x", **place
        )

    asked = (await practice.start(press(1), Topic.ALL, "casino")).sitting.question_id

    def answer(second):
        return practice.answer(press(second), Topic.ALL, "casino", asked, Move.HIT)

    first, again = await asyncio.gather(answer(2), answer(2), return_exceptions=True)
    assert {type(first), type(again)} == {PracticeView, AlreadyApplied}
    asked = press(2).interaction_id
    views = await asyncio.gather(*map(answer, range(3, 9)))
    assert [view.stale for view in views].count(False) == 1
    assert (await practice.progress(press(9), "casino")).progress.answers == 2


async def test_progress_follows_the_player_and_outlasts_a_server(either):
    ann = either.player("Ann")
    abroad = ann.at(either.channel_abroad())
    await (await Quiz.open(ann, "practice", kind="pairs")).answer("++")
    await play(either, ann, STOOD_ON_11_AGAINST_6)
    either.env.backend.remove_guild(either.guild.id)
    await either.env.settle()
    await skip(either, 32 * DAY)
    await either.wait(2 * 3600)
    assert (await everything_stored(either))["accounts"] == ""
    shown = await progress(await Quiz.open(abroad, "practice"))
    assert "2 of 260 known · 0 learning · 1 missed" in shown


async def test_forgetting_erases_progress_mistakes_and_puzzles(either):
    ann, bo = either.players(2)
    quiz = await Quiz.open(ann, "practice")
    await quiz.answer("+-")
    await (await Quiz.open(ann, "puzzle")).answer("+")
    await (await Quiz.open(bo, "puzzle")).answer("+")
    await play(either, ann, STOOD_ON_11_AGAINST_6)

    async def holding(player):
        return {
            name
            for name, rows in (await everything_stored(either)).items()
            if str(player.id) in rows
        }

    assert await holding(ann) >= {"practice", "table_mistakes", "mistakes", "puzzles"}
    await forget(ann)
    assert (await holding(ann), await holding(bo)) == (set(), {"puzzles"})
    await forget(bo)
    assert await holding(bo) == set()
    await quiz.press("Hit")
    assert "0 answers so far" in await progress(quiz)
