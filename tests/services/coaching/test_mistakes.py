"""A mistake is asked again under the rules, and with the cards and moves, it was made with."""

import pytest

from blackjack import CASINO, CLASSIC, Hand
from blackjack.coach import Cell, HandKind, strategy_for
from bot.storage import practice
from tests.support.simulated.drills import Quiz
from tests.support.simulated.evening import bet_all, configure, seat
from tests.support.simulated.past import play, said
from tests.support.simulated.server import simulated_server, text_of

STOOD_ON_15_AGAINST_10 = "10 10 5 9"


def mistakes_of(player, **options):
    return Quiz.open(player, "practice", kind="mistakes", **options)


def ranks(cards):
    return " ".join(card.rank.value for card in cards)


async def play_moves(server, player, rules, cards, moves):
    await player.slash("join", rules=rules)
    server.stack(cards)
    await player.slash("bet")
    await player.slash("deal")
    for move in moves.split():
        await player.slash(move)


@pytest.mark.parametrize(
    ("rules", "cards", "moves", "hand", "offered", "best"),
    [
        ("classic", STOOD_ON_15_AGAINST_10, "stand", "10 5", "Hit Stand", "Hit"),
        ("casino", "A 4 2 10 5 3 10", "hit hit", "A 2 5", "Hit Stand", "Stand"),
        ("simple", "5 10 10", "stand", "5", "Hit Stand", "Hit"),
        ("classic", "A 10 A 9", "stand", "A A", "Hit Stand", "Hit"),
        ("casino", "8 10 8 9 7 10", "split stand stand", "8 7", "Hit Stand Double", "Hit"),
    ],
)
async def test_the_move_that_the_review_calls_best_is_right_in_the_drill(
    sqlite_url, rules, cards, moves, hand, offered, best
):
    async with simulated_server(sqlite_url, pictures="always") as server:
        ann = server.player("Ann")
        await play_moves(server, ann, rules, cards, moves)
        assert f"Best was **{best}**" in await said(ann, "review")
        quiz = await mistakes_of(ann)
        assert (ranks(quiz.cards[0]), quiz.buttons) == (hand, [*offered.split(), "Progress"])
        assert f"{rules.title()} rules" in quiz.text
        assert quiz.message.embeds[0].image.url
        await quiz.press(best)
        assert f"✅ **{best}** is right" in quiz.text
        await quiz.press(best)
        assert "2 of 2 right · all put right" in quiz.text


async def test_a_verdict_names_the_hand_held_and_no_move_that_it_lacked_as_right(server):
    ann = server.player("Ann")
    await play_moves(server, ann, "casino", "A 4 2 10 5 3 10", "hit hit")
    quiz = await mistakes_of(ann)
    await quiz.press("Hit")
    assert (
        "**Stand** is right for soft 18 against 4. The chart's first choice is Double" in quiz.text
    )
    await play_moves(server, ann, "casino", "10 10 2 9 8 10", "hit hit")
    quiz = await mistakes_of(ann)
    await quiz.press("Stand")
    assert "is right for 20 against 10" in quiz.text


async def test_the_other_cards_that_were_face_up_are_shown(server):
    ann, bo = await seat(server, 2)
    await bet_all(server, [ann, bo], "10 K♠ 10 5 Q♥ 9")
    await ann.slash("stand")
    await bo.slash("stand")
    assert "Also face up: K♠ Q♥" in (await mistakes_of(ann)).text


async def test_a_mistake_keeps_its_rules_after_they_change_and_in_other_servers(either):
    ann = either.player("Ann")
    strategy_for(CASINO.changed({"surrender": False}))  # SimCord would give up waiting for it.
    await configure(either, "rules", preset="casino", surrender=False)
    await play_moves(either, ann, "casino", STOOD_ON_15_AGAINST_10, "stand")
    quiz = await mistakes_of(ann)
    await configure(either, "rules", preset="casino", surrender=True)
    await either.restart()
    await quiz.press("Hit")
    assert "✅" in quiz.text
    abroad = await mistakes_of(ann.in_private())
    assert "Casino rules · `surrender` no" in abroad.text
    assert "Surrender" not in abroad.buttons


async def test_one_hand_missed_under_two_rule_sets_is_asked_under_each(either):
    ann = either.player("Ann")
    for rules in "casino", "classic":
        await play_moves(either, ann, rules, STOOD_ON_15_AGAINST_10, "stand")
    assert "no mistakes" in await said(ann, "practice", kind="mistakes", rules="simple")
    assert "1 to put right" in (await mistakes_of(ann, rules="casino")).text
    quiz = await mistakes_of(ann)
    assert "2 to put right" in quiz.text
    for move in ("Hit", "Surrender") * 2:
        await quiz.press(move)
    assert "4 of 4 right · all put right" in quiz.text
    await quiz.press("Stand")
    assert "1 to put right" in quiz.text


async def test_the_puzzles_mistakes_are_asked_and_shown_in_progress(either):
    ann, missed, asked = either.player("Ann"), set(), set()
    puzzle = await Quiz.open(ann, "puzzle")
    for _ in range(5):
        missed.add(repr(puzzle.cards))
        await puzzle.answer("-")
    quiz = await mistakes_of(ann)
    assert "5 to put right" in quiz.text
    assert "5 missed" in text_of(await quiz.press("Progress"))
    for _ in range(10):
        asked.add(repr(quiz.cards))
        await quiz.answer("+")
    assert asked == missed
    assert "all put right" in quiz.text


async def test_a_drills_mistake_keeps_its_cards_and_is_put_right_by_either_drill(server):
    ann = server.player("Ann")
    drill = Quiz(ann, await ann.slash("practice", rules="classic"), CLASSIC)
    cards = drill.cards
    await drill.answer("-++++")  # The last is that hand's square again.
    quiz = Quiz(ann, await ann.slash("practice", kind="mistakes"), CLASSIC)
    assert (quiz.cards, quiz.buttons) == (cards, ["Hit", "Stand", "Progress"])
    await quiz.answer("+")
    assert "all put right" in quiz.text


async def test_a_mistake_stored_with_only_its_cell_is_still_asked(server):
    ann, cell = server.player("Ann"), Cell(HandKind.HARD, 11, 6)
    await server.database.write(lambda tx: practice.note_missed_cell(tx, ann.id, cell))
    await play(server, ann, STOOD_ON_15_AGAINST_10)
    quiz = await mistakes_of(ann)
    for total, move in ((15, "Hit"), (11, "Double")) * 2:
        assert Hand(quiz.cards[0]).total == total
        await quiz.press(move)
    assert "4 of 4 right · all put right" in quiz.text
