"""The slow part of each request to the reports' page, which a helper process does.

A job calls an action, and words its result in the visitor's language. It returns only finished text, never a
`Message`, since that goes to the browser as JSON.
"""

import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypedDict, TypeVar

from montybox.actions import mend
from montybox.actions.backup import back_up
from montybox.actions.importing import import_plays
from montybox.actions.keeping_tables.may_be_kept import IfInDoubt
from montybox.actions.report import export
from montybox.archive.labels import folded
from montybox.errors import InputError, MontyboxError
from montybox.languages.messages import gettext, lazy_gettext
from montybox.readers.copies.among_files import MayCountTwice
from montybox.reports import changes
from montybox.reports.headings import page_title
from montybox.reports.page import render_page
from montybox.reports.statistics.analysis import analyse
from montybox.reports.text import page_blocks
from montybox.views.blocks import Section
from montybox.views.html import render, render_blocks
from montybox.web.reports.asked import Asked
from montybox.web.reports.chooser import render_chooser
from montybox.web.reports.copies import render_copies
from montybox.web.reports.not_kept import IF_IN_DOUBT, notes_on, offer_to_import
from montybox.web.server.query import problem

# An error about one of these fields calls it by its label.
FIELD_LABELS = {
    "since": lazy_gettext("From"),
    "until": lazy_gettext("To"),
    "rounds": lazy_gettext("Round numbers"),
    "column": lazy_gettext("Columns"),
    "value": lazy_gettext("Your own words"),
    "dates": lazy_gettext("Dates"),
    "skip": lazy_gettext("Rows"),
}
Returned = TypeVar("Returned")


@dataclass(frozen=True)
class Failure:
    reply: dict[str, str]  # the problem, and the field to show it beside

    @classmethod
    def of(cls, error: MontyboxError | OSError) -> "Failure":
        if isinstance(error, OSError):
            error = MontyboxError(error.strerror or str(error))
        return cls(problem(error, FIELD_LABELS))


class Changed(TypedDict):
    done: str  # says what was done
    query: dict[str, str]  # of the report that shows it


class Tick(NamedTuple):
    label: str
    rounds: int
    is_ticked: bool


def attempt(job: Callable[[Asked], Returned], asked: Asked) -> Returned | Failure:
    try:
        return job(asked)
    except (MontyboxError, OSError) as error:
        return Failure.of(error)


# Showing a report


def answer(asked: Asked) -> dict[str, str]:
    """HTML, by the id of the element that it goes in. All of it comes from one reading of the plays."""
    if not asked.dropped and not asked.db.exists():
        nothing = gettext("There are no plays yet. Play a few rounds, or drop a spreadsheet here.")
        return {"#report": render_blocks([nothing])}
    tables = asked.table_reader()
    try:
        reading = asked.read(tables)
    except MontyboxError as error:
        may_be_columns = not isinstance(error, MayCountTwice)
        return {
            **Failure.of(error).reply,
            "#copies": render_copies(tables, asked.query),
            "#chooser": render_chooser(tables.seen, asked.query, has_failed=may_be_columns),
        }
    report = analyse(reading)
    return {
        "#copies": render_copies(tables, asked.query),
        "#chooser": render_chooser(tables.seen, asked.query, has_failed=False),
        "#report": render_blocks([Section(page_title(report), list(page_blocks(report)))]),
        "#classes": render_ticks(asked.ticked_labels, reading.classes()),
        "#keeping": offer_to_import(reading, asked.db) if asked.dropped else _offer_to_undo(asked.db),
    }


def render_ticks(ticked: list[str], classes: Counter[str] | None = None) -> str:
    """A tick box for each class. Until the plays have been read, there are only the `ticked` ones."""
    counts = dict(sorted(classes.items())) if classes else {}
    # A ticked class is listed even if it has no rounds, or the form would not ask what the address does.
    listed = {folded(label) for label in counts}
    for label in ticked:
        if folded(label) not in listed:
            counts[label] = 0
    chosen = {folded(label) for label in ticked}
    ticks = [Tick(label, rounds, is_ticked=folded(label) in chosen) for label, rounds in counts.items()]
    return render("web/reports/ticks.html", ticks=ticks, has_counts=classes is not None)


def _offer_to_undo(db: Path) -> str:
    latest = mend.latest_change(db)
    if latest is None:
        return ""
    return render("web/reports/latest_change.html", id=latest.id, done=changes.done(latest))


# Asking before a change. Each gives the question, or "" if there is no need to ask.


def question_before_relabel(asked: Asked) -> str:
    return _question_before(_plan_relabel(asked))


def question_before_remove(asked: Asked) -> str:
    return _question_before(mend.plan_remove(asked.db, asked.filters()))


def question_before_undo(asked: Asked) -> str:
    latest = mend.latest_change(asked.db)
    if latest and mend.should_ask_before_undoing(latest):
        return changes.done(latest) + "\n\n" + gettext("Take them out again?")
    return ""


def _question_before(planned: mend.PlannedChange) -> str:
    warnings = [str(warning.what) for warning in planned.warnings]
    go_ahead = gettext("You can undo it afterwards. Go ahead?")
    return "\n\n".join([changes.planned(planned.change), *warnings, go_ahead])


def _plan_relabel(asked: Asked) -> mend.PlannedChange:
    new_name = asked.text("new")
    if not new_name:  # In a terminal that takes the label away. In a form it is more likely a slip.
        raise InputError(lazy_gettext("Type the class's new name first."))
    return mend.plan_relabel(asked.db, new_name, asked.filters())


# Making a change


def relabel(asked: Asked) -> Changed:
    change = mend.carry_out(asked.db, _plan_relabel(asked))
    return Changed(done=changes.done(change), query={"label": change.label})


def remove(asked: Asked) -> Changed:
    change = mend.carry_out(asked.db, mend.plan_remove(asked.db, asked.filters()))
    return Changed(done=changes.done(change), query={})


def import_dropped(asked: Asked) -> Changed:
    if_in_doubt = IF_IN_DOUBT.get(asked.text("replace"), IfInDoubt.ASK)
    imported = import_plays(asked.read(to_keep=True), asked.db, if_in_doubt)
    return Changed(done=" ".join([changes.done(imported.change), *notes_on(imported)]), query={})


def undo(asked: Asked) -> Changed:
    change_id = int(asked.text("id")) if asked.text("id").isdecimal() else 0  # No change has the id 0.
    return Changed(done=changes.undone(mend.undo(asked.db, change_id)), query={})


# Downloads


def report_file(asked: Asked) -> str:
    return render_page(analyse(asked.read())).decode()


def export_file(asked: Asked) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "plays.csv")
        export(asked.db, out, asked.filters(), asked.reveal)
        return out.read_bytes()


def backup_file(asked: Asked) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "backup.sqlite")
        back_up(asked.db, out)
        return out.read_bytes()
