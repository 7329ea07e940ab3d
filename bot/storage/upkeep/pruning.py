"""Dropping old rounds, and folding old entries into a carried balance, a piece at a time.

The books balance after every piece, so pruning can be stopped anywhere and run again.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.storage import duels, meta, tournaments
from bot.storage.database import Transaction

ROWS_AT_A_TIME = 500

_BEFORE = "pruned_before"
_LAST_ROUND = "pruned_last_round"
_STILL_NEEDED = (
    "SELECT last_round_id FROM tables WHERE last_round_id IS NOT NULL"
    " UNION SELECT round_id FROM tournaments JOIN stacks ON tournament_id = tournaments.id"
    " JOIN entries USING (account_id) WHERE tournaments.stage <> 'over' AND kind = 'settlement'"
    " UNION SELECT round_id FROM stacks JOIN entries USING (account_id)"
    " WHERE duel_id IS NOT NULL AND kind = 'settlement'"
)


@dataclass(frozen=True, slots=True)
class Piece:
    last_id: int
    """Where the next piece begins."""
    removed: int


async def rounds_in_use(transaction: Transaction) -> set[int]:
    """Each table's last, which a redraw shows again, and those of duels and open tournaments."""
    return {round_id for (round_id,) in await transaction.run(_STILL_NEEDED)}


async def old_ids(transaction: Transaction, before: int) -> tuple[range, range]:
    """The ids among which the old rounds lie, and the old entries. No piece need go beyond them."""
    spans = []
    for old in ("rounds WHERE settled_at < $1", "entries WHERE made_at < $1 AND kind <> 'carried'"):
        ((first, last),) = await transaction.run(f"SELECT MIN(id), MAX(id) FROM {old}", before)
        spans.append(range(first, last + 1) if first else range(0))
    return spans[0], spans[1]


async def drop_tournament(transaction: Transaction, before: int, after_id: int) -> Piece | None:
    """Drop one that ended long ago, with its tables and chips. Titles and prizes stay."""
    dropped = await tournaments.erase_one_ended_before(transaction, before)
    return Piece(after_id, 1) if dropped else None


async def drop_duel(transaction: Transaction, before: int, after_id: int) -> Piece | None:
    """The same for a duel. Who has beaten whom stays."""
    return Piece(after_id, 1) if await duels.erase_one_ended_before(transaction, before) else None


async def drop_rounds(
    transaction: Transaction, before: int, after_id: int, in_use: set[int]
) -> Piece | None:
    """Drop the old ones among the rounds that follow `after_id`. None when none follow."""
    rows = await transaction.run(
        "SELECT id, settled_at, awaits_grading FROM rounds WHERE id > $1 ORDER BY id LIMIT $2",
        after_id,
        ROWS_AT_A_TIME,
    )
    old = [
        round_id
        for round_id, settled_at, awaits_grading in rows
        if settled_at is not None and settled_at < before
        if not awaits_grading and round_id not in in_use
    ]
    if old:
        await _raise_to(transaction, _BEFORE, before)
        await _raise_to(transaction, _LAST_ROUND, old[-1])
        await transaction.run(f"DELETE FROM rounds WHERE id IN ({_listed(old)})")
    return Piece(rows[-1][0], len(old)) if rows else None


async def fold_entries(transaction: Transaction, before: int, after_id: int) -> Piece | None:
    """Fold the old ones among the entries that follow `after_id`. None when none follow."""
    # A stack's entries list its rounds and break its ties, so they go only with its tournament.
    rows = await transaction.run(
        "SELECT id, made_at < $3 AND kind <> 'carried'"
        " AND NOT EXISTS (SELECT 1 FROM stacks WHERE stacks.account_id = entries.account_id)"
        " FROM entries WHERE id > $1 ORDER BY id LIMIT $2",
        after_id,
        ROWS_AT_A_TIME,
        before,
    )
    old = {entry_id for entry_id, is_old in rows if is_old}
    if old:
        await _raise_to(transaction, _BEFORE, before)  # Its row lock makes two prunes take turns.
        old |= await _other_halves(transaction, _listed(old))
        await _fold(transaction, f"id IN ({_listed(old)}) AND kind <> 'carried'")
    return Piece(rows[-1][0], len(old)) if rows else None


async def _other_halves(transaction: Transaction, ids: str) -> set[int]:
    """The audit sets gifts sent against gifts received, so both halves must go together.

    Only their accounts and time tie them, so all gifts between the two in that second go.
    """
    rows = await transaction.run(
        "SELECT theirs.id FROM (SELECT DISTINCT account_id, other_account_id, made_at FROM entries"
        f" WHERE id IN ({ids}) AND kind = 'gift') AS ours JOIN entries AS theirs"
        " ON theirs.account_id IN (ours.account_id, ours.other_account_id)"
        " AND theirs.other_account_id IN (ours.account_id, ours.other_account_id)"
        " AND theirs.made_at = ours.made_at AND theirs.kind = 'gift'"
    )
    return {entry_id for (entry_id,) in rows}


async def _fold(transaction: Transaction, chosen: str) -> None:
    # An account's first entry becomes its carried one, so no account is locked against play.
    await transaction.run(
        "UPDATE entries SET kind = 'carried', other_account_id = NULL,"
        " round_id = CASE WHEN kind = 'settlement' THEN round_id END"
        f" WHERE id IN (SELECT MIN(id) FROM entries AS old WHERE {chosen} AND NOT EXISTS"
        " (SELECT 1 FROM entries WHERE account_id = old.account_id AND kind = 'carried')"
        " GROUP BY account_id)"
    )
    await transaction.run(
        "UPDATE entries SET balance_cents = balance_cents + balance,"
        " held_cents = held_cents + held, house_cents = house_cents - balance - held,"
        " worth_after_cents = balance + held - house_cents,"
        " round_id = COALESCE(last_round, round_id), made_at = GREATEST(made_at, last_made)"
        " FROM (SELECT account_id AS account, SUM(balance_cents) AS balance,"
        " SUM(held_cents) AS held, MAX(made_at) AS last_made,"
        " MAX(CASE WHEN kind = 'settlement' THEN round_id END) AS last_round"
        f" FROM entries WHERE {chosen} GROUP BY account_id) AS sums"
        " WHERE account_id = account AND kind = 'carried'"
    )
    await transaction.run(f"DELETE FROM entries WHERE {chosen}")


async def pruned_before(transaction: Transaction, round_id: int) -> int | None:
    """The time up to which rounds have been pruned, if this missing one may have been one."""
    if round_id > int(await meta.get(transaction, _LAST_ROUND) or 0):
        return None
    return int(await meta.get(transaction, _BEFORE) or 0)


async def _raise_to(transaction: Transaction, name: str, value: int) -> None:
    if int(await meta.set_once(transaction, name, str(value))) < value:
        await meta.put(transaction, name, str(value))


def _listed(ids: Iterable[int]) -> str:
    return ", ".join(map(str, ids))
