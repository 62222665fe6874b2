"""The rows below a table's headers, and how each was read.

A million rows may hold only a few hundred different ones, so each different row is read only once.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from operator import itemgetter

import numpy as np

from montybox.errors import MontyboxError
from montybox.languages.messages import Text, lazy_gettext
from montybox.played.coded import Bools, Coded, GrowingColumn, Ints, concatenated
from montybox.played.play import WinsAndLosses
from montybox.readers.grid import Row, Sheet
from montybox.readers.tables.columns.column import Column
from montybox.readers.tables.columns.layout import Layout
from montybox.readers.tables.columns.row_reading import NoRound, Plays, RowReading
from montybox.readers.tables.roles import Role
from montybox.readers.tables.words import cells

MAX_DIFFERENT_ROWS = 100_000
# A name, a time or a number makes every row different, so those are kept apart from the rest of the row.
KEPT_APART = (Role.PLAYER, Role.DATE, Role.ROUND)
MOST_DIGITS = 9  # in a round's number


@dataclass
class Body:
    """The row at index `i` was read as `readings[codes[i]]`. In the sheet it is row `first_number + i`."""

    name: Text
    layout: Layout
    head: list[Row]  # the top of the sheet, as it was typed
    rows: Coded[tuple[str, ...]]  # a cell for each playing column, then for each tag that is not KEPT_APART
    first_cells: Coded[str]  # the first that is filled, in whichever column
    players: Coded[str] | None
    dates: Coded[str] | None
    round_numbers: Ints | None
    readings: list[RowReading]  # one for each of `rows.values`, and then one for each call of `set_aside`
    codes: Ints

    @property
    def first_number(self) -> int:
        """A spreadsheet counts from 1, and the body starts below the headers."""
        return self.layout.sample.header_row + 2

    def where(self, test: Callable[[RowReading], bool]) -> Bools:
        """`test(reading)` for every row."""
        return np.array([test(reading) for reading in self.readings], np.bool_)[self.codes]

    def played(self) -> Ints:
        """The index of each row that records rounds."""
        return np.flatnonzero(self.where(lambda reading: not isinstance(reading, NoRound)))

    def plays(self) -> list[Plays]:
        """For each row that records rounds."""
        readings = (self.readings[code] for code in self.codes.tolist())
        return [reading for reading in readings if not isinstance(reading, NoRound)]

    def different_rows(self) -> Iterator[tuple[Sequence[str], RowReading, int]]:
        """Each row's cells, its reading, and how often it stands in the table and was not set aside."""
        times = np.bincount(self.codes, minlength=len(self.readings)).tolist()
        for code, row in enumerate(self.rows.values):
            if times[code]:
                yield row, self.readings[code], times[code]

    def results(self) -> WinsAndLosses:
        results = WinsAndLosses()
        for _row, reading, times in self.different_rows():
            if not isinstance(reading, NoRound):
                for play, count in reading.items():
                    results[play.choice, play.won] += count * times
        return results

    def unticked(self) -> Bools:
        return self.rows.where(lambda row: cells.are_unticked(row[: len(self.layout.playing)]))

    def set_aside(self, rows: Bools | Ints, reason: Text) -> None:
        """Leaves rows out, whatever they were read as. With EMPTY_ROW for a reason, the user is not told."""
        self.codes[rows] = len(self.readings)
        self.readings.append(NoRound(reason))


def read_body(
    name: Text, sheet: Sheet, layout: Layout, read_row: Callable[[Sequence[str]], RowReading]
) -> Body:
    together = [column.index for column in (*layout.playing, *layout.tags) if column.role not in KEPT_APART]
    rows = GrowingColumn(_cells_getter(together))
    first_cells = GrowingColumn(_first_cell)
    apart = {
        tag.role: GrowingColumn(itemgetter(tag.index))
        for tag in layout.tags
        if tag.role in (Role.PLAYER, Role.DATE)
    }
    round_column = layout.first(Role.ROUND)
    round_numbers = []
    last_written = {tag.index: "" for tag in layout.tags if is_written_once(tag, layout)}
    for chunk in sheet.chunks(layout.sample.header_row + 1, len(layout.sample.headers)):
        first_cells.add(chunk)
        if last_written:
            chunk = [_filled_down(row, last_written) for row in chunk]
        for column in (rows, *apart.values()):
            column.add(chunk)
        if round_column:
            round_numbers.append(_whole_numbers(list(map(itemgetter(round_column.index), chunk))))
        if len(rows.numbering) > MAX_DIFFERENT_ROWS:
            raise _too_varied(name)
    different_rows = rows.finished()
    return Body(
        name,
        layout,
        sheet.head,
        rows=different_rows,
        first_cells=first_cells.finished(),
        players=apart[Role.PLAYER].finished() if Role.PLAYER in apart else None,
        dates=apart[Role.DATE].finished() if Role.DATE in apart else None,
        round_numbers=concatenated(round_numbers) if round_column else None,
        readings=[read_row(row) for row in different_rows.values],
        codes=different_rows.codes.copy(),
    )


def is_written_once(tag: Column, layout: Layout) -> bool:
    """A class or a name is often written only beside the first of its rounds, as in a merged cell."""
    if tag.role in (Role.ROUND, Role.GAME):
        return False
    playing = layout.playing[0]
    rows = zip(tag.sample, playing.sample, strict=True)
    is_written = [bool(cell.strip()) for cell, played in rows if playing.can_read(played)]
    return len(is_written) > 1 and is_written[0] and sum(is_written) <= ceil(len(is_written) / 2)


def _cells_getter(indexes: list[int]) -> Callable[[Row], tuple[str, ...]]:
    """`itemgetter` is the fastest way, but given only one index it returns no tuple."""
    if len(indexes) == 1:
        return lambda row: (row[indexes[0]],)
    return itemgetter(*indexes)


def _first_cell(row: Row) -> str:
    """It tells summaries and empty rows. No number is either, so "0" stands for them all, to save time."""
    if row[0].isdigit():
        return "0"
    return row[0] if row[0].strip() else cells.first_filled(row)


def _whole_numbers(column: list[str]) -> Ints:
    """0 for a cell that is not one. Most are, and one test of them all is the quickest."""
    are_all_numbers = all(column) and "".join(column).isdecimal() and max(map(len, column)) <= MOST_DIGITS
    if not are_all_numbers:
        column = [cell if len(cell) <= MOST_DIGITS and cell.strip().isdecimal() else "0" for cell in column]
    return np.fromiter(map(int, column), np.int64)


def _filled_down(row: Row, last_written: dict[int, str]) -> Row:
    """Fills the row's empty tags from `last_written`, and brings that up to date."""
    row = list(row)
    for index in last_written:
        if row[index].strip():
            last_written[index] = row[index]
        row[index] = last_written[index]
    return row


def _too_varied(name: Text) -> MontyboxError:
    what = lazy_gettext(
        "{name} has over {max_different_rows} different rows, so its columns cannot be doors, "
        "choices and labels.",
        name=name,
        max_different_rows=MAX_DIFFERENT_ROWS,
    )
    return MontyboxError(what, "Choose others with --column ROLE=HEADER.")
