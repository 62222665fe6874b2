"""Write a simulation's rounds as CSV. NumPy lays out the text, since the csv module is far slower."""

from collections.abc import Mapping
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from montybox.errors import InputError
from montybox.puzzles.inputs import whole_from
from montybox.puzzles.monty.question import DEFAULT_TRIALS
from montybox.puzzles.monty.result import MontyResult
from montybox.puzzles.monty.rows import rows_in_parts
from montybox.puzzles.puzzle import RowProgress

MOST_ROWS_IN_A_FILE = 100_000_000
Letters = NDArray[np.uint8]  # A row for each cell. Those that are shorter than the longest are padded with 0.


def check_rows(arguments: Mapping[str, Any]) -> None:
    """Refuse the flags of a command before its run, and not after."""
    if arguments.get("sweep"):
        raise InputError(
            "The rounds can be saved of one game, and not of a sweep.",
            "With --sweep, use --csv. Each of its rows has the seed that plays that point again.",
        )
    trials = whole_from("trials", arguments.get("trials", DEFAULT_TRIALS))
    rounds = trials * whole_from("repeat", arguments.get("repeat", 1))
    if rounds > MOST_ROWS_IN_A_FILE:
        raise InputError(
            f"A file of rows takes at most {MOST_ROWS_IN_A_FILE:,} rounds, not {rounds:,}.",
            "Use fewer --trials with --rows.",
        )


def write_rounds(result: MontyResult, file: BinaryIO, progress: RowProgress) -> None:
    written = 0
    texts: dict[str, Letters] = {}  # of each column's different values
    for part in rows_in_parts(result):
        if not written:
            file.write(",".join(part).encode() + b"\n")
            texts = {name: _letters_of(cells.values) for name, cells in part.items() if cells.values}
        rows = len(part["round"].codes)
        comma = np.full((rows, 1), ord(","), np.uint8)
        pieces = []
        for name, cells in part.items():
            pieces += [texts[name][cells.codes] if cells.values else _digits_of(cells.codes), comma]
        lines = np.hstack(pieces)
        lines[:, -1] = ord("\n")
        file.write(lines[lines != 0].tobytes())
        written += rows
        progress(written, result.all_rounds)


def _letters_of(values: tuple[object, ...]) -> Letters:
    """The only words among them are the names of Montybox's own hosts, which need no quotation marks."""
    texts = np.array(["" if value is None else str(value) for value in values], np.bytes_)
    return texts.view(np.uint8).reshape(len(values), -1)


def _digits_of(numbers: NDArray[np.int64]) -> Letters:
    """They rise, from 1 or more."""
    places = 10 ** np.arange(len(str(numbers[-1])), dtype=np.uint32)[::-1]
    leading = numbers.astype(np.uint32)[:, np.newaxis] // places
    return np.where(leading > 0, leading % 10 + ord("0"), 0).astype(np.uint8)
