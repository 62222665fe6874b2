"""Tables that stay readable in a narrow terminal."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from rich import box
from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Table

from montybox.puzzles.score import Score
from montybox.views.words import chance, percent

SCORE_HEADERS = ("Share", "95% interval", "Exact")
MOST_ROWS = 20
GAP = 3


@dataclass(frozen=True)
class Grid:
    """Where the columns do not fit, each row is listed instead, so that no number is ever cut."""

    headers: Sequence[str]
    rows: Sequence[Sequence[str]]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        columns = list(zip(self.headers, *self.rows, strict=True))
        widths = [max(map(len, [*header.split("\n"), *cells])) for header, *cells in columns]
        if sum(widths) + GAP * (len(widths) - 1) > options.max_width:
            for row in self.rows:
                for place, (header, cell) in enumerate(zip(self.headers, row, strict=True)):
                    name = header.replace("\n", " ")
                    if cell:
                        yield f"{'  ' if place else ''}{name}{': ' if name else ''}{cell}"
            return
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for place, header in enumerate(self.headers):
            table.add_column(header, justify="right" if place else "left", no_wrap=True)
        for row in self.rows:
            table.add_row(*row)
        yield table


Block: TypeAlias = str | Grid
"""A paragraph or a table."""


def score_cells(score: Score) -> tuple[str, str, str]:
    if score.rate is None or score.interval is None:
        return "-", "-", chance(score.exact)
    low, high = score.interval
    # Long runs need more places, or both ends of the interval would read the same.
    places = next((places for places in range(1, 9) if (high - low) * 100 >= 3 * 10**-places), 9)
    return (
        percent(score.rate, places),
        f"{percent(low, places)} to {percent(high, places)}",
        chance(score.exact),
    )


def verdict(scores: Iterable[Score]) -> str:
    scores = list(scores)
    if not any(score.played for score in scores):
        return "Nothing was counted, so there is nothing to compare. Try more --trials."
    if all(score.covers_exact for score in scores):
        return "The simulation agrees with the exact answer, within the 95% interval."
    return "The exact answer lies outside a 95% interval. Luck does that to about 1 interval in 20."


def ends_of(rows: Sequence[Sequence[str]], keep: int | None = None) -> list[Sequence[str]]:
    """A long table's first and last rows, and the row at index `keep`, with dots for the rest."""
    if len(rows) <= MOST_ROWS:
        return list(rows)
    shown = sorted({*range(10), *range(len(rows) - 5, len(rows)), keep or 0})
    short: list[Sequence[str]] = []
    for before, index in zip([-1, *shown], shown, strict=False):
        if index > before + 1:
            short.append(["...", *[""] * (len(rows[0]) - 1)])
        short.append(rows[index])
    return short
