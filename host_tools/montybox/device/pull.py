"""Pull a box's new plays, and only then tell it that it may reuse their space."""

from contextlib import suppress

from montybox.config import read_memory
from montybox.device.pico import BoardError
from montybox.device.visit import Box
from montybox.plays.archive import Archive, Stored
from montybox.plays.collect import collect
from montybox.protocols import BoxFiles, Track
from montybox_fw.core import memory, record


def pull(box: Box, archive: Archive, label: str, track: Track = iter) -> Stored:
    if not box.pico.exists(record.FOLDER):
        box.require_firmware()
    stored = collect(box.pico, archive, box.id, label, box.boots, track)
    with suppress(BoardError):  # If this cannot be written, the box only keeps more than it must.
        confirm(box.pico)
    return stored


def confirm(files: BoxFiles) -> None:
    """Every segment but the one that is still growing is safe in the archive."""
    remembered = read_memory(files)
    segments = sorted(filter(None, map(record.parse_segment_name, files.sizes(record.FOLDER))))
    current = [segment for segment in segments if segment[0] == remembered.written[0]] or segments
    if current:
        log, first = current[-1]
        remembered.pulled, remembered.percent_full = (log, first - 1), 0
        remembered.boots = []
        files.replace(memory.FILE, remembered.text())
