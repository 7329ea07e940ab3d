"""What there is to say of a duel that has been decided."""

from dataclasses import dataclass
from functools import partial

from blackjack import Move, RoundView
from blackjack.record import Replay
from bot.services.coaching.grading import Coaching
from bot.services.duels.stages import chips_cents
from bot.storage import duel_scores, duels, rounds
from bot.storage.database import Database, Transaction
from bot.storage.duels import Duel, Duellist
from bot.storage.rounds import StoredRound

_SEAT = 1
# The same mistakes may add up differently in their last digits.
_COST_DIGITS = 3


@dataclass(frozen=True, slots=True)
class PlayedRound:
    round_id: int
    showdown: RoundView
    moves: tuple[Move, ...]
    """Those that the player chose."""
    mistakes_bets: tuple[float, ...]
    """What each mistake cost, in bets, so that betting little does not pass for playing well."""

    @property
    def net_cents(self) -> int:
        return self.showdown.seats[0].net_cents


@dataclass(frozen=True, slots=True)
class Score:
    name: str | None
    chips_cents: int
    rounds: tuple[PlayedRound, ...]
    wins: int
    """In all their duels with the other player."""


@dataclass(frozen=True, slots=True)
class Result:
    scores: tuple[Score, Score]
    """The winner's comes first."""
    tied: bool
    stake_paid: bool

    @property
    def shared_rounds(self) -> list[tuple[PlayedRound, PlayedRound]]:
        """Only the deals that both played can be compared."""
        return list(zip(self.scores[0].rounds, self.scores[1].rounds, strict=False))

    @property
    def deciding_round(self) -> int | None:
        """The number of the round in which the winner gained most on the loser.

        None if the winner was not ahead in the rounds that both played.
        """
        gains = [won.net_cents - lost.net_cents for won, lost in self.shared_rounds]
        return gains.index(max(gains)) + 1 if sum(gains) > 0 and not self.tied else None

    def mistakes(self, score: Score) -> tuple[int, float]:
        """How many a player made in the shared rounds, and their cost in bets."""
        shared = score.rounds[: len(self.shared_rounds)]
        costs = [cost for one in shared for cost in one.mistakes_bets]
        return len(costs), round(sum(costs), _COST_DIGITS)


async def result_of(duel: Duel, database: Database, coaching: Coaching) -> Result:
    first, second = sorted(duel.players, key=lambda one: one.account_id != duel.winner_id)

    async def score(player: Duellist, other: Duellist) -> Score:
        stored, wins = await database.read(partial(_read, duel.id, player, other))
        played = tuple([await _played(one, coaching) for one in stored])
        return Score(player.name, chips_cents(player), played, wins)

    scores = await score(first, second), await score(second, first)
    return Result(scores, tied=duel.winner_id is None, stake_paid=bool(duel.stake_paid))


async def _read(
    duel_id: int, player: Duellist, other: Duellist, transaction: Transaction
) -> tuple[list[StoredRound], int]:
    ids = await duels.round_ids(transaction, duel_id, player.account_id)
    stored = sorted(await rounds.by_id(transaction, ids), key=lambda one: one.id)
    return stored, await duel_scores.wins(transaction, player.account_id, other.account_id)


async def _played(stored: StoredRound, coaching: Coaching) -> PlayedRound:
    grades = await coaching.review(stored, _SEAT)
    return PlayedRound(
        stored.id,
        Replay.of(stored.record).showdown(),
        tuple(grade.decision.move for grade in grades),
        tuple(grade.loss for grade in grades if not grade.correct),
    )
