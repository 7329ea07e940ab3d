"""The record of a settled round: enough for anyone to deal and play it again."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

from blackjack.cards import Card
from blackjack.deck import StackedDeck
from blackjack.game import Game
from blackjack.moves import Decision, Phase
from blackjack.rules import LIMIT_KEYS, Rules
from blackjack.shuffle import commitment
from blackjack.view import RoundView, SeatView

RECORD_VERSION = 1
REQUIRED_RULES = ("preset", "decks", *LIMIT_KEYS)
"""Any other rule key that a record lacks has its default in `Rules`, which is how the game is
played without that rule. So a new key needs no new version, as long as its default is that."""


class NewerRecord(ValueError):
    """Its version is one that a later release writes."""


def is_newer(record: Mapping[str, Any]) -> bool:
    version = record.get("version")
    return type(version) is int and version > RECORD_VERSION


def write_record(game: Game, secret: bytes, client_seed: str) -> dict[str, Any]:
    """The round as JSON values. docs/fairness.md describes the keys."""
    if game.phase is not Phase.SETTLED:
        raise ValueError("a record shows the hole card, so the round must be settled")
    return {
        "version": RECORD_VERSION,
        "commitment": commitment(secret),
        "secret": secret.hex(),
        "client_seed": client_seed,
        "rules": game.rules.to_dict(),
        "pace": "together" if game.together else "turns",
        "bets": [{"seat": seat, "cents": one.bet_cents} for seat, one in game.players.items()],
        "cards": [str(card) for card in game.deck.dealt],
        "moves": [decision.to_dict() for decision in game.decisions],
        "payouts": [_payout(seat) for seat in game.view().seats],
    }


def _payout(seat: SeatView) -> dict[str, Any]:
    return {
        "seat": seat.number,
        # Without these, a hit could be moved to another hand unnoticed if the results held.
        "hands": [" ".join(map(str, hand.cards)) for hand in seat.hands],
        "outcomes": [hand.result.outcome.value for hand in seat.hands if hand.result],
        "staked_cents": seat.staked_cents,
        "net_cents": seat.net_cents,
    }


@dataclass(frozen=True, slots=True)
class Replay:
    """Plays a trusted record again from its listed cards. `blackjack.verify` checks the others."""

    rules: Rules
    together: bool
    bets: Mapping[int, int]
    cards: tuple[Card, ...]
    decisions: tuple[Decision, ...]

    @classmethod
    def of(cls, record: Mapping[str, Any]) -> Self:
        """The one reader of records, for every version up to `RECORD_VERSION`."""
        if is_newer(record):
            raise NewerRecord(f"a record of version {record['version']} needs a newer Holecard")
        return cls(
            Rules(**record["rules"]),
            record["pace"] == "together",
            {bet["seat"]: bet["cents"] for bet in record["bets"]},
            tuple(map(Card.parse, record["cards"])),
            tuple(map(Decision.from_dict, record["moves"])),
        )

    def steps(self) -> Iterator[tuple[RoundView, Decision]]:
        """Each decision, with the table and the choices that its player had."""
        game = self._deal()
        for decision in self.decisions:
            yield game.view({decision.seat: 0} if decision.short_of_money else None), decision
            game.replay([decision])

    def showdown(self) -> RoundView:
        game = self._deal()
        game.replay(self.decisions)
        return game.view()

    def _deal(self) -> Game:
        return Game(self.rules, StackedDeck(self.cards), self.bets, together=self.together)
