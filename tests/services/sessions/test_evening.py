"""An evening at one table: Same bet, running totals, remarks, and what a closed table leaves."""

import random

import pytest

from bot.services.sessions import evening
from tests.support.rig.tournament import LOSE, PUSH, WIN, Night, cards


async def play(rig, *plays):
    """A round at the shared table, in which each player stands on a hand, in seat order."""
    rig.stack(cards(*(hand for _, hand, _ in plays)))
    for player, _, bet in plays:
        await player.slash("bet", amount=str(bet))
    if "Deal now" in plays[0][0].channel.table.buttons:
        await plays[0][0].press("Deal now")
    for player, _, _ in plays:
        await player.press("Stand")


async def alone(rig, player, hand, bet=10):
    rig.stack(cards(hand))
    await player.slash("blackjack", bet=str(bet))
    await player.press("Stand")
    return player.channel.table.screen.headline


@pytest.fixture
async def friends(rig, channel):
    """After three rounds, Ann is $110 up and Bo $60 down."""
    ann, bo = await channel.seated(2, rules="casino")
    for hand, bet in (WIN, 30), (WIN, 100), (LOSE, 20):
        await play(rig, (ann, hand, bet), (bo, LOSE, 20))
    return ann, bo


SUMMARY = [
    "**The evening, after 3 rounds**",
    "👑 Ann **+$110**",
    "Bo **−$60**",
    "Best hand: Ann's 10♠ 10♠ (20), **+$100**",
]


def summary_in(message):
    return message.screen.text.partition("\n\n")[2].replace(" · ", "\n").splitlines()


async def won_cents(rig, player):
    sql = (
        "SELECT SUM(entries.balance_cents + entries.held_cents) FROM entries"
        " JOIN players USING (account_id) WHERE user_id = $1 AND kind = 'settlement'"
    )
    return (await rig.real_database.read(lambda tx: tx.run(sql, player.user.id)))[0][0]


@pytest.mark.both_databases
async def test_three_friends_play_ten_rounds_with_one_press_a_bet(rig, channel):
    players, bets, chance = await channel.seated(3, rules="casino"), (10, 30, 50), random.Random(1)
    await play(rig, *zip(players, (WIN, LOSE, PUSH), bets, strict=True))
    for number in range(2, 11):
        if number % 4 == 0:
            await rig.kill()
            await rig.wait(evening.LONGEST_PAUSE_SECONDS + 1)
            await rig.add_bot()
        rig.stack(cards(*chance.choices([WIN, LOSE, PUSH], k=3)))
        last = channel.table
        hands = last.screen.lines
        for player in chance.sample(players, 3):
            assert last.screen.lines == hands
            await player.press("Same bet")
        assert [(await one.money())[1] for one in players] == list(bets)
        for player in players:
            await player.press("Stand")
        in_ledger = {seat: await won_cents(rig, one) for seat, one in enumerate(players, 1)}
        assert channel.table.screen.totals_cents == in_ledger


async def test_same_bet_takes_no_more_room_and_offers_a_newcomer_amounts(channel, friends):
    await friends[0].press("Play again · $20")
    rows = [[one["label"] for one in row["components"]] for row in channel.table.rows]
    assert rows == [["Same bet", "Bet $10", "Bet $50"], ["Bet $100", "Other…", "Join", "Leave"]]
    assert "How much will you bet?" in (await channel.player("Cy").press("Same bet")).told


async def test_a_total_is_only_of_play_here_and_follows_its_player_to_another_seat(
    rig, channel, friends
):
    (ann, bo), cy = friends, channel.player("Cy")
    await ann.slash("leave")
    await ann.slash("daily")
    await alone(rig, ann.at(channel.neighbour()), WIN)
    await cy.slash("join")
    await ann.slash("join")
    await play(rig, (cy, PUSH, 10), (bo, WIN, 10), (ann, LOSE, 10))
    assert channel.table.screen.totals_cents == {1: 0, 2: -50_00, 3: 100_00}
    assert channel.table.screen.headline == "**The house has 19.** ▲▼ so far"


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize("how", ["leave", "close", "idle"])
async def test_a_closed_table_leaves_the_totals_and_best_hand(
    rig, channel, friends, how, restarted
):
    if how == "leave":
        await friends[0].slash("leave")
    if restarted:
        await rig.restart()
    if how == "idle":
        await rig.wait(301)
    else:
        await (friends[1] if how == "leave" else channel.admin()).slash(how)
    assert summary_in(channel.table) == SUMMARY


async def test_a_table_that_was_left_idle_shows_nobody_as_waiting(rig, channel, friends):
    rig.stack(cards(WIN))
    await friends[0].slash("bet", amount="10")
    await rig.wait(180)
    assert "in next round" in channel.table.text
    await rig.wait(301)
    assert "every seat is free" in channel.table.text
    assert "in next round" not in channel.table.text


async def test_the_next_evening_starts_level_and_leaves_the_last_ones_summary(
    rig, channel, friends
):
    await rig.wait(301)
    last = channel.table
    await rig.restart()
    for player in friends:
        await player.slash("join")
    assert last.screen.is_folded
    assert summary_in(last) == SUMMARY
    for _ in range(2):
        await play(rig, *((player, WIN, 10) for player in friends))
    assert channel.table.screen.totals_cents == {1: 20_00, 2: 20_00}
    await channel.admin().slash("close")
    assert summary_in(channel.table) == []


@pytest.mark.parametrize("order", ["seated", "left earlier", "last to go"])
async def test_a_forgotten_player_is_left_out(rig, channel, friends, order):
    ann, bo = friends
    if order != "seated":
        await (ann if order == "left earlier" else bo).slash("leave")
    (question,) = (await ann.slash("forgetme")).answers
    await ann.press("Yes, forget me", question)
    if order != "last to go":
        await bo.slash("leave")
    assert summary_in(channel.table) == [SUMMARY[0], "Bo **−$60**"]


async def test_a_busy_table_remembers_only_its_latest_players(rig, channel, friends, monkeypatch):
    monkeypatch.setattr(evening, "MOST_PLAYERS", 2)
    (ann, bo), cy = friends, channel.player("Cy")
    await ann.slash("leave")
    await cy.slash("join")
    await play(rig, (cy, WIN, 10), (bo, PUSH, 10))
    await channel.admin().slash("close")
    assert summary_in(channel.table)[1:] == ["👑 Cy **+$10**", *SUMMARY[2:]]


async def test_ones_own_total_is_in_the_headline_until_a_long_pause(rig, channel):
    ann = channel.player()
    assert await alone(rig, ann, WIN) == "**You win $10.** The house has 19."
    assert await alone(rig, ann, LOSE, 30) == "**You lose $30.** ▼$20 so far"
    assert channel.table.screen.bankrolls_cents == {1: 480_00}
    await rig.wait(evening.LONGEST_PAUSE_SECONDS + 1)
    assert await alone(rig, ann, PUSH) == "**You push.** The house has 19."


async def test_every_fifth_win_in_a_row_is_remarked_on_and_a_push_ends_the_run(rig, channel):
    ann = channel.player()
    headlines = [await alone(rig, ann, hand) for hand in [WIN] * 4 + [PUSH] + [WIN] * 10]
    assert {number: one for number, one in enumerate(headlines, 1) if "🎉" in one} == {
        10: "🎉 **5 wins in a row!** ▲$90 so far",
        15: "🎉 **10 wins in a row!** ▲$140 so far",
    }


@pytest.mark.parametrize(
    ("draws", "said"), [("4 5 7", True), ("9 7", False), ("4 5 6", False), ("4 5 8", False)]
)
async def test_only_a_21_of_five_cards_is_remarked_on(rig, channel, draws, said):
    ann, bo = await channel.dealt(2, f"10 2 10 10 3 9 {draws}")
    await ann.press("Stand")
    for _ in draws.split():
        await bo.press("Hit")
    if "Stand" in channel.table.buttons:
        await bo.press("Stand")
    await rig.restart()
    await channel.admin().slash("settings rules", min_bet=200)  # It redraws the showdown.
    remark = "🎉 **Bo makes 21 in 5 cards!**"
    assert channel.table.screen.headline == (remark if said else "**The house has 19.**")


@pytest.mark.both_databases
async def test_a_biggest_win_must_beat_all_before_it_and_is_not_a_beginners(rig, channel):
    ann = channel.player()
    hands = [(WIN, 10), (WIN, 50)] + [(PUSH, 10)] * (evening.HANDS_BEFORE_A_RECORD - 2)
    assert [one for one in hands if "🎉" in await alone(rig, ann, *one)] == []
    await ann.slash("join", rules="casino")
    said = []
    for bet in 50, 60, 60:
        await play(rig, (ann, WIN, bet))
        said.append("Ann's biggest win yet!" in channel.table.screen.headline)
    assert said == [False, True, False]


async def test_a_tournament_has_no_evening(rig, channel):
    night = Night(channel)
    ann, bo = await night.started(2)
    for _ in range(2):
        await night.final_round((ann, WIN, 100), (bo, LOSE, 100))
    assert channel.table.screen.totals_cents == {}
    assert "→ 1,200" in channel.table.text
