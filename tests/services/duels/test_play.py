"""From the acceptance to a rematch."""

import hashlib
import re

import pytest

from blackjack.verify import verify
from bot.services.sessions.tables import OVERDUE_GRACE_SECONDS
from bot.storage import rounds
from tests.support.rig.duel import DAY, HOUR
from tests.support.rig.tournament import LOSE, PUSH, WIN, cards


async def records(match, player):
    ids = await match.round_ids(player)
    found = await match.rig.real_database.read(lambda tx: rounds.by_id(tx, ids))
    return [one.record for one in sorted(found, key=lambda one: one.id)]


@pytest.mark.both_databases
async def test_both_get_the_same_deals_and_every_round_verifies(rig, match):
    challenge = await match.challenged(rounds=6)
    promised = re.search("[0-9a-f]{32}", match.card.embeds[0]["footer"]["text"])[0]
    acceptance = await match.bo.press("Accept", match.card)
    await match.play(match.ann, *[10] * 6)
    await match.play(match.bo, 100, 10, 250)
    await rig.restart()
    await match.play(match.bo, 10, 100, 10)

    anns, bos = await records(match, match.ann), await records(match, match.bo)
    assert [one["cards"] for one in anns] == [one["cards"] for one in bos]
    assert len({tuple(one["cards"]) for one in anns}) == 6
    for number, record in [*enumerate(anns), *enumerate(bos)]:
        verify(record)
        assert record["client_seed"] == f"{challenge.id}-{acceptance.id}-{number + 1}"
        secret = bytes.fromhex(record["secret"])
        for _ in range(number):
            secret = hashlib.sha256(b"duel:" + secret).digest()
        assert hashlib.sha256(secret).hexdigest().startswith(promised)

    onlooker = match.channel.player("Cy")
    listed = (await onlooker.press("Rounds", match.card)).told
    numbers = re.findall(r"\((\d+)\)", listed)
    assert len(numbers) == 12
    for number in numbers:
        assert "checks out" in (await onlooker.slash("verify", round=int(number))).told


@pytest.mark.both_databases
async def test_the_result_tells_the_story(rig, match):
    ann, bo = await match.accepted(rounds=2, stake="100")
    await match.play(ann, 100, hand=WIN)
    rig.stack("5 6 6 10 10 10")
    await ann.press("Bet 250", match.table_of(ann))
    await ann.press("Double", match.table_of(ann))
    await match.play(bo, 250, 100)
    assert len(match.cards) == 1
    assert match.says.splitlines()[:10] == [
        "⚔️ **Ann** beats **Bo**!",
        "Ann: **1,600** chips",
        "Bo: **1,350** chips",
        "💰 Ann wins the stake: **$100**.",
        "Ann leads Bo 1–0.",
        "",
        "🎯 **Ann played better.**",
        "Ann: no mistakes",
        "Bo: 1 mistake, costing 83% of a bet",
        "",
    ]
    assert match.says.splitlines()[10:] == [
        "**Round 2 decided it.**",
        "Ann bet 250 · Double",
        "→ 5♠ 6♠ 10♠ (21) · house 26 · **+500**",
        "Bo bet 100 · Stand",
        "→ 5♠ 6♠ (11) · house 26 · **+100**",
    ]
    assert await match.money() == ((1_100, 0), (900, 0))
    assert "**+$100** Duel won against Bo" in (await ann.slash("history")).told
    assert "**−$100** Duel lost to Ann" in (await bo.slash("history")).told
    assert "1 won, 0 lost, 0 tied" in (await ann.slash("stats")).answers[0].text
    assert await match.query("SELECT SUM(net_cents), SUM(hands) FROM stats") == [(0, 0)]

    review = (await bo.slash("review")).told
    assert "Double" in review
    assert "$" not in review
    anns_last = (await match.round_ids(ann))[-1]
    assert "didn't play" in (await bo.slash("review", round=anns_last)).told
    assert f"Round {(await match.round_ids(bo))[-1]} " in (await bo.slash("verify")).told


async def test_a_tie_returns_the_stakes(match):
    ann, bo = await match.accepted(rounds=1, stake="100")
    await match.play(ann, 100, hand=PUSH)
    await match.play(bo, 500)
    assert match.says.startswith("⚔️ **Ann** and **Bo** tie!")
    assert await match.money() == ((1_000, 0), (1_000, 0))
    assert "0 won, 0 lost, 1 tied" in (await bo.slash("stats")).answers[0].text


async def test_a_rematch_keeps_the_terms_and_a_second_press_accepts_it(match):
    ann, bo = await match.accepted(rounds=1, rules="classic", stake="100")
    await match.won_by_ann()
    result = match.card
    assert "someone else's" in (await match.channel.player("Cy").press("Rematch", result)).told
    await bo.press("Rematch", result)
    assert "**Bo** challenges **Ann**" in match.says
    assert "1 round · classic rules" in match.says
    await ann.press("Rematch", result)
    assert match.cards == [result, match.card]
    assert await match.money() == ((1_000, 100), (800, 100))
    await match.play(ann, 500, hand=LOSE)
    await match.play(bo, 10)
    assert "are level at 1–1" in match.says


@pytest.mark.both_databases
async def test_whoever_played_no_round_loses_when_time_is_up(rig, match):
    ann, bo = await match.accepted(stake="100")
    await match.play(ann, 500, hand=LOSE)
    await match.sit(bo)
    await rig.wait(DAY - 10)
    assert "Play" in match.card.buttons
    await rig.wait(20)
    assert "Ann: **100** chips, having played 1 round\nBo did not play." in match.says
    assert await match.money() == ((1_100, 0), (900, 0))


async def test_a_duel_that_nobody_played_returns_the_stakes(rig, match):
    await match.accepted(stake="100")
    await rig.wait(DAY + 10)
    assert "Both stakes of $100 have been returned" in match.says
    assert await match.money() == ((1_000, 0), (1_000, 0))


async def test_time_that_ran_out_while_the_bot_was_down_is_extended(rig, match):
    ann, bo = await match.accepted(rounds=1)
    await match.play(ann, 100, hand=LOSE)
    await rig.kill()
    rig.clock.freeze(DAY + HOUR)
    await rig.add_bot()
    await rig.wait(OVERDUE_GRACE_SECONDS - 10)
    await match.play(bo, 10)
    assert "**Bo** beats **Ann**" in match.says


async def test_typed_commands_reach_the_duel_that_was_opened_last(rig, match):
    ann, _ = await match.accepted()
    first = await match.sit(ann)
    cy = match.channel.player("Cy")
    await cy.slash("challenge", player=ann.user)
    await ann.press("Accept", match.card)
    await match.sit(ann)
    rig.stack(cards("2 3") + " 4")
    assert "(5) · 30" in (await ann.slash("bet", amount="30")).told
    assert "(9) · 30" in (await ann.slash("hit")).told
    assert "no hints" in (await ann.slash("hint")).told
    assert "Place your bet" in first.text
    assert await ann.money() == (0, 0)


async def test_the_message_counts_rounds_within_discords_limits(rig, match):
    ann, _ = await match.accepted(rounds=20)
    await match.play(ann, *[10] * 8, hand=WIN)
    assert "**Ann** has played 8 of 20 rounds" in await match.redrawn()
    assert len(rig.discord.seen(route="channel")) == 2


async def test_finished_tables_leave_memory(rig, match):
    await match.accepted(rounds=1)
    await match.play(match.ann, 100, hand=WIN)
    assert not any(live.in_play for live in rig.bot.services.tables._memory)


async def test_a_duel_that_was_left_for_another_table_takes_no_typed_bet_or_move(rig, match):
    ann, _ = await match.accepted()
    table = await match.sit(ann)
    rig.stack(cards("10 6"))
    await ann.press("Bet 100", table)
    await rig.wait(HOUR)
    rig.stack(cards("10 6") + " 10")
    await ann.slash("blackjack")
    assert "bust" in (await ann.slash("hit")).answers[0].text
    await ann.slash("hit")
    table = await match.sit(ann)
    assert "(16)" in table.text
    assert "You lose 100" in (await ann.slash("stand")).told

    await ann.slash("blackjack")
    assert "two tables" in (await ann.slash("bet", amount="100")).told
    assert (await match.stored()).players[0].rounds_played == 1


@pytest.mark.both_databases
async def test_a_command_typed_before_play_offers_it_and_stakes_no_money(rig, match):
    ann, bo = await match.accepted()
    for command in ("hit", "bet"):
        (offer,) = (await ann.slash(command)).answers
        assert list(offer.buttons) == ["Play"]
    assert await ann.money() == (0, 0)
    assert "Duel, round 1" in (await ann.press("Play", offer)).told

    rig.stack(cards("10 6"))
    await bo.slash("blackjack", bet="100")
    assert "You lose $100" in (await bo.slash("stand")).answers[0].text
    await bo.slash("join")
    await bo.slash("bet", amount="100")
    assert await bo.money() == (300, 100)


async def test_a_waiting_duel_does_not_hide_the_shared_table(match):
    ann, _ = await match.accepted()
    await match.sit(ann)
    await ann.slash("join")
    assert "Anyone can sit in" in (await ann.slash("table")).answers[0].text
    await match.sit(ann)
    assert "Duel, round 1" in (await ann.slash("table")).told


async def test_no_round_decided_a_duel_that_was_won_on_forfeits(rig, match):
    ann, bo = await match.accepted()
    await match.play(ann, 100, 10, 10, 10, 10, hand=WIN)
    await match.play(bo, 10, 250)
    await rig.wait(DAY + 10)
    assert "**Ann** beats **Bo**" in match.says
    assert "decided it" not in match.says


async def test_a_table_that_ends_early_speaks_of_the_duel(rig, match):
    ann, bo = await match.accepted()
    assert "The result comes" in (await match.play(ann, 500, 500, hand=LOSE)).text
    await rig.wait(DAY - 120)
    table = await match.sit(bo)
    await rig.wait(130)
    assert table.screen.text.splitlines()[0] == "**Time is up.**"
