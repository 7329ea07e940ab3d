"""How this process is doing, for its host: the figures behind /status and the daily log line."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from prometheus_client.metrics import MetricWrapperBase

from bot import telemetry
from bot.services.clock import DAY_SECONDS, Clock, day_of, monotonic
from bot.storage import rounds, tables
from bot.storage.database import Database, StorageError, Transaction
from bot.storage.upkeep import backups
from bot.version import version


@dataclass(frozen=True, slots=True)
class Stored:
    open_tables: int
    rounds_today: int
    size_bytes: int
    last_backup_at: int | None


@dataclass(frozen=True, slots=True)
class Status:
    """Answers and errors are counted since the start."""

    version: str
    uptime_seconds: float
    servers: int
    answers: int
    half_within_seconds: float
    """Like the next, the bound of a bucket: infinite if they took longer than the last one."""
    nearly_all_within_seconds: float
    failed_answers: int
    storage_errors: int
    discord_errors: int
    stored: Stored | None
    """None if the database does not answer."""
    warnings: Sequence[str]


class StatusService:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        count_servers: Callable[[], int],
        warnings: Sequence[str],
    ) -> None:
        self._database = database
        self._clock = clock
        self._count_servers = count_servers
        self._warnings = warnings
        self._started_at = 0.0

    def start(self) -> None:
        self._started_at = monotonic(self._clock)

    async def report(self, day: int | None = None) -> Status:
        """Rounds are counted from the start of `day`, or of today."""
        now = self._clock.now()
        answers = _buckets(telemetry.ANSWER_SECONDS)
        return Status(
            version=version(),
            uptime_seconds=monotonic(self._clock) - self._started_at,
            servers=self._count_servers(),
            answers=answers[math.inf],
            half_within_seconds=_bound(answers, 0.5),
            nearly_all_within_seconds=_bound(answers, 0.99),
            failed_answers=_value(telemetry.INTERACTIONS.labels("failed")),
            storage_errors=_value(telemetry.STORAGE_ERRORS),
            discord_errors=_value(telemetry.DISCORD_ERRORS),
            stored=await self._stored((day or day_of(now)) * DAY_SECONDS),
            warnings=self._warnings,
        )

    async def _stored(self, since: int) -> Stored | None:
        async def read(transaction: Transaction) -> Stored:
            return Stored(
                await tables.count_open(transaction),
                await rounds.count_settled(transaction, since),
                size_bytes,
                await backups.last_backup_at(transaction),
            )

        with suppress(StorageError):
            size_bytes = await self._database.size_bytes()
            return await self._database.read(read)
        return None


def _value(metric: MetricWrapperBase) -> int:
    (family,) = metric.collect()
    return int(family.samples[0].value)


def _buckets(histogram: MetricWrapperBase) -> dict[float, int]:
    """How many took each bound or less."""
    (family,) = histogram.collect()
    return {float(one.labels["le"]): int(one.value) for one in family.samples if one.labels}


def _bound(buckets: dict[float, int], share: float) -> float:
    return min(bound for bound, count in buckets.items() if count >= share * buckets[math.inf])
