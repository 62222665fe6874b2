"""Bring a box's log into the archive. `pull`, `play` and `demo` all do it this way."""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from montybox.plays.archive import Archive, Stored, source_of
from montybox.plays.logfile import Segment, read_segment
from montybox_fw.core import memory, record

# A log id, the first and last round of a boot, and the UTC time at which it began.
Boot = tuple[str, int, int, int]
# Goes through a list of names, and may show the progress.
Track = Callable[[list[str]], Iterable[str]]


class BoxFiles(Protocol):
    """A box's flash, real or virtual."""

    def sizes(self, folder: str) -> dict[str, int]: ...

    def read(self, path: str) -> bytes | None: ...

    def replace(self, path: str, content: bytes) -> None: ...


def collect(
    files: BoxFiles,
    archive: Archive,
    box: str,
    label: str = "",
    boots: Sequence[Boot] = (),
    track: Track = iter,
) -> Stored:
    """Read the segments that have grown, and store their new rounds."""
    known = archive.segment_sizes(box)
    sizes = files.sizes(record.FOLDER)
    grown = [name for name in sizes if record.parse_segment_name(name) and sizes[name] != known.get(name)]
    segments = [
        read_segment(name, files.read(f"{record.FOLDER}/{name}") or b"", box) for name in track(sorted(grown))
    ]
    remembered = memory.Memory(files.read(memory.FILE))
    for segment in segments:
        _date(segment, [*remembered.boots, *boots])
    return archive.store(box, segments, source_of(box), label, remembered.unlogged)


def _date(segment: Segment, boots: Sequence[Boot]) -> None:
    for log, first, last, began in boots:
        for played in segment.rounds:
            if log == segment.log and first <= played.seq <= last and not played.utc:
                played.utc = began + played.uptime
