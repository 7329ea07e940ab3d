"""A strategy chart, as plain data."""

from dataclasses import dataclass

from blackjack.moves import Move


@dataclass(frozen=True, slots=True)
class Row:
    """A total (`12`), a run of totals (`5–8`, `17+`) or a pair (`8,8`), with a move per column."""

    label: str
    moves: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Section:
    """`Hard`, `Soft` or `Pairs`."""

    title: str
    rows: tuple[Row, ...]


@dataclass(frozen=True, slots=True)
class Chart:
    """The columns are the upcards, `2` to `10` and `A`; where the house shows none, just `Any`."""

    columns: tuple[str, ...]
    sections: tuple[Section, ...]
