"""/hint, grading, /review, /odds and the edge in /settings.

With six decks, 10 6 against a 10 is worth −0.540954 of the bet to stand, −0.534676 to hit and
−1.069351 to double: see tests/blackjack/coach/reference.
"""

import re

import discord
import pytest

from blackjack import CASINO, coach
from bot.services.coaching.grading import Coaching
from tests.support.simulated.evening import CALLBACK, configure
from tests.support.simulated.past import WIN, attached, play, said
from tests.support.simulated.server import buttons_of, text_of

SIXTEEN = "10 10 6 9 K"


async def deal_sixteen(server, player):
    server.stack(SIXTEEN)
    await player.slash("join", rules="casino")
    await player.slash("bet", amount="100")
    await player.slash("deal")


async def test_a_hint_privately_prices_every_move_at_this_stake(server):
    ann = server.player("Ann")
    await deal_sixteen(server, ann)
    for hint in (await ann.slash("hint"), await ann.press("Hint")):
        assert hint.ephemeral
        text = text_of(hint)
        assert "Best move: Surrender" in text
        for value in ("Surrender: −$50", "Hit: −$53.47", "Stand: −$54.10", "Double: −$106.94"):
            assert value in text
        assert f"{(8 * 24 - 3) / 309:.0%}" in text  # Any 6 or higher busts.


async def test_a_hint_does_not_depend_on_the_hole_card(server):
    ann, hints = server.player("Ann"), set()
    for hole in ("7", "K"):
        server.stack(f"10 10 6 {hole}")
        await ann.slash("bet")
        hints.add(await said(ann, "hint"))
        await ann.slash("stand")
    (hint,) = hints
    assert "Best move" in hint


async def test_a_hint_covers_insurance(server):
    ann = server.player("Ann")
    await server.admin().slash("settings table", default_rules="casino")
    server.stack("10 A 9 K")
    await ann.slash("bet", amount="100")
    text = await said(ann, "hint")
    assert "Best move: No insurance" in text
    assert f"{95 / 309:.1%}" in text


async def test_only_the_player_to_act_gets_a_hint_and_only_where_hints_are_on(server):
    ann, bo = server.players(2)
    await deal_sixteen(server, ann)
    assert "not at this table" in await said(bo, "hint")
    await server.admin().slash("settings table", hints=False)
    assert "off" in await said(ann, "hint")
    assert "Hint" not in buttons_of(server.table())


async def test_review_and_stats_say_what_a_mistake_cost(either):
    ann = either.player("Ann")
    await deal_sixteen(either, ann)
    await ann.slash("stand")
    for review in (await ann.slash("review"), await ann.press("Review")):
        assert review.ephemeral
        for words in ("**Stand**", "Best was **Surrender**", "$4.10"):
            assert words in text_of(review)
    await play(either, ann, WIN)
    assert "Perfect" in await said(ann, "review")
    stats = await said(ann, "stats")
    assert "**50%** best moves in 2 decisions" in stats
    assert "cost $4.10" in stats


async def test_review_is_of_ones_own_finished_rounds(server):
    ann, bo = server.players(2)
    assert "no finished round" in await said(ann, "review")
    await deal_sixteen(server, ann)
    number = server.screen().round_id
    assert "under way" in await said(ann, "review", round=number)
    await ann.slash("stand")
    assert "didn't play" in text_of(await bo.press("Review"))
    assert "No round 999" in await said(ann, "review", round=999)


async def test_hinted_and_automatic_moves_do_not_count(server):
    ann = server.player("Ann")
    await deal_sixteen(server, ann)
    await ann.slash("hint")
    await server.restart()
    await ann.slash("stand")
    assert "hinted" in await said(ann, "review")
    server.stack(SIXTEEN)
    await ann.slash("bet")
    await server.wait(50)
    assert "no decisions" in await said(ann, "review")
    await play(server, ann, WIN)
    assert "**100%** best moves in 1 decision" in await said(ann, "stats")


async def test_review_shows_the_clocks_moves_as_such_and_never_praises_them(server):
    ann = server.player("Ann")
    server.stack("10 10 3 9")
    await ann.slash("bet")
    await server.wait(50)
    review = await said(ann, "review")
    assert "(13) against 10♠: **Stand**, an automatic move" in review
    assert "no decisions" in review
    server.stack("2 10 3 9 2 10")
    await ann.slash("bet")
    await ann.slash("hit")
    await server.wait(50)
    review = await said(ann, "review")
    assert "Perfect" not in review
    assert "(5) against 10♠: **Hit**, the best move" in review
    assert re.search(r"\(7\) against 10♠: \S+, an automatic move", review)
    assert (review.count("✅"), review.count("❌")) == (1, 0)


async def test_the_charts_move_is_right_where_the_exact_cards_favour_another(server):
    ann, finer_point = (
        server.player("Ann"),
        "The chart says Stand, but these exact cards favour Hit",
    )
    await play(server, ann, "10 4 2 10 10")
    review = await said(ann, "review")
    assert "Perfect play" in review
    assert finer_point in review
    assert "**100%** best moves in 1 decision" in await said(ann, "stats")
    stats = (await server.env.bot.services.archive.career(server.guild.id, ann.id)).stats
    assert (stats.mistakes_cents, stats.mistakes_microbets) == (0, 0)
    server.stack("10 4 2 10 10")
    await ann.slash("bet")
    assert finer_point in await said(ann, "hint")


async def test_a_grade_lost_in_a_crash_is_recomputed_once(either, monkeypatch):
    ann = either.player("Ann")
    with monkeypatch.context() as patch:
        patch.setattr(Coaching, "grade_soon", lambda *_: None)
        await either.restart()
        await deal_sixteen(either, ann)
        await ann.slash("stand")
    assert "Accuracy" not in await said(ann, "stats")
    for _ in range(2):
        await either.restart()
        stats = await said(ann, "stats")
        assert "in 1 decision" in stats
        assert "cost $4.10" in stats


@pytest.mark.both_databases
async def test_the_twentieth_decision_puts_a_player_on_the_skill_board(server):
    ann = server.player("Ann")
    await deal_sixteen(server, ann)
    await ann.slash("stand")
    await play(server, ann, *[WIN] * 18)
    assert "Ann" not in await said(ann, "leaderboard", by="skill")
    await play(server, ann, WIN)
    for period in "all", "week":
        board = await said(ann, "leaderboard", by="skill", period=period)
        assert f"{(0.040954 + 1) / 20:.2%} in 20 decisions" in board


def work_out_beforehand(rules):
    """The coach keeps its answers. On a busy machine, SimCord would give up waiting for them."""
    coach.house_edge_percent(rules)


async def test_odds_give_this_tables_edge_and_chart(server):
    ann = server.player("Ann")
    await ann.slash("join", rules="casino")
    odds = await ann.slash("odds")
    assert "0.33%" in text_of(odds)
    assert attached(server, odds)[1].startswith(b"\x89PNG")


async def test_odds_take_any_of_the_servers_rules(server):
    work_out_beforehand(CASINO.changed({"hits_soft_17": True}))
    await configure(server, "rules", preset="casino", hits_soft_17=True)
    ann = server.player("Ann")
    assert "Classic rules" in await said(ann, "odds")
    assert "0.53%" in await said(ann, "odds", rules="casino")
    assert "0.33%" in await said(ann.in_private(), "odds", rules="casino")


@pytest.mark.parametrize("trouble", [None, "attach_files", "embed_links", "drawing", "upload"])
async def test_odds_give_the_chart_as_text_whenever_there_is_no_picture(
    server, monkeypatch, trouble
):
    ann = server.player("Ann")
    if trouble == "drawing":
        monkeypatch.setattr("bot.ui.drawing.try_drawing", lambda _: None)
    elif trouble == "upload":
        server.env.inject_error("POST", CALLBACK, status=413, code=40005)
    elif trouble:
        overwrites = {server.guild.me: discord.PermissionOverwrite(**{trouble: False})}
        ann = ann.at(server.guild.create_text_channel("strict", overwrites=overwrites))
    text = await said(ann, "odds", rules="casino")
    for row in ("18: stand 2, 7–8; double (else stand) 3–6; hit 9–A", "A,A: split"):
        assert text.count(row) == bool(trouble)


@pytest.mark.parametrize(
    ("changes", "edge", "warns"),
    [({"hits_soft_17": True}, "0.53%", False), ({"decks": 1, "surrender": False}, "−0.18%", True)],
)
async def test_changing_a_rule_shows_the_edge_and_warns_if_players_have_it(
    server, changes, edge, warns
):
    work_out_beforehand(CASINO.changed(changes))
    text = await said(server.admin(), "settings rules", preset="casino", **changes)
    assert edge in text
    assert ("advantage" in text) == warns
