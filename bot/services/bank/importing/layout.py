"""Where in a CSV file the ids and the amounts are."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from bot.services.bank.importing.cells import read_amount, read_id
from bot.services.refusals import BadFile, FileFault

MAX_COLUMNS = 200
_LONGEST_LINE = 100_000
_DELIMITERS = ",;\t|"
_ROWS_SAMPLED = 30
_SAMPLE_BYTES = 200_000
# Headings are compared without case, spaces or punctuation.
_USER_ID = re.compile("(discord)?(user|member|player)?id|uid|user|member")
_SERVER_ID = re.compile("(guild|server)(id)?")
_NAME = re.compile(".*name|nick|tag|discriminator|currency")
_MONEY = re.compile("bankroll|balance|amount|money|cash|wallet|bank|coins|credits|total")
_REST_OF_AN_EXPORT = {"staked", "netwinnings", "hands"}

Row = tuple[int, list[str]]
"""Its number, as a spreadsheet counts, and its cells."""


@dataclass(frozen=True, slots=True)
class Column:
    index: int
    heading: str
    """Empty if the file has none."""
    examples: Sequence[str]


@dataclass(frozen=True, slots=True)
class Layout:
    delimiter: str
    headings: Sequence[str]
    first_row: int
    ids: int
    amounts: Sequence[Column]
    """Every column that could be the amount."""
    widths: range
    """How many cells a row can have. With more or fewer, they are in the wrong columns."""


class _Sample(NamedTuple):
    rows: list[Row]
    fault: BadFile | None


def rows_of(data: bytes, delimiter: str) -> Iterator[Row]:
    # Only digits are used, so a name in another encoding does no harm.
    text = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", errors="replace", newline="")
    reader = csv.reader(
        map(_unless_endless, text), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if len(cells) > MAX_COLUMNS:
                raise BadFile(FileFault.WRONG_WIDTH, number)
            yield number, [cell.strip() for cell in cells]
    except csv.Error:
        raise BadFile(FileFault.BROKEN_QUOTES, number + 1) from None


def _unless_endless(line: str) -> str:
    """The csv module limits a cell's length, but would make millions of cells."""
    if len(line) > _LONGEST_LINE:
        raise csv.Error
    return line


def find_layout(data: bytes, currency: str) -> Layout:
    start = data[:_SAMPLE_BYTES]
    if b"\0" in start:
        raise BadFile(FileFault.NOT_CSV)
    samples = {delimiter: _sample(start, delimiter) for delimiter in _DELIMITERS}
    delimiter = max(samples, key=lambda one: _likelihood(samples[one].rows))
    headings, rows = _split_at_headings(samples[delimiter].rows, currency)
    if not rows:
        raise samples[delimiter].fault or BadFile(FileFault.NO_IDS)
    width = len(headings or rows[0][1])
    columns = [
        Column(index, headings[index] if headings else "", _examples(rows, index))
        for index in range(width)
    ]
    ids = _id_column(columns)
    numbers = [one for one in columns if one is not ids and _could_be_amounts(one, currency)]
    if not numbers:
        raise BadFile(FileFault.NO_AMOUNTS)
    widths = range(max(ids.index, numbers[-1].index) + 1, width + 1)
    return Layout(delimiter, headings, rows[0][0], ids.index, _unless_exported(numbers), widths)


def _sample(start: bytes, delimiter: str) -> _Sample:
    rows = []
    filled = (row for row in rows_of(start, delimiter) if any(row[1]))
    try:
        for row in islice(filled, _ROWS_SAMPLED):
            rows.append(row)  # Those before a fault are wanted.
    except BadFile as fault:  # The delimiter may be the wrong one.
        return _Sample(rows, fault)
    return _Sample(rows, None)


def _likelihood(sample: list[Row]) -> tuple[int, int]:
    split = [cells for _, cells in sample if len(cells) > 1]
    return sum(map(_has_an_id, split)), sum(map(_names_the_ids, split))


def _split_at_headings(sample: list[Row], currency: str) -> tuple[list[str], list[Row]]:
    """Whatever is above the headings is a title. A bad first row must not be taken for either."""
    counts = [sum(bool(read_amount(cell, currency)) for cell in cells) for _, cells in sample]
    with_ids = [at for at, (_, cells) in enumerate(sample) if _has_an_id(cells)]
    # A title may hold the server's id.
    first = next((at for at in with_ids if counts[at]), with_ids[0] if with_ids else len(sample))
    above = [at for at in reversed(range(first)) if not counts[at] and at not in with_ids]
    wide = [at for at in above if sum(map(bool, sample[at][1])) > 1]
    named = [at for at in wide if _names_the_ids(sample[at][1])]
    if not (named or with_ids):
        return [], []
    if not above:
        return [], sample
    last = (named or above)[0]
    return sample[last][1] if last in wide else [], sample[last + 1 :]


def _id_column(columns: list[Column]) -> Column:
    named = [one for one in columns if _USER_ID.fullmatch(_plain(one.heading))]
    found = [
        one
        for one in columns
        if _has_an_id(one.examples) and not _SERVER_ID.fullmatch(_plain(one.heading))
    ]
    likely = [one for one in found if one in named] or found or named[:1]
    if len(likely) > 1:  # Beside a user's id, a plain `id` is the row's own.
        likely = [one for one in likely if _plain(one.heading) != "id"] or likely
    if len(likely) != 1:
        raise BadFile(FileFault.SEVERAL_ID_COLUMNS if likely else FileFault.NO_IDS)
    return likely[0]


def _could_be_amounts(column: Column, currency: str) -> bool:
    heading = _plain(column.heading)
    if _MONEY.fullmatch(heading):
        return True
    if _NAME.fullmatch(heading) or _has_an_id(column.examples):
        return False
    return any(read_amount(cell, currency) for cell in column.examples)


def _unless_exported(numbers: list[Column]) -> list[Column]:
    """In `/bank export`'s file there is nothing to ask."""
    others = [one for one in numbers if _plain(one.heading) not in _REST_OF_AN_EXPORT]
    return others if [_plain(one.heading) for one in others] == ["bankroll"] else numbers


def _examples(rows: list[Row], index: int) -> list[str]:
    return [cells[index] for _, cells in rows if index < len(cells) and cells[index]]


def _has_an_id(cells: Sequence[str]) -> bool:
    return any(map(read_id, cells))


def _names_the_ids(cells: Sequence[str]) -> bool:
    return any(_USER_ID.fullmatch(_plain(cell)) for cell in cells)


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading).lower()
