"""How a table's run of rounds is going: each player's total, the best hand, and what is rare.

These are tuples so that they go into the table's JSON as they are.
"""

from collections.abc import Collection, Iterator, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from blackjack import RoundView, SeatView
from blackjack.hand import TWENTY_ONE

ROUNDS_TO_SUM_UP = 3
MOST_PLAYERS = 25
"""Past this, whoever played longest ago is dropped."""
LONGEST_PAUSE_SECONDS = 3 * 3600
"""A personal table never closes, so a pause is what ends its evening."""
WINS_TO_REMARK = 5
CARDS_TO_REMARK = 5
HANDS_BEFORE_A_RECORD = 20
"""Until then, a player's biggest win is nothing rare."""


class Tally(NamedTuple):
    account_id: int
    net_cents: int = 0
    rounds: int = 0
    wins_in_a_row: int = 0
    biggest_win_cents: int = 0


class BestHand(NamedTuple):
    """The one that won most, or the first of several that did."""

    account_id: int
    cards: str
    total: int
    net_cents: int


class Rarity(StrEnum):
    LONG_21 = "long 21"
    BIGGEST_WIN = "biggest win"
    WINS_IN_A_ROW = "wins in a row"


class Remark(NamedTuple):
    rarity: Rarity
    seat: int
    how_many: int = 0
    """Cards, or wins."""


class Evening(NamedTuple):
    rounds: int = 0
    last_round_at: int = 0
    tallies: tuple[Tally, ...] = ()
    """The most recent player's is last."""
    best_hand: BestHand | None = None
    remark: Remark | None = None
    """On the last round."""

    @classmethod
    def from_json(cls, stored: list[Any]) -> "Evening":
        rounds, last_round_at, tallies, best_hand, remark = stored
        return cls(
            rounds,
            last_round_at,
            tuple(Tally(*one) for one in tallies),
            best_hand and BestHand(*best_hand),
            remark and Remark(Rarity(remark[0]), *remark[1:]),
        )

    @property
    def account_ids(self) -> set[int]:
        """Everyone whom it may name."""
        ids = {one.account_id for one in self.tallies}
        return ids | {self.best_hand.account_id} if self.best_hand else ids

    def tally_of(self, account_id: int) -> Tally:
        found = (one for one in self.tallies if one.account_id == account_id)
        return next(found, None) or Tally(account_id)

    def only(self, account_ids: Collection[int]) -> "Evening":
        """Without the players who have been forgotten."""
        best = self.best_hand
        return self._replace(
            tallies=tuple(one for one in self.tallies if one.account_id in account_ids),
            best_hand=best if best and best.account_id in account_ids else None,
        )

    def as_of(self, now: float) -> "Evening":
        return self if now - self.last_round_at <= LONGEST_PAUSE_SECONDS else Evening()

    def after(
        self,
        settled: RoundView,
        accounts: Mapping[int, int],
        record_seats: Collection[int],
        now: float,
    ) -> "Evening":
        """`accounts` is by seat. `record_seats` have just had their players' biggest wins."""
        played = [(one, _added(self.tally_of(accounts[one.number]), one)) for one in settled.seats]
        others = [one for one in self.tallies if one.account_id not in accounts.values()]
        tallies = (*others, *(tally for _, tally in played))[-MOST_PLAYERS:]
        best = self.best_hand
        for seat, tally in played:
            for hand in seat.hands:
                if hand.result and hand.result.net_cents > (best.net_cents if best else 0):
                    cards = " ".join(map(str, hand.cards))
                    best = BestHand(tally.account_id, cards, hand.total, hand.result.net_cents)
        remark = next(_remarks(played, record_seats), None)
        return Evening(self.rounds + 1, int(now), tallies, best, remark)


def _added(tally: Tally, seat: SeatView) -> Tally:
    net_cents = seat.net_cents
    return Tally(
        tally.account_id,
        tally.net_cents + net_cents,
        tally.rounds + 1,
        tally.wins_in_a_row + 1 if net_cents > 0 else 0,
        max(tally.biggest_win_cents, net_cents),
    )


def _remarks(
    played: list[tuple[SeatView, Tally]], record_seats: Collection[int]
) -> Iterator[Remark]:
    """The rarest kind first, since a showdown has room for one."""
    for number in record_seats:
        yield Remark(Rarity.BIGGEST_WIN, number)
    for seat, _ in played:
        for hand in seat.hands:
            if hand.total == TWENTY_ONE and len(hand.cards) >= CARDS_TO_REMARK:
                yield Remark(Rarity.LONG_21, seat.number, len(hand.cards))
    for seat, tally in played:
        if tally.wins_in_a_row and tally.wins_in_a_row % WINS_TO_REMARK == 0:
            yield Remark(Rarity.WINS_IN_A_ROW, seat.number, tally.wins_in_a_row)
