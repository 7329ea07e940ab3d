"""Each player's running totals, kept as rounds are settled so that reading them is instant."""

from dataclasses import dataclass, fields

from blackjack import Outcome, SeatView
from bot.storage import weeks
from bot.storage.database import Transaction

MICROBETS = 1_000_000


@dataclass(frozen=True, slots=True)
class Stats:
    """Wins, losses and pushes count hands; the biggest win and the streaks count rounds."""

    hands: int = 0
    wins: int = 0
    losses: int = 0
    pushes: int = 0
    naturals: int = 0
    net_cents: int = 0
    biggest_win_cents: int = 0
    win_streak: int = 0
    loss_streak: int = 0
    longest_win_streak: int = 0
    longest_loss_streak: int = 0
    decisions: int = 0
    best_decisions: int = 0
    mistakes_cents: int = 0
    mistakes_microbets: int = 0
    weeks_won: int = 0
    titles: int = 0
    duels_won: int = 0
    duels_lost: int = 0
    duels_tied: int = 0


_COLUMNS = [field.name for field in fields(Stats)]
_WEEKLY_COLUMNS = (
    *weeks.COLUMNS,
    *("skill_week", "week_decisions", "week_mistakes_microbets"),
    *("puzzle_week", "week_puzzles", "week_right_answers"),
)
_ZEROES = ", ".join(f"{column} = 0" for column in (*_COLUMNS, *_WEEKLY_COLUMNS))


async def read(transaction: Transaction, account_id: int) -> Stats:
    sql = f"SELECT {', '.join(_COLUMNS)} FROM stats WHERE account_id = $1"
    rows = await transaction.run(sql, account_id)
    return Stats(*rows[0]) if rows else Stats()


async def add_round(
    transaction: Transaction, account_id: int, seat: SeatView, now: float | None = None
) -> None:
    """With `now`, the round also counts towards its week."""
    outcomes = [hand.result.outcome for hand in seat.hands if hand.result]
    wins = outcomes.count(Outcome.WIN) + outcomes.count(Outcome.BLACKJACK)
    pushes = outcomes.count(Outcome.PUSH)
    first = seat.hands[0]
    dealt_21 = len(seat.hands) == 1 and len(first.cards) == 2 and first.total == 21
    # $8 and $9 are 1 for a round won and lost; a push leaves both streaks as they are.
    await transaction.run(
        "UPDATE stats SET hands = hands + $2, wins = wins + $3, losses = losses + $4,"
        " pushes = pushes + $5, naturals = naturals + $6, net_cents = net_cents + $7,"
        " biggest_win_cents = GREATEST(biggest_win_cents, $7),"
        " win_streak = (win_streak + $8) * (1 - CAST($9 AS BIGINT)),"
        " loss_streak = (loss_streak + $9) * (1 - $8),"
        " longest_win_streak = GREATEST(longest_win_streak, win_streak + $8),"
        " longest_loss_streak = GREATEST(longest_loss_streak, loss_streak + $9)"
        f"{'' if now is None else _add_to_week(weeks.week_of(now))} WHERE account_id = $1",
        account_id,
        len(outcomes),
        wins,
        len(outcomes) - wins - pushes,
        pushes,
        int(dealt_21),
        seat.net_cents,
        int(seat.net_cents > 0),
        int(seat.net_cents < 0),
    )


def _add_to_week(week: int) -> str:
    column, net = weeks.columns_of(week)
    return f", {net} = CASE WHEN {column} = {week} THEN {net} ELSE 0 END + $7, {column} = {week}"


async def add_grades(
    transaction: Transaction, account_id: int, losses: list[tuple[float, int]], week: int = 0
) -> None:
    """Count decisions, given what each one cost in initial bets and in cents.

    They also count towards `week`, unless a later one has begun for this player.
    """
    await transaction.run(
        "UPDATE stats SET decisions = decisions + $2, best_decisions = best_decisions + $3,"
        " mistakes_microbets = mistakes_microbets + $4, mistakes_cents = mistakes_cents + $5,"
        f" {_add_to_skill_week('week_decisions', '$2')},"
        f" {_add_to_skill_week('week_mistakes_microbets', '$4')},"
        " skill_week = GREATEST(skill_week, $6)"
        " WHERE account_id = $1",
        account_id,
        len(losses),
        sum(bets == 0 for bets, _ in losses),
        sum(round(bets * MICROBETS) for bets, _ in losses),
        sum(cents for _, cents in losses),
        week,
    )


def _add_to_skill_week(column: str, amount: str) -> str:
    return (
        f"{column} = CASE WHEN skill_week = $6 THEN {column} + {amount}"
        f" WHEN skill_week < $6 THEN {amount} ELSE {column} END"
    )


async def set_puzzles(
    transaction: Transaction, user_id: int, guild_id: int, week: int, scores: list[int]
) -> None:
    """Record a week's finished puzzles in this server, and in the others that list the player."""
    await transaction.run(
        "UPDATE stats SET puzzle_week = $3, week_puzzles = $4, week_right_answers = $5"
        " WHERE account_id IN (SELECT account_id FROM players WHERE user_id = $1)"
        " AND (guild_id = $2 OR puzzle_week = $3)",
        user_id,
        guild_id,
        week,
        len(scores),
        sum(scores),
    )


async def clear(transaction: Transaction, account_id: int) -> None:
    await transaction.run(f"UPDATE stats SET {_ZEROES} WHERE account_id = $1", account_id)


async def add_title(transaction: Transaction, account_id: int) -> None:
    await transaction.run("UPDATE stats SET titles = titles + 1 WHERE account_id = $1", account_id)


async def clear_titles_without_bankroll(
    transaction: Transaction, guild_id: int, user_id: int | None
) -> None:
    """One player's, or everyone's. All of their stats go, and not only titles."""
    await transaction.run(
        f"UPDATE stats SET {_ZEROES} WHERE account_id IN (SELECT id FROM accounts"
        " JOIN players ON account_id = id WHERE players.guild_id = $1 AND role = 'name only'"
        " AND user_id = COALESCE($2, user_id))",
        guild_id,
        user_id,
    )
