"""How amounts are written. A table's message and picture write all of theirs through one."""

from dataclasses import dataclass

from blackjack.money import CENTS_PER_DOLLAR, dollars

_ABBREVIATIONS = ("T", 10**12), ("B", 10**9), ("M", 10**6), ("K", 10**3)


@dataclass(frozen=True, slots=True)
class Currency:
    symbol: str

    def full(self, cents: int) -> str:
        """`$1,000`, `$7.50` or `−$5`."""
        return dollars(cents).replace("$", self.symbol)

    def short(self, cents: int) -> str:
        """At most three figures and a letter, such as `$12.5K`. It never rounds up."""
        whole = abs(cents) // CENTS_PER_DOLLAR
        for letter, unit in _ABBREVIATIONS:
            if whole >= unit:
                step = 10 ** (len(str(whole)) - 3)
                sign = "−" if cents < 0 else ""
                return f"{sign}{self.symbol}{whole // step * step / unit:g}{letter}"
        return self.full(cents)

    def signed(self, cents: int, *, short: bool = False) -> str:
        """`+$100`, `−$100` or `$0`."""
        return ("+" if cents > 0 else "") + (self.short(cents) if short else self.full(cents))

    def span(self, low_cents: int, high_cents: int, *, short: bool = False) -> str:
        """`$10–$500`, or just `$100` if both are the same."""
        write = self.short if short else self.full
        return "–".join(map(write, dict.fromkeys((low_cents, high_cents))))


DOLLARS = Currency("$")
CHIPS = Currency("")
"""A tournament's, which are not money."""
