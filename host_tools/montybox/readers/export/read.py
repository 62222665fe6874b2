"""Read an export back, even after a spreadsheet has sorted it and saved it in its own way."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from montybox.archive.sources import IMPORTED
from montybox.errors import MontyboxError
from montybox.languages.messages import Message, Text, lazy_gettext
from montybox.played.coded import Bools, Coded, GrowingColumn, Ints, concatenated
from montybox.played.origins import EXPORT, FileContents, Origin
from montybox.played.play import Play
from montybox.played.rounds import LARGEST_NUMBER, LogIds
from montybox.readers.export.columns import (
    COLUMNS,
    NUMBER_IN_COLUMN,
    PLAY_COLUMNS,
    TABLE_COLUMNS,
    VERSION,
    VERSION_COLUMN,
    from_text,
)
from montybox.readers.grid import Sheet
from montybox.readers.skipped_rows import EMPTY_ROW, rounds_and_skipped
from montybox_fw.games import game_of, is_added_game
from montybox_fw.games.mystery import is_mystery

_UNREADABLE = -1
_TIME_LENGTH = len("2026-03-02T12:00:00Z")
_NOT_A_ROUND = lazy_gettext("not a round as Montybox exports it")
_TELLING_HEADERS = {"time_utc", "game", "host", "source", "log"}
_PLAY_AND_VERSION = (*PLAY_COLUMNS, VERSION_COLUMN)
# A spreadsheet may have added thousands marks, or a decimal point.
_WHOLE_NUMBER = re.compile(r"(?P<whole>\d{1,10}|\d{1,3}(?:[,.'\s]\d{3}){1,3})(?:[.,]00?)?")


class _Rows(NamedTuple):
    """The rows below the headers, before they are checked."""

    plays: Coded[tuple[str, ...]]  # the cells under _PLAY_AND_VERSION
    log_ids: Coded[LogIds]
    numbers: dict[str, Ints]  # by column


def export_header_row(sheet: Sheet) -> int | None:
    """Which row holds an export's headers, if any. A few are enough, so that lost columns can be named."""
    for index, row in enumerate(sheet.head):
        headers = set(map(_header, row))
        if VERSION_COLUMN in headers or headers >= _TELLING_HEADERS:
            return index
    return None


def read_export(name: Text, sheet: Sheet) -> FileContents:
    header_row = export_header_row(sheet) or 0
    places = _find_columns(name, sheet, header_row)
    rows = _read_rows(sheet, header_row, places)
    _check_labels(name, rows)
    outcomes = [_play_in(name, cells) for cells in rows.plays.values]
    codes = rows.plays.codes.copy()

    def skip(which: Bools, reason: Message) -> None:
        codes[which] = len(outcomes)
        outcomes.append(reason)

    is_filled_in = Coded(outcomes, codes).where(lambda outcome: outcome != EMPTY_ROW)
    skip(is_filled_in & ~rows.log_ids.where(LogIds.is_well_formed), _NOT_A_ROUND)
    is_play = Coded(outcomes, codes).where(lambda outcome: isinstance(outcome, Play))
    for column, values in rows.numbers.items():
        skip(is_play & ((values < 0) | (values > LARGEST_NUMBER)), _unreadable_number(column))

    numbers = {NUMBER_IN_COLUMN[column]: values for column, values in rows.numbers.items()}
    first_row = header_row + 2  # A spreadsheet counts its rows from 1.
    rounds, skipped = rounds_and_skipped(name, outcomes, codes, first_row, numbers, rows.log_ids)
    if any(ids.is_table for ids in rounds.log_ids.values):  # Or totals would pass for rounds in their order.
        _require_columns(name, TABLE_COLUMNS, places)
    return FileContents(rounds.with_results(), Origin(name, EXPORT, len(rounds), skipped=skipped))


def _header(cell: str) -> str:
    return re.sub(r"\W+", "_", cell.strip().lower())


def _find_columns(name: Text, sheet: Sheet, header_row: int) -> dict[str, int]:
    """The place of each column in a row."""
    headers = list(map(_header, sheet.head[header_row]))
    places = {column: headers.index(column) for column in (*COLUMNS, *TABLE_COLUMNS) if column in headers}
    # A newer export may have other columns, so its version is checked before any is called lost.
    if VERSION_COLUMN in places:
        place = places[VERSION_COLUMN]
        versions = [row[place] for row in sheet.head[header_row + 1 :] if len(row) > place]
        _check_version(name, next(filter(str.strip, versions), ""))
    _require_columns(name, COLUMNS, places)
    return places


def _require_columns(name: Text, columns: Sequence[str], places: dict[str, int]) -> None:
    if missing := [column for column in columns if column not in places]:
        raise MontyboxError(
            lazy_gettext(
                "{name} is an export that has lost columns: {missing}. Export it again.",
                name=name,
                missing=", ".join(missing),
            )
        )


def _check_version(name: Text, cell: str) -> None:
    if _whole_number(cell) > VERSION:
        raise MontyboxError(
            lazy_gettext("{name} is an export from a newer Montybox. Upgrade montybox to read it.", name=name)
        )


def _read_rows(sheet: Sheet, header_row: int, places: dict[str, int]) -> _Rows:
    plays = GrowingColumn[tuple[str, ...]](itemgetter(*(places[column] for column in _PLAY_AND_VERSION)))
    ids = GrowingColumn[tuple[str, str]](itemgetter(places["box"], places["log"]))
    numbers: dict[str, list[Ints]] = {column: [] for column in NUMBER_IN_COLUMN if column in places}
    for chunk in sheet.chunks(start=header_row + 1, width=max(places.values()) + 1):
        plays.add(chunk)
        ids.add(chunk)
        for column, parts in numbers.items():
            place = places[column]
            cells = [row[place] for row in chunk]
            parts.append(_times(cells) if column == "time_utc" else _whole_numbers(cells))
    return _Rows(
        plays=plays.finished(),
        log_ids=ids.finished().changed(lambda cells: LogIds(*map(from_text, cells))),
        numbers={column: concatenated(numbers.pop(column)) for column in list(numbers)},
    )


def _check_labels(name: Text, rows: _Rows) -> None:
    """A label may have several lines. But if a log's id is among them, it has swallowed other rows."""
    labels = {cells[_PLAY_AND_VERSION.index("label")] for cells in rows.plays.values}
    logs = {ids.log for ids in rows.log_ids.values if ids.log}
    for label in labels:
        if "\n" in label and any(re.search(rf"\W{re.escape(log)}\W", label) for log in logs):
            raise MontyboxError(
                lazy_gettext(
                    '{name}: a quotation mark (") in a label joins rows together. Remove it.', name=name
                )
            )


def _play_in(name: Text, row: Sequence[str]) -> Play | Text:
    """The play in a row's cells under _PLAY_AND_VERSION, or why there is none."""
    as_typed = dict(zip(_PLAY_AND_VERSION, row, strict=True))
    label = from_text(as_typed.pop("label"))
    cells = {column: cell.strip().lower() for column, cell in as_typed.items()}
    if not any(cells.values()):
        return EMPTY_ROW

    def number(column: str) -> int:
        return _whole_number(cells[column] or "0")

    play = Play(
        source=cells["source"],
        label=label,
        rule=_rule_in(cells["mystery"], as_typed["host"], cells["game"]),
        car=number("car"),
        pick=number("pick"),
        opened=number("opened"),
        mixed=number("mixed"),
        first=cells["first"],
        choice=cells["choice"],
    )
    if play.source == IMPORTED:  # Its result cannot be worked out, so it is taken on trust.
        play = play._replace(final=number("final"), won=cells["won"] == "1")
    if not play.is_well_formed():
        return _NOT_A_ROUND
    _check_version(name, cells[VERSION_COLUMN])
    play = play.with_result()
    if is_added_game(play.rule):  # Only one of the two computers may know who won.
        return play
    if number("final") != play.final or number("won") != play.won or cells["game"] != play.game:
        return lazy_gettext("it contradicts itself")
    return play


def _rule_in(mystery: str, host: str, game: str) -> str:
    """It is "" if the cells name none."""
    if mystery:
        return mystery if is_mystery(mystery) else ""
    if host.strip():
        is_marked_as_text = host.lstrip().startswith("'")
        return from_text(host if is_marked_as_text else host.lower())
    return "" if game_of(game).has_hosts else game


def _unreadable_number(column: str) -> Message:
    if column == "time_utc":
        return lazy_gettext("{column} is not like 2026-03-02T12:00:00Z", column=column)
    return lazy_gettext("{column} is not a whole number", column=column)


def _whole_numbers(cells: list[str]) -> Ints:
    """Nearly always they are bare digits, which NumPy reads several times as fast."""
    if "".join(cells).isdecimal():
        with suppress(ValueError, OverflowError):  # One may be empty, or too long.
            return np.array(cells, np.int64)
    return np.fromiter(map(_whole_number, cells), np.int64)


def _whole_number(cell: str) -> int:
    found = _WHOLE_NUMBER.fullmatch(cell.strip())
    return int(re.sub(r"\D", "", found["whole"])) if found else _UNREADABLE


def _times(cells: list[str]) -> Ints:
    """Nearly always they are as they were written, which NumPy reads several times as fast."""
    if all(len(cell) == _TIME_LENGTH and cell[-1] == "Z" for cell in cells):
        with suppress(ValueError):
            return np.array([cell[:-1] for cell in cells], "datetime64[s]").astype(np.int64)
    return np.fromiter(map(_time, cells), np.int64)


def _time(cell: str) -> int:
    """Seconds since 1970, or 0 for an empty cell."""
    cell = cell.strip()
    if not cell:
        return 0
    try:
        time = datetime.fromisoformat(cell)
    except ValueError:
        return _UNREADABLE
    if time.tzinfo is None:
        time = time.replace(tzinfo=UTC)
    return int(time.timestamp())
