"""Check what is stored on a box: its firmware, its settings, its log and its record of crashes."""

from collections.abc import Iterator
from contextlib import suppress

from montybox.archive.box.files import salvage
from montybox.device.box import Box
from montybox.device.checkup import FAULT, OK, Finding
from montybox.device.pico import BoardError
from montybox.device.settings import damage_to
from montybox.errors import Notice
from montybox.languages.messages import joined, lazy_gettext
from montybox_fw.formats import memory, record

_OPEN_LOG = """
from montybox_fw.board import Flash
from montybox_fw.drivers.log import Log
from montybox_fw.formats import memory
flash = Flash()
log = Log(flash, {!r}, memory.Memory(flash.read(memory.FILE)), str)
"""
LOG_IS_A_FILE = Notice(
    lazy_gettext(
        "Another project's file called log keeps the box from logging. Flashing the box saves it aside."
    ),
    "Run `montybox flash`.",
)


def check_files(box: Box) -> Iterator[Finding]:
    yield _check_settings(box)
    if dead := box.files.with_dead_blocks():
        yield Finding(
            FAULT,
            lazy_gettext(
                "A block of the flash has failed, in {dead}, so nothing can be logged. Pull the box, "
                "which mends its log, then flash it.",
                dead=", ".join(dead),
            ),
            "The commands are `montybox pull` and `montybox flash`.",
        )
        return
    if box.files.is_file(record.FOLDER):
        yield Finding(FAULT, *LOG_IS_A_FILE)
    yield _check_space(box)
    yield _check_crashes(box)


def _check_settings(box: Box) -> Finding:
    if damage := damage_to(box.settings()):
        return Finding(FAULT, *damage)
    return Finding(OK, lazy_gettext("The settings are sound."))


def _check_space(box: Box) -> Finding:
    percent_full = box.log.memory.percent_full
    space = lazy_gettext(
        "The log takes {kilobytes} kB. Plays not yet pulled fill {percent_full}% of its space.",
        kilobytes=sum(file.size for file in box.log.files) // 1000,
        percent_full=percent_full,
    )
    with suppress(BoardError):  # Old or damaged firmware cannot say.
        room = box.pico.ask("log.shelf.rounds_left()", first=_OPEN_LOG.format(box.id))
        space = joined(space, lazy_gettext("About {room} more fit.", room=room))
    if percent_full >= memory.WARN_PERCENT:
        return Finding(FAULT, joined(space, lazy_gettext("Pull the box.")), "Run `montybox pull`.")
    return Finding(OK, space)


def _check_crashes(box: Box) -> Finding:
    crashes = salvage(box.files, memory.CRASH_FILE)
    if not crashes:
        return Finding(OK, lazy_gettext("No crash is recorded."))
    trace = crashes.decode(errors="replace").strip()
    advice = lazy_gettext("Flashing the box repairs the firmware and clears this record.")
    return Finding(
        FAULT,
        lazy_gettext("The game has crashed:\n{trace}\n{advice}", trace=trace, advice=advice),
        "Run `montybox flash`.",
    )
