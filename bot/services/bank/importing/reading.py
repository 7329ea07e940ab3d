"""Every row of a CSV file as a player and a bankroll, or else the first thing wrong with it."""

import time
from dataclasses import dataclass, field
from decimal import Decimal

from blackjack.money import CENTS_PER_DOLLAR
from bot.services.bank.importing.cells import read_amount, read_id
from bot.services.bank.importing.layout import Layout, rows_of
from bot.services.bank.transaction import MAX_BANKROLL_CENTS
from bot.services.refusals import BadFile, FileFault

MAX_ROWS = 100_000
_FLOAT_ERROR_CENTS = Decimal("0.001")
"""Other bots store such amounts as 12.300000000000001."""
_ROWS_BETWEEN_PAUSES = 100
_PAUSE_SECONDS = 0.0002


@dataclass(slots=True)
class Bankrolls:
    cents: dict[int, int] = field(default_factory=dict)
    """By user id, in the file's order."""
    rows: dict[int, int] = field(default_factory=dict)
    """Where each user is in the file."""
    ending_in_zeros: list[int] = field(default_factory=list)
    """The ids that a spreadsheet may have rounded."""


def read_bankrolls(data: bytes, layout: Layout, column: int, currency: str) -> Bankrolls:
    """It takes about a second for the largest file, so run it on a thread."""
    found = Bankrolls()
    marks: set[str] = set()
    unclear: dict[int, str] = {}
    for row, cells in rows_of(data, layout.delimiter):
        if row % _ROWS_BETWEEN_PAUSES == 0:
            # Or the database's thread would wait 5 ms for the interpreter after every statement.
            time.sleep(_PAUSE_SECONDS)
        if row < layout.first_row or not any(cells) or cells == layout.headings:
            continue
        user_id = _add_player(found, row, cells[layout.ids] if layout.ids < len(cells) else "")
        if len(cells) < layout.widths.start or any(cells[layout.widths[-1] :]):
            raise BadFile(FileFault.WRONG_WIDTH, row)
        values = read_amount(cells[column], currency)
        if not values:
            fault = FileFault.BAD_AMOUNT if cells[column] else FileFault.NO_AMOUNT
            raise BadFile(fault, row, cells[column])
        if len(values) == 1:
            marks.update(values)
        if len(set(values.values())) == 1:
            found.cents[user_id] = _cents(values.popitem()[1], row, cells[column])
        else:
            found.cents[user_id], unclear[user_id] = 0, cells[column]
    for count, (user_id, cell) in enumerate(unclear.items(), start=1):
        if count % _ROWS_BETWEEN_PAUSES == 0:
            time.sleep(_PAUSE_SECONDS)
        row = found.rows[user_id]
        mark = _decimal_mark(marks, layout.delimiter, row, cell)
        found.cents[user_id] = _cents(read_amount(cell, currency)[mark], row, cell)
    return found


def _add_player(found: Bankrolls, row: int, cell: str) -> int:
    read = read_id(cell)
    if read is None:
        raise BadFile(FileFault.BAD_ID if cell else FileFault.NO_ID, row, cell)
    user_id, may_be_rounded = read
    if may_be_rounded and (not user_id or user_id in found.rows):
        raise BadFile(FileFault.ROUNDED_ID, row, cell)
    if user_id in found.rows:
        raise BadFile(FileFault.REPEATED_ID, row, cell, found.rows[user_id])
    if len(found.rows) == MAX_ROWS:
        raise BadFile(FileFault.TOO_MANY_ROWS, row)
    found.rows[user_id] = row
    if may_be_rounded:
        found.ending_in_zeros.append(user_id)
    return user_id


def _decimal_mark(marks: set[str], delimiter: str, row: int, cell: str) -> str:
    """For such as `1.250`, the mark that the column's other amounts have."""
    if len(marks) == 1:
        return next(iter(marks))
    if not marks and delimiter == "," and "," in cell:  # Where it is a decimal, files use `;`.
        return "."
    raise BadFile(FileFault.UNCLEAR_AMOUNT, row, cell)


def _cents(amount: Decimal, row: int, cell: str) -> int:
    exact = amount * CENTS_PER_DOLLAR
    cents = round(exact)
    if not 0 <= cents <= MAX_BANKROLL_CENTS:
        raise BadFile(FileFault.AMOUNT_OUT_OF_RANGE, row, cell)
    if abs(exact - cents) > _FLOAT_ERROR_CENTS:
        raise BadFile(FileFault.TOO_MANY_DECIMALS, row, cell)
    return cents
