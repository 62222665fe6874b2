"""Whether one table repeats another: a second download, a part of it, or a sorted or corrected copy."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import comb, prod
from pathlib import PurePath

import numpy as np

from montybox.plays.ranges import as_typed
from montybox.readers.copies.coincidence import chance_of_repeating
from montybox.readers.copies.edition import FEWEST_TO_GROW_FROM
from montybox.readers.copies.likeness import UNCHANGED_IF_CORRECTED, overlap
from montybox.readers.copies.named_table import NamedTable
from montybox.readers.copies.suspicion import Strength

MOST_NAMESAKES = 3  # More files with one name are pupils' downloads of the same form.
MOST_COMPARED = 60  # tables that share one clue


def strength_as_a_copy(
    copy: NamedTable, original: NamedTable, pairs: int, namesakes: Sequence[NamedTable]
) -> Strength:
    """`pairs` of tables are in the report. The `namesakes` of the copy include it, longest first."""
    strength = Strength.of(pairs * chance_of_repeating(copy, original))
    if original in namesakes and len(namesakes) <= MOST_NAMESAKES:
        longest, *others = namesakes
        if all(_begins_like(table, longest) for table in others):
            strength = max(strength, Strength.LIKELY)
        elif copy.is_totals:  # A few totals cannot show whether they have grown.
            strength = max(strength, Strength.POSSIBLE)
    return strength


def _begins_like(copy: NamedTable, original: NamedTable) -> bool:
    if copy.is_totals:  # Any two classes' totals have most of their rounds in common.
        return copy.edition.has_the_plays_of(original.edition)
    if copy.edition.has_the_car and original.edition.has_the_car:
        own, theirs = copy.edition.plays, original.edition.plays
    else:
        own, theirs = copy.edition.outcomes, original.edition.outcomes
    unchanged = np.mean(own == theirs[: copy.size])
    return copy.size >= FEWEST_TO_GROW_FROM and bool(unchanged >= UNCHANGED_IF_CORRECTED)


def rows_shared_with(table: NamedTable, other: NamedTable) -> str:
    """Where only a part of the table stands in the other, as when sheets were joined: its rows, or ""."""
    places = overlap(table.edition, other.edition)
    if not places or len(places) == table.size or table.is_totals:
        return ""
    rows = table.edition.rounds.numbers["seq"]
    return as_typed([range(rows[places[0]], rows[places[-1]] + 1)])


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
