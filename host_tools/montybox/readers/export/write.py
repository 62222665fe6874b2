"""Write rounds as an export."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from montybox.computer.paths import replacing
from montybox.played.play import BOTH, Play, host_of
from montybox.played.rounds import Rounds
from montybox.readers.export.columns import (
    COLUMNS,
    NUMBER_IN_COLUMN,
    PLAY_COLUMNS,
    TABLE_COLUMNS,
    VERSION,
    VERSION_COLUMN,
    as_text,
)
from montybox_fw.games.mystery import is_mystery

EXCEL_ROWS = 1_048_576
_CHUNK_ROUNDS = 10_000


def write_export(rounds: Rounds, path: Path, reveal: bool = False) -> None:
    headers = list(COLUMNS)
    if any(ids.is_table for ids in rounds.log_ids.values):
        headers += TABLE_COLUMNS
    # Without the byte-order mark, Excel garbles accents.
    with (
        replacing(path) as draft,
        draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as file,
    ):
        writer = csv.writer(file)
        writer.writerow(headers)
        for columns in _chunks(rounds, reveal):
            writer.writerows(zip(*(columns[header].tolist() for header in headers), strict=True))


def _chunks(rounds: Rounds, reveal: bool) -> Iterator[dict[str, NDArray[Any]]]:
    """The cells under each header, for some thousands of rounds at a time."""
    plays = [_cells_of(play, reveal) for play in rounds.plays]
    by_play = {column: np.array([cells[column] for cells in plays], object) for column in PLAY_COLUMNS}
    boxes = np.array([as_text(ids.box) for ids in rounds.log_ids.values], object)
    logs = np.array([as_text(ids.log) for ids in rounds.log_ids.values], object)
    for start in range(0, len(rounds), _CHUNK_ROUNDS):
        chunk = slice(start, start + _CHUNK_ROUNDS)
        play_codes = rounds.codes[chunk]
        id_codes = rounds.log_ids.codes[chunk]
        columns: dict[str, NDArray[Any]] = {column: cells[play_codes] for column, cells in by_play.items()}
        columns |= {column: rounds.numbers[name][chunk] for column, name in NUMBER_IN_COLUMN.items()}
        columns["time_utc"] = _as_times(columns["time_utc"])
        columns["box"] = boxes[id_codes]
        columns["log"] = logs[id_codes]
        columns[VERSION_COLUMN] = np.full(len(play_codes), VERSION)
        yield columns


def _cells_of(play: Play, reveal: bool) -> dict[str, object]:
    """A door that took no part is an empty cell."""
    has_result = play.has_known_game and (play.chose or play.choice == BOTH)
    return {name: value or "" for name, value in play._asdict().items()} | {
        "game": play.game,
        "host": _host_cell(host_of(play, reveal) or ""),
        "mystery": play.rule if is_mystery(play.rule) else "",
        "won": int(play.won) if has_result else "",
        "label": as_text(play.label),
    }


def _host_cell(name: str) -> str:
    """Without an apostrophe, a name is read back in lower case."""
    return as_text(name) if name == name.lower() else "'" + name


def _as_times(utc: NDArray[Any]) -> NDArray[Any]:
    return np.where(utc > 0, np.datetime_as_string(utc.astype("datetime64[s]"), timezone="UTC"), "")
