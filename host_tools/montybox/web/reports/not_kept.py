"""The banner over a report on dropped files, which offers to add their plays to the archive."""

from collections.abc import Sequence
from pathlib import Path

from montybox.actions.importing import Imported, preview_import
from montybox.actions.keeping_tables.may_be_kept import IfInDoubt, MayBeKept
from montybox.actions.keeping_tables.repeats_of_kept import MayBeASummary, RepeatsKeptRounds
from montybox.errors import MontyboxError
from montybox.languages.messages import Text
from montybox.played.origins import Reading
from montybox.reports import changes
from montybox.views.html import render

# What each button of not_kept.html sends as the field "replace".
ADD, REPLACE, KEEP_BOTH, OTHER_PLAYS, ALWAYS_OTHER_PLAYS = "", "yes", "no", "other", "always"
AND_OTHER_PLAYS = ",other"  # after REPLACE or KEEP_BOTH
IF_IN_DOUBT = {
    ADD: IfInDoubt.ASK,
    REPLACE: IfInDoubt.REPLACE,
    KEEP_BOTH: IfInDoubt.KEEP_BOTH,
    OTHER_PLAYS: IfInDoubt.OTHER_PLAYS,
    ALWAYS_OTHER_PLAYS: IfInDoubt.ALWAYS_OTHER_PLAYS,
    REPLACE + AND_OTHER_PLAYS: IfInDoubt.REPLACE | IfInDoubt.OTHER_PLAYS,
    KEEP_BOTH + AND_OTHER_PLAYS: IfInDoubt.KEEP_BOTH | IfInDoubt.OTHER_PLAYS,
}


def offer_to_import(reading: Reading, db: Path) -> str:
    try:
        preview = preview_import(reading, db)
    except MayBeKept as question:
        return _ask_about_editions(question, reading, db)
    except MayBeASummary as question:
        return _render_not_kept([question.notice.what], buttons=[OTHER_PLAYS, ALWAYS_OTHER_PLAYS])
    except RepeatsKeptRounds as question:
        return _render_not_kept([question.notice.what], buttons=[OTHER_PLAYS])
    except MontyboxError as error:  # The file's report can be shown all the same.
        return _render_not_kept([error.notice.what], buttons=[ADD])
    has_new_plays = bool(preview.change.classes)
    buttons = []
    if has_new_plays:
        buttons.append(ADD)
    if preview.found_older_copy:
        buttons.append(REPLACE)
    return _render_not_kept([changes.planned(preview.change), *notes_on(preview)], buttons, has_new_plays)


def _ask_about_editions(question: MayBeKept, reading: Reading, db: Path) -> str:
    """Either answer may raise a second question, which the same press must answer too."""
    sentences, buttons = [str(question.notice.what)], []
    for button in (REPLACE, KEEP_BOTH):
        try:
            preview_import(reading, db, IF_IN_DOUBT[button])
            buttons.append(button)
        except RepeatsKeptRounds as second:
            sentences.append(str(second.notice.what))
            buttons.append(button + AND_OTHER_PLAYS)
    return _render_not_kept(list(dict.fromkeys(sentences)), buttons)


def _render_not_kept(sentences: Sequence[Text], buttons: list[str], has_new_plays: bool = True) -> str:
    return render(
        "web/reports/not_kept.html", sentences=sentences, buttons=buttons, has_new_plays=has_new_plays
    )


def notes_on(imported: Imported) -> list[str]:
    notes = []
    if imported.removed_here:
        notes.append(changes.left_out(imported.removed_here))
    if imported.removed_in_files:
        notes.append(changes.kept_out(imported.removed_in_files))
    return notes + [str(warning.what) for warning in imported.warnings]
