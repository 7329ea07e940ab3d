"""The committed shuffle, version 1. docs/fairness.md specifies it."""

import hashlib
import hmac
import itertools
import secrets
import struct
from collections.abc import Iterator

SECRET_BYTES = 32
_WORD_RANGE = 2**32


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


def commitment(secret: bytes) -> str:
    """What a table shows before the bets, so that the secret cannot be changed after them."""
    return hashlib.sha256(secret).hexdigest()


def earlier_secret(secret: bytes, rounds: int) -> bytes:
    """In a duel, each round's secret is a hash of the next one's.

    So the first round's commitment fixes them all, and no secret tells anything of a later one.
    """
    for _ in range(rounds):
        secret = hashlib.sha256(b"duel:" + secret).digest()
    return secret


def random_words(secret: bytes, client_seed: str, pack: int) -> Iterator[int]:
    for block in itertools.count():
        message = f"v1:{pack}:{block}:{client_seed}".encode()
        yield from struct.unpack(">8I", hmac.digest(secret, message, "sha256"))


def draw_below(limit: int, words: Iterator[int]) -> int:
    """A uniform number under `limit`. Words in the last, partial cycle would bias it."""
    unbiased = _WORD_RANGE - _WORD_RANGE % limit
    return next(word for word in words if word < unbiased) % limit
