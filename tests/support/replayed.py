"""A stored round, played again a move at a time, to hold against what its players saw."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from blackjack import Deck, Game, RoundView
from blackjack.record import Replay
from blackjack.shuffle import commitment
from tests.support.screen import MOVE_LABELS, Position


class Choice(NamedTuple):
    """A move, with the cards that it was meant for, or applied to."""

    round_id: int
    seat: int
    label: str
    hands: tuple

    @classmethod
    def on(cls, screen, seat, label):
        return cls(screen.round_id, seat, label, tuple(screen.position.hands.get(seat, ())))


@dataclass
class Replayed:
    round_id: int
    commitment: str
    bets_cents: dict
    decisions: list
    views: list[RoundView]
    """After the deal and after each decision."""

    @classmethod
    def of_record(cls, round_id, record):
        played, secret = Replay.of(record), bytes.fromhex(record["secret"])
        deck = Deck(played.rules.decks, secret, record["client_seed"])
        game = Game(played.rules, deck, played.bets, together=played.together)
        return cls._replay(round_id, secret, played.bets, game, played.decisions)

    @classmethod
    def on_table(cls, table):
        bets_cents = {seat.number: seat.bet_cents for seat in table.bettors}
        dealt = (table.new_game(), table.game.decisions) if table.game else ()
        return cls._replay(table.round_id, table.secret, bets_cents, *dealt)

    @classmethod
    def _replay(cls, round_id, secret, bets_cents, game=None, decisions=()):
        views = [game.view()] if game else []
        for decision in decisions:
            game.replay([decision])
            views.append(game.view())
        return cls(round_id, commitment(secret), bets_cents, list(decisions), views)

    @property
    def positions(self):
        return [Position.of(view) for view in self.views]

    @property
    def choices(self):
        """The moves that players made for themselves."""
        return Counter(
            Choice(self.round_id, one.seat, MOVE_LABELS[one.move], tuple(before.hands[one.seat]))
            for one, before in zip(self.decisions, self.positions, strict=False)
            if not one.automatic
        )
