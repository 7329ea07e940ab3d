"""`holecard audit`."""

import argparse
import tempfile
from contextlib import aclosing

from blackjack.money import dollars
from bot.cli.hosting import run_with_settings
from bot.cli.output import say
from bot.services.bank.audit import Audit, audit
from bot.settings import Settings
from bot.storage.database import Database
from bot.storage.opening import SQLITE_PREFIX, open_existing, open_writable
from bot.storage.upkeep import schema
from bot.storage.upkeep.copying import copy_database

MAX_FAULTS_LISTED = 50


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It is safe while the bot runs. The exit status is 1 if anything is wrong."


def run(_: argparse.Namespace) -> int:
    return run_with_settings(_audit)


async def _audit(settings: Settings) -> int:
    async with aclosing(await open_existing(settings.database_url)) as database:
        if await schema.needs_migrating(database):
            note = "is from an older release, and stays so until you start the bot."
            say(f"{database.location} {note}", error=True)
        return await report_audit(database)


async def report_audit(database: Database) -> int:
    found = await _audit_any_version(database)
    for fault in found.faults[:MAX_FAULTS_LISTED]:
        say(fault)
    if found.faults:
        say(f"The books do not balance. Faults: {len(found.faults):,}.")
        return 1
    say(
        f"The audit is clean. Accounts: {found.accounts:,}; ledger entries: {found.entries:,}; "
        f"staked: {dollars(found.staked_cents)}."
    )
    return 0


async def _audit_any_version(database: Database) -> Audit:
    """The audit knows only today's schema, so an older database is examined in a migrated copy."""
    if not await schema.needs_migrating(database):
        return await audit(database)
    with tempfile.TemporaryDirectory() as folder:
        async with aclosing(await open_writable(f"{SQLITE_PREFIX}{folder}/audit.db")) as copy:
            await copy_database(database, copy, lambda *_: None)
            return await audit(copy)
