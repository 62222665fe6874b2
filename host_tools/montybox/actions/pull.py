"""Bring a box's plays into the archive, and say what is missing."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from montybox.actions.user_interface import UserInterface
from montybox.actions.visiting import visiting
from montybox.archive import rounds
from montybox.archive.box.lesson import rename_lessons, tell_of_lesson
from montybox.archive.box.segment import packed_file_lost
from montybox.archive.collect import Collected
from montybox.archive.database import Archive, open_archive
from montybox.archive.lessons import ENDED, find_lesson, own_lessons
from montybox.archive.pulls import PULLS
from montybox.device import pull as pulling
from montybox.device.box import OLD_FIRMWARE, Box
from montybox.device.checkup.files import LOG_IS_A_FILE
from montybox.device.pico import BoardError
from montybox.device.settings import damage_to
from montybox.errors import MontyboxError, Notice
from montybox.languages.messages import joined, lazy_gettext, lazy_ngettext
from montybox.played.gaps import Gap, count_missing, find_gaps, gap_notices
from montybox_fw.formats import record


@dataclass(frozen=True)
class Pulled:
    box: str
    name: str | None
    stored: Collected
    missing: int  # rounds that the box numbered and the archive does not hold


def pull_each(
    devices: Sequence[str | None], db: Path, label: str, ui: UserInterface
) -> tuple[list[Pulled], list[MontyboxError]]:
    """One box's trouble does not hold up the others, so the failures are returned and not raised."""
    pulls, failures = [], []
    for device in devices:
        try:
            pulls.append(pull(device, db, label, ui))
        except MontyboxError as failure:
            failures.append(failure)
    return pulls, failures


def totals(pulls: Sequence[Pulled]) -> dict[str, int]:
    """The counts of one or more pulls into the same archive, under the keys of `pull --json`."""
    return {
        "new": sum(pulled.stored.new for pulled in pulls),
        "damaged": sum(pulled.stored.damaged for pulled in pulls),
        "unlogged": sum(pulled.stored.unlogged for pulled in pulls),
        "total": pulls[-1].stored.total,
        "missing": sum(pulled.missing for pulled in pulls),
    }


def pull(device: str | None, db: Path, label: str, ui: UserInterface) -> Pulled:
    with open_archive(db, create=True) as archive, visiting(device, ui) as box:
        pulled = pull_stopped(box, archive, label, ui)
        _end_lesson_if_over(box, archive)
        return pulled


def _end_lesson_if_over(box: Box, archive: Archive) -> None:
    """The page may have been stopped before it could tell the box."""
    lesson = find_lesson(archive, box.log.lesson.id)
    if lesson and lesson.state == ENDED and box.log.lesson.active:
        with suppress(BoardError):  # A flash that is too full for this must still be pulled.
            tell_of_lesson(box.log, None, 0)


def pull_stopped(box: Box, archive: Archive, label: str, ui: UserInterface) -> Pulled:
    """For a caller that is visiting the box already."""
    with suppress(BoardError):  # A flash that is too full for this must still be pulled.
        rename_lessons(box.log, own_lessons(archive))  # Other computers then get the names as mended here.
    stored = pulling.pull(box, archive, label, partial(ui.track, lazy_gettext("Reading the log")))
    gaps = _gaps(archive, box.id)
    for notice in [*_warnings(box, stored), *gap_notices(gaps)]:
        ui.warn(notice)
    return Pulled(box.id, box.log.notes.name, stored, count_missing(gaps))


def _gaps(archive: Archive, box: str) -> list[Gap]:
    # Sorted, each log's last entry is the highest number that any pull has seen in it.
    highest = {noted.log: noted.numbered for noted in sorted(PULLS.select(archive, "box = ?", box))}
    gaps: list[Gap] = []
    for log, last in highest.items():
        gaps += find_gaps(log, rounds.known_numbers(archive, log), 1, last)
    return gaps


def _warnings(box: Box, stored: Collected) -> Iterator[Notice]:
    if damage := damage_to(box.settings()):
        yield damage
    if box.files.is_file(record.FOLDER):
        yield LOG_IS_A_FILE
    if box.log.unreadable:
        yield Notice(
            lazy_gettext("A block of the box's flash had failed. The rest is pulled, and the log is mended.")
        )
    yield from map(packed_file_lost, stored.lost)
    if damaged_lines := stored.damaged - len(stored.lost):
        what = lazy_ngettext(
            "{count} damaged line of the log could not be read. The rest is pulled.",
            "{count} damaged lines of the log could not be read. The rest is pulled.",
            damaged_lines,
        )
        yield Notice(what)
    if stored.unlogged:
        yield _unlogged(box, stored.unlogged)
    if stored.kept_out:
        what = lazy_ngettext(
            "{count} round on the box is left out, since it was removed in a file that you added. "
            "To have it, undo adding that file.",
            "{count} rounds on the box are left out, since they were removed in a file that you added. "
            "To have them, undo adding that file.",
            stored.kept_out,
        )
        yield Notice(what, "The command is `montybox undo`.")
    if box.has_old_firmware():
        yield OLD_FIRMWARE


def _unlogged(box: Box, count: int) -> Notice:
    what = lazy_ngettext(
        "{count} round went unlogged while the flash was full or damaged.",
        "{count} rounds went unlogged while the flash was full or damaged.",
        count,
    )
    # The pull has mended any dead block in the log. One in another file takes a flash.
    if not box.log.unreadable and box.files.with_dead_blocks():
        return Notice(joined(what, lazy_gettext("Flash the box to mend it.")), "Run `montybox flash`.")
    return Notice(what)
