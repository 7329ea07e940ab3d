"""When a database was last backed up, and the mark that says it was restored from a backup.

Play went on after a backup was taken, so its secrets and round numbers may since have been shown.
The mark makes the next start deal with that: see bot/services/sessions/restoring.py.
"""

from bot.storage import meta
from bot.storage.database import LongTransaction, Transaction

_MARK = "restored"
_LAST_BACKUP = "last_backup_at"

# Round numbers resume from the time of day, as if this many had been played each second since
# 2025 began. So even a backup that is restored twice does not give out the same numbers twice.
_ROUNDS_PER_SECOND = 100
_START_OF_2025 = 1_735_689_600
_FEWEST_SKIPPED = 10_000_000  # For a host whose clock is behind.


async def mark_restored(transaction: Transaction) -> None:
    await meta.set_once(transaction, _MARK, "yes")


async def is_restored(transaction: Transaction) -> bool:
    return await meta.get(transaction, _MARK) is not None


async def take_mark(transaction: Transaction) -> bool:
    """Remove the mark, and say whether it was there."""
    return bool(await transaction.run("DELETE FROM meta WHERE name = $1 RETURNING 1", _MARK))


def number_after_restore(last_round_id: int, now: float) -> int:
    """A round number beyond any that can have been played since `last_round_id`."""
    return max(last_round_id + _FEWEST_SKIPPED, int((now - _START_OF_2025) * _ROUNDS_PER_SECOND))


async def skip_round_numbers(transaction: LongTransaction, now: float) -> None:
    """And those of duels, which buttons name too."""
    for table in ("rounds", "duels"):
        last = await transaction.last_number(table)
        await transaction.resume_numbering(table, number_after_restore(last, now))


async def note_backup(transaction: Transaction, now: float) -> None:
    await meta.put(transaction, _LAST_BACKUP, str(int(now)))


async def last_backup_at(transaction: Transaction) -> int | None:
    """When `holecard backup` last saved this database, in Unix seconds."""
    value = await meta.get(transaction, _LAST_BACKUP)
    return None if value is None else int(value)
