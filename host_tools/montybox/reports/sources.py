"""Where the report's rounds came from: how the files were read, and what was left out of them."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence

from montybox.archive.kept_tables import KeptTable
from montybox.errors import Notice
from montybox.languages.messages import (
    Message,
    gettext,
    joined,
    lazy_gettext,
    lazy_ngettext,
    listed,
    ngettext,
)
from montybox.languages.numbers import so_many_rounds
from montybox.played.filters import Filters
from montybox.played.origins import ARCHIVE, EXPORT, LOG, SIMULATION, TABLE, Origin
from montybox.reports.statistics.analysis import Report

SHOWN_REASONS, SHOWN_LAYOUTS, SHOWN_NAMES = 20, 20, 4
_READ_FROM = {
    ARCHIVE: lazy_gettext("Read {rounds} from the archive {name}."),
    LOG: lazy_gettext("Read {rounds} from the log {name}."),
    EXPORT: lazy_gettext("Read {rounds} from the export {name}."),
    SIMULATION: lazy_gettext("Read {rounds} from the simulation {name}."),
    TABLE: lazy_gettext("Read {rounds} from the table {name}."),
}


def origin_lines(report: Report) -> list[str]:
    lines = [*_files_read(report.origins), *_kept_tables(report.tables)]
    if report.repeats:
        lines.append(
            ngettext(
                "Left out {count} repeat, so that each round counts once.",
                "Left out {count} repeats, so that each round counts once.",
                report.repeats,
            )
        )
    lines += _filters(report.filters)
    return [" ".join(line.splitlines()) for line in lines]  # A name or a label may hold a line break.


def table_lines(origins: Sequence[Origin]) -> list[str]:
    return _files_read([origin for origin in origins if origin.kind == TABLE])


def all_warnings(origins: Sequence[Origin], warnings: Sequence[Notice]) -> list[Notice]:
    about_rows = [notice for origin in origins for notice in _skipped_rows(origin)]
    return [*about_rows, *warnings]


def _files_read(origins: Sequence[Origin]) -> list[str]:
    """Files that were read alike, such as a sheet for each pupil, share a line."""
    alike: defaultdict[object, list[Origin]] = defaultdict(list)
    for origin in origins:
        how = (origin.kind, tuple(origin.columns.items()), tuple(origin.notes))
        alike[how].append(origin)
    return [_read_alike(each) for each in alike.values()]


def _read_alike(origins: list[Origin]) -> str:
    first = origins[0]
    rounds = so_many_rounds(sum(origin.rounds for origin in origins))
    if len(origins) == 1:
        read = _READ_FROM[first.kind].format(rounds=rounds, name=first.name)
    else:
        names = listed((origin.name for origin in origins), SHOWN_NAMES)
        read = gettext("Read {rounds} from {names}.", rounds=rounds, names=names)
    return str(joined(read, _columns(first.columns), *first.notes))


def _kept_tables(tables: Sequence[KeptTable]) -> Iterator[str]:
    """Tables with the same columns share a line."""
    names_by_columns: defaultdict[str, list[str]] = defaultdict(list)
    for table in tables:
        names_by_columns[table.columns].append(table.name)
    for columns, names in list(names_by_columns.items())[:SHOWN_LAYOUTS]:
        kept_from = gettext("Kept from {names}.", names=listed(names, SHOWN_NAMES))
        yield f"{kept_from} {_columns(json.loads(columns))}"


def _columns(headers: dict[str, str]) -> str:
    columns = ", ".join(f'{role} = "{header}"' for role, header in headers.items())
    return gettext("Columns: {columns}.", columns=columns) if columns else ""


def _filters(filters: Filters) -> Iterator[str]:
    if filters.labels:
        yield gettext("Only rounds labelled {values}.", values=_in_quotes(filters.labels))
    if filters.without_labels:
        yield gettext("Rounds labelled {values} are left out.", values=_in_quotes(filters.without_labels))
    if filters.boxes or filters.sources:
        yield gettext("Only rounds from: {values}.", values=listed([*filters.boxes, *filters.sources]))
    if filters.games or filters.hosts:
        yield gettext("Only rounds of: {values}.", values=listed([*filters.games, *filters.hosts]))
    if filters.since:
        yield gettext("Only rounds from {values} on.", values=str(filters.since))
    if filters.until:
        yield gettext("Only rounds up to {values}.", values=str(filters.until))
    if filters.rounds:
        ranges = [f"{numbers[0]}-{numbers[-1]}" for numbers in filters.rounds]
        yield gettext("Only rounds numbered {values}.", values=listed(ranges))


def _in_quotes(labels: Sequence[str]) -> Message:
    return listed(f'"{label}"' for label in labels)


def _skipped_rows(origin: Origin) -> Iterator[Notice]:
    for skipped in origin.skipped[:SHOWN_REASONS]:
        rows = _rows(origin, skipped.rows, skipped.count)
        yield Notice(
            lazy_gettext(
                "{name}: skipped {rows}: {reason}.", name=origin.name, rows=rows, reason=skipped.reason
            )
        )
    rest = origin.skipped[SHOWN_REASONS:]
    if rest:
        numbers = sorted(number for skipped in rest for number in skipped.rows)
        rows = _rows(origin, numbers, sum(skipped.count for skipped in rest))
        what = lazy_gettext("{name}: also skipped {rows}.", name=origin.name, rows=rows)
        yield Notice(what, "--json gives the reasons.")


def _rows(origin: Origin, first_numbers: Sequence[int], count: int) -> Message:
    numbers = listed(first_numbers, of=count)
    if origin.kind == LOG:
        return lazy_ngettext("line {numbers}", "lines {numbers}", count, numbers=numbers)
    return lazy_ngettext("row {numbers}", "rows {numbers}", count, numbers=numbers)
