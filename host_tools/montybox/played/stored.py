"""Convert between rounds as the archive stores them, a row each, and rounds as columns."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from operator import itemgetter
from typing import Any

import numpy as np

from montybox.archive.rounds import StoredRound
from montybox.played.coded import GrowingColumn, Ints, concatenated
from montybox.played.play import Play
from montybox.played.rounds import STORED_NUMBERS, LogIds, Rounds

# Rows take far more memory than columns, so only this many exist at a time.
_CHUNK_ROUNDS = 10_000


def from_stored(rows: Iterable[StoredRound]) -> Rounds:
    return unchecked_rounds(rows).with_results()


def unchecked_rounds(rows: Iterable[Sequence[Any]]) -> Rounds:
    """From rows that have a StoredRound's fields. Their plays may be nonsense, so they get no results."""
    plays = GrowingColumn(_getter(*Play._fields))
    log_ids = GrowingColumn(_getter(*LogIds._fields))
    numbers: dict[str, list[Ints]] = {name: [] for name in STORED_NUMBERS}
    remaining = iter(rows)
    while chunk := list(islice(remaining, _CHUNK_ROUNDS)):
        plays.add(chunk)
        log_ids.add(chunk)
        for name in STORED_NUMBERS:
            numbers[name].append(np.fromiter(map(_getter(name), chunk), np.int64))
    return Rounds.of(
        plays.finished().changed(Play._make),
        log_ids.finished().changed(LogIds._make),
        **{name: concatenated(numbers.pop(name)) for name in STORED_NUMBERS},
    )


def as_stored(rounds: Rounds) -> Iterator[list[StoredRound]]:
    """The rounds as rows, some thousands at a time."""
    plays = [play.without_result()._asdict() for play in rounds.plays]
    log_ids = [ids._asdict() for ids in rounds.log_ids.values]
    for start in range(0, len(rounds), _CHUNK_ROUNDS):
        chunk = slice(start, start + _CHUNK_ROUNDS)
        play_codes = rounds.codes[chunk].tolist()
        id_codes = rounds.log_ids.codes[chunk].tolist()
        columns = [rounds.numbers[name][chunk].tolist() for name in STORED_NUMBERS]
        rows = []
        for play_code, id_code, *numbers in zip(play_codes, id_codes, *columns, strict=True):
            own = dict(zip(STORED_NUMBERS, numbers, strict=True))
            rows.append(StoredRound(**plays[play_code], **log_ids[id_code], **own))
        yield rows


def _getter(*names: str) -> Callable[[Sequence[Any]], Any]:
    """A function that takes the fields with these names from a row."""
    return itemgetter(*(StoredRound._fields.index(name) for name in names))
