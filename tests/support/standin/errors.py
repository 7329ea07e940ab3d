"""The ways in which Discord refuses a request."""

import math
from enum import IntEnum


class Code(IntEnum):
    """Discord's error codes, and the HTTP statuses that come without one."""

    UNAUTHORIZED = 401, 401
    FORBIDDEN = 403, 403
    NOT_FOUND = 404, 404
    RATE_LIMITED = 429, 429
    INTERNAL_SERVER_ERROR = 500, 500
    SERVICE_UNAVAILABLE = 503, 503
    UNKNOWN_CHANNEL = 10003, 404
    UNKNOWN_MESSAGE = 10008, 404
    UNKNOWN_WEBHOOK = 10015, 404
    UNKNOWN_INTERACTION = 10062, 404
    TOO_MANY_NEW_COMMANDS = 30034, 429
    TOO_MANY_EDITS_OF_AN_OLD_MESSAGE = 30046, 429
    ALREADY_ACKNOWLEDGED = 40060, 400
    TOO_MANY_FOLLOW_UPS = 40094, 400
    MISSING_ACCESS = 50001, 403
    EMPTY_MESSAGE = 50006, 400
    MISSING_PERMISSIONS = 50013, 403
    INVALID_WEBHOOK_TOKEN = 50027, 401
    INVALID_FORM_BODY = 50035, 400
    THREAD_IS_ARCHIVED = 50083, 400
    ENTRY_POINT_REMOVED = 50240, 400
    BLOCKED_BY_AUTOMOD = 200000, 400

    def __new__(cls, code, status):
        member = int.__new__(cls, code)
        member._value_ = code
        member.status = status
        return member


class Rejected(Exception):
    def __init__(self, code, detail="", *, retry_after=0.0, is_global=False):
        super().__init__(f"{code.name}: {detail}" if detail else code.name)
        self.code = code
        self.retry_after = retry_after
        self.is_global = is_global

    @property
    def body(self):
        wait = {"retry_after": self.retry_after, "global": self.is_global}
        if self.code is Code.RATE_LIMITED:
            return {"message": "You are being rate limited.", **wait}
        body = {"code": 0 if self.code == self.code.status else self.code, "message": str(self)}
        return body | wait if self.code.status == 429 else body

    @property
    def headers(self):
        if self.code.status != 429:
            return {}
        headers = {"Retry-After": str(math.ceil(self.retry_after)), "X-RateLimit-Scope": "user"}
        if self.is_global:
            headers |= {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}
        return headers
