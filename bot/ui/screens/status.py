"""/status, and the same figures as one line for the log."""

import math
from datetime import UTC, datetime

from bot.services.status import Status
from bot.ui.page import Page, card
from bot.ui.text import counted, escape, relative_time

_NO_DATABASE = "the database does not answer"


def status_page(status: Status) -> Page:
    stored = status.stored
    backup = stored and stored.last_backup_at and relative_time(stored.last_backup_at)
    figures = _figures(status, "Rounds today", backup or None)
    return Page(
        embed=card(
            f"Holecard {status.version}",
            *(f"⚠️ {escape(warning)}" for warning in status.warnings),
            *(f"**{name}:** {value}" for name, value in figures.items()),
            footer="Answers and errors are since this process started. Days are in UTC.",
        )
    )


def status_line(status: Status) -> str:
    backup_at = status.stored and status.stored.last_backup_at
    backup = f"{datetime.fromtimestamp(backup_at, UTC):%Y-%m-%d %H:%M} UTC" if backup_at else None
    figures = _figures(status, "Rounds in the day", backup)
    listed = (f"{name.lower()}: {value}" for name, value in figures.items())
    return "; ".join((f"Holecard {status.version}", *listed))


def _figures(status: Status, rounds_label: str, last_backup: str | None) -> dict[str, str]:
    stored = status.stored
    return {
        "Uptime": _duration(status.uptime_seconds),
        "Servers": f"{status.servers:,}",
        "Tables": f"{stored.open_tables:,}" if stored else "unknown",
        rounds_label: f"{stored.rounds_today:,}" if stored else "unknown",
        "Answers": f"{status.answers:,}",
        "Answer times": _answer_times(status),
        "Errors": _errors(status),
        "Database size": f"{stored.size_bytes / 1e6:,.1f} MB" if stored else _NO_DATABASE,
        "Last backup": last_backup or ("never" if stored else "unknown"),
    }


def _duration(seconds: float) -> str:
    hours, minutes = divmod(int(max(seconds, 0)) // 60, 60)
    days, hours = divmod(hours, 24)
    if days:
        return f"{counted(days, 'day')}, {counted(hours, 'hour')}"
    return f"{counted(hours, 'hour')}, {minutes} min" if hours else f"{minutes} min"


def _answer_times(status: Status) -> str:
    if not status.answers:
        return "none yet"
    half, most = status.half_within_seconds, status.nearly_all_within_seconds
    if half == math.inf:
        return "most over 3 s"
    rest = "more than 1% over 3 s" if most == math.inf else f"99% within {most:g} s"
    return rest if half == most else f"half within {half:g} s, {rest}"


def _errors(status: Status) -> str:
    counts = {
        counted(status.failed_answers, "failed answer"): status.failed_answers,
        f"{status.storage_errors:,} from the database": status.storage_errors,
        f"{status.discord_errors:,} from Discord": status.discord_errors,
    }
    return ", ".join(words for words, count in counts.items() if count) or "none"
