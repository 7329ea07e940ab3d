"""Tables. Their state is text here; bot/services/sessions gives it meaning.

A table's id is chosen so that finding it takes no search, and two processes cannot open it twice:
a shared table has the number of its channel, and a personal one minus that of its account.
A tournament's has minus that of its first stack, which is an account too.
"""

from dataclasses import dataclass, fields, replace
from operator import attrgetter

from bot.storage import accounts, receipts, table_state
from bot.storage.database import Row, Standalone, Transaction, placeholders
from bot.storage.table_state import TableRow as TableRow


def personal_id(account_id: int) -> int:
    return -account_id


def is_personal(table_id: int) -> bool:
    return table_id < 0


class StaleTable(Exception):
    """Another process has written the table since it was read."""


@dataclass(frozen=True, slots=True)
class Shown:
    """The latest revision that has been shown, and the round and message that it was shown in."""

    revision: int = 0
    round_id: int | None = None
    message_id: int | None = None

    def supersedes(self, other: "Shown") -> bool:
        """A later round wins, then a later message, so that every process makes the same choice."""
        if self.round_id and other.round_id and self.round_id != other.round_id:
            return self.round_id > other.round_id
        return (self.message_id or 0, self.revision) >= (other.message_id or 0, other.revision)


_COLUMNS = (
    "in_channel_id, guild_id, version, revision, is_open, round_id, last_round_id, state,"
    " id, is_private, due_at"
)
_values = attrgetter(*(field.name.removeprefix("own_") for field in fields(TableRow)))
"""A row's values, in the order of `_COLUMNS`."""
_SHOWN = "shown_revision, shown_round_id, shown_message_id"
_RAISE_SHOWN_REVISION = Standalone(
    "UPDATE tables SET shown_revision = GREATEST(shown_revision, $2)"
    " WHERE id = $1 AND shown_round_id = $3 AND shown_message_id = $4 RETURNING revision"
)


def _row(found: Row) -> TableRow:
    row = TableRow(*found)
    return replace(row, own_id=None) if row.own_id == row.channel_id else row


async def _select(transaction: Transaction, condition: str, *values: int) -> list[TableRow]:
    rows = await transaction.run(f"SELECT {_COLUMNS} FROM tables WHERE {condition}", *values)
    return [_row(row) for row in rows]


async def by_id(transaction: Transaction, table_id: int) -> tuple[TableRow, Shown] | None:
    rows = await transaction.run(f"SELECT {_COLUMNS}, {_SHOWN} FROM tables WHERE id = $1", table_id)
    return (_row(rows[0][:-3]), Shown(*rows[0][-3:])) if rows else None


async def load(transaction: Transaction, channel_id: int) -> tuple[TableRow, Shown] | None:
    """A channel's shared table."""
    return await by_id(transaction, channel_id)


async def create(
    transaction: Transaction, row: TableRow, interaction_id: int | None = None
) -> Shown:
    values = _values(row)
    created = await transaction.run(
        f"INSERT INTO tables ({_COLUMNS}) VALUES ({placeholders(len(values))})"
        " ON CONFLICT DO NOTHING RETURNING 1",
        *values,
    )
    if not created:
        raise StaleTable
    if interaction_id is not None:  # After the row, as in `save`, or the two could deadlock.
        await receipts.issue(transaction, interaction_id)
    return Shown()


async def save(transaction: Transaction, row: TableRow, interaction_id: int | None = None) -> Shown:
    """Write the row only if it is the very next version. Returns what any process has shown.

    An interaction gets its receipt, and the row is stale too if it has one already.
    """
    saved = await transaction.run(
        "UPDATE tables SET in_channel_id = $1, version = $3, revision = $4, is_open = $5,"
        " round_id = $6, last_round_id = $7, state = $8, is_private = $10, due_at = $11"
        " WHERE id = $9 AND guild_id = $2 AND version + 1 = $3"
        f" AND NOT EXISTS (SELECT 1 FROM receipts WHERE interaction_id = $12) RETURNING {_SHOWN}",
        *_values(row),
        interaction_id,
    )
    if not saved:
        raise StaleTable
    if interaction_id is not None:
        await receipts.add(transaction, interaction_id)
    return Shown(*saved[0])


async def record_shown(transaction: Transaction, table_id: int, shown: Shown) -> tuple[int, Shown]:
    """`note_shown`, in one statement if only the revision is new."""
    same_message = await transaction.run(
        _RAISE_SHOWN_REVISION, table_id, shown.revision, shown.round_id, shown.message_id
    )
    if same_message:  # The usual case. The earlier record differed only in its revision.
        return same_message[0][0], shown
    return await note_shown(transaction, table_id, shown)


async def note_shown(transaction: Transaction, channel_id: int, shown: Shown) -> tuple[int, Shown]:
    """Record what was shown, if it is the latest. Returns the revision, and the earlier record."""
    table_id = channel_id  # The parameter keeps its released name.
    rows = await transaction.run(
        f"SELECT revision, {_SHOWN} FROM tables WHERE id = $1 FOR UPDATE", table_id
    )
    if not rows:
        return 0, Shown()
    before = Shown(*rows[0][1:])
    if shown.supersedes(before):
        await transaction.run(
            "UPDATE tables SET shown_revision = $2, shown_round_id = $3, shown_message_id = $4"
            " WHERE id = $1",
            table_id,
            shown.revision,
            shown.round_id,
            shown.message_id,
        )
    return rows[0][0], before


async def needing_attention(transaction: Transaction) -> list[tuple[int, int, int]]:
    """The id, guild and version of each table that can be brought up to date, or has a clock."""
    rows = await transaction.run(
        "SELECT id, guild_id, version FROM tables WHERE is_private = 0"
        " AND ((is_open = 1 AND due_at IS NULL) OR shown_revision < revision)"
        " ORDER BY shown_revision - revision"
    )
    return [(table_id, guild_id, version) for table_id, guild_id, version in rows]


async def all_ids(transaction: Transaction) -> list[int]:
    return [table_id for (table_id,) in await transaction.run("SELECT id FROM tables")]


async def guild_ids(transaction: Transaction) -> list[int]:
    return [one for (one,) in await transaction.run("SELECT DISTINCT guild_id FROM tables")]


async def open_tables(transaction: Transaction) -> list[TableRow]:
    return await _select(transaction, "is_open = 1")


async def overdue(transaction: Transaction, now: float) -> list[TableRow]:
    return await _select(transaction, "due_at <= $1", int(now))


async def make_due_by(transaction: Transaction, latest: int) -> None:
    """Corrects the times that were set while the host's clock was ahead."""
    await transaction.run("UPDATE tables SET due_at = $1 WHERE due_at > $1", latest)


async def owned_by(transaction: Transaction, user_id: int) -> list[TableRow]:
    """A player's personal tables: at most one for each wallet."""
    theirs = "id IN (SELECT -account_id FROM players WHERE user_id = $1)"
    return await _select(transaction, theirs, user_id)


async def staked_in(transaction: Transaction, guild_id: int, user_id: int | None) -> list[TableRow]:
    """A server's tables that hold a stake of this player's, or of anyone's."""
    rows = await _select(transaction, "guild_id = $1 AND is_open = 1", guild_id)
    if user_id is None:
        return [row for row in rows if table_state.stakes_cents(row).total()]
    account = await accounts.find(transaction, guild_id, user_id)
    return [row for row in rows if account and table_state.stakes_cents(row)[account.id]]


async def seating(transaction: Transaction, guild_id: int, user_id: int) -> list[TableRow]:
    """A server's open tables at which this player has a seat, with a stake or without."""
    rows = await _select(transaction, "guild_id = $1 AND is_open = 1", guild_id)
    account = await accounts.find(transaction, guild_id, user_id)
    return [row for row in rows if account and account.id in table_state.stakes_cents(row)]


async def count_open(transaction: Transaction) -> int:
    ((count,),) = await transaction.run("SELECT COUNT(*) FROM tables WHERE is_open = 1")
    return int(count)


async def erase_personal(transaction: Transaction, account_id: int) -> None:
    await transaction.run("DELETE FROM tables WHERE id = $1", personal_id(account_id))


async def erase_played_by(transaction: Transaction, account_id: int) -> None:
    """Erase the id of the direct-message channel in which this account played."""
    # Pruning keeps a table's last round, but not the entry that leads to it.
    played = (
        "SELECT round_id FROM entries WHERE account_id = $1 AND kind = 'settlement'"
        " UNION SELECT rounds.id FROM tables JOIN rounds ON rounds.id = last_round_id"
        f" WHERE tables.guild_id = 0 AND accounts LIKE '[[_, {account_id}, %'"
    )
    its_table = f"tables WHERE id IN (SELECT channel_id FROM rounds WHERE id IN ({played}))"
    await transaction.run(
        f"UPDATE rounds SET channel_id = 0 WHERE id IN (SELECT round_id FROM {its_table})",
        account_id,
    )
    found = await transaction.run(f"SELECT id FROM {its_table}", account_id)
    sql = f"UPDATE rounds SET channel_id = 0 WHERE id IN ({played}) AND channel_id <> 0"
    await transaction.run(sql, account_id)
    for (table_id,) in found:
        await transaction.run("DELETE FROM tables WHERE id = $1", table_id)
