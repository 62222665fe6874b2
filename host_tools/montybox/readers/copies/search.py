"""Compare the tables of one report, and keep the strongest suspicion of each."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from math import comb
from pathlib import PurePath

from montybox.languages.messages import Text, listed
from montybox.readers.copies.holding import FEWEST_OF_A_CLASS
from montybox.readers.copies.likeness import SURE_SIGNS, looks_like
from montybox.readers.copies.named_table import NamedTable
from montybox.readers.copies.repeats import (
    MOST_COMPARED,
    copied_together,
    partial_overlap,
    strength_as_a_copy,
)
from montybox.readers.copies.summing_up import SumSearch
from montybox.readers.copies.suspicion import Strength, Suspicion

MOST_ORIGINALS_NAMED = 3
MOST_SLIPS = 0.05  # of the rounds in a typed summary


class Search:
    """The tables whose keys are in `counted` are above suspicion."""

    def __init__(
        self,
        tables: list[NamedTable],
        counted: Collection[str],
        left_out: int,
        answered_series: Collection[str],
    ) -> None:
        self._tables = sorted(tables, key=lambda table: table.rank_as_original)
        self._counted = counted
        self._answered_series = answered_series
        # Those that the user has left out still count here, or an answer could bring new questions.
        self._pairs = comb(len(tables) + left_out, 2)
        self._namesakes = defaultdict[object, list[NamedTable]](list)
        for table in self._tables:
            self._namesakes[table.original_name].append(table)
        self._suspicions: dict[NamedTable, Suspicion] = {}

    def run(self) -> list[Suspicion]:
        """Sums are looked for before a table is taken for part of a longer one.

        So a tab that gathers the others is the one to go, and they stay, with their classes.
        """
        for copy, original, strength in copied_together(self._tables):
            self._suspect_a_copy(copy, original, strength)
        self._find_repeats(of_equal_size=True)
        workbooks = defaultdict[PurePath, list[NamedTable]](list)
        folders = defaultdict[PurePath, list[NamedTable]](list)
        for table in self._tables:
            if table.file:
                folders[table.file.parent].append(table)
                workbooks[table.file].append(table)
        for tabs in workbooks.values():
            self._find_sums(tabs, is_a_workbook=True)
        for tables in (*folders.values(), self._tables):
            self._find_sums(tables, is_a_workbook=False)
        self._find_repeats(of_equal_size=False)
        return list(self._suspicions.values())

    def _find_repeats(self, of_equal_size: bool) -> None:
        """Compare each table with those that rank above it."""
        by_clue: defaultdict[object, list[NamedTable]] = defaultdict(list)
        for table in filter(self._would_stay, self._tables):
            # In a big folder, it is compared only with those that look most like it. Every table has the
            # last clue, which adds the longest ones.
            clues = [table.original_name, *table.edition.clues, "any table"]
            candidates = dict.fromkeys(other for clue in clues for other in by_clue[clue][:MOST_COMPARED])
            for original in candidates:
                is_of_equal_size = table.size == original.size
                if is_of_equal_size == of_equal_size and not _is_settled_elsewhere(table, original):
                    self._compare(table, original)
            if self._would_stay(table):
                for clue in clues:
                    by_clue[clue].append(table)

    def _compare(self, copy: NamedTable, original: NamedTable) -> None:
        strength = strength_as_a_copy(copy, original, self._pairs, self._namesakes[copy.original_name])
        if _may_be_editions(copy, original):
            strength = max(strength, Strength.LIKELY)
        if copy.is_kept:  # What is in an archive is left out only if the user says so.
            strength = min(strength, Strength.LIKELY)
        if shared := partial_overlap(copy, original):
            self._suspect(copy, original.name, Strength.LIKELY, shared.rows)
        else:
            self._suspect_a_copy(copy, original, strength)

    def _find_sums(self, tables: list[NamedTable], is_a_workbook: bool) -> None:
        """Of a sum and its parts, the guess keeps what is in an archive, else the longer, else the parts."""
        search = SumSearch(list(filter(self._would_stay, tables)), is_a_workbook, self._answered_series)
        for table, parts, strength in search.sums():
            slips = MOST_SLIPS * table.size if table.is_totals else 0
            has_more = table.size - slips > sum(part.size for part in parts)
            only_one_side_is_kept = table.is_kept != any(part.is_kept for part in parts)
            if table.is_kept:  # What is in an archive is left out only if the user says so.
                strength = min(strength, Strength.LIKELY)
            keeps_the_sum = table.is_kept if only_one_side_is_kept else has_more
            if keeps_the_sum:
                for part in parts:
                    self._suspect(part, table.name, strength)
            else:
                self._suspect(table, _listed(parts, is_a_workbook), strength)

    def _suspect_a_copy(self, copy: NamedTable, original: NamedTable, strength: Strength) -> None:
        if copy.is_of_another_class(original):  # as 7A and 7B are, which speaks against any likeness
            strength = Strength.LIKELY if strength is Strength.PROVEN else min(strength, Strength.POSSIBLE)
        self._suspect(copy, original.name, strength)

    def _suspect(self, table: NamedTable, original: Text, strength: Strength, rows: str = "") -> None:
        if table.key not in self._counted and strength > self._strength_against(table):
            self._suspicions[table] = Suspicion(table.key, table.name, original, strength, rows)

    def _strength_against(self, table: NamedTable) -> Strength:
        return self._suspicions[table].strength if table in self._suspicions else Strength.NONE

    def _would_stay(self, table: NamedTable) -> bool:
        """If the user took the best guess."""
        return self._strength_against(table) < Strength.LIKELY or bool(self._suspicions[table].rows)


def _listed(tables: Sequence[NamedTable], are_tabs: bool) -> Text:
    return listed([f'"{each.tab}"' if are_tabs else each.name for each in tables], most=MOST_ORIGINALS_NAMED)


def _is_settled_elsewhere(copy: NamedTable, original: NamedTable) -> bool:
    """By an import, or by `each_table_once`, which deals with a file that is plainly a kept table again."""
    if copy.is_kept == original.is_kept:
        return copy.is_kept and copy.lies_beside(original)
    kept, in_a_file = (copy, original) if copy.is_kept else (original, copy)
    return any(test(kept.edition, in_a_file.edition) for test in SURE_SIGNS)


def _may_be_editions(shorter: NamedTable, longer: NamedTable) -> bool:
    if shorter.lies_beside(longer) or shorter.is_cut or longer.is_cut:  # The user has answered already.
        return False
    if shorter.is_kept or longer.is_kept:  # As an import would ask, if it met the one after the other.
        return looks_like(shorter.edition, longer.edition)
    # Sorting a sheet that has grown leaves nothing but its name and its numbers to know it by.
    return (
        longer.is_sorted
        and not longer.is_totals
        and shorter.size >= FEWEST_OF_A_CLASS
        and shorter.title == longer.title
        and shorter.results <= longer.results
    )
