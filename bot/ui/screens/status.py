"""/status, and the same figures as one line for the log."""

import math
from datetime import UTC, datetime

from bot.language import ENGLISH, Language
from bot.services.status import Status
from bot.ui.page import Page, titled
from bot.ui.text import escape, relative_time


def status_page(status: Status, language: Language) -> Page:
    """Its warnings are lines of the host's log, and so in English."""
    stored = status.stored
    backup = stored and stored.last_backup_at and relative_time(stored.last_backup_at)
    figures = _figures(status, language.say("Rounds today"), backup or None, language)
    return Page(
        embed=titled(
            f"Holecard {status.version}",
            *(f"⚠️ {escape(warning)}" for warning in status.warnings),
            *(f"**{name}:** {value}" for name, value in figures.items()),
            footer=language.say(
                "Answers and errors are since this process started. Days are in UTC."
            ),
        )
    )


def status_line(status: Status) -> str:
    backup_at = status.stored and status.stored.last_backup_at
    backup = f"{datetime.fromtimestamp(backup_at, UTC):%Y-%m-%d %H:%M} UTC" if backup_at else None
    figures = _figures(status, "Rounds in the day", backup, ENGLISH)
    listed = (f"{name.lower()}: {value}" for name, value in figures.items())
    return "; ".join((f"Holecard {status.version}", *listed))


def _figures(
    status: Status, rounds_label: str, last_backup: str | None, language: Language
) -> dict[str, str]:
    tables = rounds = backup = language.say("unknown", context="status")
    size = language.say("the database does not answer")
    if stored := status.stored:
        tables, rounds = language.number(stored.open_tables), language.number(stored.rounds_today)
        size = language.say("{size} MB", size=language.number(stored.size_bytes / 1e6, 1))
        backup = last_backup or language.say("never", context="status: the last backup")
    return {
        language.say("Uptime", context="status"): _duration(status.uptime_seconds, language),
        language.say("Servers", context="status"): language.number(status.servers),
        language.say("Tables", context="status"): tables,
        rounds_label: rounds,
        language.say("Answers", context="status"): language.number(status.answers),
        language.say("Answer times"): _answer_times(status, language),
        language.say("Errors", context="status"): _errors(status, language),
        language.say("Database size"): size,
        language.say("Last backup"): backup,
    }


def _duration(seconds: float, language: Language) -> str:
    hours, minutes = divmod(int(max(seconds, 0)) // 60, 60)
    days, hours = divmod(hours, 24)
    parts = [
        language.plural("{count} day", "{count} days", days),
        language.plural("{count} hour", "{count} hours", hours),
        language.say("{minutes} min", minutes=minutes),
    ]
    return ", ".join(parts[:2] if days else parts[1:] if hours else parts[2:])


def _answer_times(status: Status, language: Language) -> str:
    if not status.answers:
        return language.say("none yet", context="status: answer times")
    half, most = status.half_within_seconds, status.nearly_all_within_seconds
    if half == math.inf:
        return language.say("most over 3 s")
    if most == math.inf:
        rest = language.say("more than 1% over 3 s")
    else:
        rest = language.say("99% within {seconds} s", seconds=_seconds(most, language))
    if half == most:
        return rest
    return f"{language.say('half within {seconds} s', seconds=_seconds(half, language))}, {rest}"


def _seconds(bound: float, language: Language) -> str:
    return language.number(int(bound) if bound.is_integer() else bound)


def _errors(status: Status, language: Language) -> str:
    failed, storage, discord = status.failed_answers, status.storage_errors, status.discord_errors
    counts = {
        language.plural("{count} failed answer", "{count} failed answers", failed): failed,
        language.say("{number} from the database", number=language.number(storage)): storage,
        language.say("{number} from Discord", number=language.number(discord)): discord,
    }
    words = ", ".join(words for words, count in counts.items() if count)
    return words or language.say("none", context="status: errors")
