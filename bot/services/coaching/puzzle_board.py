"""Putting a player's week of puzzles on the boards of the servers where they did one."""

from blackjack.coach import Strategy
from blackjack.drills import PUZZLE_LENGTH, daily_puzzle, judge
from bot.services.caller import DIRECT_MESSAGES, Caller
from bot.services.clock import DAY_SECONDS, day_of
from bot.storage import accounts, puzzles, servers, stats, weeks
from bot.storage.accounts import Role
from bot.storage.database import Transaction
from bot.storage.puzzles import Attempt


async def note_finished(
    transaction: Transaction, caller: Caller, strategy: Strategy, day: int, today: int
) -> None:
    """A puzzle can be done only once, so the week's all count, wherever they were done."""
    week = weeks.week_of(today * DAY_SECONDS)
    monday = day_of(weeks.ends_at(week - 1))
    if day < monday:
        return
    attempts = await puzzles.since(transaction, caller.user_id, monday)
    scores = [_score(strategy, one) for one in attempts if len(one.moves) == PUZZLE_LENGTH]
    if caller.guild_id != DIRECT_MESSAGES:
        await _store_name(transaction, caller)
    await stats.set_puzzles(transaction, caller.user_id, caller.guild_id, week, scores)


def _score(strategy: Strategy, attempt: Attempt) -> int:
    questions = daily_puzzle(strategy, attempt.day, attempt.edition)
    return sum(judge(strategy, *one).correct for one in zip(questions, attempt.moves, strict=True))


async def _store_name(transaction: Transaction, caller: Caller) -> None:
    """Someone with no bankroll here does not get one."""
    guild_id, name = caller.guild_id, caller.person.name
    account = await accounts.find(transaction, guild_id, caller.user_id)
    if account is None:
        await servers.ensure(transaction, guild_id)
        await accounts.create(transaction, guild_id, caller.user_id, name, Role.NAME_ONLY)
    elif account.name != name:
        await accounts.rename(transaction, account.id, name)
