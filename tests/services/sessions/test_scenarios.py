"""Faults that players of other blackjack games have reported, each with its right result.

Casino rules, a bankroll of $1,000 and a bet of $100, unless a test says otherwise.
"""

import re

import pytest

from blackjack import Deck
from blackjack.cards import parse_cards
from bot.storage import accounts, ledger
from bot.storage.ledger import Entry, Kind
from tests.support.simulated.evening import (
    CALLBACK,
    balances,
    bet_all,
    configure,
    deal,
    pinged,
    refused,
    seat,
    set_bankroll,
    skip_grading,
)
from tests.support.simulated.server import buttons_of, text_of


@pytest.fixture(autouse=True)
async def casino(server):
    await configure(server, "table", default_rules="casino")
    await configure(server, "money", starting_bankroll=1000)


async def play(server, cards, *labels):
    (ann,) = await deal(server, cards)
    for label in labels:
        await ann.press(label)
    return ann


async def test_two_aces_and_a_ten_are_a_hard_12_and_the_turn_goes_on(server):
    await play(server, "A 10 A 7 10", "Hit")
    assert server.screen().hands["1 · Ann"] == ["A A 10 (12)"]
    assert server.screen().acting == ["Ann"]


async def test_three_aces_and_a_six_beat_17(server):
    ann = await play(server, "A 10 A 7 A 6", "Hit", "Hit", "Stand")
    assert server.screen().hands["1 · Ann"] == ["A A A 6 (19)"]
    assert await server.balance(ann) == 1100


async def test_a_tie_makes_no_money(server):
    ann = await play(server, "10 9 8 9", "Stand")
    assert "push" in server.screen().lines["1 · Ann"]
    assert await server.balance(ann) == 1000


async def test_21_on_a_split_ace_wins_even_money(server):
    ann = await play(server, "A 10 A 9 K 5", "Split")
    first, second, *_ = server.screen().lines["1 · Ann"].splitlines()
    assert "+$100" in first
    assert "−$100" in second
    assert await server.balance(ann) == 1000


async def test_split_hands_are_paid_one_by_one(server):
    ann = await play(server, "8 9 8 10 6 K A", "Split", "Hit", "Stand")
    first, second, *_ = server.screen().lines["1 · Ann"].splitlines()
    assert "bust" in first
    assert "push" in second
    assert await server.balance(ann) == 900


async def test_a_pair_cannot_be_split_after_a_hit(server):
    ann = await play(server, "4 9 4 10 K", "Hit")
    assert "first two cards" in await refused(server, ann.slash("split"))


async def test_a_pair_cannot_be_split_with_50_dollars_left(server):
    ann = server.player("Ann")
    await set_bankroll(server, ann, 150)
    await bet_all(server, [ann], "8 9 8 10")
    assert "$50" in await refused(server, ann.slash("split"))


async def test_insurance_makes_up_for_the_hand_that_a_natural_beats(server):
    ann = await play(server, "10 A 9 K", "Insure")
    assert await server.balance(ann) == 1000


@pytest.mark.parametrize("amount", ["0", "-1", "−1", "55.5", "1010", "1" * 12])
async def test_a_bad_amount_is_refused_with_the_limits(server, amount):
    ann = server.player("Ann")
    assert "$10 to $500" in await refused(server, ann.slash("bet", amount=amount))
    assert await server.balance(ann) == 1000


async def test_a_gift_does_not_cancel_a_hand(server):
    ann = await play(server, "10 10 6 10")

    async def give_a_dollar(transaction):
        account = await accounts.find(transaction, server.guild.id, ann.id)
        await ledger.post(transaction, Entry(account.id, Kind.GRANT, 100), now=0)

    await server.database.write(give_a_dollar)
    await ann.press("Stand")
    assert "$901" in server.screen().lines["1 · Ann"]
    assert await server.balance(ann) == 901


async def test_a_hand_outlasts_two_restarts(server):
    ann = await play(server, "10 10 6 9")
    await server.restart()
    await server.restart()
    await ann.slash("table")
    assert server.screen().hands == {"House": ["10 ??"], "1 · Ann": ["10 6 (16)"]}
    assert re.findall(r"\$\d+", text_of(await ann.slash("balance")))[:2] == ["$900", "$100"]


async def test_bystanders_draw_no_card(server):
    ann, bo = await deal(server, "10 10 10 6 9 8 2", 2)
    assert "Ann" in await refused(server, bo.press("Hit"))
    assert "/join" in await refused(server, server.player("Cy").press("Hit"))
    await ann.press("Hit")
    assert server.screen().hands["1 · Ann"] == ["10 6 2 (18)"]


async def test_a_hit_whose_answer_is_lost_draws_one_card_and_play_goes_on(server):
    ann = await play(server, "10 10 2 8 3 4")
    server.env.inject_error("POST", CALLBACK, status=404, code=10062)
    await ann.press("Hit")
    assert server.screen().hands["1 · Ann"] == ["10 2 3 (15)"]
    await ann.press("Hit")
    assert server.screen().hands["1 · Ann"] == ["10 2 3 4 (19)"]
    assert len(server.tables()) == 1


async def test_a_player_who_walks_away_stands_and_is_not_refunded(server):
    ann, bo = await deal(server, "10 10 10 6 9 8", 2)
    await server.wait(45)
    await bo.press("Stand")
    assert await balances(server, [ann, bo]) == [900, 1100]


async def test_a_round_decided_on_the_deal_is_shown_at_once_and_the_next_can_begin(server):
    ann = server.player("Ann")
    server.stack("A 9 K 7", "10 10 9 8")
    assert "$1,150" in text_of(await ann.slash("bet", amount="100"))
    await ann.slash("bet")
    assert server.screen().has_hole_card
    assert await server.balance(ann) == 1050


async def test_a_round_that_uses_up_its_deck_ends_normally(server, monkeypatch):
    # A stacked deck has no second pack, so this is a real one, with chosen cards on top.
    ranks = ["2", "3", "4", "5", "6", "7", "8"]
    pairs = [f"{rank}♣" for rank in ranks] + ["9♣"] + [f"{rank}♦" for rank in ranks] + ["9♦"]
    on_top = parse_cards(" ".join(pairs + [rank + suit for rank in ranks for suit in "♥♠"]))
    pack = on_top + [card for card in Deck().cards if card not in on_top]
    monkeypatch.setattr("blackjack.deck._ONE_DECK", pack)
    monkeypatch.setattr("blackjack.deck.draw_below", lambda *_: 0)
    skip_grading(monkeypatch)
    await configure(server, "rules", decks=1)
    players = {player.name: player for player in await seat(server, 7)}
    for player in players.values():
        await player.slash("bet", amount="100")
    while names := server.screen().acting:
        can_split = buttons_of(server.table())["Split"]
        await players[names[0]].press("Split" if can_split else "Hit")
    assert len(re.findall("[♣♦♥♠]", text_of(server.table()))) > 52
    assert not server.screen().has_hole_card


@pytest.mark.parametrize(
    "name", ["@everyone", "<@1234567890>", "**a** _b_ `c` ||d||", "[a](http://b) [c](http://d)"]
)
async def test_a_hostile_name_is_shown_as_typed_and_pings_nobody(server, name):
    rogue = server.add_member(server.env.create_user("rogue"), nick=name)
    bo = server.player("Bo")
    await rogue.slash("join")
    await bo.slash("join")
    await bet_all(server, [rogue, bo], "10 10 10 9 7 8")
    written = server.screen().seats[0].removeprefix("1 · ")
    assert re.sub(r"\\(.)", r"\1", written) == name
    assert not re.search(r"[*_`|\[\]<>@]", re.sub(r"\\.", "", written))
    assert server.screen().acting == [written]
    assert written in await refused(server, bo.press("Hit"))
    assert pinged(server) == []
