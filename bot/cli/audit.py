"""`holecard audit`."""

import argparse
from contextlib import aclosing

from blackjack.money import dollars
from bot.cli.hosting import run_with_settings
from bot.services.bank.audit import audit
from bot.settings import Settings
from bot.storage import schema
from bot.storage.database import Database, UnusableDatabase
from bot.storage.opening import open_existing

MAX_FAULTS_LISTED = 50


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It is safe while the bot runs. The exit status is 1 if anything is wrong."


def run(_: argparse.Namespace) -> int:
    return run_with_settings(_audit)


async def _audit(settings: Settings) -> int:
    async with aclosing(await open_existing(settings.database_url)) as database:
        if await schema.read_version(database) < len(schema.MIGRATIONS):
            raise UnusableDatabase(f"{database.location} is older: start the bot to migrate it.")
        return await report_audit(database)


async def report_audit(database: Database) -> int:
    found = await audit(database)
    for fault in found.faults[:MAX_FAULTS_LISTED]:
        print(fault)
    if found.faults:
        print(f"The books do not balance. Faults: {len(found.faults):,}.")
        return 1
    print(
        f"The audit is clean. Accounts: {found.accounts:,}; ledger entries: {found.entries:,}; "
        f"staked: {dollars(found.staked_cents)}."
    )
    return 0
