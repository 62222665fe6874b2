"""Find, for each table that an import is offered, the edition of it that the archive keeps."""

from collections import Counter

from montybox.actions.keeping_tables.may_be_kept import Doubt, IfInDoubt, MayBeKept, question_about
from montybox.archive import rounds
from montybox.archive.database import Archive
from montybox.archive.kept_tables import KEPT_TABLES
from montybox.errors import Notice
from montybox.languages.messages import lazy_gettext, listed
from montybox.played.stored import from_stored
from montybox.readers.copies.edition import Edition, editions_in, in_order_of_keeping
from montybox.readers.copies.latest import EditionIndex
from montybox.readers.copies.likeness import has_grown, is_a_copy, is_corrected, looks_like

# A pupil who plays again may get the very same results, if they are at least as likely as this.
CHANCE_OF_THE_SAME_AGAIN = 0.0005


class ArchivedTables:
    """The archive's tables, as they stand when an import begins."""

    def __init__(self, archive: Archive) -> None:
        kept_rows = rounds.of_tables(archive, "rounds")
        removed_rows = rounds.of_tables(archive, "removed")
        records = KEPT_TABLES.select(archive)
        kept_ids = {row.box for row in kept_rows}

        self.ids = kept_ids | {row.box for row in removed_rows}
        self.replaced_ids = {table.replaces for table in records}
        self.removed_rounds = {row.key for row in removed_rows}
        self.kept = EditionIndex()
        self.wholly_removed = EditionIndex()
        for edition in editions_in(from_stored(kept_rows + removed_rows), records):
            if edition.table.id in self.replaced_ids:
                continue
            if edition.table.id in kept_ids:
                self.kept.add(edition)
            else:
                self.wholly_removed.add(edition)
        self._records = records

    def staying(self) -> list[Edition]:
        """Those that no offered table has been paired with, the latest last."""
        return in_order_of_keeping(self.kept.left(), self._records)


class EditionSearch:
    """Each kept edition that it finds is taken out of `archived.kept`."""

    def __init__(self, archived: ArchivedTables, if_in_doubt: IfInDoubt) -> None:
        self._archived = archived
        self._if_in_doubt = if_in_doubt
        self._keeps_both = IfInDoubt.KEEP_BOTH in if_in_doubt
        self.both_wanted: set[frozenset[Edition]] = set()  # That answer is for these pairs, and no others.
        self.warnings: list[Notice] = []

    def run(self, offered: list[Edition]) -> dict[Edition, Edition]:
        """For each offered table that has one, its kept edition."""
        earlier = self._find_exact_copies(offered)
        doubts = []
        # The surest pairs are made first, so that a doubtful one cannot take another's place.
        for sign in (_is_replaced_by, has_grown, is_corrected, looks_like):
            for edition in offered:
                if edition in earlier:
                    continue
                kept = self._archived.kept.take(edition, sign)
                if kept is None:
                    continue
                earlier[edition] = kept
                # A sheet that was replaced once is more likely an old copy than a correction.
                may_be_old_copy = sign is is_corrected and edition.table.id in self._archived.replaced_ids
                # When a class plays again, a pupil's few rounds may well begin as they did last time.
                may_be_chance = (
                    sign is has_grown and self._keeps_both and not (kept.is_long and edition.is_long)
                )
                if sign is looks_like or may_be_old_copy or may_be_chance:
                    doubts.append(Doubt(kept, edition))
        if self._keeps_both:
            for doubt in doubts:
                self._archived.kept.add(earlier.pop(doubt.offered))
                self.both_wanted.add(frozenset(doubt))
        elif doubts and IfInDoubt.REPLACE not in self._if_in_doubt:
            raise MayBeKept(question_about(doubts))
        return earlier

    def _find_exact_copies(self, offered: list[Edition]) -> dict[Edition, Edition]:
        """Even when the user says to keep both, a table that has not changed at all is not added again.

        The exception is a short one that comes with a class's new sheets: when a class plays again, a pupil
        may well get the very same few results as last time.
        """
        copies: dict[Edition, Edition] = {}
        for edition in offered:
            if kept := self._archived.kept.take(edition, is_a_copy):
                copies[edition] = kept
        if not self._keeps_both:
            return copies
        kept_names = {edition.table.name for edition in self._archived.kept.left()}
        played_again = [
            edition for edition in offered if edition not in copies and edition.table.name in kept_names
        ]
        may_be_chance = [
            edition
            for edition in copies
            if edition.chance_of_a_twin(len(edition.rounds)) >= CHANCE_OF_THE_SAME_AGAIN
        ]
        if not played_again or not may_be_chance:
            return copies

        names = listed([f'"{edition.table.name}"' for edition in may_be_chance])
        # Tables that were kept by one import share a lesson. If as many of them are unchanged as there are
        # new sheets, this is last time's folder again.
        copies_by_lesson = Counter(kept.lesson for kept in copies.values())
        if max(copies_by_lesson.values()) >= len(played_again):
            not_added = lazy_gettext(
                "Not added, since the results are the very same as last time: {names}.", names=names
            )
            self.warnings.append(Notice(not_added, "If they are other plays, rename those files first."))
            return copies
        added = lazy_gettext(
            "Added too, though the results are the very same as last time: {names}.", names=names
        )
        self.warnings.append(Notice(added))
        return {edition: kept for edition, kept in copies.items() if edition not in may_be_chance}


def _is_replaced_by(kept: Edition, offered: Edition) -> bool:
    """Another computer has replaced it already, as its later backup records."""
    return kept.table.id == offered.table.replaces
