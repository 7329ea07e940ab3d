"""Rankings within a server. Each board reads one index and nothing else.

A rank is a count of everyone ahead, and an index cannot jump to a place. So the asker is counted
first, and the page is then reached from the top or from the asker, whichever is nearer.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from typing import Literal

from bot.storage import bans, weeks
from bot.storage.database import Row, Transaction
from bot.storage.stats import MICROBETS

MIN_HANDS = 20
MIN_DECISIONS = 20
CAUTION_MICROBETS = MICROBETS
"""Added to everyone's mistakes, so that a short record must be much better to beat a long one."""
PAGE_SIZE = 10
_ANY_SCORE = 2**63 - 1


class Board(StrEnum):
    NET = "net"
    BANKROLL = "bankroll"
    WIN_RATE = "win_rate"
    SKILL = "skill"
    PUZZLE = "puzzle"


WEEKLY_BOARDS = (Board.NET, Board.SKILL, Board.PUZZLE)


@dataclass(frozen=True, slots=True)
class _Query:
    source: str
    key: str
    score: str
    listed: str
    out_of: str = "0"
    """A column of `stats`."""

    @property
    def rows(self) -> str:
        return f"FROM {self.source} WHERE guild_id = $1 AND {self.listed}"


def _skill(mistakes: str, decisions: str, also: str = "") -> _Query:
    score = f"(-({mistakes} + {CAUTION_MICROBETS}) / {decisions})"
    return _Query("stats", "account_id", score, f"{decisions} >= {MIN_DECISIONS}{also}", decisions)


def _puzzles(week: str) -> _Query:
    listed = f"week_puzzles > 0 AND puzzle_week = {week}"
    return _Query("stats", "account_id", "week_right_answers", listed, "week_puzzles")


def _of_week(board: Board, week: int) -> _Query:
    match board:
        case Board.NET:
            column, net = weeks.columns_of(week)
            return _Query("stats", "account_id", net, f"{column} = {week:d}")
        case Board.SKILL:
            return _skill(
                "week_mistakes_microbets", "week_decisions", f" AND skill_week = {week:d}"
            )
        case Board.PUZZLE:
            return _puzzles(f"{week:d}")
    raise ValueError(f"the {board} board has no weeks")


_QUERIES = {
    Board.NET: _Query("stats", "account_id", "net_cents", "hands > 0"),
    Board.BANKROLL: _Query(
        "accounts", "id", "(balance_cents + held_cents)", "closed = 0 AND role = 'player'"
    ),
    Board.WIN_RATE: _Query(
        "stats", "account_id", "(wins * 1000000 / hands)", f"hands >= {MIN_HANDS}"
    ),
    Board.SKILL: _skill("mistakes_microbets", "decisions"),
    # Only the latest week's are kept.
    Board.PUZZLE: _puzzles("(SELECT MAX(puzzle_week) FROM stats WHERE guild_id = $1)"),
}


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    user_id: int
    name: str
    score: int
    """Cents, wins per million hands, right answers, or minus the microbets lost per decision."""
    out_of: int = 0
    """How many decisions or puzzles the score comes from, on those boards."""


@dataclass(frozen=True, slots=True)
class Ranking:
    board: Board
    page: int
    has_more: bool
    standings: list[Standing]
    own: Standing | None
    week: int | None = None
    """The week that is ranked, unless it is all time."""
    last_champion: weeks.Champion | None = None


@dataclass(frozen=True, slots=True)
class _Asker:
    standing: Standing
    higher: int
    """How many have a higher score."""


async def rank(
    transaction: Transaction, board: Board, guild_id: int, user_id: int, page: int
) -> Ranking:
    """One page of a board, from 1, with the asker's own place. Ties go to the older account.

    A page past the end gives the last one.
    """
    return await _rank(transaction, board, _QUERIES[board], guild_id, user_id, page)


async def rank_week(
    transaction: Transaction,
    week: int,
    guild_id: int,
    user_id: int,
    page: int,
    board: Board = Board.NET,
) -> Ranking:
    """The same for one week. Net winnings come with the champion of the week before."""
    ranking = await _rank(transaction, board, _of_week(board, week), guild_id, user_id, page)
    champion = await weeks.champion(transaction, guild_id, week - 1) if board is Board.NET else None
    return replace(ranking, week=week, last_champion=champion)


async def _rank(
    transaction: Transaction, board: Board, query: _Query, guild_id: int, user_id: int, page: int
) -> Ranking:
    if await bans.any_in(transaction, guild_id):  # The condition slows the counting.
        query = replace(query, listed=f"{query.listed} AND {bans.not_banned(query.key)}")
    asker = await _find_asker(transaction, query, guild_id, user_id)
    found = await _from_page(transaction, query, guild_id, page, asker)
    if page > 1 and not found:
        ((listed,),) = await transaction.run(f"SELECT COUNT(*) {query.rows}", guild_id)
        page = max(math.ceil(listed / PAGE_SIZE), 1)
        found = await _from_page(transaction, query, guild_id, page, asker)
    own = asker.standing if asker else None
    return Ranking(board, page, len(found) > PAGE_SIZE, found[:PAGE_SIZE], own)


async def _find_asker(
    transaction: Transaction, query: _Query, guild_id: int, user_id: int
) -> _Asker | None:
    rows = await transaction.run(
        f"SELECT {query.key}, name, {query.score}, {query.out_of} FROM {query.source} JOIN"
        " (SELECT account_id AS asker_id, name FROM players WHERE guild_id = $1 AND user_id = $2)"
        f" AS asker ON asker_id = {query.key} WHERE {query.listed}",
        guild_id,
        user_id,
    )
    if not rows:
        return None
    account_id, name, score, out_of = rows[0]
    ((higher, tied_ahead),) = await transaction.run(
        f"SELECT (SELECT COUNT(*) {query.rows} AND {query.score} > $2),"
        f" (SELECT COUNT(*) {query.rows} AND {query.score} = $2 AND {query.key} < $3)",
        guild_id,
        score,
        account_id,
    )
    return _Asker(Standing(higher + tied_ahead + 1, user_id, name, score, out_of), higher)


async def _from_page(
    transaction: Transaction, query: _Query, guild_id: int, page: int, asker: _Asker | None
) -> list[Standing]:
    """The page's standings and the next one, if there is one."""
    start = (page - 1) * PAGE_SIZE
    stop = start + PAGE_SIZE + 1
    take = partial(_take, transaction, query, guild_id)
    if asker is None or start <= asker.higher // 2:
        rows = await take("<=", _ANY_SCORE, start, stop)
    else:
        score, higher = asker.standing.score, asker.higher
        above = await take(">", score, higher - stop, higher - start)
        rows = [*above, *await take("<=", score, start - higher, stop - higher)]
    return [Standing(place, *row) for place, row in enumerate(rows, start + 1)]


async def _take(
    transaction: Transaction,
    query: _Query,
    guild_id: int,
    side: Literal[">", "<="],
    score: int,
    start: int,
    stop: int,
) -> Sequence[Row]:
    """Players on one side of a score, sliced counting away from it, and given best first."""
    start = max(start, 0)
    if stop <= start:
        return []
    away = f"{query.score}, {query.key} DESC" if side == ">" else f"{query.score} DESC, {query.key}"
    return await transaction.run(
        "SELECT user_id, name, score,"
        f" (SELECT {query.out_of} FROM stats WHERE account_id = listed_id)"
        f" FROM (SELECT {query.key} AS listed_id, {query.score} AS score"
        f" {query.rows} AND {query.score} {side} $2 ORDER BY {away} LIMIT $3 OFFSET $4) AS page"
        " JOIN players ON account_id = listed_id ORDER BY score DESC, account_id",
        guild_id,
        score,
        stop - start,
        start,
    )
