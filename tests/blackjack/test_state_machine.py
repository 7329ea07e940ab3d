"""Random play under random rules, with a referee watching."""

import itertools
import json

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from blackjack import Decision, Deck, Game, Hand, IllegalMove, Move, Phase, Rules
from blackjack.record import write_record
from blackjack.verify import verify
from tests.support.game import SEEDED, bets_under, rule_sets, secrets
from tests.support.referee import Referee, points

MOST_MOVES = 7 * 4 * 22
RARE_FIRST = [
    Move.SPLIT,
    Move.INSURE,
    Move.DOUBLE,
    Move.HIT,
    Move.SURRENDER,
    Move.STAND,
    Move.DECLINE,
]


def load(stored, decisions):
    table = json.loads(stored)
    rules = Rules(**table["rules"])
    deck = Deck(rules.decks, bytes.fromhex(table["secret"]), table["client_seed"])
    game = Game(rules, deck, dict(table["bets"]), together=table["together"])
    game.replay(map(Decision.from_dict, json.loads(decisions)))
    return game


def cards_of(deck):
    while True:
        yield deck.deal(Hand())


class Evening(RuleBasedStateMachine):
    """`game` is never reloaded and `twin` often is. Money moves as a caller would move it."""

    game = None

    @initialize(rules=rule_sets(), together=st.booleans(), secret=secrets, data=st.data())
    def open_table(self, rules, together, secret, data):
        self.rules, self.together, self.secret = rules, together, secret
        self.client_seeds = map(str, itertools.count())
        self.deal(data)

    @precondition(lambda self: self.game.phase is Phase.SETTLED)
    @rule(data=st.data())
    def deal(self, data):
        bets = data.draw(bets_under(self.rules))
        halves = st.sampled_from([20, 20, 4, 2, 1, 0])
        self.funds = {seat: bet * data.draw(halves) // 2 for seat, bet in bets.items()}
        self.brought = {seat: self.funds[seat] + bet for seat, bet in bets.items()}
        self.client_seed = next(self.client_seeds)
        seeds = {"secret": self.secret.hex(), "client_seed": self.client_seed}
        table = {"rules": self.rules.to_dict(), "bets": [*bets.items()], "together": self.together}
        self.stored = json.dumps(table | seeds)
        self.game, self.twin = load(self.stored, "[]"), load(self.stored, "[]")
        cards = cards_of(Deck(self.rules.decks, self.secret, self.client_seed))
        self.referee = Referee(self.rules, cards, bets, self.together)

    @rule(seat=st.integers(0, 8), move=st.sampled_from(Move))
    def try_any_move(self, seat, move):
        funds = self.funds.get(seat, 0)
        if move in self.referee.legal(seat, funds):
            self.make(seat, move)
        else:
            with pytest.raises(IllegalMove):
                self.game.play(seat, move, funds_cents=funds)

    @precondition(lambda self: self.game.acting_seats)
    @rule(data=st.data(), automatic=st.booleans(), hinted=st.booleans())
    def make_a_legal_move(self, data, automatic, hinted):
        seat = data.draw(st.sampled_from(self.referee.acting()))
        move = data.draw(st.sampled_from(self.choices(seat)))
        self.make(seat, move, automatic=automatic, hinted=hinted)

    @precondition(lambda self: self.game.acting_seats)
    @rule(chance=st.randoms(use_true_random=True))
    def finish_the_round(self, chance):
        while seats := self.referee.acting():
            assert len(self.game.decisions) < MOST_MOVES
            seat = chance.choice(seats)
            choices = self.choices(seat)
            self.make(seat, Move.SPLIT if Move.SPLIT in choices else chance.choice(choices))
            self.the_engine_and_the_referee_agree()

    @rule()
    def store_and_reload(self):
        self.twin = load(self.stored, json.dumps([made.to_dict() for made in self.twin.decisions]))

    def choices(self, seat):
        legal = self.referee.legal(seat, self.funds[seat])
        return [move for move in RARE_FIRST if move in legal]

    def make(self, seat, move, **marks):
        cost = self.game.cost(seat, move)
        for game in (self.game, self.twin):
            game.play(seat, move, funds_cents=self.funds[seat], **marks)
        self.funds[seat] -= cost
        self.referee.play(seat, move)

    @invariant()
    def the_engine_and_the_referee_agree(self):
        view = self.game.view(self.funds)
        assert self.game.acting_seats == self.referee.acting()
        assert (view.phase is Phase.SETTLED) == (not self.referee.acting())
        for seat in view.seats:
            assert set(seat.legal_moves) == self.referee.legal(seat.number, self.funds[seat.number])
            hands = [(list(map(points, hand.cards)), hand.stake_cents) for hand in seat.hands]
            assert hands == [(box.cards, box.stake) for box in self.referee.boxes[seat.number]]
        if view.phase is Phase.SETTLED:
            assert {seat.number: seat.net_cents for seat in view.seats} == self.referee.settle()
            assert list(map(points, view.house.cards)) == self.referee.house

    @invariant()
    def money_is_conserved(self):
        for seat in self.game.view().seats:
            assert self.funds[seat.number] >= 0
            assert self.funds[seat.number] + seat.staked_cents == self.brought[seat.number]
            assert type(seat.net_cents) is int
            assert seat.net_cents >= -seat.staked_cents

    @invariant()
    def every_card_dealt_is_on_the_table_once(self):
        on_table = sorted(map(str, self.game.view().face_up_cards()))
        assert on_table == sorted(str(card) for card in self.game.deck.dealt if card.face_up)

    @invariant()
    def a_reloaded_round_is_the_same_round(self):
        assert (self.twin.view(), self.twin.decisions) == (self.game.view(), self.game.decisions)

    @invariant()
    def a_settled_round_verifies(self):
        if self.game.phase is Phase.SETTLED:
            assert (
                verify(write_record(self.game, self.secret, self.client_seed)) == self.game.view()
            )


TestEvening = Evening.TestCase
TestEvening.settings = settings(SEEDED, max_examples=150, stateful_step_count=30)
