"""Turn what a user gives into files to read, filters, and a reader of tables.

The commands, the page's forms and the Python function all come here. Arguments are named as the flags are.
"""

import glob
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from pathlib import Path

from montybox.archive.database import open_archive
from montybox.archive.kept_tables import KEPT_TABLES, KeptTable
from montybox.archive.labels import clean_label
from montybox.errors import InputError, MontyboxError
from montybox.played.filters import Filters, moment_from
from montybox.played.ranges import range_from
from montybox.readers.tables.hints import make_hints
from montybox.readers.tables.reader import TableReader

OneOrMore = str | Iterable[str]
RoundNumbers = str | range | Iterable[str | range]
# Either "car=Prize", as on the command line, or {"car": "Prize"}.
RolePairs = OneOrMore | Mapping[str, OneOrMore]


def find_files(typed: Sequence[Path]) -> list[Path]:
    """Patterns such as *.csv are expanded here, since Windows's shells leave them as they are typed."""
    found = []
    for path in typed:
        if path.exists():
            found.append(path)
            continue
        matches = sorted(Path(match) for match in glob.glob(str(path)))
        if not matches:
            raise InputError(f"There is no file {path}. Check its name, and the folder that you are in.")
        found += matches
    return found


def make_filters(
    *,
    label: OneOrMore = (),
    without_label: OneOrMore = (),
    box: OneOrMore = (),
    game: OneOrMore = (),
    host: OneOrMore = (),
    source: OneOrMore = (),
    since: str | date | None = None,
    until: str | date | None = None,
    rounds: RoundNumbers = (),
) -> Filters:
    if isinstance(rounds, str | range):
        rounds = [rounds]
    return Filters(
        labels=_as_list(label),
        without_labels=_as_list(without_label),
        boxes=_as_list(box),
        games=_as_list(game),
        hosts=_as_list(host),
        sources=_as_list(source),
        since=moment_from("since", since),
        until=moment_from("until", until),
        rounds=[range_from(numbers, "rounds") for numbers in rounds],
    )


def make_table_reader(
    *,
    column: RolePairs = (),
    value: RolePairs = (),
    dates: str | None = None,
    all: OneOrMore = (),
    skip: OneOrMore = (),
    leave_out: OneOrMore = (),
    count: OneOrMore = (),
    label: str = "",
    kept_in: Path | None = None,
    command: Sequence[str] = (),
) -> TableReader:
    """`label` is the class of every table's rounds.

    An unclear table is read as one with the same headers was, if the archive `kept_in` has such a table.
    `command` is what was typed, so that a question can give it back with the flags that would answer it.
    """
    hints = make_hints(
        columns=_as_typed_pairs(column),
        values=_as_typed_pairs(value),
        dates=dates,
        choices=_as_list(all),
        label=clean_label(label),
        skips=_as_list(skip),
        leave_out=_as_list(leave_out),
        count=_as_list(count),
    )
    return TableReader(hints, command, kept=_kept_tables(kept_in) if kept_in else ())


def _kept_tables(db: Path) -> list[KeptTable]:
    """The latest last. An archive that cannot be opened has none: the import itself will say why."""
    try:
        with open_archive(db) as archive:
            return KEPT_TABLES.select(archive)
    except MontyboxError:
        return []


def _as_list(given: OneOrMore) -> list[str]:
    if isinstance(given, str):
        return [given]
    return [str(each) for each in given]


def _as_typed_pairs(given: RolePairs) -> list[str]:
    if isinstance(given, Mapping):
        return [f"{role}={text}" for role, texts in given.items() for text in _as_list(texts)]
    return _as_list(given)
