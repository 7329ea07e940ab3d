"""Each channel's table. Its state is text here; bot/services gives it meaning."""

from dataclasses import dataclass

from bot.storage.database import Transaction


class StaleTable(Exception):
    """Another process has written the table since it was read."""


@dataclass(frozen=True, slots=True)
class TableRow:
    channel_id: int
    guild_id: int
    version: int
    revision: int
    is_open: int
    round_id: int
    last_round_id: int | None
    state: str


@dataclass(frozen=True, slots=True)
class Shown:
    """How far the channel has been told, and which message holds which round's live table."""

    revision: int = 0
    round_id: int | None = None
    message_id: int | None = None

    def supersedes(self, other: "Shown") -> bool:
        """Of two copies of a round, every process keeps the later, whatever each of them shows."""
        if self.round_id and other.round_id and self.round_id != other.round_id:
            return self.round_id > other.round_id
        return (self.message_id or 0, self.revision) >= (other.message_id or 0, other.revision)


_COLUMNS = "channel_id, guild_id, version, revision, is_open, round_id, last_round_id, state"
_SHOWN = "shown_revision, shown_round_id, shown_message_id"


async def load(transaction: Transaction, channel_id: int) -> tuple[TableRow, Shown] | None:
    rows = await transaction.run(
        f"SELECT {_COLUMNS}, {_SHOWN} FROM tables WHERE channel_id = $1",
        channel_id,
    )
    return (TableRow(*rows[0][:-3]), Shown(*rows[0][-3:])) if rows else None


async def create(transaction: Transaction, row: TableRow) -> Shown:
    created = await transaction.run(
        f"INSERT INTO tables ({_COLUMNS}) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)"
        " ON CONFLICT DO NOTHING RETURNING 1",
        row.channel_id,
        row.guild_id,
        row.version,
        row.revision,
        row.is_open,
        row.round_id,
        row.last_round_id,
        row.state,
    )
    if not created:
        raise StaleTable
    return Shown()


async def save(transaction: Transaction, row: TableRow) -> Shown:
    """Write the row only if it is the very next version. Returns what any process has shown."""
    saved = await transaction.run(
        "UPDATE tables SET version = $2, revision = $3, is_open = $4, round_id = $5,"
        " last_round_id = $6, state = $7 WHERE channel_id = $1 AND version + 1 = $2"
        f" RETURNING {_SHOWN}",
        row.channel_id,
        row.version,
        row.revision,
        row.is_open,
        row.round_id,
        row.last_round_id,
        row.state,
    )
    if not saved:
        raise StaleTable
    return Shown(*saved[0])


async def note_shown(transaction: Transaction, channel_id: int, shown: Shown) -> tuple[int, Shown]:
    """Record what was shown, if it is the latest. Returns the revision, and the earlier record."""
    rows = await transaction.run(
        f"SELECT revision, {_SHOWN} FROM tables WHERE channel_id = $1 FOR UPDATE", channel_id
    )
    if not rows:
        return 0, Shown()
    before = Shown(*rows[0][1:])
    if shown.supersedes(before):
        await transaction.run(
            "UPDATE tables SET shown_revision = $2, shown_round_id = $3, shown_message_id = $4"
            " WHERE channel_id = $1",
            channel_id,
            shown.revision,
            shown.round_id,
            shown.message_id,
        )
    return rows[0][0], before


async def needing_attention(transaction: Transaction) -> list[tuple[int, int, int]]:
    """The channel, guild and version of each table that is behind in Discord, or else open."""
    rows = await transaction.run(
        "SELECT channel_id, guild_id, version FROM tables"
        " WHERE is_open = 1 OR shown_revision < revision ORDER BY shown_revision - revision"
    )
    return [(channel_id, guild_id, version) for channel_id, guild_id, version in rows]


async def open_tables(transaction: Transaction) -> list[TableRow]:
    rows = await transaction.run(f"SELECT {_COLUMNS} FROM tables WHERE is_open = 1")
    return [TableRow(*row) for row in rows]


async def erase_played_by(transaction: Transaction, account_id: int) -> None:
    """Remove every trace of the channel in which a direct-message account played."""
    played = "SELECT round_id FROM entries WHERE account_id = $1 AND kind = 'settlement'"
    its_table = f"tables WHERE channel_id IN (SELECT channel_id FROM rounds WHERE id IN ({played}))"
    await transaction.run(
        f"UPDATE rounds SET channel_id = 0 WHERE id IN (SELECT round_id FROM {its_table})",
        account_id,
    )
    await transaction.run(f"DELETE FROM {its_table}", account_id)
    await transaction.run(f"UPDATE rounds SET channel_id = 0 WHERE id IN ({played})", account_id)
