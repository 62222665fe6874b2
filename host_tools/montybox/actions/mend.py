"""Rename or remove rounds, and undo a change. Each is planned first, so that it can be shown beforehand."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from montybox.actions.keeping_tables.repeats_of_kept import may_be_a_summary, new_sums
from montybox.archive import changes
from montybox.archive.changes import IMPORT, RELABEL, REMOVE, Change
from montybox.archive.database import Archive, open_archive
from montybox.archive.labels import clean_label, folded
from montybox.archive.lessons import RUNNING, Lesson
from montybox.archive.set_aside import file_set_aside
from montybox.errors import InputError, MontyboxError, Notice
from montybox.languages.messages import in_english, joined, lazy_gettext, lazy_ngettext
from montybox.played.filters import Filters
from montybox.played.polls import polls_of
from montybox.played.rounds import Rounds
from montybox.played.stored import as_stored
from montybox.readers.archive import read_archive
from montybox.readers.copies.edition import editions_in
from montybox.readers.copies.named_table import as_offered


@dataclass(frozen=True)
class PlannedChange:
    change: Change
    rounds: Rounds
    lessons: list[Lesson]  # those that it renames, or whose votes it removes
    warnings: list[Notice]


def plan_relabel(db: Path, new_name: str, filters: Filters) -> PlannedChange:
    """An empty name takes the rounds' label away."""
    label = clean_label(new_name)
    selection = _Selection(db, filters)
    lessons = selection.whole_lessons()
    classes = selection.classes_with(lessons)
    old_names = {play.label for play in selection.chosen.plays} | {lesson.name for lesson in lessons}
    if old_names == {label}:
        raise MontyboxError(lazy_gettext("Those rounds have that name already, so nothing was changed."))

    warnings = list(selection.warnings)
    already_named = _count_labelled(selection.everything, label) - _count_labelled(selection.chosen, label)
    is_only_respelled = all(folded(name) == folded(label) for name in classes)
    if label and already_named and not is_only_respelled:
        joining = lazy_ngettext(
            '"{label}" has {count} round already. They will be one class.',
            '"{label}" has {count} rounds already. They will be one class.',
            already_named,
            label=label,
        )
        warnings.append(Notice(joining))
    if any(lesson.state == RUNNING for lesson in lessons):
        renamed_too = lazy_gettext("That class has not ended. Its next rounds get the new name too.")
        warnings.append(Notice(renamed_too))
    elif selection.is_any_running(classes):
        not_renamed = lazy_gettext(
            "That class has not ended, and its next rounds keep the old name. Use Next class."
        )
        warnings.append(Notice(not_renamed))
    warnings += _sums_after_relabel(selection, label)
    return PlannedChange(Change(RELABEL, classes, label), selection.chosen, lessons, warnings)


def plan_remove(db: Path, filters: Filters) -> PlannedChange:
    selection = _Selection(db, filters)
    lessons = [lesson for lesson in selection.whole_lessons() if lesson.id in selection.voting_lessons]
    classes = selection.classes_with(lessons)
    lesson_ids = {lesson.id for lesson in lessons}
    votes = [vote for vote in selection.records.votes if vote.lesson in lesson_ids and not vote.removed_by]

    warnings = list(selection.warnings)
    if selection.is_any_running(classes):
        goes_on = lazy_gettext(
            "That class has not ended. Its next rounds are kept, and the tally on screen goes on."
        )
        warnings.append(Notice(goes_on))
    return PlannedChange(Change(REMOVE, classes, votes=len(votes)), selection.chosen, lessons, warnings)


def carry_out(db: Path, planned: PlannedChange) -> Change:
    """All of it or none. Returns what was done, which may include rounds played since it was planned."""
    keys = (row.key for rows in as_stored(planned.rounds) for row in rows)
    with open_archive(db, create=True) as archive, archive.transaction():
        file_set_aside(archive)  # The plan was made from a copy in which this was done.
        if planned.change.kind == RELABEL:
            return changes.relabel(archive, keys, planned.lessons, planned.change.label)
        return changes.remove(archive, keys, planned.lessons)


def latest_change(db: Path) -> Change | None:
    """What `undo` would take back."""
    with open_archive(db) as archive:
        return _latest_change(archive)


def should_ask_before_undoing(change: Change) -> bool:
    """Only undoing an import takes plays away, and the file that they came from may be gone."""
    return change.kind == IMPORT


def undo(db: Path, change_id: int) -> Change:
    """Returns what was undone. `change_id` names the one that the user saw, in case there is a later one."""
    with open_archive(db) as archive, archive.transaction():
        archive.upgrade()
        change = _latest_change(archive)
        if change is None or change.id != change_id:
            raise MontyboxError(
                lazy_gettext("The plays have been changed again meanwhile, so nothing was undone.")
            )
        changes.undo(archive, change)
        return change


def _latest_change(archive: Archive) -> Change | None:
    """With its rounds counted as they stand now, since a box may have brought or played more."""
    change = changes.latest(archive)
    if change is None:
        return None
    if change.kind == IMPORT:
        return change._replace(classes=changes.classes_left_by_import(archive, change.id))
    if change.kind == RELABEL:
        change.classes.update(changes.played_since_relabel(archive, change))
    return change


class _Selection:
    """What some filters choose, out of everything that the archive holds."""

    def __init__(self, db: Path, filters: Filters) -> None:
        if not filters:
            raise InputError(
                lazy_gettext("Say which rounds you mean: choose a class, some times or round numbers."),
                'Use a filter such as --label NAME, or --label "" for those with none.',
            )
        held = read_archive(db.name, db)
        self._filters = filters
        self.everything = held.rounds
        self.records = held.records
        lesson_names = {lesson.name for lesson in self.records.lessons}
        self.chosen, self._filter_warnings = filters.knowing(self.records.box_names).apply(
            self.everything, voters=lesson_names
        )
        self.warnings = held.warnings + self._filter_warnings
        polls = polls_of(self.records, self.everything, self.chosen, filters)
        self.voting_lessons = {poll.lesson.id for poll in polls}  # those whose votes are chosen

    def whole_lessons(self) -> list[Lesson]:
        """Those that are chosen whole, so that no round would be left under their name."""
        filters = self._filters
        held_counts = self.everything.count_by_lesson(lambda play: play.label)
        chosen_counts = self.chosen.count_by_lesson(lambda play: play.label)
        whole = []
        for lesson in self.records.lessons:
            # Choosing a class's first few rounds, such as a teacher's trial, says nothing of those to come.
            if lesson.state == RUNNING and (filters.rounds or filters.until):
                continue
            held = held_counts[lesson.id, lesson.name]
            if chosen_counts[lesson.id, lesson.name] != held:
                continue
            # One with nothing stored may have all its rounds still on a box, so it must be asked for by name.
            is_asked_for = bool(filters.labels) and filters.admits(lesson, lesson.rule)
            if held or lesson.id in self.voting_lessons or is_asked_for:
                whole.append(lesson)
        return whole

    def classes_with(self, lessons: list[Lesson]) -> Counter[str]:
        """How many rounds each class has among the chosen. It is an error if there is no class at all."""
        classes = self.chosen.classes(also=[lesson.name for lesson in lessons])
        if not classes:
            raise MontyboxError(
                lazy_gettext("No round matches the filters, so nothing was changed."),
                " ".join(in_english(warning.what) for warning in self._filter_warnings),
            )
        return classes

    def is_any_running(self, classes: Counter[str]) -> bool:
        running = {folded(lesson.name) for lesson in self.records.lessons if lesson.state == RUNNING}
        return any(folded(name) in running for name in classes)


def _sums_after_relabel(selection: _Selection, label: str) -> list[Notice]:
    """A table that was imported as another class was not compared with the totals of its new one."""
    records = selection.records
    earlier = {}
    for old in editions_in(selection.chosen, records.tables):
        plays = [play._replace(label=label) for play in old.rounds.plays]
        earlier[replace(old, rounds=replace(old.rounds, plays=plays))] = old
    if not earlier:
        return []
    renamed_ids = {edition.table.id for edition in earlier}
    others = [
        each for each in editions_in(selection.everything, records.tables) if each.table.id not in renamed_ids
    ]
    renamed = [as_offered(edition, origin=None) for edition in earlier]
    sums = new_sums(renamed, earlier, others, {each.series for each in records.not_summaries})
    by_summary = {found.table: found for found in sums}  # The search may come upon one several times.
    if_so = lazy_gettext("If it is, remove one of them.")
    return [Notice(joined(may_be_a_summary(found), if_so)) for found in by_summary.values()]


def _count_labelled(rounds: Rounds, label: str) -> int:
    return int(rounds.where(lambda play: folded(play.label) == folded(label)).sum())
