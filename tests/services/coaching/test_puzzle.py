"""/puzzle, as a player meets it."""

from contextlib import aclosing

from bot.storage.copying import copy_database

from blackjack import CASINO
from blackjack.coach import strategy_for
from blackjack.drills import daily_puzzle
from bot.services.clock import day_of
from bot.storage.opening import open_writable
from tests.support.simulated.drills import Quiz, solve
from tests.support.simulated.evening import CALLBACK, configure, controls
from tests.support.simulated.past import DAY, everything_stored, forget, play, skip
from tests.support.simulated.server import text_of
from tests.support.storage import sql


def public(server):
    return [message for message in server.channel.history() if not message.flags.ephemeral]


async def test_five_answers_end_in_a_row_of_squares_and_pay_nothing(either):
    ann = either.player("Ann")
    quiz = await solve(ann, "+-++")
    assert quiz.message.flags.ephemeral
    assert "Hand 5 of 5" in quiz.text
    await either.restart()
    await quiz.answer("-")
    for shown in (quiz, await Quiz.open(ann.in_private(), "puzzle")):
        assert "🟩🟥🟩🟩🟥\n3 of 5 · streak: 1 day" in shown.text
        assert shown.buttons == ["Share", "Practise"]
    assert (await everything_stored(either))["entries"] == ""


async def test_it_is_the_same_for_everyone_whatever_their_servers_rules(server):
    await configure(server, "rules", preset="casino", surrender=False, decks=1)
    ann, bo = server.players(2)
    quizzes = [await Quiz.open(one, "puzzle") for one in (ann, bo.in_private())]
    first = quizzes[0].cards
    for _ in range(5):
        assert (quizzes[0].cards, quizzes[0].buttons) == (quizzes[1].cards, quizzes[1].buttons)
        await quizzes[0].answer("+")
        await quizzes[1].answer("-")
    await skip(server, DAY)
    assert (await Quiz.open(ann, "puzzle")).cards != first


async def test_a_buttons_id_says_nothing_but_its_own_move(server):
    quiz = await Quiz.open(server.player("Ann"), "puzzle")
    ids = {one.custom_id.replace(one.label.lower(), "") for one in controls(quiz.message)}
    assert len(ids) == 1
    assert quiz.right_move not in ids.pop()


async def test_a_question_is_answered_once_however_many_messages_show_it(server):
    ann = server.player("Ann")
    first, second = await Quiz.open(ann, "puzzle"), await Quiz.open(ann, "puzzle")
    await first.answer("-")
    await second.answer("+")
    assert "didn't count" in second.text
    assert second.cards == first.cards
    await second.answer("++++")
    assert "🟥🟩🟩🟩🟩" in second.text


async def test_no_double_tap_answers_or_shares(server):
    quiz = await Quiz.open(server.player("Ann"), "puzzle")
    server.env.inject_error("POST", CALLBACK, status=404, code=10062)
    await quiz.answer("++")  # The second is a retry, which shows the next question.
    for number in range(2, 6):
        await quiz.press("Hit", after=0.2)
        assert f"Hand {number} of 5" in quiz.text
        await quiz.answer("+")
    await quiz.press("Share", after=0.2)
    assert public(server) == []
    await quiz.press("Share")
    await quiz.press("Share", after=0.2)
    assert len(public(server)) == 1


async def test_sharing_posts_the_row_with_no_spoilers_and_invites_others(server):
    bo = server.player("Bo")
    await (await solve(server.player("*Ann* @everyone"), "++-++")).press("Share")
    (post,) = public(server)
    assert text_of(post) == (
        "**\\*Ann\\* \\@everyone** played the puzzle for 1 January\n"
        "🟩🟩🟥🟩🟩\n4 of 5 · streak: 1 day"
    )
    quiz = Quiz(bo, await bo.press("Play today's puzzle", post))
    assert quiz.message.flags.ephemeral
    assert "Hand 1 of 5" in quiz.text
    assert [text_of(one) for one in public(server)] == [text_of(post)]


async def test_a_result_is_shared_once_in_a_channel(either):
    ann, other = either.player("Ann"), either.guild.create_text_channel("other")
    quiz = await solve(ann)
    await quiz.press("Share")
    await either.restart()
    for again in quiz, await Quiz.open(ann, "puzzle"):
        assert "already shared" in text_of(await again.press("Share"))
    assert len(public(either)) == 1
    elsewhere = await (await Quiz.open(ann.at(other), "puzzle")).press("Share")
    assert not elsewhere.response.message.flags.ephemeral


async def test_a_share_that_discord_refused_can_be_tried_again(server):
    quiz = await solve(server.player("Ann"))
    server.env.inject_error("POST", CALLBACK, status=404, code=10062)
    await quiz.press("Share")
    assert public(server) == []
    await quiz.press("Share")
    assert len(public(server)) == 1


async def test_a_result_is_not_shared_outside_the_listed_channels(server):
    casino = server.guild.create_text_channel("casino")
    await configure(server, "channels", add=casino)
    quiz = await solve(server.player("Ann"))
    assert casino.mention in text_of(await quiz.press("Share"))
    assert public(server) == []


async def test_a_puzzle_begun_in_the_first_edition_stays_as_it_was(server):
    ann, bo = server.players(2)
    day = day_of(server.env.now().timestamp())
    await sql(server.database, f"INSERT INTO puzzles (user_id, day) VALUES ({ann.id}, {day})")
    for player, edition in (ann, 1), (bo, 2):
        quiz = await Quiz.open(player, "puzzle")
        for question in daily_puzzle(strategy_for(CASINO), day, edition):
            assert quiz.cards == (list(question.hand), question.upcard)
            await quiz.answer("+")


async def test_the_streak_counts_days_played_and_a_missed_day_ends_it(either):
    ann = either.player("Ann")
    for days_later, marks, streak in (0, "+", "1 day"), (1, "-", "2 days"), (2, "+", "1 day"):
        await skip(either, days_later * DAY)
        assert f"streak: {streak}\n" in (await solve(ann, marks * 5)).text


async def test_one_begun_before_midnight_finishes_as_that_days(server):
    ann = server.player("Ann")
    await skip(server, DAY - 60)
    late = await solve(ann, "++")
    await skip(server, 120)
    await late.answer("+++")
    assert "1 January" in late.text
    assert "🟩" * 5 in late.text
    today = Quiz(ann, await late.press("Today's puzzle"))
    await today.answer("-----")
    assert "2 January" in today.text
    assert "streak: 2 days" in today.text


async def test_yesterdays_can_be_finished_after_its_message_has_gone(server):
    ann = server.player("Ann")
    await solve(ann, "++++")
    await skip(server, DAY)
    today = await Quiz.open(ann, "puzzle")
    assert "Hand 1 of 5" in today.text
    await Quiz(ann, await today.press("Finish yesterday's")).answer("+")
    await today.answer("+++++")
    assert "streak: 2 days" in today.text


async def test_a_forgotten_player_has_nothing_to_share(server):
    ann = server.player("Ann")
    quiz = await solve(ann)
    await forget(ann)
    assert "no result" in text_of(await quiz.press("Share"))
    assert (public(server), (await everything_stored(server))["puzzles"]) == ([], "")


async def test_a_copy_of_the_database_holds_progress_and_puzzles(server, postgres_url):
    ann = server.player("Ann")
    await solve(ann)
    await (await Quiz.open(ann, "practice")).answer("+-")
    await play(server, ann, "6 6 5 10 10")
    async with aclosing(await open_writable(postgres_url)) as target:
        await copy_database(server.database, target, lambda *_: None)
        for table in ("practice", "table_mistakes", "puzzles"):
            (copied,), (original,) = [
                await sql(one, f"SELECT * FROM {table}") for one in (target, server.database)
            ]
            assert tuple(copied) == tuple(original)
        copied, original = [
            await sql(one, "SELECT * FROM mistakes ORDER BY number")
            for one in (target, server.database)
        ]
        assert len(copied) == 2
        assert list(map(tuple, copied)) == list(map(tuple, original))
