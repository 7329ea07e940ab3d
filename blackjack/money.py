"""Money is whole cents everywhere; these turn it into text."""

CENTS_PER_DOLLAR = 100


def dollars(cents: int) -> str:
    """`$1,000`, `$7.50` or `−$5`."""
    whole, part = divmod(abs(cents), CENTS_PER_DOLLAR)
    amount = f"${whole:,}.{part:02}" if part else f"${whole:,}"
    return f"−{amount}" if cents < 0 else amount


def signed_dollars(cents: int) -> str:
    """`+$100`, `−$100` or `$0`."""
    return f"+{dollars(cents)}" if cents > 0 else dollars(cents)
