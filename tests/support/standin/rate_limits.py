"""Discord's rate limits, with the headers that report them.

Its documentation gives the global limit and the daily one on new commands. The others are what
bots commonly observe. Requests through an interaction's token are not limited here.
"""

import time
from dataclasses import dataclass

from tests.support.standin.errors import Code, Rejected

GLOBAL = 50, 1.0
BY_ROUTE = {
    "channel_send": (5, 5.0),
    "channel_edit": (5, 5.0),
    "channel_delete": (5, 1.0),
    "overwrite_commands": (2, 60.0),
}
"""Requests and seconds, for each channel or server."""
# Without these, discord.py would send one request at a time, which would hide races.
UNLIMITED = {
    "X-RateLimit-Limit": "5",
    "X-RateLimit-Remaining": "4",
    "X-RateLimit-Reset-After": "0.05",
}


@dataclass
class Window:
    """It begins with the first request after the last one ended."""

    limit: int
    seconds: float
    used: int = 0
    ends_at: float = 0.0

    @property
    def seconds_left(self):
        return round(max(self.ends_at - time.monotonic(), 0) + 0.001, 3)

    def admits(self, count=1):
        if time.monotonic() >= self.ends_at:
            self.used, self.ends_at = 0, time.monotonic() + self.seconds
        if self.used + count > self.limit:
            return False
        self.used += count
        return True

    def exhaust(self, seconds):
        self.used, self.ends_at = self.limit, time.monotonic() + seconds


class RateLimits:
    """All the processes of a bot share them."""

    def __init__(self):
        self.everything = Window(*GLOBAL)
        self._windows = {}

    def window(self, route, channel_or_guild_id=None):
        key = route, int(channel_or_guild_id or 0)
        return self._windows.setdefault(key, Window(*BY_ROUTE[route]))

    def admit(self, request):
        """Count a request. Returns its rejection, if it is one too many."""
        if "token" not in request.parts and not self.everything.admits():
            wait = self.everything.seconds_left
            return Rejected(Code.RATE_LIMITED, retry_after=wait, is_global=True)
        window = self._window_of(request)
        if window and not window.admits():
            return Rejected(Code.RATE_LIMITED, retry_after=window.seconds_left)
        return None

    def headers(self, request):
        own = request.error.headers if request.error else {}
        if "X-RateLimit-Global" in own:
            return own
        if not (window := self._window_of(request)):
            return UNLIMITED | own
        return own | {
            "X-RateLimit-Bucket": request.route,
            "X-RateLimit-Limit": str(window.limit),
            "X-RateLimit-Remaining": str(window.limit - window.used),
            "X-RateLimit-Reset": f"{time.time() + window.seconds_left:.3f}",
            "X-RateLimit-Reset-After": str(window.seconds_left),
        }

    def _window_of(self, request):
        if request.route not in BY_ROUTE:
            return None
        return self.window(request.route, request.parts.get("channel") or request.parts["guild"])
