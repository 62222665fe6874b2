"""Whether a table gathers or totals others.

Equal totals prove little, since there are only four numbers to agree. And a summary that was typed may be
out of date, or have a slip in it. So a table that could be one is asked about.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

from montybox.readers.copies.coincidence import MOST_CHANGED, Results, chance_of_repeating, lies_within
from montybox.readers.copies.named_table import NamedTable
from montybox.readers.copies.suspicion import Strength

FEWEST_IN_A_SUM = 8  # rounds
FEWEST_OF_A_CLASS = 30  # One pupil seldom plays as many.
MOST_TO_COMBINE = 10  # Among more tables, some would add up to almost anything.
MOST_SLIPS = 0.05  # of the rounds of a sum
MOST_ROWS_UNMATCHED = 0.1  # of a summary that has a row for each pupil
_NAME_OF_A_SUMMARY = re.compile(
    r"(.* )?(summary|overview|overall|combined)( .*)?"
    r"|(class |grand |year )?(totals?|sums?)|(all|whole)( classes| class| year)?|everyone"
)


class Sum(NamedTuple):
    """The `table` may hold the rounds of the `parts`."""

    table: NamedTable
    parts: Sequence[NamedTable]
    strength: Strength


def sums_among(tables: Sequence[NamedTable], are_one_workbook: bool) -> Iterator[Sum]:
    """The `tables` are in order, longest first. One that is taken for a sum is no part of a later one."""
    left = list(tables)
    everything = _added_up(left)
    for table in tables:
        could_be_a_sum = table.is_totals or table is left[0] or len(left) <= MOST_TO_COMBINE + 1
        if not could_be_a_sum or table.size < FEWEST_IN_A_SUM:
            continue
        others = [other for other in left if other is not table]
        search = _SumSearch(table, others, everything - table.results, are_one_workbook)
        if found := search.exact_sum() or search.rough_sum() or search.sum_by_rows():
            yield found
            if found.strength >= Strength.LIKELY:
                left, everything = others, search.of_the_others


class _SumSearch(NamedTuple):
    table: NamedTable
    others: list[NamedTable]
    of_the_others: Results
    are_one_workbook: bool

    @property
    def is_called_a_summary(self) -> bool:
        return bool(_NAME_OF_A_SUMMARY.fullmatch(self.table.title))

    @property
    def is_beyond_a_pupil(self) -> bool:
        """Pupils' short sheets in a folder often add up to one another."""
        return self.are_one_workbook or self.table.size >= FEWEST_OF_A_CLASS

    def exact_sum(self) -> Sum | None:
        parts = self._exact_parts()
        if not parts:
            return None
        # Rounds that stand in both, in their order or with their names, are far better evidence than totals.
        chance = prod(chance_of_repeating(part, self.table) for part in parts if not part.is_totals)
        if self.is_called_a_summary or Strength.of(chance * 2**MOST_TO_COMBINE) is Strength.PROVEN:
            return Sum(self.table, parts, Strength.PROVEN)
        if len(parts) == 1 and self._is_a_class_beside(parts):
            return Sum(self.table, parts, Strength.NAMED_APART)
        return Sum(self.table, parts, Strength.LIKELY if self.is_beyond_a_pupil else Strength.POSSIBLE)

    def _exact_parts(self) -> list[NamedTable]:
        table = self.table
        # Rounds cannot be made from totals.
        candidates = [other for other in self.others if table.is_totals or not other.is_totals]
        # One table alone is a sum only of a single other one, if it totals its rounds. See repeats.py.
        smaller = [
            other
            for other in candidates
            if other.size < table.size or (table.is_totals and not other.is_totals)
        ]
        if self.is_beyond_a_pupil and len(smaller) <= MOST_TO_COMBINE:
            return _some_that_add_up_to(table.results, smaller)
        is_all_of_them = len(smaller) == len(candidates) and sum(each.size for each in smaller) == table.size
        return smaller if is_all_of_them and _added_up(smaller) == table.results else []

    def rough_sum(self) -> Sum | None:
        """A summary that is out of date, has a slip in it, or is of too many tables to find which."""
        results = self.table.results
        if not lies_within(results, self.of_the_others, MOST_CHANGED) or self._is_a_class_beside(self.others):
            return None
        if self.is_called_a_summary:
            # A file called "Totals" may just be how one class kept its plays, so it must come near the sum.
            is_likely = self.are_one_workbook or lies_within(self.of_the_others, results, MOST_CHANGED)
        else:
            is_near = lies_within(results, self.of_the_others, MOST_SLIPS) and lies_within(
                self.of_the_others, results, MOST_SLIPS
            )
            is_likely = is_near and self.table.is_totals and self.is_beyond_a_pupil and len(self.others) > 1
        if is_likely:
            return Sum(self.table, self.others, Strength.LIKELY)
        if self.are_one_workbook and self.table.is_totals and not all(each.is_totals for each in self.others):
            return Sum(self.table, self.others, Strength.POSSIBLE)
        return None

    def sum_by_rows(self) -> Sum | None:
        """A summary with a row for each class or pupil, some of which have tables of their own."""
        if not self.table.is_totals or len(self.table.results_by_row) < 2:
            return None
        classes = self.table.sure_classes if self.table.has_class_column else set()
        by_name = [other for other in self.others if other.title in classes]
        by_results = self._tables_equal_to_a_row()
        if sum(part.size for part in by_results) < (1 - MOST_ROWS_UNMATCHED) * self.table.size:
            by_results = [part for part in by_results if part.size >= FEWEST_OF_A_CLASS]
        parts = list(dict.fromkeys(by_name + by_results))
        return Sum(self.table, parts, Strength.LIKELY) if parts else None

    def _tables_equal_to_a_row(self) -> list[NamedTable]:
        rows = self.table.results_by_row + self.table.results_by_class
        unmatched = Counter(frozenset(results.items()) for results in rows)
        found = []
        for other in self.others:
            results = frozenset(other.results.items())
            if unmatched[results] and FEWEST_IN_A_SUM <= other.size < self.table.size:
                unmatched[results] -= 1
                found.append(other)
        return found

    def _is_a_class_beside(self, others: Sequence[NamedTable]) -> bool:
        """Whether its names say that it is of one more class, as 7C is beside 7A and 7B."""
        return not self.is_called_a_summary and all(map(self.table.is_of_another_class, others))


def _added_up(tables: Sequence[NamedTable]) -> Results:
    return sum((table.results for table in tables), Results())


def _some_that_add_up_to(wanted: Results, tables: Sequence[NamedTable]) -> list[NamedTable]:
    """Or none, if no choice of them does."""
    for place, table in enumerate(tables):
        if table.results == wanted:
            return [table]
        if table.results < wanted and (
            rest := _some_that_add_up_to(wanted - table.results, tables[place + 1 :])
        ):
            return [table, *rest]
    return []
