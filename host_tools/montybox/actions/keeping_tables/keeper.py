"""Decide what becomes of each table of an import: it is added, replaces a kept one, or is held already."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from montybox.actions.keeping_tables.carrying_over import has_a_class, pair_up, with_kept_classes
from montybox.actions.keeping_tables.earlier_editions import ArchivedTables, EditionSearch
from montybox.actions.keeping_tables.may_be_kept import IfInDoubt
from montybox.actions.keeping_tables.repeats_of_kept import (
    new_sums,
    question_about_overlap,
    question_about_sum,
)
from montybox.archive import changes, rounds
from montybox.archive.database import Archive
from montybox.archive.kept_tables import NOT_SUMMARIES, KeptTable, NotASummary
from montybox.archive.rounds import StoredRound
from montybox.errors import Notice
from montybox.languages.messages import in_english, lazy_gettext, lazy_ngettext
from montybox.played.origins import TABLE, Reading
from montybox.readers.copies.edition import Edition
from montybox.readers.copies.likeness import has_grown, is_a_copy, overlap
from montybox.readers.copies.named_table import NamedTable, as_offered
from montybox.readers.copies.summing_up import Sum


class Clash(NamedTuple):
    """A round has one label in the archive, which stays, and another in the files."""

    kept: str
    offered: str


class ToAdd(NamedTuple):
    """A table's rounds, for the import to add as it does any others. It skips those that are held."""

    rows: list[StoredRound]
    table: KeptTable | None = None  # None if they belong to a table that the archive knows


class TableKeeper:
    """Decides what becomes of each table of one import. It works inside that import's transaction."""

    def __init__(self, archive: Archive, change_id: int, if_in_doubt: IfInDoubt) -> None:
        self._archive = archive
        self._change_id = change_id
        self._if_in_doubt = if_in_doubt
        self._archived = ArchivedTables(archive)
        self._search = EditionSearch(self._archived, if_in_doubt)
        self.warnings: list[Notice] = []
        self.clashes: Counter[Clash] = Counter()
        self.found_older_copy = False

    def make_room_for(self, offered: list[Edition], reading: Reading) -> list[ToAdd]:
        """Take out the kept editions that the `offered` ones replace, and return what is then to be added."""
        # A table is either read from a sheet now, or was kept before and comes in an archive or an export.
        sheets = {in_english(origin.name): origin for origin in reading.origins if origin.kind == TABLE}
        from_sheets = {edition for edition in offered if edition.log in sheets}
        # If one of the second kind has an id that is known here, its rounds are matched by their numbers.
        known_by_id = {
            edition
            for edition in offered
            if edition not in from_sheets and edition.table.id in self._archived.ids
        }
        for edition in known_by_id:
            self._archived.kept.take(edition, is_a_copy)  # So that no other table is paired with it.

        earlier = self._search.run([edition for edition in offered if edition not in known_by_id])
        self.warnings += self._search.warnings

        # The sheets of one import count as one lesson, so their mystery 1 is not next week's mystery 1.
        lesson = offered[0].table.id
        to_add, adding_rounds = [], []
        for edition in offered:
            if edition in known_by_id:
                to_add.append(ToAdd(edition.rows, edition.table))
            elif edition in earlier:
                to_add.append(self._instead_of(earlier[edition], edition))
                if not earlier[edition].begins_with(edition):
                    adding_rounds.append(edition)
            elif removed := self._archived.wholly_removed.take(edition, _stays_removed):
                to_add.append(ToAdd(removed.rows))  # The import will count them as left out.
            elif edition in from_sheets:
                adding_rounds.append(edition)
                table = self._with_free_id(edition.table)
                to_add.append(ToAdd(_as_rounds_of(table, lesson, edition.rows), table))
            else:
                adding_rounds.append(edition)
                to_add.append(ToAdd(edition.rows, edition.table))
        tables = [as_offered(each, sheets.get(each.log)) for each in adding_rounds]
        self._check_for_repeats(tables, earlier)
        return to_add

    def _check_for_repeats(self, tables: list[NamedTable], earlier: dict[Edition, Edition]) -> None:
        """Raises a question about the `tables` that add rounds, unless the user has answered it."""
        if IfInDoubt.ALWAYS_OTHER_PLAYS in self._if_in_doubt:
            self._ask_no_more_about(
                {found.table.series: found.table for found in self._sums(tables, earlier)}
            )
        elif IfInDoubt.OTHER_PLAYS not in self._if_in_doubt:
            for edition, kept in product([table.edition for table in tables], self._archived.staying()):
                if overlap(edition, kept) and {kept, edition} not in self._search.both_wanted:
                    raise question_about_overlap(edition, kept)
            if found := next(self._sums(tables, earlier), None):
                raise question_about_sum(found)

    def _sums(self, offered: list[NamedTable], earlier: dict[Edition, Edition]) -> Iterator[Sum]:
        answered_series = {each.series for each in NOT_SUMMARIES.select(self._archive)}
        for found in new_sums(offered, earlier, self._archived.staying(), answered_series):
            if any(
                {found.table.edition, part.edition} not in self._search.both_wanted for part in found.parts
            ):
                yield found

    def _ask_no_more_about(self, by_series: dict[str, NamedTable]) -> None:
        for series, totals in by_series.items():
            NOT_SUMMARIES.add(self._archive, NotASummary(series), self._change_id)
            noted = lazy_gettext(
                'Totals named like "{name}" will no longer be taken for a summary.',
                name=totals.edition.table.name,
            )
            self.warnings.append(Notice(noted))
        if not by_series:
            nothing = lazy_gettext("No totals were in question, so no answer was kept for later.")
            self.warnings.append(Notice(nothing))

    def _with_free_id(self, table: KeptTable) -> KeptTable:
        """Its own id may belong to an edition that has since been replaced or removed."""
        if table.id in self._archived.ids:
            return table._replace(id=f"{table.id}{self._change_id}")
        return table

    def _instead_of(self, kept: Edition, offered: Edition) -> ToAdd:
        """Replace the `kept` edition, unless the `offered` one is older or just the same."""
        before = pair_up(kept, offered, self._archived.removed_rounds)
        if self._is_older_copy(kept, offered):
            self.found_older_copy = True
            is_older = lazy_gettext(
                '"{name}" ends sooner than the table that is kept, so it is taken for an older copy.',
                name=offered.table.name,
            )
            self.warnings.append(Notice(is_older, "If you deleted its last rows on purpose, add --replace."))
            return _as_held(offered.rows, before)

        rows = with_kept_classes(offered.rows, before, last_kept=kept.rows[-1])
        has_same_labels = all(row.seq in before and row.label == before[row.seq].label for row in rows)
        if has_same_labels and _is_unchanged(kept, offered):
            return _as_held(offered.rows, before)

        self._take_out(kept, offered.table.name)
        for row, in_the_file in zip(rows, offered.rows, strict=True):
            if has_a_class(in_the_file) and row.label != in_the_file.label:
                self.clashes[Clash(kept=row.label, offered=in_the_file.label)] += 1
        table = self._with_free_id(offered.table)._replace(replaces=kept.table.id)
        rows = _as_rounds_of(table, kept.rows[0].lesson, rows)
        # A round that the user removed from the earlier edition stays removed in this one.
        for row in rows:
            if row.seq in before and before[row.seq].key in self._archived.removed_rounds:
                rounds.add_as_removed(self._archive, row, self._change_id)
        return ToAdd(rows, table)

    def _is_older_copy(self, kept: Edition, offered: Edition) -> bool:
        if IfInDoubt.REPLACE in self._if_in_doubt:
            return False
        return len(offered.rounds) < len(kept.rounds) and kept.begins_with(offered)

    def _take_out(self, kept: Edition, replaced_by: str) -> None:
        keys = [row.key for row in kept.rows if row.key not in self._archived.removed_rounds]
        changes.take_out(self._archive, keys, self._change_id)
        replaces = lazy_ngettext(
            '"{name}" takes the place of the {count} round that was kept from it before.',
            '"{name}" takes the place of the {count} rounds that were kept from it before.',
            len(keys),
            name=replaced_by,
        )
        self.warnings.append(Notice(replaces))


def _as_rounds_of(table: KeptTable, lesson: str, rows: list[StoredRound]) -> list[StoredRound]:
    return [row._replace(box=table.id, lesson=lesson) for row in rows]


def _as_held(offered: list[StoredRound], before: dict[int, StoredRound]) -> ToAdd:
    """The rounds that are held, with the offered dates and classes.

    The import then adds none of them, but fills in missing dates, and warns of any clash of classes.
    """
    rows = []
    for row in offered:
        label = row.label if has_a_class(row) else ""
        rows.append(before[row.seq]._replace(utc=row.utc, label=label))
    return ToAdd(rows)


def _stays_removed(removed: Edition, offered: Edition) -> bool:
    """Unless it has new rounds or a new class: removing a table and offering it again mends a wrong class."""
    has_no_new_class = removed.table.id == offered.table.id or offered.classes <= removed.classes
    if not has_no_new_class or not removed.begins_with(offered):
        return False
    return is_a_copy(removed, offered) or has_grown(removed, offered)


def _is_unchanged(kept: Edition, offered: Edition) -> bool:
    """Even with the same plays, a date or a row that could not be right may have been mended."""
    if not kept.has_the_plays_of(offered) or _impossible_rows(kept) != _impossible_rows(offered):
        return False
    kept_times, offered_times = kept.rounds.numbers["utc"], offered.rounds.numbers["utc"]
    is_undated = (kept_times == 0) | (offered_times == 0)
    return bool(np.all(is_undated | (kept_times == offered_times)))


def _impossible_rows(edition: Edition) -> int:
    return len(json.loads(edition.table.contradictions))
