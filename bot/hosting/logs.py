"""Logging that never shows a secret."""

import logging
import re

from bot.settings import Settings

_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/?\s'\"]+")
# At DEBUG, these log whole payloads and SQL values: tokens, and the secrets of undealt rounds.
_NEVER_DEBUG = ("discord", "aiosqlite", "PIL", "asyncio")


class _Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = _INTERACTION_TOKEN.sub(r"\1[token]", super().format(record))
        return text.replace(self._token, "[token]") if self._token else text


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(settings.token))
    logging.basicConfig(level=settings.log_level, handlers=[handler])
    for library in _NEVER_DEBUG:
        logging.getLogger(library).setLevel(max(logging.INFO, logging.getLogger().level))
