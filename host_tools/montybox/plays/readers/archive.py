"""The archive's rounds: read them all, or give some another label."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from montybox.archive.database import Archive, Row, open_archive
from montybox.errors import Notice
from montybox.plays.filters import Filters
from montybox.plays.origins import ARCHIVE, Origin, Part
from montybox.plays.rounds import BOX_NUMBERS, LARGEST_NUMBER, Coder, Ints, Play, Rounds, check_size
from montybox.words import told

_BATCH_ROUNDS = 20_000
_NEXT_ROUND = (
    "SELECT box, log, seq FROM rounds WHERE (box, log, seq) >= (?, ?, ?) ORDER BY box, log, seq LIMIT 1"
)
# Python takes twice as long to fetch a million rows one by one as to split a few long texts. So SQLite joins
# each column of a batch with commas, and the columns that make up a Play with spaces. A label could hold
# either mark, so it travels as hexadecimal.
_BATCH = f"""
    SELECT
        group_concat(printf('%s %s %s %s %s %s %s %s %s',
            source, hex(label), rule, car, pick, opened, mixed, first, choice)),
        {", ".join(f"group_concat({name})" for name in BOX_NUMBERS)}
    FROM rounds WHERE box = ? AND log = ? AND seq >= ? AND seq < ?"""


def read_archive(name: str, path: Path) -> Part:
    with open_archive(path) as archive:
        archive.connection.execute("BEGIN")  # A relabel in another window is seen whole or not at all.
        rounds, warnings = _read(archive, path)
        part = Part(rounds, Origin(name, ARCHIVE, len(rounds)), warnings)
        with suppress(sqlite3.DatabaseError):  # The rounds matter more than what is known about them.
            part.pulls, part.box_names, part.votes = archive.pulls(), archive.box_names(), archive.votes()
            part.sealed = archive.sealed()
        return part


def relabel(path: Path, label: str, filters: Filters) -> tuple[Counter[str], list[Notice]]:
    """Label all the rounds that pass, or none. Returns their old labels, and warnings."""
    with open_archive(path) as archive, archive.transaction():
        rounds, warnings = _read(archive, path)
        rounds, doubts = filters.knowing(archive.box_names()).apply(rounds)
        plays = [rounds.plays[code] for code in rounds.codes.tolist()]
        archive.connection.executemany(
            "UPDATE rounds SET label = ? WHERE box = ? AND log = ? AND seq = ?",
            (
                (label, play.box, play.log, seq)
                for play, seq in zip(plays, rounds.numbers["seq"].tolist(), strict=True)
            ),
        )
    return Counter(play.label for play in plays), warnings + doubts


def _read(archive: Archive, path: Path) -> tuple[Rounds, list[Notice]]:
    with suppress(ValueError, TypeError, AttributeError, OverflowError, sqlite3.DatabaseError):
        check_size(total := archive.total(), path)
        if len(rounds := _read_in_batches(archive)) == total:
            return rounds, []
    return _read_row_by_row(archive, path)


def _read_in_batches(archive: Archive) -> Rounds:
    """Quick, but it raises at the first value that no box logs."""
    coder: Coder[Play] = Coder()
    tables = [np.empty((1 + len(BOX_NUMBERS), 0), np.int64)]
    done: tuple[str, str, int] = ("", "", 0)
    while start := archive.connection.execute(_NEXT_ROUND, done).fetchone():
        box, log, seq = start
        done = (box, log, seq + _BATCH_ROUNDS)
        plays, *columns = archive.connection.execute(_BATCH, (*start, done[-1])).fetchone()
        texts: Coder[str] = Coder()
        codes = texts.encode(plays.split(","))
        codes = coder.encode(_unpacked(box, log, text) for text in texts.values)[codes]
        tables.append(np.array([codes, *map(_counts, columns)]))
    return Rounds.from_box(coder.values, np.concatenate(tables, axis=1))


def _unpacked(box: str, log: str, text: str) -> Play:
    source, label, rule, *doors, first, choice = text.split(" ")
    car, pick, opened, mixed = map(int, doors)
    play = Play(
        box, log, source, bytes.fromhex(label).decode(), rule, car, pick, opened, mixed, first, choice
    )
    if not play.is_well_formed():
        raise ValueError("not a round")
    return play


def _counts(text: str) -> Ints:
    if text.encode().translate(None, b"0123456789,"):
        raise ValueError("not a count")
    counts = np.fromstring(text, np.int64, sep=",")
    if counts.max() > LARGEST_NUMBER:
        raise ValueError("too large a count")
    return counts


def _read_row_by_row(archive: Archive, path: Path) -> tuple[Rounds, list[Notice]]:
    """Slow, but a bad row or a damaged page costs only itself."""
    coder: Coder[Play] = Coder()
    table, bad, warnings = [], [], list[Notice]()
    for row in _reachable_rows(archive, path, warnings):
        play = Play(*(getattr(row, name) for name in Play._fields[:-2]))
        counts = [getattr(row, name) for name in BOX_NUMBERS[:-1]]
        if play.is_well_formed() and all(map(_is_count, counts)):
            table.append((coder.code(play), *counts, row.utc if _is_count(row.utc) else 0))
        else:
            bad.append(row)
    if bad:
        example = told("round {bad} of log {log}", bad=str(bad[0].seq)[:20], log=str(bad[0].log)[:20])
        warnings.append(
            Notice(
                told(
                    "{path}: rows that no box logs were left out: {bad}, such as {example}.",
                    path=path,
                    bad=len(bad),
                    example=example,
                )
            )
        )
    return Rounds.from_box(
        coder.values, np.array(table, np.int64).reshape(-1, 1 + len(BOX_NUMBERS)).T
    ), warnings


def _reachable_rows(archive: Archive, path: Path, warnings: list[Notice]) -> Iterator[Row]:
    """A damaged page stops SQLite, so the rows beyond it are read from the other end."""
    seen: set[tuple[Any, ...]] = set()
    for order in ("ASC", "DESC"):
        with suppress(sqlite3.DatabaseError):
            query = f"SELECT * FROM rounds ORDER BY box {order}, log {order}, seq {order}"
            for row in map(Row._make, archive.connection.execute(query)):
                if (row.box, row.log, row.seq) not in seen:
                    seen.add((row.box, row.log, row.seq))
                    check_size(len(seen), path)
                    yield row
            return
    warnings.append(
        Notice(
            told(
                "{path} is damaged, and only part of it can be read. Rename it, then import it and any "
                "backup.",
                path=path,
            ),
            "The command is `montybox import FILE`.",
        )
    )


def _is_count(value: object) -> bool:
    return isinstance(value, int) and 0 <= value <= LARGEST_NUMBER
