"""Rules that make chosen requests slow, fail or lose their connection."""

import math
import random
from dataclasses import dataclass

from tests.support.standin.errors import Code
from tests.support.standin.routes import MESSAGE_ROUTES, ROUTE_NAMES

FOR_EVER = math.inf
_FAILURES = (
    {"code": Code.INTERNAL_SERVER_ERROR},
    {"code": Code.SERVICE_UNAVAILABLE},
    {"code": Code.RATE_LIMITED, "applied": False},
    {"disconnects": True},
)


@dataclass(eq=False, kw_only=True)
class Rule:
    """Strikes the next `times` requests that match.

    `on` is a route's name or several, by default all that touch messages. `channel`, and `where`,
    a predicate on the request, narrow it. With `applied` the request takes effect first.
    """

    on: object = MESSAGE_ROUTES
    channel: object = None
    where: object = None
    times: float = 1
    applied: bool = False
    delay_seconds: float = 0.0
    until: object = None
    """An event that the request also waits for."""
    code: Code | None = None
    retry_after: float = 0.05
    disconnects: bool = False
    hits: int = 0

    def __post_init__(self):
        self.on = {self.on} if isinstance(self.on, str) else set(self.on)
        if unknown := self.on - ROUTE_NAMES:
            raise ValueError(f"no route is named {unknown}; there are {sorted(ROUTE_NAMES)}")

    def matches(self, request):
        return (
            self.hits < self.times
            and request.route in self.on
            and self.channel in (None, request.channel)
            and (self.where is None or self.where(request))
        )


class Faults:
    """Each method takes `Rule`'s keywords and returns the rule. The oldest that matches strikes."""

    def __init__(self):
        self._rules = []
        self._dice = None

    def fail(self, code, **matching):
        """Answer with an HTTP status such as 429 or 500, or an error code such as 10062."""
        return self._add(Rule(code=Code(code), **matching))

    def delay(self, seconds, **matching):
        return self._add(Rule(delay_seconds=seconds, **matching))

    def disconnect(self, **matching):
        return self._add(Rule(disconnects=True, **matching))

    def scatter(self, *, delays_seconds, failing=0.0, seed=0):
        """Delay every request within this range, there or back, and fail this share of them."""
        self._dice, self._delays_seconds, self._failing = (
            random.Random(seed),
            delays_seconds,
            failing,
        )

    def clear(self):
        self._dice = None
        self._rules.clear()

    def strike(self, request):
        for rule in self._rules:
            if rule.matches(request):
                rule.hits += 1
                return rule
        return self._at_random() if self._dice and request.route in MESSAGE_ROUTES else None

    def _at_random(self):
        dice = self._dice
        failure = dice.choice(_FAILURES) if dice.random() < self._failing else {}
        timing = {
            "applied": dice.random() < 0.5,
            "delay_seconds": dice.uniform(*self._delays_seconds),
        }
        return Rule(**timing | failure)

    def _add(self, rule):
        self._rules.append(rule)
        return rule
