"""The archive's rounds: read them all, or give some another label."""

from collections import Counter
from operator import itemgetter
from pathlib import Path

import numpy as np

from montybox.errors import MontyboxError
from montybox.plays.archive import Archive, open_archive
from montybox.plays.filters import Filters
from montybox.plays.rounds import BOX_NUMBERS, LARGEST_NUMBER, Coder, Play, Rounds, check_size

_PLAY_COLUMNS = Play._fields[: Play._fields.index("final")]
_CHUNK = 1000


def read_archive(path: Path) -> Rounds:
    with open_archive(path) as archive:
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
    run = archive.connection.execute
    check_size(run("SELECT count(*) FROM rounds").fetchone()[0], path)
    cursor = run(f"SELECT {', '.join(_PLAY_COLUMNS + BOX_NUMBERS)} FROM rounds")
    coder: Coder[tuple[object, ...]] = Coder()
    width = len(_PLAY_COLUMNS)
    chunks = [np.empty((1 + len(BOX_NUMBERS), 0), np.int64)]
    damaged = MontyboxError(f"{path} holds values that no box logs. Was it edited? Use a backup of it.")
    try:
        while rows := cursor.fetchmany(_CHUNK):
            numbers = [np.fromiter(map(itemgetter(at), rows), np.int64) for at in range(width, len(rows[0]))]
            chunks.append(np.array([coder.encode(map(itemgetter(slice(width)), rows)), *numbers]))
    except (ValueError, TypeError, OverflowError) as error:
        raise damaged from error
    table = np.concatenate(chunks, axis=1)
    plays = [Play._make((*values, 0, False)) for values in coder.values]
    in_range = table.min(initial=0) >= 0 and table.max(initial=0) <= LARGEST_NUMBER
    if not (in_range and all(play.is_well_formed() for play in plays)):
        raise damaged
    return Rounds.from_box(plays, table)
