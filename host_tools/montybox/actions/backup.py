"""Back up the archive."""

import sqlite3
from contextlib import closing
from pathlib import Path

from montybox.archive import rounds
from montybox.archive.database import Archive, open_archive
from montybox.archive.schema import FIRST_WITH_LESSONS
from montybox.archive.set_aside import file_set_aside
from montybox.computer.paths import replacing
from montybox.errors import InputError, MontyboxError
from montybox.languages.messages import lazy_gettext
from montybox.played.stored import as_stored
from montybox.readers.archive import read_archive

# A backup is handed to colleagues, and must not let anyone join a class or see an envelope's coming cars.
_FORGET_SECRETS = """
    UPDATE lessons SET code = '', key = '';
    DELETE FROM envelopes;
    VACUUM;
"""


def back_up(db: Path, out: Path) -> int:
    """Copy the archive as it stands at one instant, whatever else is using it.

    Returns its number of rounds.
    """
    with open_archive(db) as archive:
        if out.exists():
            _check_may_replace(out, archive)
        with replacing(out) as draft, closing(sqlite3.connect(draft.absolute())) as copy:
            archive.copy_to(copy)
            _refuse_if_damaged(copy, db)
            if archive.version >= FIRST_WITH_LESSONS:
                copy.executescript(_FORGET_SECRETS)
            (count,) = copy.execute("SELECT count(*) FROM rounds").fetchone()
            return int(count)


def _refuse_if_damaged(copy: sqlite3.Connection, db: Path) -> None:
    (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        what = lazy_gettext(
            "{db} is damaged, so no backup was made. Rename it, then import it and any older backup.", db=db
        )
        raise MontyboxError(what, "The command is `montybox import FILE`.")


def _check_may_replace(out: Path, archive: Archive) -> None:
    """An older backup may be replaced. A file that holds anything else that would be lost may not."""
    try:
        older = read_archive(out.name, out).rounds
    except MontyboxError:
        raise InputError(f"{out} exists and is not a backup that can be read. Choose another name.") from None
    lacking = 0
    with archive.snapshot() as newer:
        file_set_aside(newer)  # as reading has done for the older one
        for rows in as_stored(older):
            lacking += sum(1 for found in rounds.match(newer, rows) if found.held is None)
    if lacking:
        raise InputError(
            f"{out} holds {lacking:,} rounds that the archive does not. Choose another name, or import it "
            "first."
        )
