"""A server's bankrolls as a CSV file that spreadsheets read as it was meant."""

import csv
import io
import re
import zipfile
from decimal import Decimal

from bot.language import ENGLISH, Language
from bot.storage.history import Holding
from bot.ui.page import Attachment, Page

MAX_PLAIN_BYTES = 8_000_000  # Discord takes 10 MB.
_NAME = "bankrolls.csv"


def export_page(holdings: list[Holding], language: Language = ENGLISH, currency: str = "$") -> Page:
    text = io.StringIO()
    writer = csv.writer(text)
    headings = ["user_id", "name", "bankroll", "staked", "net_winnings", "hands"]
    own_currency = [] if currency == "$" else [_as_text(currency)]
    writer.writerow(headings + ["currency"] * len(own_currency))
    for one in holdings:
        money = (one.balance_cents, one.held_cents, one.net_cents)
        amounts = [Decimal(cents).scaleb(-2) for cents in money]
        writer.writerow([f"'{one.user_id}", _as_text(one.name), *amounts, one.hands, *own_currency])
    return Page(
        language.plural(
            "{count} player. Ids and some names begin with an apostrophe, so that a spreadsheet "
            "keeps them as text.",
            "{count} players. Ids and some names begin with an apostrophe, so that a spreadsheet "
            "keeps them as text.",
            len(holdings),
        ),
        # Without the byte order mark, Excel misreads names that are not ASCII.
        attachment=_attachment(text.getvalue().encode("utf-8-sig")),
    )


def _attachment(data: bytes) -> Attachment:
    if len(data) <= MAX_PLAIN_BYTES:
        return Attachment(_NAME, data)
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_NAME, data)
    return Attachment(f"{_NAME}.zip", zipped.getvalue())


def _as_text(name: str) -> str:
    """Mark any name that could be read as a formula, a number, a date or a truth value."""
    plain = (not name or name[0].isalpha()) and not any(map(str.isdigit, name))
    marked = name if plain and name.upper() not in ("TRUE", "FALSE") else f"'{name}"
    # Where the list separator is a semicolon, what follows one would begin a cell of its own.
    return re.sub(r"([;\t\r\n])(?=[\s\"]*[=+\-@])", r"\1'", marked)
