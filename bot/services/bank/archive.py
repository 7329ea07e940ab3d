"""Looking back: history, stats, leaderboards and the records of rounds."""

import math
from dataclasses import dataclass
from functools import partial

from bot.services import refusals
from bot.services.caller import DIRECT_MESSAGES, Caller
from bot.services.clock import Clock, LoopClock
from bot.storage import accounts, bans, duels, history, leaderboards, rounds, stacks, stats, weeks
from bot.storage.accounts import Account
from bot.storage.database import Database, Transaction
from bot.storage.history import Dealings, Movement
from bot.storage.leaderboards import Board, Ranking
from bot.storage.rounds import StoredRound
from bot.storage.stats import Stats
from bot.storage.upkeep import pruning

HISTORY_PAGE_SIZE = 10
CHART_POINTS = 200


@dataclass(frozen=True, slots=True)
class HistoryPage:
    page: int
    has_more: bool
    movements: list[Movement]


@dataclass(frozen=True, slots=True)
class Statement:
    """What an admin sees of one player."""

    name: str | None
    """None if they have no account."""
    ban_reason: str | None
    """None unless they are banned."""
    history: HistoryPage
    dealings: list[Dealings]


@dataclass(frozen=True, slots=True)
class Career:
    stats: Stats
    worth_over_time: list[tuple[int, int]]
    """Unix seconds and cents, oldest first."""


class Archive:
    def __init__(self, database: Database, clock: Clock | None = None) -> None:
        self._database = database
        self._clock = clock or LoopClock()

    async def history(self, caller: Caller, page: int) -> HistoryPage:
        """A page past the end gives the last one."""

        async def work(transaction: Transaction) -> HistoryPage:
            account = await accounts.find(transaction, caller.guild_id, caller.user_id)
            return await _history_of(transaction, account, page)

        return await self._database.read(work)

    async def statement(self, guild_id: int, user_id: int, page: int) -> Statement:
        async def work(transaction: Transaction) -> Statement:
            account = await accounts.find(transaction, guild_id, user_id)
            account_id = account.id if account else 0
            is_banned = await bans.among(transaction, guild_id, [user_id])
            return Statement(
                account.name if account else None,
                await bans.reason_for(transaction, account_id) if is_banned else None,
                await _history_of(transaction, account, page),
                await history.dealings(transaction, account_id),
            )

        return await self._database.read(work)

    async def career(self, guild_id: int, user_id: int) -> Career:
        await self.decide_weeks(guild_id)

        async def work(transaction: Transaction) -> Career:
            account = await accounts.find(transaction, guild_id, user_id)
            if account is None:
                return Career(Stats(), [])
            recent = await history.movements(transaction, account.id, limit=CHART_POINTS)
            points = [(one.made_at, one.worth_after_cents) for one in reversed(recent)]
            return Career(await stats.read(transaction, account.id), points)

        return await self._database.read(work)

    async def ranking(self, caller: Caller, board: Board, page: int) -> Ranking:
        return await self._database.read(
            lambda tx: leaderboards.rank(tx, board, caller.guild_id, caller.user_id, page)
        )

    async def week_ranking(self, caller: Caller, page: int, board: Board = Board.NET) -> Ranking:
        week = await self.decide_weeks(caller.guild_id)
        return await self._database.read(
            lambda tx: leaderboards.rank_week(
                tx, week, caller.guild_id, caller.user_id, page, board
            )
        )

    async def decide_weeks(self, guild_id: int | None = None) -> int:
        """Give finished weeks their champions, in one server or in all. Returns this week.

        A week's figures last only through the next, so housekeeping calls this too.
        """
        this_week = weeks.week_of(self._clock.now())
        undecided = partial(weeks.undecided, this_week=this_week, guild_id=guild_id)
        while due := await self._database.read(undecided):
            for server, week in due:
                await self._database.write(partial(weeks.decide, guild_id=server, week=week))
        return this_week

    async def round(self, caller: Caller, round_id: int | None) -> StoredRound:
        """A settled round that the caller may see. With no id, their last in a duel."""

        async def work(transaction: Transaction) -> StoredRound:
            wanted = round_id or await duels.last_round_id(
                transaction, caller.guild_id, caller.user_id
            )
            return await _visible_round(transaction, caller, wanted)

        return await self._database.read(work)

    async def was_for_chips(self, stored: StoredRound) -> bool:
        return await self._database.read(lambda tx: stacks.any_among(tx, stored.accounts.values()))

    async def own_round(self, caller: Caller, round_id: int | None) -> tuple[StoredRound, int]:
        """A round that the caller played, by default their last, and their seat in it."""

        async def work(transaction: Transaction) -> tuple[StoredRound, int]:
            account = await accounts.find(transaction, caller.guild_id, caller.user_id)
            last = await history.last_round_id(transaction, account.id) if account else None
            in_duel = await duels.last_round_id(transaction, caller.guild_id, caller.user_id)
            latest = max(filter(None, (last, in_duel)), default=None)
            stored = await _visible_round(transaction, caller, round_id or latest)
            if seat := await _seat_played(transaction, caller, stored):
                return stored, seat
            if duel := await duels.part_of(transaction, stored.accounts.values()):
                if account and account.id == duel.owner_id:
                    return stored, next(iter(stored.accounts))
            elif await stacks.any_among(transaction, stored.accounts.values()):
                raise refusals.RoundWasForChips(stored.id)
            raise refusals.NotYourRound(round_id=stored.id)

        return await self._database.read(work)


async def _history_of(transaction: Transaction, account: Account | None, page: int) -> HistoryPage:
    if account is None:
        return HistoryPage(1, False, [])
    found = await _history_page(transaction, account.id, page)
    if found.movements:
        return found
    count = await history.count_movements(transaction, account.id)
    return await _history_page(
        transaction, account.id, max(math.ceil(count / HISTORY_PAGE_SIZE), 1)
    )


async def _history_page(transaction: Transaction, account_id: int, page: int) -> HistoryPage:
    skip = (page - 1) * HISTORY_PAGE_SIZE
    found = await history.movements(transaction, account_id, limit=HISTORY_PAGE_SIZE + 1, skip=skip)
    return HistoryPage(page, len(found) > HISTORY_PAGE_SIZE, found[:HISTORY_PAGE_SIZE])


async def _visible_round(
    transaction: Transaction, caller: Caller, round_id: int | None
) -> StoredRound:
    if round_id is None:
        raise refusals.NoRoundYet
    stored = await rounds.find(transaction, round_id)
    if stored is None and (before := await pruning.pruned_before(transaction, round_id)):
        raise refusals.RoundPruned(round_id=round_id, kept_from_at=before)
    if stored is None or not await _may_see(transaction, caller, stored):
        raise refusals.NoSuchRound(round_id=round_id)
    if not stored.record:
        raise refusals.RoundUnderWay(round_id=round_id)
    duel = await duels.part_of(transaction, stored.accounts.values())
    if duel and not duel.is_over:
        raise refusals.RoundInADuel(round_id)
    return stored


async def _may_see(transaction: Transaction, caller: Caller, stored: StoredRound) -> bool:
    """A server's rounds are open to its members. A player's own go with them, wherever they are."""
    if stored.guild_id != DIRECT_MESSAGES:
        return stored.guild_id == caller.guild_id
    here = stored.channel_id == caller.channel_id
    return here or await _seat_played(transaction, caller, stored) is not None


async def _seat_played(transaction: Transaction, caller: Caller, stored: StoredRound) -> int | None:
    account = await accounts.find(transaction, stored.guild_id, caller.user_id)
    seats = {account_id: seat for seat, account_id in stored.accounts.items()}
    return seats.get(account.id) if account else None
