"""Single values that belong to the whole installation."""

from bot.storage.database import Transaction


async def get(transaction: Transaction, name: str) -> str | None:
    rows = await transaction.run("SELECT value FROM meta WHERE name = $1", name)
    return str(rows[0][0]) if rows else None


async def set_once(transaction: Transaction, name: str, value: str) -> str:
    """Store the value unless there is one already, and return whichever is stored."""
    ((stored,),) = await transaction.run(
        "INSERT INTO meta VALUES ($1, $2)"
        " ON CONFLICT (name) DO UPDATE SET value = meta.value RETURNING value",
        name,
        value,
    )
    return str(stored)


async def put(transaction: Transaction, name: str, value: str) -> None:
    await transaction.run(
        "INSERT INTO meta VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2", name, value
    )
