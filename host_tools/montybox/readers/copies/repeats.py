"""Whether one table repeats another: a second download, a part of it, or a sorted or corrected copy."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import comb, prod
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from montybox.played.ranges import as_typed
from montybox.readers.copies.coincidence import MOST_CHANGED, chance_of_repeating
from montybox.readers.copies.edition import FEWEST_TO_GROW_FROM
from montybox.readers.copies.likeness import UNCHANGED_IF_CORRECTED, overlap, rounds_unchanged
from montybox.readers.copies.named_table import NamedTable
from montybox.readers.copies.suspicion import Strength

MOST_NAMESAKES = 3  # More files with one name are pupils' downloads of the same form.
MOST_CORRECTIONS = 2  # rounds in which a copy may differ, and still be left out unasked
FEWEST_OF_A_RENAMED_COPY = 8  # rounds
MOST_COMPARED = 60  # tables that share one clue


def strength_as_a_copy(
    copy: NamedTable, original: NamedTable, pairs: int, namesakes: Sequence[NamedTable]
) -> Strength:
    """`pairs` of tables are in the report. The `namesakes` of the copy include it, longest first."""
    by_chance = Strength.of(pairs * chance_of_repeating(copy, original))
    has_rounds_of_its_own = (copy.results - original.results).total() > MOST_CORRECTIONS
    was_cut_later = original in namesakes and copy.edition.download > original.edition.download
    if has_rounds_of_its_own or was_cut_later:
        by_chance = min(by_chance, Strength.LIKELY)
    return max(by_chance, _strength_by_name(copy, original, namesakes))


def _strength_by_name(copy: NamedTable, original: NamedTable, namesakes: Sequence[NamedTable]) -> Strength:
    if copy.original_name != original.original_name:
        shorter, longer = sorted((f"{copy.title} ", f"{original.title} "), key=len)
        is_named_after_it = longer.startswith(shorter)  # as "Ada backup" is
        if is_named_after_it and not copy.is_totals and copy.size >= FEWEST_OF_A_RENAMED_COPY:
            return Strength.LIKELY if copy.edition.has_the_plays_of(original.edition) else Strength.NONE
        return Strength.NONE
    if all(_begins_like(table, namesakes[0]) for table in namesakes):
        return Strength.LIKELY
    # A few totals cannot show whether they have grown.
    may_be_one_sheet = len(namesakes) <= MOST_NAMESAKES or copy.title in copy.sure_classes
    return Strength.POSSIBLE if copy.is_totals and may_be_one_sheet else Strength.NONE


def _begins_like(copy: NamedTable, original: NamedTable) -> bool:
    # Any two classes' totals have most of their rounds in common, as may any two very short sheets.
    if copy.is_totals or copy.size < FEWEST_TO_GROW_FROM:
        return copy.edition.has_the_plays_of(original.edition)
    if copy.edition.has_the_car and original.edition.has_the_car:
        own, theirs = copy.edition.plays, original.edition.plays
    else:
        own, theirs = copy.edition.outcomes, original.edition.outcomes
    unchanged = np.mean(own == theirs[: copy.size])
    return bool(unchanged >= UNCHANGED_IF_CORRECTED)


class Overlap(NamedTuple):
    rows: str  # as --skip takes them. It is "" if the rest is much the same too, as in a corrected copy.


def partial_overlap(table: NamedTable, other: NamedTable) -> Overlap | None:
    """Where only a part of the table stands in the other, as when sheets were joined or grew apart."""
    places = overlap(table.edition, other.edition)
    if not places or len(places) == table.size or table.is_totals:
        return None
    changed = table.size - rounds_unchanged(table.edition, other.edition)
    if changed <= MOST_CORRECTIONS:
        return None
    if changed <= MOST_CHANGED * (table.size - len(places)):
        return Overlap(rows="")
    rows = table.edition.rounds.numbers["seq"]
    return Overlap(as_typed([range(rows[places[0]], rows[places[-1]] + 1)]))


def copied_together(tables: Sequence[NamedTable]) -> Iterator[tuple[NamedTable, NamedTable, Strength]]:
    """Each table of a folder or a workbook that was copied, with its original.

    One pupil's sheet may match its namesake elsewhere by chance, but not most of a class's.
    """
    # By name and plays: the tables seen so far that have them, each with its folder or workbook.
    seen: defaultdict[object, list[tuple[NamedTable, PurePath]]] = defaultdict(list)
    # By a folder or workbook and an earlier one: each table of the first, with its twin in the second.
    twins: defaultdict[tuple[PurePath, PurePath], list[tuple[NamedTable, NamedTable]]] = defaultdict(list)
    tables_at = Counter[PurePath]()
    for table in tables:
        if table.file is None:
            continue
        place = table.file if table.tab else table.file.parent
        the_same = seen[table.tab or table.file.name, table.edition.as_bytes]
        for original, its_place in the_same[:MOST_COMPARED]:
            twins[place, its_place].append((table, original))
        the_same.append((table, place))
        tables_at[place] += 1
    for (place, _), pairs in twins.items():
        if len(pairs) <= tables_at[place] / 2:
            continue
        chance = prod(copy.edition.chance_of_a_twin(copy.size) for copy, _ in pairs)
        # Any two places might have matched, in any of their tables. A float cannot hold much more than this.
        ways = min(comb(len(tables_at), 2) * comb(tables_at[place], len(pairs)), 10**300)
        for copy, original in pairs:
            yield copy, original, Strength.of(ways * chance)
