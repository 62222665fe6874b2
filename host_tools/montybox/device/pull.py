"""Pull a box's new plays, and only then tell it that it may reuse their space."""

from contextlib import suppress

from montybox.archive.box.files import Track
from montybox.archive.collect import Collected, collect
from montybox.archive.database import Archive
from montybox.device.box import Box
from montybox.device.pico import BoardError
from montybox_fw.formats import record


def pull(box: Box, archive: Archive, label: str, track: Track = iter) -> Collected:
    def save_notes() -> None:
        with suppress(BoardError):  # A flash that is too full for them must still be pulled.
            box.log.save_notes()

    if not box.log.files:  # A log is pulled even if the firmware has gone.
        box.require_firmware()
    stored = collect(box.log, archive, label, track, save_notes)
    if box.log.unreadable:
        _mend(box)
    confirm(box)
    return stored


def confirm(box: Box) -> None:
    """Tell the box that it may reuse each segment that is stored and can no longer grow."""
    remembered = box.log.memory
    growing = box.log.growing()
    written_log, last_written = remembered.written

    # A log's mark frees every segment that starts at or before it. The files come oldest first.
    marks = {file.log: file.first for file in box.log.files}
    for file in growing:
        marks[file.log] = file.first - 1
    remembered.pulled_packed = {file.log: marks[file.log] for file in box.log.files if file.is_packed}
    if marks:
        own_log = growing[-1].log if growing else written_log
        remembered.pulled = (own_log, marks.pop(own_log, 0))
        remembered.also_pulled = marks

    # The memory may be lost, or a round behind the log after a power cut.
    in_the_log = box.log.segment(growing[-1]).rounds if growing else []
    remembered.held = max([last_written, *(played.seq for played in in_the_log)])
    remembered.percent_full = 0
    box.save_memory()


def _mend(box: Box) -> None:
    """littlefs writes nothing while a file has a dead block, so each is replaced by what was saved."""
    for path in box.log.unreadable:
        box.files.remove(path)
    with suppress(BoardError):  # The rounds are in this archive. The copy is only for other computers.
        damaged = [file for file in box.log.files if file.path in box.log.unreadable]
        for file in damaged:
            segment = box.log.segment(file)
            if segment.rounds:
                lines = "".join(record.encode(played) + "\n" for played in segment.rounds)
                box.files.replace(file.path, (record.header(segment.box, segment.log) + lines).encode())
        box.log.save_notes(always=True)
