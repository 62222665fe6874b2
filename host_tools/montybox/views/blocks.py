"""What any result is made of. `terminal` lays these out as text, and `html` as part of a page."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from montybox.languages.messages import Text

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_ROWS = 20
FIRST_ROWS, LAST_ROWS = 10, 5  # what is shown of a table with more than MOST_ROWS
# A chart of up to this many rounds is linear. On a logarithmic scale, the first few would take half of it.
LINEAR_ROUNDS = 200
# The tones of a verdict or a table's row. They are also the names of classes in blocks.css.
GOOD, BAD, UNSURE, NEUTRAL = "pass", "fail", "unknown", ""

LinePoint = tuple[float, float]  # a count of rounds, and a share
BandPoint = tuple[float, float, float]  # a count of rounds, a low share and a high one


@dataclass(frozen=True)
class Verdict:
    """The sentences to read aloud, perhaps under a `heading`: their question, or their gist."""

    text: Text
    tone: str = NEUTRAL
    heading: Text = ""


@dataclass(frozen=True)
class Aside:
    """Small print."""

    text: Text


@dataclass(frozen=True)
class Tip:
    """What to type next. Only a terminal shows it."""

    text: str


@dataclass(frozen=True)
class Table:
    """The first `text_columns` hold words, and the rest numbers. `tones` has one for each row."""

    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int = 1
    tones: Sequence[str] = ()


@dataclass(frozen=True)
class Picture:
    """Drawn only for a page, so that the terminal need not wait for Matplotlib."""

    description: str
    draw: "Callable[[], Figure]"


class Line(NamedTuple):
    """One line of a LineChart."""

    name: str
    look: int  # which colour and dashes it has, as numbered in blocks.css
    points: Sequence[LinePoint]
    exact: float | None = None  # the share that it should settle at, drawn as a dotted line
    band: Sequence[BandPoint] = ()  # shaded around that
    gaps_before: Collection[float] = ()  # counts that the line must not be drawn up to
    is_thin: bool = False  # A thin line is background, and is left out of the key.


@dataclass(frozen=True)
class LineChart:
    """Unlike a Picture's, its words are text on the page, so they show in any alphabet and at any size."""

    description: str
    x_label: str
    y_label: str
    lines: Sequence[Line]
    logarithmic: bool
    note: str = ""


class Range(NamedTuple):
    """A share, and the interval around it."""

    name: str
    share: float
    low: float
    high: float
    text: str


@dataclass(frozen=True)
class RangeChart:
    """A bar for each range, and a dotted line at the `exact` share."""

    x_label: str
    ranges: Sequence[Range]
    exact: float | None
    note: str


@dataclass(frozen=True)
class Section:
    heading: str
    blocks: "Sequence[Block]"


# Plain text is a paragraph, which keeps its line breaks.
Block: TypeAlias = Text | Verdict | Aside | Tip | Table | Picture | LineChart | RangeChart | Section


def ends_of(rows: Sequence[Sequence[str]], keep: int | None = None) -> list[Sequence[str]]:
    """A long table's first and last rows, and the row at index `keep`, with dots for the rest."""
    if len(rows) <= MOST_ROWS:
        return list(rows)
    shown = {*range(FIRST_ROWS), *range(len(rows) - LAST_ROWS, len(rows))}
    if keep is not None:
        shown.add(keep)
    dots = ["..."] + [""] * (len(rows[0]) - 1)
    short: list[Sequence[str]] = []
    for index in sorted(shown):
        if index > 0 and index - 1 not in shown:
            short.append(dots)
        short.append(rows[index])
    return short
