"""Read the rounds that `simulate --rows` wrote. They are never added to rounds that people played."""

from collections.abc import Iterable
from operator import itemgetter

import numpy as np

from montybox.archive.sources import SIMULATED
from montybox.errors import MontyboxError
from montybox.languages.messages import Text, in_english, lazy_gettext
from montybox.played.coded import GrowingColumn
from montybox.played.origins import SIMULATION, FileContents, Origin
from montybox.played.play import BOTH, Play
from montybox.played.rounds import check_size
from montybox.puzzles.monty import OF_A_VARIANT, OF_OTHER_DOORS, SIMULATED_GAME
from montybox.readers.grid import Sheet
from montybox.readers.skipped_rows import EMPTY_ROW, rounds_and_skipped
from montybox_fw.games import hosts, rules

COLUMNS = (SIMULATED_GAME, "car", "pick", "opened", "stick_won", "switch_won")
# An empty cell is no door, or no result. A program that saves the file again may add a decimal place.
_NUMBERS = {"": None} | {f"{number}{end}": number for number in range(4) for end in ("", ".0", ",0")}
_NOT_A_ROUND = lazy_gettext("not a round as Montybox simulates it")


def simulation_header_row(sheet: Sheet) -> int | None:
    return next((index for index, row in enumerate(sheet.head) if SIMULATED_GAME in map(_plain, row)), None)


def read_simulation(name: Text, sheet: Sheet) -> FileContents:
    header_row = simulation_header_row(sheet) or 0
    headers = list(map(_plain, sheet.head[header_row]))
    game = headers.index(SIMULATED_GAME)
    _refuse_other_doors(name, (row[game] for row in sheet.head if len(row) > game))
    if missing := [column for column in COLUMNS if column not in headers]:
        raise MontyboxError(
            lazy_gettext(
                "{name} is a simulation that has lost columns: {missing}. Simulate it again.",
                name=name,
                missing=", ".join(missing),
            )
        )
    places = [headers.index(column) for column in COLUMNS]
    rows = GrowingColumn[tuple[str, ...]](itemgetter(*places))
    read = 0
    for chunk in sheet.chunks(start=header_row + 1, width=max(places) + 1):
        rows.add(chunk)
        read += len(chunk)
        check_size(read, name)
    outcomes = rows.finished().changed(lambda cells: _play_in(in_english(name), *map(_plain, cells)))
    first_row = header_row + 2  # A spreadsheet counts its rows from 1.
    numbers = {"seq": np.arange(1, read + 1)}
    rounds, skipped = rounds_and_skipped(name, outcomes.values, outcomes.codes, first_row, numbers)
    return FileContents(rounds, Origin(name, SIMULATION, len(rounds), skipped=skipped))


def refuse_simulations(parts: Iterable[FileContents]) -> None:
    for part in parts:
        if part.origin.kind == SIMULATION:
            raise MontyboxError(
                lazy_gettext(
                    "{name} holds simulated rounds, and only real plays are kept. A report can still read "
                    "it.",
                    name=part.origin.name,
                )
            )


def _plain(cell: str) -> str:
    return cell.strip().lower().replace(" ", "_")


def _refuse_other_doors(name: Text, games: Iterable[str]) -> None:
    if OF_OTHER_DOORS in map(_plain, games):
        raise MontyboxError(
            lazy_gettext(
                "{name} is a simulation of another game. A report needs three doors, one car, and one door "
                "opened before one choice.",
                name=name,
            )
        )


def _play_in(label: str, game: str, *cells: str) -> Play | Text:
    """From a row's cells under COLUMNS."""
    if not (game or any(cells)):
        return EMPTY_ROW
    if game not in (*hosts.NAMES, OF_A_VARIANT) or not set(cells) <= _NUMBERS.keys():
        return _NOT_A_ROUND
    car, pick, opened, stick_won, switch_won = (_NUMBERS[cell] for cell in cells)
    if not (car and pick):
        return _NOT_A_ROUND
    play = Play(SIMULATED, label, game, car, pick, opened or rules.NO_DOOR, choice=rules.VOID)
    if stick_won is None and switch_won is None:
        return play
    if not opened or opened in (car, pick) or (stick_won, switch_won) != (car == pick, car != pick):
        return lazy_gettext("it contradicts itself")
    return play._replace(choice=BOTH, final=rules.final_door(pick, opened, rules.SWITCH), won=car != pick)
