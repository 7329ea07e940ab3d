"""A strategy chart, as plain data."""

from dataclasses import dataclass, field

from blackjack.coach.cells import ACE_POINTS, HandKind
from blackjack.moves import Move


@dataclass(frozen=True, slots=True)
class Row:
    """A total (`12`), a run of totals (`5–8`, `17+`) or a pair (`8,8`), with a move per column."""

    label: str
    moves: tuple[Move, ...]
    fallbacks: tuple[Move, ...] = field(default=(), compare=False)
    """By column: what to do where doubling or surrendering is not open."""
    numbers: tuple[int, ...] = field(default=(), compare=False)
    """The `Cell.number`s that it covers."""


@dataclass(frozen=True, slots=True)
class Section:
    """`Hard`, `Soft` or `Pairs`."""

    title: str
    rows: tuple[Row, ...]

    @property
    def kind(self) -> HandKind:
        return HandKind(self.title.lower())


@dataclass(frozen=True, slots=True)
class Chart:
    """The columns are the upcards, `2` to `10` and `A`; where the house shows none, just `Any`."""

    columns: tuple[str, ...]
    sections: tuple[Section, ...]

    @property
    def has_upcards(self) -> bool:
        return len(self.columns) > 1


@dataclass(frozen=True, slots=True)
class Guideline:
    """A part of the chart that one sentence covers: stand on 13 to 16 against 2 to 6."""

    move: Move
    kind: HandKind
    numbers: tuple[int, ...]
    upcards: tuple[int, ...]
    """Empty if it holds against every upcard."""
    or_less: bool = False
    or_more: bool = False
    """Whether it runs to the bottom, and to the top, of its section's totals."""


def card_name(points: int) -> str:
    return "A" if points == ACE_POINTS else str(points)
