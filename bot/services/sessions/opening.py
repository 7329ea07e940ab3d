"""Opening a table for a series, in the transaction of whoever has arranged it."""

from collections.abc import Sequence

from bot.services.bank.transaction import BankTransaction
from bot.services.sessions import store
from bot.services.sessions.kinds import TableKind
from bot.services.sessions.state import Deals, Place, Seat, Series, Shuffler, Table
from bot.storage import accounts, ledger, stacks, tables
from bot.storage.ledger import Entry, Kind


async def open_series(
    bank: BankTransaction,
    kind: TableKind,
    series: Series,
    owner_ids: Sequence[int],
    *,
    channel_id: int,
    chips_cents: int,
    shuffler: Shuffler,
    deals: Deals | None = None,
) -> int:
    """Give these players their chips, seat them, and return the table's id."""
    transaction = bank.transaction
    stack_ids = [await stacks.new_account(transaction, bank.guild_id) for _ in owner_ids]
    table_id = tables.personal_id(stack_ids[0])
    for stack_id, owner_id in zip(stack_ids, owner_ids, strict=True):
        await stacks.create(
            transaction,
            stack_id,
            owner_id,
            series.tournament_id,
            kind.name,
            table_id,
            series.duel_id,
        )
        await ledger.post(transaction, Entry(stack_id, Kind.OPENING, chips_cents), bank.now)
    chips = await accounts.by_id(transaction, stack_ids)
    table = Table(
        table_id,
        kind,
        Place(channel_id, private=kind.always_private),
        bank.guild_id,
        bank.settings,
        shuffler,
        secret=b"",
        revision=1,
        clock_revision=1,
        seats=[Seat(number, chips[one]) for number, one in enumerate(stack_ids, start=1)],
        series=series,
        deals=deals,
    )
    table.secret = table.next_secret()
    await store.write(transaction, table, None, bank.now)
    return table_id
