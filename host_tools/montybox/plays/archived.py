"""The archive's rounds: read them all, or give some another label."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from montybox.errors import MontyboxError
from montybox.plays.archive import Archive, open_archive
from montybox.plays.filters import Filters
from montybox.plays.rounds import BOX_NUMBERS, LARGEST_NUMBER, Coder, Play, Rounds, check_size

_BATCH_ROUNDS = 20_000
_NEXT_ROUND = (
    "SELECT box, log, seq FROM rounds WHERE (box, log, seq) >= (?, ?, ?) ORDER BY box, log, seq LIMIT 1"
)
_BATCH = f"""
    SELECT
        group_concat(printf('%s %s %s %04d %s %s',
            source, hex(label), rule, car * 1000 + pick * 100 + opened * 10 + mixed, first, choice)),
        {", ".join(f"group_concat({name})" for name in BOX_NUMBERS)}
    FROM rounds WHERE box = ? AND log = ? AND seq >= ? AND seq < ?"""


def read_archive(path: Path) -> Rounds:
    with open_archive(path) as archive:
        archive.connection.execute("BEGIN")  # A relabel in another window is seen whole or not at all.
        return _read(archive, path)


def relabel(path: Path, label: str, filters: Filters) -> tuple[Counter[str], list[str]]:
    """Label all the rounds that pass, or none. Returns their old labels, and the filters' warnings."""
    with open_archive(path) as archive, archive.transaction():
        rounds, warnings = filters.apply(_read(archive, path))
        plays = [rounds.plays[code] for code in rounds.codes.tolist()]
        archive.connection.executemany(
            "UPDATE rounds SET label = ? WHERE box = ? AND log = ? AND seq = ?",
            (
                (label, play.box, play.log, seq)
                for play, seq in zip(plays, rounds.numbers["seq"].tolist(), strict=True)
            ),
        )
    return Counter(play.label for play in plays), warnings


def _read(archive: Archive, path: Path) -> Rounds:
    check_size(archive.connection.execute("SELECT count(*) FROM rounds").fetchone()[0], path)
    try:
        return _parsed(_batches(archive))
    except (ValueError, TypeError, AttributeError) as error:
        raise MontyboxError(
            f"{path} holds values that no box logs. Was it edited? Use a backup of it."
        ) from error


def _batches(archive: Archive) -> Iterator[tuple[Any, ...]]:
    """Python takes twice as long to fetch rows one by one, so SQLite joins each column into one text."""
    run = archive.connection.execute
    done = ("", "", 0)
    while start := run(_NEXT_ROUND, done).fetchone():
        box, log, seq = start
        done = (box, log, seq + _BATCH_ROUNDS)
        yield box, log, *run(_BATCH, (*start, done[-1])).fetchone()


def _parsed(batches: Iterable[tuple[Any, ...]]) -> Rounds:
    coder: Coder[Play] = Coder()
    tables = [np.empty((1 + len(BOX_NUMBERS), 0), np.int64)]
    for box, log, packed, *numbers in batches:
        texts: Coder[str] = Coder()
        codes = texts.encode(packed.split(","))
        codes = coder.encode(_play(box, log, text) for text in texts.values)[codes]
        tables.append(np.array([codes, *(np.fromstring(column, np.int64, sep=",") for column in numbers)]))
    table = np.concatenate(tables, axis=1)
    if table.min(initial=0) < 0 or table.max(initial=0) > LARGEST_NUMBER:
        raise ValueError("a number is out of range")
    return Rounds.from_box(coder.values, table)


def _play(box: str, log: str, packed: str) -> Play:
    source, label, rule, doors, first, choice = packed.split(" ")
    car, pick, opened, mixed = map(int, doors)
    play = Play(
        box, log, source, bytes.fromhex(label).decode(), rule, car, pick, opened, mixed, first, choice
    )
    if not play.is_well_formed():
        raise ValueError("not a round")
    return play
