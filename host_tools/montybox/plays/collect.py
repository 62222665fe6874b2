"""Bring a box's log into the archive. `pull`, `play` and `demo` all do it this way."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from posixpath import basename

from montybox.errors import MontyboxError
from montybox.plays.archive import ROUND_FIELDS, Archive, Stored, source_of
from montybox.plays.logfile import Segment, read_segment
from montybox.protocols import BoxFiles, Track
from montybox_fw.core import memory, record

# A log id, the first and last round of a boot, and the UTC time at which it began.
Boot = tuple[str, int, int, int]
_AS_LOGGED = [name for name in ROUND_FIELDS if name != "utc"]


def segment_sizes(files: BoxFiles) -> dict[str, int]:
    """By path, oldest first."""
    return {
        f"{folder}/{name}": size
        for folder in (record.SHELF, record.FOLDER)
        for name, size in sorted(files.sizes(folder).items())
        if record.parse_segment_name(name)
    }


def collect(
    files: BoxFiles,
    archive: Archive,
    box: str,
    label: str = "",
    boots: Sequence[Boot] = (),
    track: Track = iter,
) -> Stored:
    """Read the segments that have changed, and store their new rounds."""
    known = archive.segment_sizes(box)
    changed = [path for path, size in segment_sizes(files).items() if size != known.get(basename(path))]
    remembered = memory.Memory(files.read(memory.FILE))
    segments: list[Segment] = []
    for path in track(changed):
        content = files.read(path)
        if content is None:
            raise MontyboxError(f"The box's log file {path} could not be read. Nothing is lost; try again.")
        segment = read_segment(basename(path), content, box)
        _date(segment, [*remembered.boots, *boots])
        segments += _with_branches(segment, archive)
    return archive.store(box, segments, source_of(box), label, remembered.unlogged)


def _date(segment: Segment, boots: Sequence[Boot]) -> None:
    for log, first, last, began in boots:
        for played in segment.rounds:
            if log == segment.log and first <= played.seq <= last and not played.utc:
                played.utc = began + played.uptime


def _with_branches(segment: Segment, archive: Archive) -> Iterator[Segment]:
    """A box restored from a backup numbers new rounds as old ones. They get a log id of their own."""
    yield segment
    if not segment.rounds:
        return
    numbers = [played.seq for played in segment.rounds]
    query = f"SELECT {', '.join(_AS_LOGGED)} FROM rounds WHERE box = ? AND log = ? AND seq BETWEEN ? AND ?"
    rows = archive.connection.execute(query, (segment.box, segment.log, min(numbers), max(numbers)))
    stored, as_logged = {row[0]: row for row in rows}, attrgetter(*_AS_LOGGED)
    others = [each for each in segment.rounds if stored.get(each.seq) not in (None, as_logged(each))]
    if others:
        yield from _with_branches(replace(segment, log=segment.log + "x", rounds=others), archive)
