"""Bring in the plays of other archives, backups, exports, copied logs and tables."""

import dataclasses
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from montybox.actions.keeping_tables.keeper import Clash, TableKeeper, ToAdd
from montybox.actions.keeping_tables.may_be_kept import IfInDoubt
from montybox.archive import changes, rounds
from montybox.archive.box.segment import UNKNOWN_BOX
from montybox.archive.changes import IMPORT, Change
from montybox.archive.database import Archive, blank_archive, open_archive
from montybox.archive.kept_tables import KEPT_TABLES
from montybox.archive.lessons import ELSEWHERE, LESSONS, NO_LESSON, Mystery, own_lessons
from montybox.archive.records import Records
from montybox.archive.rounds import StoredRound
from montybox.errors import Notice
from montybox.languages.messages import lazy_gettext, lazy_ngettext
from montybox.played.origins import Reading
from montybox.played.rounds import Rounds
from montybox.played.stored import as_stored
from montybox.readers.copies.edition import editions_in
from montybox.readers.merge import with_boxes


@dataclass
class Imported:
    """What an import did, in numbers of rounds. Each Counter has them by label."""

    change: Change = field(default_factory=lambda: Change(IMPORT, Counter()))
    new: int = 0
    held: int = 0  # already in the archive
    labelled: int = 0  # of those held: they had no label, and now have one
    removed_here: Counter[str] = field(default_factory=Counter)  # left out, since the user has removed them
    removed_in_files: Counter[str] = field(default_factory=Counter)  # and now noted as removed here too
    total: int = 0  # in the archive afterwards
    found_older_copy: bool = False  # of a kept table, which IfInDoubt.REPLACE would put in its place
    warnings: list[Notice] = field(default_factory=list)


def import_plays(reading: Reading, db: Path, if_in_doubt: IfInDoubt = IfInDoubt.ASK) -> Imported:
    """All of them or none. Where both sides have labelled a round, the archive's label stays.

    Everything is decided inside the one transaction, so another program cannot change the archive between a
    decision and its result.
    """
    with open_archive(db, create=True) as archive:
        return _import_into(archive, reading, if_in_doubt)


def preview_import(reading: Reading, db: Path, if_in_doubt: IfInDoubt = IfInDoubt.ASK) -> Imported:
    """What `import_plays` would do, found by doing it to a copy in memory."""
    if not db.exists() or db.stat().st_size == 0:
        with blank_archive() as copy:
            return _import_into(copy, reading, if_in_doubt)
    with open_archive(db) as archive, archive.snapshot() as copy:
        return _import_into(copy, reading, if_in_doubt)


def _import_into(archive: Archive, reading: Reading, if_in_doubt: IfInDoubt) -> Imported:
    with archive.transaction():
        return _Import(archive, reading, if_in_doubt).run()


class _Import:
    """The steps of one import. Whatever it stores bears its change's id, by which an undo finds it."""

    def __init__(self, archive: Archive, reading: Reading, if_in_doubt: IfInDoubt) -> None:
        self._archive = archive
        self._reading = reading
        self._if_in_doubt = if_in_doubt
        self._change_id = changes.begin(archive, IMPORT)
        self._lesson_names = _lesson_names_here(archive, reading.records)
        self._clashes: Counter[Clash] = Counter()
        self._result = Imported()

    def run(self) -> Imported:
        _records_to_bring(self._reading, self._change_id).add_to(self._archive, self._change_id)
        tables = self._keep_tables()
        self._note_removed_rounds()
        for rows in as_stored(self._logged_rounds()):
            self._add_rounds(rows)
        for table in tables:
            self._add_rounds(table.rows)
        self._warn_of_clashes()
        self._finish()
        return self._result

    def _keep_tables(self) -> list[ToAdd]:
        offered = list(editions_in(self._reading.rounds, self._reading.records.tables))
        if not offered:
            return []
        keeper = TableKeeper(self._archive, self._change_id, self._if_in_doubt)
        tables = keeper.make_room_for(offered, self._reading)
        for to_add in tables:
            if to_add.table:
                KEPT_TABLES.add(self._archive, to_add.table, self._change_id)
        self._clashes += keeper.clashes
        self._result.warnings += keeper.warnings
        self._result.found_older_copy = keeper.found_older_copy
        return tables

    def _note_removed_rounds(self) -> None:
        """Rounds that were removed in the files are noted as removed, so they stay away on a new laptop too.

        But a colleague may have removed what is not hers. So an import never takes a round out, nor keeps out
        one of a lesson that this computer ran, which may still be on the box.
        """
        own_lesson_ids = {lesson.id for lesson in own_lessons(self._archive)}
        replaced_tables = {table.replaces for table in self._reading.records.tables}
        staying = 0
        for rows in as_stored(self._reading.removed):
            for found in rounds.match(self._archive, rows):
                if found.held:
                    if not found.is_removed:
                        staying += 1
                elif found.row.lesson not in own_lesson_ids:
                    rounds.add_as_removed(self._archive, found.row, self._change_id)
                    # A table's earlier edition is stored as removed too, but that is no news to the user.
                    if found.row.box not in replaced_tables:
                        self._result.removed_in_files[found.row.label] += 1
        if staying:
            they_stay = lazy_ngettext(
                "{count} round was removed in the files and not in the archive. It stays.",
                "{count} rounds were removed in the files and not in the archive. They stay.",
                staying,
            )
            self._result.warnings.append(Notice(they_stay))

    def _logged_rounds(self) -> Rounds:
        """Those that are from no table. If a copied log does not name its box, the archive may know it."""
        everything = self._reading.rounds
        logged = everything.take(everything.log_ids.where(lambda ids: not ids.is_table))
        if any(ids.box == UNKNOWN_BOX for ids in logged.log_ids.values):
            return with_boxes(logged, rounds.boxes_by_log(self._archive))
        return logged

    def _add_rounds(self, rows: list[StoredRound]) -> None:
        for found in rounds.match(self._archive, rows):
            offered, held = found.row, found.held
            label = self._lesson_names.get((offered.lesson, offered.label), offered.label)
            row = offered._replace(label=label)
            rounds.add(self._archive, found._replace(row=row), self._change_id)

            if held is None:
                self._result.new += 1
                self._count_clash(row.label, offered.label)
            elif found.is_removed:
                self._result.removed_here[held.label] += 1
            else:
                self._result.held += 1
                self._count_clash(held.label or row.label, offered.label)
                self._fill_in_class(held, row)

    def _count_clash(self, kept: str, offered: str) -> None:
        if offered and offered != kept:
            self._clashes[Clash(kept, offered)] += 1

    def _fill_in_class(self, held: StoredRound, offered: StoredRound) -> None:
        """A round that is held gains a label or a lesson only where it has none."""
        filled = held._replace(label=held.label or offered.label, lesson=held.lesson or offered.lesson)
        if filled.label != held.label:
            self._result.labelled += 1
        if filled != held:
            changes.give_class(self._archive, held, filled, self._change_id)

    def _warn_of_clashes(self) -> None:
        for clash, count in self._clashes.items():
            they_stay = lazy_gettext(
                '{count} rounds are "{kept}" in the archive and "{offered}" in the files. '
                'They stay "{kept}".',
                count=count,
                kept=clash.kept,
                offered=clash.offered,
            )
            self._result.warnings.append(Notice(they_stay, "`montybox relabel` changes them."))

    def _finish(self) -> None:
        archive, result = self._archive, self._result
        # A later edition of a table is stored afresh, but to the user only its extra rounds are new.
        stored_afresh = min(changes.rounds_replaced(archive, self._change_id), result.new)
        result.new -= stored_afresh
        result.held += stored_afresh
        result.total = rounds.total(archive)
        classes = changes.classes_left_by_import(archive, self._change_id)
        result.change = Change(IMPORT, classes, id=self._change_id)
        if classes or result.removed_in_files:
            changes.finish(archive, result.change)
        else:
            changes.forget(archive, self._change_id)  # Or the next undo would seem to do nothing.


def _lesson_names_here(archive: Archive, offered: Records) -> dict[tuple[str, str], str]:
    """By a lesson's id and its name in the files, its name in the archive.

    If a class has been renamed here, its rounds that come later in a backup then join it under the new name.
    """
    names_here = {lesson.id: lesson.name for lesson in LESSONS.select(archive) if lesson.name}
    return {
        (lesson.id, lesson.name): names_here[lesson.id]
        for lesson in offered.lessons
        if lesson.id in names_here
    }


def _records_to_bring(reading: Reading, change_id: int) -> Records:
    """Only those of the chosen rounds, and nothing with which a lesson could be carried on or joined."""
    records = reading.records
    if reading.filters:
        lesson_ids = {ids.lesson for ids in reading.rounds.log_ids.values}
        lesson_ids |= {poll.lesson.id for poll in reading.polls}
    else:
        lesson_ids = {lesson.id for lesson in records.lessons}
    rules_played = {play.rule for play in reading.rounds.plays}

    def is_wanted(mystery: Mystery) -> bool:
        if mystery.lesson == NO_LESSON:
            return mystery.rule in rules_played
        return mystery.lesson in lesson_ids

    lessons = [lesson for lesson in records.lessons if lesson.id in lesson_ids]
    removed_votes = [vote._replace(removed_by=change_id) for vote in records.votes if vote.removed_by]
    chosen_votes = [vote for poll in reading.polls for vote in poll.votes]
    return dataclasses.replace(
        records,
        lessons=[lesson._replace(state=ELSEWHERE, code="", key="") for lesson in lessons],
        votes=removed_votes + chosen_votes,
        mysteries=[mystery for mystery in records.mysteries if is_wanted(mystery)],
        tables=[],  # TableKeeper decides which of these to keep.
        not_summaries=[],  # That was said of another archive's tables.
        pulls=[] if reading.filters else records.pulls,
    )
