"""The copies kept beside a SQLite file, so that an upgrade or a restore can be undone."""

import json
import logging
import re
import sqlite3
import time
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from blackjack.shuffle import new_secret
from bot.storage.database import StorageError, UnusableDatabase
from bot.storage.upkeep.backups import number_after_restore

log = logging.getLogger(__name__)

KEPT_DAYS = 14
_FILE_ENDINGS = ("", "-wal", "-shm", "-journal")


def save_before_upgrade(path: Path) -> Path:
    """Copy the file as it is, less its undealt secrets. The caller holds its write lock."""
    saved = path.with_stem(f"{path.stem}.before-upgrade")
    unfinished = saved.with_name(f"{saved.name}.unfinished")
    try:
        remove(unfinished)
        unfinished.touch(mode=0o600)
        with closing(sqlite3.connect(path)) as live, closing(sqlite3.connect(unfinished)) as copy:
            live.backup(copy)
        finish(unfinished, for_earlier_release=True)
        remove(saved)
        unfinished.rename(saved)
    except (OSError, sqlite3.Error) as error:
        with suppress(OSError):
            remove(unfinished)
        raise StorageError(
            f"{saved} could not be saved ({error}), so nothing was upgraded: its folder must be "
            "writable, with room for a second copy of the database"
        ) from error
    return saved


def finish(file: Path, *, for_earlier_release: bool) -> None:
    """Make a copy readable as a single file and, if asked, safe for an earlier release."""
    with closing(sqlite3.connect(file)) as copy:
        # Reading a file in WAL mode creates two more beside it, which a read-only disk forbids.
        copy.execute("PRAGMA journal_mode=DELETE")
        if for_earlier_release:
            copy.execute("PRAGMA secure_delete=ON")
            _replace_undealt_rounds(copy)
            copy.commit()


def _replace_undealt_rounds(copy: sqlite3.Connection) -> None:
    """The upgraded bot will publish these secrets, and version 1 knows nothing of restoring."""
    (last,) = copy.execute("SELECT COALESCE(MAX(id), 0) FROM rounds").fetchone()
    skipped = number_after_restore(last, time.time())
    copy.execute("CREATE TEMP TABLE undealt (id INTEGER PRIMARY KEY)")
    for row, round_id, text in copy.execute("SELECT rowid, round_id, state FROM tables").fetchall():
        with suppress(ValueError, TypeError):  # The audit reports a table that cannot be read.
            if "moves" not in (state := json.loads(text)):
                fresh = json.dumps(state | {"secret": new_secret().hex()})
                copy.execute("UPDATE tables SET state = ? WHERE rowid = ?", (fresh, row))
                copy.execute("INSERT INTO undealt VALUES (?)", (round_id,))
    for table, column in (("rounds", "id"), ("tables", "round_id"), ("entries", "round_id")):
        sql = f"UPDATE {table} SET {column} = {column} + ? WHERE {column} IN undealt"
        copy.execute(sql, (skipped,))
    copy.execute("UPDATE sqlite_sequence SET seq = seq + ? WHERE name = 'rounds'", (skipped,))


def require_unused(path: Path) -> None:
    """Every connection to a file in WAL mode holds a lock, even while it is idle."""
    with closing(sqlite3.connect(path, timeout=0)) as connection:
        try:
            connection.execute("PRAGMA locking_mode=EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:  # A damaged file can still be moved.
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise UnusableDatabase(f"{path} is in use: stop the bot first.") from None


def set_aside(path: Path) -> Path | None:
    """Make room for a restored database. Returns the old one's new name, if there was one."""
    times = (time.strftime("%Y%m%d-%H%M%S", time.gmtime(at)) for at in count(int(time.time())))
    names = (path.with_stem(f"{path.stem}.before-restore-{when}") for when in times)
    saved = next(name for name in names if not name.exists())
    for ending in _FILE_ENDINGS:
        if (file := Path(f"{path}{ending}")).exists():
            file.rename(f"{saved}{ending}").touch()  # Its days are counted from now.
    return saved if saved.exists() else None


def remove(path: Path) -> None:
    for ending in _FILE_ENDINGS:
        Path(f"{path}{ending}").unlink(missing_ok=True)


def delete_old(location: str, now: float) -> None:
    """Delete the old copies of a SQLite file, since they hold players forgotten since."""
    path = Path(location)
    if not path.is_absolute():
        return
    ours = re.compile(
        rf"{re.escape(path.stem)}\.before-(upgrade|restore-\d{{8}}-\d{{6}}){re.escape(path.suffix)}"
        rf"(\.unfinished)?({'|'.join(_FILE_ENDINGS)})"
    )
    try:
        for file in path.parent.iterdir():
            if ours.fullmatch(file.name) and now - file.stat().st_mtime >= KEPT_DAYS * 86_400:
                file.unlink(missing_ok=True)
                log.info("Deleted %s, which was %d days old", file, KEPT_DAYS)
    except OSError as error:
        log.warning("An old copy of the database could not be deleted: %s", error)
