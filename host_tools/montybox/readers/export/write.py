"""Rounds in an export's columns: as a file for a spreadsheet, or as plain values for a program."""

import csv
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from montybox.computer.paths import replacing
from montybox.played.coded import Ints
from montybox.played.play import Play, host_of
from montybox.played.rounds import Rounds
from montybox.played.sittings import sittings_and_places
from montybox.puzzles.results import Columns
from montybox.readers.export.columns import (
    COLUMNS,
    NUMBER_IN_COLUMN,
    PLAY_COLUMNS,
    SITTING_COLUMNS,
    TABLE_COLUMNS,
    VERSION,
    VERSION_COLUMN,
    as_text,
)
from montybox_fw.games.mystery import is_mystery

EXCEL_ROWS = 1_048_576
_CHUNK_ROUNDS = 10_000


class _Style(NamedTuple):
    """How the cells are written that differ between a file and a program."""

    text: Callable[[str], str]
    host: Callable[[str], str]
    times: Callable[[Ints], NDArray[Any]]


def write_export(rounds: Rounds, path: Path, reveal: bool = False) -> None:
    headers = _headers(rounds)
    # Without the byte-order mark, Excel garbles accents.
    with (
        replacing(path) as draft,
        draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as file,
    ):
        writer = csv.writer(file)
        writer.writerow(headers)
        for columns in _chunks(rounds, reveal, _Style(as_text, _host_cell, _times_as_text)):
            writer.writerows(zip(*(columns[header].tolist() for header in headers), strict=True))


def plain_columns(rounds: Rounds, reveal: bool) -> Columns:
    """Lists, since only in those do pandas and Polars both take None among numbers."""
    whole: Columns = {header: [] for header in _headers(rounds)}
    for columns in _chunks(rounds, reveal, _Style(str, str, _datetimes)):
        for header, cells in whole.items():
            cells += columns[header].tolist()
    return whole


def _headers(rounds: Rounds) -> list[str]:
    has_tables = any(ids.is_table for ids in rounds.log_ids.values)
    return [*COLUMNS, *(TABLE_COLUMNS if has_tables else ()), *SITTING_COLUMNS]


def _chunks(rounds: Rounds, reveal: bool, style: _Style) -> Iterator[dict[str, NDArray[Any]]]:
    """The cells under each header, for some thousands of rounds at a time. An empty one is None."""
    plays = [_cells_of(play, reveal, style) for play in rounds.plays]
    by_play = {column: np.array([cells[column] for cells in plays], object) for column in PLAY_COLUMNS}
    boxes = np.array([style.text(ids.box) for ids in rounds.log_ids.values], object)
    logs = np.array([style.text(ids.log) for ids in rounds.log_ids.values], object)
    seating = dict(zip(SITTING_COLUMNS, sittings_and_places(rounds), strict=True))
    for start in range(0, len(rounds), _CHUNK_ROUNDS):
        chunk = slice(start, start + _CHUNK_ROUNDS)
        play_codes = rounds.codes[chunk]
        id_codes = rounds.log_ids.codes[chunk]
        columns: dict[str, NDArray[Any]] = {column: cells[play_codes] for column, cells in by_play.items()}
        columns |= {column: rounds.numbers[name][chunk] for column, name in NUMBER_IN_COLUMN.items()}
        columns |= {
            column: _empty_where_0(numbers[chunk], numbers[chunk]) for column, numbers in seating.items()
        }
        columns["time_utc"] = _empty_where_0(columns["time_utc"], style.times(columns["time_utc"]))
        columns["box"] = boxes[id_codes]
        columns["log"] = logs[id_codes]
        columns[VERSION_COLUMN] = np.full(len(play_codes), VERSION)
        yield columns


def _cells_of(play: Play, reveal: bool, style: _Style) -> dict[str, object]:
    """A door that took no part is an empty cell. No label is "", since pandas would not group None."""
    has_result = play.has_known_game and play.is_scored
    host = host_of(play, reveal)
    return {name: value or None for name, value in play._asdict().items()} | {
        "game": play.game,
        "host": style.host(host) if host else None,
        "mystery": play.rule if is_mystery(play.rule) else None,
        "won": int(play.won) if has_result else None,
        "label": style.text(play.label),
    }


def _empty_where_0(numbers: Ints, cells: NDArray[Any]) -> NDArray[Any]:
    cells = cells.astype(object)
    cells[numbers == 0] = None
    return cells


def _host_cell(name: str) -> str:
    """Without an apostrophe, a name is read back in lower case."""
    return as_text(name) if name == name.lower() else "'" + name


def _times_as_text(utc: Ints) -> NDArray[Any]:
    return np.datetime_as_string(utc.astype("datetime64[s]"), timezone="UTC")


def _datetimes(utc: Ints) -> NDArray[Any]:
    return np.array([datetime.fromtimestamp(seconds, UTC) for seconds in utc.tolist()], object)
