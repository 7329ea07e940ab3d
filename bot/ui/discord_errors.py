"""The ways in which a request to Discord fails, and how a failure is logged."""

import logging

import aiohttp
import discord

from bot import telemetry

log = logging.getLogger(__name__)

DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
TOO_OLD_TO_EDIT = 30046
ALREADY_ACKNOWLEDGED = 40060
MISSING_PERMISSIONS = 50013
TOKEN_IS_DEAD = (10015, 10062, 50027)


def error_code(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_refusal(error: BaseException) -> bool:
    """Whether Discord turned the request down, so that trying again would not help."""
    status = error.status if isinstance(error, discord.HTTPException) else None
    return status in (400, 403, 404, 413) and error_code(error) not in TOKEN_IS_DEAD


def note_failure(doing: str, error: BaseException) -> None:
    """Log without the request's address, which holds the interaction's token."""
    telemetry.DISCORD_ERRORS.inc()
    reason = error if isinstance(error, discord.HTTPException) else type(error).__name__
    routine = error_code(error) == ALREADY_ACKNOWLEDGED  # The other process of a deploy did.
    log.log(logging.DEBUG if routine else logging.WARNING, "Could not %s: %s", doing, reason)
