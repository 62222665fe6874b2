"""Report on plays, and export them."""

from collections.abc import Sequence
from datetime import date
from os import PathLike
from pathlib import Path
from typing import NamedTuple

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
from montybox.errors import Notice
from montybox.played.filters import Filters
from montybox.readers.export.write import EXCEL_ROWS, write_export
from montybox.readers.load import load
from montybox.readers.tables.reader import TableReader
from montybox.reports.statistics.analysis import Report, analyse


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
    paths = [expand_home(Path(file)) for file in files]
    archive = expand_home(Path(db)) if db else default_archive()
    return report_on(paths, archive, filters, tables, reveal)


def report_on(files: Sequence[Path], db: Path, filters: Filters, tables: TableReader, reveal: bool) -> Report:
    """The archive is read only if there are no `files`."""
    if files:
        paths = find_files(files)
    else:
        _require_archive(db)
        paths = [db]
    return analyse(load(paths, filters, tables=tables, reveal=reveal))


def export(db: Path, out: Path, filters: Filters, reveal: bool) -> Exported:
    _require_archive(db)
    reading = load([db], filters, reveal=reveal)
    write_export(reading.rounds, out, reveal)
    warnings = list(reading.warnings)
    if len(reading.rounds) >= EXCEL_ROWS:
        too_long = f"Excel opens only the first {EXCEL_ROWS:,} rows. Export a class or some days at a time."
        warnings.append(Notice(too_long))
    return Exported(len(reading.rounds), warnings)


def _require_archive(db: Path) -> None:
    """`load` would read any kind of file. Opening it as an archive first refuses the others."""
    with open_archive(db):
        pass
