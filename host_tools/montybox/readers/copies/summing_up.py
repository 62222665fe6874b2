"""Whether a table gathers or totals others.

Equal totals prove little, since there are only four numbers to agree. And a summary that was typed may be
out of date, or have a slip in it. So a table that could be one is asked about.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from math import prod
from typing import NamedTuple

from montybox.played.play import WinsAndLosses
from montybox.readers.copies.coincidence import MOST_CHANGED, chance_of_repeating, lies_within
from montybox.readers.copies.holding import (
    FEWEST_OF_A_CLASS,
    LEAST_IF_OUT_OF_DATE,
    TIMES_AS_LARGE,
    could_be_a_summary,
    may_hold,
    seems_to_hold,
)
from montybox.readers.copies.named_table import NamedTable
from montybox.readers.copies.suspicion import Strength

FEWEST_IN_A_SUM = 8  # rounds
MOST_TO_COMBINE = 10  # Among more tables, some would add up to almost anything.
MOST_SUMMARY_TABS = 2  # More tabs of totals than this are pupils' own.
TIMES_AS_LONG = 3  # A table of rounds must outdo the others by more than totals must, to seem their sum.
MOST_ROWS_UNMATCHED = 0.1  # of a summary that has a row for each pupil


class Sum(NamedTuple):
    """The `table` may hold the rounds of the `parts`."""

    table: NamedTable
    parts: Sequence[NamedTable]
    strength: Strength


class SumSearch:
    """Among the tables of one workbook, of one folder, or of a whole report."""

    def __init__(
        self, tables: Sequence[NamedTable], is_a_workbook: bool, answered_series: Collection[str]
    ) -> None:
        self._answered_series = answered_series
        tables = sorted(tables, key=lambda table: table.rank_as_original)
        self._is_a_workbook = is_a_workbook
        self._left = dict.fromkeys(tables)  # One that is taken for a sum is no part of a later one.
        self._everything = _added_up(tables)
        self._by_name = defaultdict[str, list[NamedTable]](list)
        self._by_results = defaultdict[object, list[NamedTable]](list)
        for table in tables:
            for name in table.known_as:
                self._by_name[name].append(table)
            self._by_results[frozenset(table.results.items())].append(table)

    def sums(self) -> Iterator[Sum]:
        for table in list(self._left):
            if len(self._left) < 2:
                return
            if found := self._first_sign_against(table):
                yield found
                if found.strength >= Strength.LIKELY:
                    del self._left[table]
                    self._everything -= table.results

    def _first_sign_against(self, table: NamedTable) -> Sum | None:
        """A part that lies beside it in one archive was asked about when that took them in."""
        for found in filter(None, self._signs_against(table)):
            if parts := [part for part in found.parts if not part.lies_beside(table)]:
                return found._replace(parts=parts)
        return None

    def _signs_against(self, table: NamedTable) -> Iterator[Sum | None]:
        """The result of each test in turn, the surest first."""
        yield self._adds_up(table)
        yield self._has_their_rows(table)
        if table.series in self._answered_series:  # Then only numbers that agree exactly are a sign.
            return
        if not table.is_kept or table.is_totals or table.sums_up is not None:
            yield self._names_them(table)
            yield self._is_called_one(table)
        if not table.is_kept:
            yield self._comes_near(table)
        yield self._has_room_for_them(table)

    def _adds_up(self, table: NamedTable) -> Sum | None:
        parts = self._exact_parts(table)
        if not parts:
            return None
        if self._is_a_class_beside(table, parts) and len(parts) == 1:
            return Sum(table, parts, Strength.POSSIBLE)
        # Rounds that stand in both, in their order or with their names, are far better evidence than totals.
        chance = prod(chance_of_repeating(part, table) for part in parts if not part.is_totals)
        is_called_one = table.sums_up is not None and not self._is_a_class_beside(table, parts)
        if is_called_one or Strength.of(chance * 2**MOST_TO_COMBINE) is Strength.PROVEN:
            return Sum(table, parts, Strength.PROVEN)
        return Sum(table, parts, Strength.LIKELY if self._is_beyond_a_pupil(table) else Strength.POSSIBLE)

    def _exact_parts(self, table: NamedTable) -> list[NamedTable]:
        if table.size < FEWEST_IN_A_SUM and table.sums_up is None:
            return []
        if self._is_beyond_a_pupil(table) and len(self._left) <= MOST_TO_COMBINE + 1:
            parts = [other for other in self._others(table) if _can_be_part_of(table, other)]
            return _some_that_add_up_to(table.results, parts)
        if self._everything - table.results != table.results:
            return []
        others = self._others(table)
        return others if all(_can_be_part_of(table, other) for other in others) else []

    def _names_them(self, table: NamedTable) -> Sum | None:
        """Its column of names or classes has the names of other files or tabs."""
        if len(table.names_within) < 2:
            return None
        named = [other for name in sorted(table.names_within) for other in self._by_name.get(name, [])]
        parts = [other for other in dict.fromkeys(named) if other in self._left and other is not table]
        if _is_any_kept(table, *parts) and not _counts_the_same_plays(table, parts):
            return None
        return Sum(table, parts, Strength.LIKELY) if parts else None

    def _has_their_rows(self, table: NamedTable) -> Sum | None:
        if not table.is_totals:
            return None
        rows = Counter(frozenset(each.items()) for each in table.results_by_row + table.results_by_class)
        parts = [
            other
            for results, times in rows.items()
            for other in [each for each in self._by_results.get(results, []) if each is not table][:times]
            if other in self._left and other.size >= FEWEST_IN_A_SUM and _can_be_part_of(table, other)
        ]
        # A pupil's few rounds match some row by chance, so it takes nearly all of the rows.
        has_most_rows = sum(part.size for part in parts) >= (1 - MOST_ROWS_UNMATCHED) * table.size
        if len(parts) < 2 or not has_most_rows:
            parts = [part for part in parts if part.size >= FEWEST_OF_A_CLASS]
        return Sum(table, parts, Strength.LIKELY) if parts else None

    def _is_called_one(self, table: NamedTable) -> Sum | None:
        if table.sums_up is None:
            return None
        if table.sums_up:
            named = self._by_name.get(table.sums_up, [])
            parts = [other for other in named if other in self._left and other is not table]
        elif table.is_only_called_totals and not self._is_a_workbook:
            return None  # Such a file may just be how one class kept its plays.
        else:
            parts = [other for other in self._others(table) if not table.is_of_another_class(other)]
        return Sum(table, parts, Strength.LIKELY) if parts else None

    def _comes_near(self, table: NamedTable) -> Sum | None:
        """A sum that is out of date, has a slip in it, or is of too many tables to find which."""
        of_the_others = self._everything - table.results
        if not (self._is_beyond_a_pupil(table) and lies_within(table.results, of_the_others, MOST_CHANGED)):
            return None
        is_near = lies_within(of_the_others, table.results, MOST_CHANGED)
        if not (is_near or self._is_a_workbook):
            return None
        others = self._others(table)
        if self._is_a_class_beside(table, others):
            return None
        if not self._is_a_workbook and any(map(table.is_of_another_class, others)):
            return None
        # One class may well play as much as two others.
        times = TIMES_AS_LARGE if table.is_totals else TIMES_AS_LONG
        dwarfs_them = table.size >= times * max(other.size for other in others)
        if is_near and (dwarfs_them or table.is_only_called_totals):
            return Sum(table, others, Strength.LIKELY)
        other_totals = sum(other.is_totals for other in others)
        is_odd_one_out = table.is_totals and other_totals < min(len(others), MOST_SUMMARY_TABS)
        follows_one = any(
            other.is_kept and other.is_totals and other.series == table.series for other in others
        )
        belongs_with_them = self._is_a_workbook or len(others) > 1
        if belongs_with_them and is_odd_one_out and not follows_one:
            return Sum(table, others, Strength.POSSIBLE)
        return None

    def _has_room_for_them(self, table: NamedTable) -> Sum | None:
        """Totals may be of several tables, of which only some are here so far."""
        if not could_be_a_summary(table):
            return None
        parts = [other for other in self._others(table) if _could_hold(table, other)]
        if not parts:
            return None
        is_their_year = all(map(table.is_the_year_of, parts))
        return Sum(table, parts, Strength.LIKELY if is_their_year else Strength.POSSIBLE)

    def _others(self, table: NamedTable) -> list[NamedTable]:
        return [other for other in self._left if other is not table]

    def _is_beyond_a_pupil(self, table: NamedTable) -> bool:
        """Pupils' short sheets in a folder often add up to one another."""
        return self._is_a_workbook or table.size >= FEWEST_OF_A_CLASS

    def _is_a_class_beside(self, table: NamedTable, others: Sequence[NamedTable]) -> bool:
        """Whether its names say that it is of one more class, as 7C is beside 7A and 7B."""
        return all(map(table.is_of_another_class, others))


def _is_any_kept(*tables: NamedTable) -> bool:
    return any(table.is_kept for table in tables)


def _could_hold(totals: NamedTable, part: NamedTable) -> bool:
    if _is_any_kept(totals, part):
        return may_hold(totals, part)
    return seems_to_hold(totals, part)


def _counts_the_same_plays(table: NamedTable, parts: Sequence[NamedTable]) -> bool:
    """The same names come back every week, so beside a kept table the numbers must fit too.

    Totals may be out of date, but they cannot have more of any result than what they count.
    """
    counted = table.results_of({name for part in parts for name in part.known_as}) or table.results
    played = _added_up(parts)
    return table.is_totals and counted <= played and counted.total() >= LEAST_IF_OUT_OF_DATE * played.total()


def _can_be_part_of(table: NamedTable, part: NamedTable) -> bool:
    """Totals can be made from rounds, and not the other way round. Equals of one kind are for repeats.py."""
    if table.is_totals == part.is_totals:
        return part.size < table.size
    return table.is_totals


def _added_up(tables: Sequence[NamedTable]) -> WinsAndLosses:
    return sum((table.results for table in tables), WinsAndLosses())


def _some_that_add_up_to(wanted: WinsAndLosses, tables: Sequence[NamedTable]) -> list[NamedTable]:
    """Or none, if no choice of them does."""
    for place, table in enumerate(tables):
        if table.results == wanted:
            return [table]
        later = tables[place + 1 :]
        if table.results < wanted and (rest := _some_that_add_up_to(wanted - table.results, later)):
            return [table, *rest]
    return []
