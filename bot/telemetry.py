"""The counters that /metrics serves. Any layer may add to them."""

from prometheus_client import Counter, Gauge, Histogram

INTERACTIONS = Counter("holecard_interactions", "Commands and clicks", ["outcome"])
ANSWER_SECONDS = Histogram(
    "holecard_answer_seconds",
    "Time from receiving an interaction to finishing with it",
    buckets=(0.05, 0.1, 0.25, 0.5, 1, 2, 3),
)
LIVE_TABLES = Gauge("holecard_live_tables", "Tables held in memory")
ROUNDS = Counter("holecard_rounds", "Rounds settled")
STORAGE_ERRORS = Counter("holecard_storage_errors", "Failed database operations")
DISCORD_ERRORS = Counter("holecard_discord_errors", "Failed requests to Discord")
PICTURES_SKIPPED = Counter("holecard_pictures_skipped", "Pictures left out under load or on error")
