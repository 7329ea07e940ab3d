"""Insurance before and after the peek, and wins that are not whole dollars."""

import pytest

from blackjack import Game, Move, Rules, StackedDeck
from tests.support.game import BET, deal


@pytest.mark.parametrize(("hole_card", "net_cents"), [("K", BET), ("6", -BET // 2)])
def test_insurance_is_neither_won_nor_lost_until_everyone_has_answered(hole_card, net_cents):
    game = deal("10 9", "10 8", house=f"A {hole_card}")
    game.play(1, Move.INSURE)
    assert game.view().seat(1).insurance_net_cents == 0
    game.play(2, Move.DECLINE)
    assert game.view().seat(1).insurance_net_cents == net_cents


@pytest.mark.parametrize(("pays", "net_cents"), [("3:2", 10_50), ("6:5", 8_40)])
def test_a_blackjack_is_paid_to_the_cent(pays, net_cents):
    rules = Rules(blackjack_pays=pays, min_bet=1, bet_step=1)
    game = Game(rules, StackedDeck("A 9 K 9"), {1: 7_00})
    assert game.view().seat(1).net_cents == net_cents
