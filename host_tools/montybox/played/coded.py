"""A long column with few different values, which is stored as those values and a number for each row.

The number is the row's code: the place of its value in the list. A question is then asked once for each
value, and NumPy hands the answers out to the rows.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Value = TypeVar("Value", bound=Hashable)
Answer = TypeVar("Answer", bound=Hashable)


class Numbering(Generic[Value]):
    """Gives each different value a code, from 0, in the order in which they are first seen."""

    def __init__(self) -> None:
        self._codes: defaultdict[Value, int] = defaultdict(count().__next__)

    def __len__(self) -> int:
        return len(self._codes)

    def code(self, value: Value) -> int:
        return self._codes[value]

    def encode(self, values: Iterable[Value]) -> Ints:
        """The code of each value."""
        return np.fromiter(map(self._codes.__getitem__, values), np.int64)

    @property
    def values(self) -> list[Value]:
        return list(self._codes)


@dataclass(frozen=True)
class Coded(Generic[Value]):
    """A column in which row `i` is `values[codes[i]]`."""

    values: Sequence[Value]
    codes: Ints

    @classmethod
    def repeated(cls, value: Value, rows: int) -> "Coded[Value]":
        return cls([value], zeros(rows))

    @classmethod
    def joined(cls, columns: Iterable["Coded[Value]"]) -> "Coded[Value]":
        """The rows of these columns, one after another."""
        numbering: Numbering[Value] = Numbering()
        codes = concatenated(numbering.encode(column.values)[column.codes] for column in columns)
        return cls(numbering.values, codes)

    def at(self, row: int | np.integer[Any]) -> Value:
        return self.values[int(self.codes[row])]

    def each(self, ask: Callable[[Value], object], dtype: DTypeLike = np.int8) -> NDArray[Any]:
        """`ask(value)` for every row."""
        return np.array([ask(value) for value in self.values], dtype)[self.codes]

    def where(self, test: Callable[[Value], object]) -> Bools:
        """Whether each row passes the test."""
        return self.each(lambda value: bool(test(value)), np.bool_)

    def coded(self, ask: Callable[[Value], Answer]) -> tuple[list[Answer], Ints]:
        """The different answers to `ask(value)`, and which of them each row has."""
        numbering: Numbering[Answer] = Numbering()
        codes = numbering.encode(map(ask, self.values))[self.codes]
        return numbering.values, codes

    def changed(self, change: Callable[[Value], Answer]) -> "Coded[Answer]":
        """The same rows, each with `change(value)`."""
        return Coded([change(value) for value in self.values], self.codes)

    def changed_where(self, rows: Bools, change: Callable[[Value], Value]) -> "Coded[Value]":
        """The same column, with `change(value)` in these rows."""
        numbering: Numbering[Value] = Numbering()
        as_they_are = numbering.encode(self.values)[self.codes]
        changed = numbering.encode(map(change, self.values))[self.codes]
        return Coded(numbering.values, np.where(rows, changed, as_they_are))._without_unused_values()

    def take(self, wanted: Bools | Ints) -> "Coded[Value]":
        """Some of the rows, which are chosen as NumPy would choose them."""
        return Coded(self.values, self.codes[wanted])._without_unused_values()

    def _without_unused_values(self) -> "Coded[Value]":
        is_used = np.bincount(self.codes, minlength=len(self.values)) > 0
        values = [self.values[code] for code in np.flatnonzero(is_used).tolist()]
        new_codes = np.cumsum(is_used) - 1
        return Coded(values, new_codes[self.codes])


class GrowingColumn(Generic[Value]):
    """Makes a `Coded` column a chunk of rows at a time, so that a large file is never all in memory."""

    def __init__(self, value_of: Callable[[Any], Value]) -> None:
        """`value_of` takes the column's value from a row."""
        self._value_of = value_of
        self._codes: list[Ints] = []
        self.numbering: Numbering[Value] = Numbering()

    def add(self, rows: Iterable[Any]) -> None:
        self._codes.append(self.numbering.encode(map(self._value_of, rows)))

    def finished(self) -> Coded[Value]:
        return Coded(self.numbering.values, concatenated(self._codes))


def zeros(rows: int) -> Ints:
    """A column of zeros that takes no memory, and cannot be written to."""
    return np.broadcast_to(np.int64(0), rows)


def concatenated(parts: Iterable[Ints]) -> Ints:
    """Unlike `np.concatenate`, it also works when there are no parts."""
    return np.concatenate([np.empty(0, np.int64), *parts])


def indexes_by_code(codes: Ints) -> list[Ints]:
    """The rows that have each different code, from the lowest, and still in order."""
    order = np.argsort(codes, kind="stable")
    return split_into_runs(order, by=codes[order])


def split_into_runs(column: Ints, by: Ints) -> list[Ints]:
    """The column, cut wherever the one that it goes `by` changes."""
    _nothing_before_the_first, *runs = np.split(column, np.flatnonzero(run_starts(by)))
    return runs


def run_starts(first: NDArray[Any], *others: NDArray[Any]) -> Bools:
    """Which rows differ from the row before, in any of these columns. The first row always does."""
    starts = np.ones(len(first), np.bool_)
    starts[1:] = first[1:] != first[:-1]
    for column in others:
        starts[1:] |= column[1:] != column[:-1]
    return starts
