"""Read an archive of any version, without changing it. A bad row or a damaged page costs only itself."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from montybox.archive.database import Archive, open_archive
from montybox.archive.records import Records
from montybox.archive.rounds import StoredRound, total
from montybox.archive.set_aside import file_set_aside
from montybox.errors import Notice
from montybox.languages.messages import Text, lazy_gettext
from montybox.played.origins import ARCHIVE, FileContents, Origin
from montybox.played.play import Play
from montybox.played.rounds import LARGEST_NUMBER, STORED_NUMBERS, LogIds, Rounds, check_size
from montybox.played.stored import unchecked_rounds

_NO_NUMBER = -1


def read_archive(name: Text, path: Path) -> FileContents:
    warnings: list[Notice] = []
    with open_archive(path) as archive:
        with suppress(sqlite3.DatabaseError):  # A damaged archive cannot be counted.
            check_size(total(archive), path)
        with archive.snapshot() as copy:
            with suppress(sqlite3.DatabaseError):  # A damaged page must not hide the rounds on the others.
                file_set_aside(copy)
            records = Records.read(copy)
            rounds = _read_table(copy, "rounds", path, warnings)
            removed = _read_table(copy, "removed", path, warnings)
    return FileContents(rounds, Origin(name, ARCHIVE, len(rounds)), warnings, records, removed)


def _read_table(archive: Archive, table: str, path: Path, warnings: list[Notice]) -> Rounds:
    """The sound rounds of `rounds` or `removed`."""
    archive.text_factory = bytes  # Decoding each different value once is much quicker than each cell.
    undecoded = unchecked_rounds(_reachable_rows(archive, table, path, warnings))
    rounds = Rounds.of(
        undecoded.play_column.changed(lambda play: Play._make(map(_decoded, play))),
        undecoded.log_ids.changed(lambda ids: LogIds._make(map(_decoded, ids))),
        **undecoded.numbers,
    )
    is_sound = rounds.where(Play.is_well_formed) & rounds.log_ids.where(LogIds.is_well_formed)
    for name in STORED_NUMBERS:
        if name != "utc":  # A round with a wrong time still counts, as one with no date.
            is_sound &= (rounds.numbers[name] >= 0) & (rounds.numbers[name] <= LARGEST_NUMBER)
    if not is_sound.all():
        warnings.append(_left_out(rounds.take(~is_sound), path))
        rounds = rounds.take(is_sound)
    return rounds.with_results()


def _decoded(value: Any) -> Any:
    """Bytes as text, or None if they are no text."""
    if not isinstance(value, bytes):
        return value
    try:
        return value.decode()
    except UnicodeDecodeError:
        return None


def _left_out(bad: Rounds, path: Path) -> Notice:
    seq = int(bad.numbers["seq"][0])
    log = str(bad.log_ids.at(0).log)  # It may not be text.
    # Translators: {bad} is the number of one round.
    example = lazy_gettext(
        "round {bad} of log {log}", bad="?" if seq == _NO_NUMBER else str(seq), log=log[:20]
    )
    return Notice(
        # Translators: {bad} is how many rows.
        lazy_gettext(
            "{path}: rows that no box logs were left out: {bad}, such as {example}.",
            path=path,
            bad=len(bad),
            example=example,
        )
    )


def _reachable_rows(archive: Archive, table: str, path: Path, warnings: list[Notice]) -> Iterator[Any]:
    """A damaged page stops SQLite, so the rows beyond it are read from the other end."""
    columns = ", ".join(map(_selected, StoredRound._fields))
    for order in ("ASC", "DESC"):
        query = f"SELECT {columns} FROM {table} ORDER BY box {order}, log {order}, seq {order}"
        with suppress(sqlite3.DatabaseError):
            yield from archive.execute(query)
            return
    damaged = lazy_gettext(
        "{path} is damaged, and only part of it can be read. Rename it, then import it and any backup.",
        path=path,
    )
    warnings.append(Notice(damaged, "The command is `montybox import FILE`."))


def _selected(column: str) -> str:
    """SQLite lets an edit put text in any column, and NumPy would refuse that among numbers."""
    if column in STORED_NUMBERS:
        return f"CASE typeof({column}) WHEN 'integer' THEN {column} ELSE {_NO_NUMBER} END"
    return column
