"""Rankings within a server. Each board reads one index and nothing else."""

from dataclasses import dataclass
from enum import StrEnum

from bot.storage import accounts
from bot.storage.database import Transaction

MIN_HANDS = 20
MIN_DECISIONS = 20
PAGE_SIZE = 10


class Board(StrEnum):
    NET = "net"
    BANKROLL = "bankroll"
    WIN_RATE = "win_rate"
    SKILL = "skill"


@dataclass(frozen=True, slots=True)
class _Query:
    source: str
    key: str
    score: str
    listed: str


_QUERIES = {
    Board.NET: _Query("stats", "account_id", "net_cents", "hands > 0"),
    Board.BANKROLL: _Query("accounts", "id", "(balance_cents + held_cents)", "closed = 0"),
    Board.WIN_RATE: _Query(
        "stats", "account_id", "(wins * 1000000 / hands)", f"hands >= {MIN_HANDS}"
    ),
    Board.SKILL: _Query(
        "stats", "account_id", "(-mistakes_microbets / decisions)", f"decisions >= {MIN_DECISIONS}"
    ),
}


@dataclass(frozen=True, slots=True)
class Standing:
    """`score` is cents, wins per million hands, or minus the microbets lost per decision."""

    rank: int
    user_id: int
    name: str
    score: int


@dataclass(frozen=True, slots=True)
class Ranking:
    board: Board
    page: int
    has_more: bool
    standings: list[Standing]
    own: Standing | None


async def rank(
    transaction: Transaction, board: Board, guild_id: int, user_id: int, page: int
) -> Ranking:
    """One page of a board, from 1, with the asker's own place. Ties go to the older account."""
    query = _QUERIES[board]
    skipped = (page - 1) * PAGE_SIZE
    rows = await transaction.run(
        f"SELECT {query.key}, {query.score} FROM {query.source}"
        f" WHERE guild_id = $1 AND {query.listed}"
        f" ORDER BY {query.score} DESC, {query.key} LIMIT $2 OFFSET $3",
        guild_id,
        PAGE_SIZE + 1,
        skipped,
    )
    players = await accounts.by_id(transaction, [row[0] for row in rows])
    standings = [
        Standing(place, players[account_id].user_id, players[account_id].name, score)
        for place, (account_id, score) in enumerate(rows[:PAGE_SIZE], start=skipped + 1)
    ]
    own = next((standing for standing in standings if standing.user_id == user_id), None)
    own = own or await _own_standing(transaction, query, guild_id, user_id)
    return Ranking(board, page, len(rows) > PAGE_SIZE, standings, own)


async def _own_standing(
    transaction: Transaction, query: _Query, guild_id: int, user_id: int
) -> Standing | None:
    account = await accounts.find(transaction, guild_id, user_id)
    if account is None:
        return None
    listed = f"FROM {query.source} WHERE guild_id = $1 AND {query.listed}"
    sql = f"SELECT {query.score} FROM {query.source} WHERE {query.key} = $1 AND {query.listed}"
    rows = await transaction.run(sql, account.id)
    if not rows:
        return None
    ((ahead,),) = await transaction.run(
        f"SELECT (SELECT COUNT(*) {listed} AND {query.score} > $2)"
        f" + (SELECT COUNT(*) {listed} AND {query.score} = $2 AND {query.key} < $3)",
        guild_id,
        rows[0][0],
        account.id,
    )
    return Standing(ahead + 1, user_id, account.name, rows[0][0])
