"""Tables with `double_on`, `resplit_aces` and `peek` changed."""

import json

import pytest

from blackjack import CASINO
from blackjack.coach import strategy_for
from blackjack.verify import verify
from tests.support.rig.duel import Match
from tests.support.rig.tournament import Night
from tests.support.simulated.drills import Quiz
from tests.support.simulated.evening import configure, deal, refused
from tests.support.simulated.past import attached, said
from tests.support.simulated.server import buttons_of, text_of

CHANGES = {"double_on": "9-11", "resplit_aces": True, "peek": False}
# Aces against a blackjack: the first split ace draws another, and then each draws a 9.
ACES = "A K A A A 9 9 9"


@pytest.fixture
async def server(server):
    await configure(server, "rules", preset="casino", **CHANGES)
    return server


def moves_on(message):
    enabled = (label for label, is_enabled in buttons_of(message).items() if is_enabled)
    return [label for label in enabled if label not in ("Hint", "Join", "Leave")]


async def test_the_houses_blackjack_takes_a_doubled_stake_and_pays_insurance_at_the_end(server):
    (ann,) = await deal(server, "6 A 5 K 10", rules="casino")
    await ann.press("Insure")
    assert "blackjack" not in text_of(server.table())
    await ann.press("Double")
    assert "insurance **+$100**" in text_of(server.table())
    assert await server.balance(ann) == 400


async def test_only_some_totals_may_double(server):
    (ann,) = await deal(server, "A 6 8 10", rules="casino")
    assert moves_on(server.table()) == ["Hit", "Stand"]
    assert "only double on a hard 9, 10 or 11" in await refused(server, ann.slash("double"))
    assert "Double" not in await said(ann, "hint")


@pytest.mark.slow
async def test_split_aces_may_only_split_again_or_stand_and_the_coach_knows_it(server):
    strategy_for(CASINO), strategy_for(CASINO.changed(CHANGES))  # Or SimCord may give up waiting.
    (ann,) = await deal(server, "A 6 A 10 A 9 9 9", rules="casino")
    await ann.press("Split")
    assert moves_on(server.table()) == ["Stand", "Split"]
    for command in ("hit", "double"):
        assert "takes only one card" in await refused(server, ann.slash(command))
    await ann.press("Stand")
    assert "Best was **Split**" in await said(ann, "review")
    quiz = await Quiz.open(ann, "practice", kind="mistakes")
    assert quiz.buttons == ["Stand", "Split", "Progress"]
    await quiz.press("Split")
    assert "✅" in quiz.text


async def test_a_hint_prices_only_what_a_split_ace_may_do(server):
    (ann,) = await deal(server, "A 6 A 10 A 9 9 9", rules="casino")
    await ann.press("Split")
    hint = await said(ann, "hint")
    assert "Best move: Split" in hint
    assert "Hit" not in hint
    assert "busting" not in hint


async def test_a_split_ace_that_runs_out_of_time_stands(server):
    (ann,) = await deal(server, "A 6 A 10 A 9 10", rules="casino")
    await ann.press("Split")
    await server.wait(50)
    assert await server.balance(ann) == 700


async def test_a_round_outlasts_a_restart_and_its_record_verifies(server):
    ann = server.player("Ann")
    await ann.slash("join", rules="casino")
    await ann.slash("bet")
    await ann.slash("deal")
    await server.restart()
    await server.wait(100)
    reply = await ann.slash("verify")
    assert "checks out" in text_of(reply)
    assert verify(json.loads(attached(server, reply)[1])).rules.departures() == {
        **CHANGES,
        "surrender": False,
    }


async def test_the_rules_page_tells_of_each(server):
    ann = server.player("Ann")
    await ann.slash("join", rules="casino")
    page = await said(ann, "rules")
    for words in ("hard 9, 10 or 11", "may split again", "takes doubled and split bets"):
        assert words in page
    assert "checks for blackjack" not in page
    assert "Surrender" not in page


async def test_a_rule_that_another_turned_off_comes_back_with_it(server):
    async def change(**options):
        return text_of(await configure(server, "rules", preset="casino", **options))

    assert "`surrender` needs `peek`" in await change(surrender=True)
    assert "`surrender` no → **yes**" in await change(peek=True)
    assert "`resplit_aces` yes → **no**" in await change(split_hands=2)
    assert "`double_on` 9-11 → **any**" in await change(double=False)
    assert "`double_on` needs `double`" in await change(double_on="10-11")
    back = await change(split_hands=4, double=True)
    assert "`resplit_aces` no → **yes**" in back
    assert "`double_on` any → **9-11**" in back


@pytest.mark.parametrize("kind", ["personal", "heat", "final", "duel"])
async def test_every_kind_of_table_plays_them(channel, kind):
    rig, night = channel.rig, Night(channel)
    await rig.bot.services.settings.change_rules(channel.guild_id, "casino", CHANGES)
    if kind == "personal":
        rig.stack(ACES)
        ann = channel.player()
        (message,) = (await ann.slash("blackjack", bet="100")).answers
    elif kind == "heat":
        rig.stack(ACES)
        ann, _ = await night.heat()
        await ann.press("Play", night.card)
        await ann.press("Bet 100", message := night.table_of(ann))
    elif kind == "duel":
        rig.stack(ACES)
        match = Match(channel)
        ann, _ = await match.accepted()
        await ann.press("Bet 100", message := await match.sit(ann))
    else:
        ann, bo = await night.started(2, rounds=3)
        await rig.wait(1)
        rig.stack("A A K A A A A 9 9 9")
        for player in (ann, bo):
            await player.press("Bet 100")
        await bo.press("Stand")
        message = channel.table
    assert "Double" not in message.buttons
    await ann.press("Split", message)
    assert "Hit" not in message.buttons
    await ann.press("Split", message)
    assert message.text.count("(20)") == 3
