"""Whether an action costs more once the same players have ten times the rounds behind them."""

from functools import partial

from benchmarks.load.cost import BUSY_TABLES
from benchmarks.load.players import BrokenRun, flat_out
from benchmarks.load.rig import running_bot
from benchmarks.load.runs import alternate, measure, median
from benchmarks.report import Figure

PLAYED_ROUNDS = 500


async def tenfold(setup):
    batches = setup.scaled(60)
    new_rig = partial(running_bot, setup, BUSY_TABLES, PICTURES="off")
    async with new_rig() as young, new_rig() as old:
        few, many = await _age(young, batches), await _age(old, batches * 10)
        play = partial(flat_out, rounds=setup.scaled(600, least=BUSY_TABLES))
        runs = await alternate({"1 ×": young, "10 ×": old}, play, repeats=5)
    young_ms, old_ms = (median(one, "cpu_ms_per_action") for one in runs)
    young_rate, old_rate = (median(one, "actions_per_second") for one in runs)
    return [
        Figure(
            f"CPU per action after {many:,} rounds, against {few:,}",
            f"{old_ms / young_ms - 1:+.1%} ({old_ms:.2f} ms against {young_ms:.2f})",
            "within 10%",
            old_ms / young_ms <= 1.1,
        ),
        Figure("  actions a second", f"{old_rate:,.0f} against {young_rate:,.0f}"),
    ]


async def _age(rig, batches):
    """Play one batch of rounds and copy it, with its entries and receipts. Returns the total."""
    await measure(rig, partial(flat_out, rounds=PLAYED_ROUNDS))
    await rig.check()
    await rig.process.terminate()
    async with rig.database.hold(write=True) as transaction:
        await _copy_history(transaction, batches - 1)
    await rig.start()
    await rig.check()
    stored = await rig.count("SELECT COUNT(record) FROM rounds")
    if stored != batches * PLAYED_ROUNDS:
        raise BrokenRun(f"{stored} rounds are stored, not {batches * PLAYED_ROUNDS}")
    return stored


async def _copy_history(transaction, copies):
    run = transaction.run
    ((last_round,),) = await run("SELECT MAX(id) FROM rounds")
    ((last_entry,),) = await run("SELECT MAX(id) FROM entries")
    ((first_receipt, last_receipt),) = await run(
        "SELECT MIN(interaction_id), MAX(interaction_id) FROM receipts"
    )
    for number in range(1, copies + 1):
        copy = partial(_copy_rows, transaction)
        await copy("rounds", f"id <= {last_round} AND record IS NOT NULL", id=number * last_round)
        await copy(
            "entries",
            f"id <= {last_entry} AND round_id IS NOT NULL",
            id=number * last_entry,
            round_id=number * last_round,
        )
        await copy(
            "receipts",
            f"interaction_id >= {first_receipt}",
            interaction_id=-number * (last_receipt - first_receipt + 1),
        )
    for table in ("rounds", "entries"):
        await transaction.resume_numbering(table)
    await run(
        "UPDATE accounts SET balance_cents ="
        " (SELECT SUM(entries.balance_cents) FROM entries WHERE account_id = accounts.id)"
    )


async def _copy_rows(transaction, table, where, **offsets):
    columns = await transaction.columns(table)
    values = ", ".join(f"{one} + {offsets[one]}" if one in offsets else one for one in columns)
    await transaction.run(f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {where}")
