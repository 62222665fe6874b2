"""Report on plays, export them, or hand them to a program."""

import warnings
from collections.abc import Sequence
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from montybox.actions.reading import (
    OneOrMore,
    RolePairs,
    RoundNumbers,
    find_files,
    make_filters,
    make_table_reader,
)
from montybox.archive.database import open_archive
from montybox.computer.paths import default_archive, expand_home
from montybox.errors import InputError, Notice
from montybox.played.filters import Filters
from montybox.played.origins import Reading
from montybox.puzzles.results import Columns
from montybox.readers.export.write import EXCEL_ROWS, plain_columns, write_export
from montybox.readers.load import load
from montybox.readers.tables.reader import TableReader
from montybox.reports.sources import all_warnings
from montybox.reports.statistics.analysis import Report, analyse

# The arguments of `report`, by where they go.
FILTERS = ("label", "without_label", "box", "game", "host", "source", "since", "until", "rounds")
ABOUT_TABLES = ("column", "value", "dates", "all", "skip", "leave_out", "count")


class Exported(NamedTuple):
    rounds: int
    warnings: list[Notice]


def report(
    *files: str | PathLike[str],
    db: str | PathLike[str] | None = None,
    label: OneOrMore = (),
    without_label: OneOrMore = (),
    box: OneOrMore = (),
    game: OneOrMore = (),
    host: OneOrMore = (),
    source: OneOrMore = (),
    since: str | date | None = None,
    until: str | date | None = None,
    rounds: RoundNumbers = (),
    column: RolePairs = (),
    value: RolePairs = (),
    dates: str | None = None,
    all: OneOrMore = (),
    skip: OneOrMore = (),
    leave_out: OneOrMore = (),
    count: OneOrMore = (),
    reveal: bool = False,
) -> Report:
    """What `montybox report` finds in these files, or with none, in the archive.

    The arguments are its flags.
    """
    filters = make_filters(
        label=label,
        without_label=without_label,
        box=box,
        game=game,
        host=host,
        source=source,
        since=since,
        until=until,
        rounds=rounds,
    )
    tables = make_table_reader(
        column=column, value=value, dates=dates, all=all, skip=skip, leave_out=leave_out, count=count
    )
    return analyse(_read(files, db, filters, tables, reveal))


def plays(
    *files: str | PathLike[str], db: str | PathLike[str] | None = None, reveal: bool = False, **flags: Any
) -> Columns:
    """The rounds that `report` would count, in the export's columns. It takes the arguments of `report`.

    For example: pandas.DataFrame(plays(label="7B")). Whatever is left out gives a warning.
    """
    filters = make_filters(**{name: flags.pop(name) for name in FILTERS if name in flags})
    tables = make_table_reader(**{name: flags.pop(name) for name in ABOUT_TABLES if name in flags})
    if flags:
        raise InputError(f"plays has no argument {next(iter(flags))}. It takes those of report.")
    reading = _read(files, db, filters, tables, reveal)
    for notice in all_warnings(reading.origins, reading.warnings):
        warnings.warn(str(notice), stacklevel=2)
    return plain_columns(reading.rounds.spelt_alike(), reveal)


def report_on(files: Sequence[Path], db: Path, filters: Filters, tables: TableReader, reveal: bool) -> Report:
    return analyse(_read(files, db, filters, tables, reveal))


def _read(
    files: Sequence[str | PathLike[str]],
    db: str | PathLike[str] | None,
    filters: Filters,
    tables: TableReader,
    reveal: bool,
) -> Reading:
    """The archive is read only if there are no `files`."""
    if not all(isinstance(file, str | PathLike) for file in files):
        raise InputError("Give each file as an argument of its own. For a list of them, write *files.")
    if files:
        paths = find_files([expand_home(Path(file)) for file in files])
    else:
        paths = [expand_home(Path(db)) if db else default_archive()]
        _require_archive(paths[0])
    return load(paths, filters, tables=tables, reveal=reveal)


def export(db: Path, out: Path, filters: Filters, reveal: bool) -> Exported:
    reading = _read((), db, filters, TableReader(), reveal)
    write_export(reading.rounds, out, reveal)
    notices = list(reading.warnings)
    if len(reading.rounds) >= EXCEL_ROWS:
        too_long = f"Excel opens only the first {EXCEL_ROWS:,} rows. Export a class or some days at a time."
        notices.append(Notice(too_long))
    return Exported(len(reading.rounds), notices)


def _require_archive(db: Path) -> None:
    """`load` would read any kind of file. Opening it as an archive first refuses the others."""
    with open_archive(db):
        pass
