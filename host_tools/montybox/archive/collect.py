"""Bring a box's whole log into the archive."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from montybox.archive import pulls, rounds
from montybox.archive.box.files import Track
from montybox.archive.box.log import BoxLog, SegmentFile
from montybox.archive.box.notes import Span
from montybox.archive.box.unpacking import ROUND_BYTES
from montybox.archive.database import Archive
from montybox.archive.filing import Logged, file_rounds
from montybox.archive.pulls import BOX_NAMES, PULLS, BoxName, Pull
from montybox.archive.rounds import StoredRound
from montybox.archive.set_aside import file_set_aside
from montybox.computer.clock import utc_now

_SHORTEST_LINE = 20  # bytes, in a log


@dataclass(frozen=True)
class Collected:
    """What one collection added, and how many rounds the archive then held."""

    labels: Counter[str]  # of the new rounds
    total: int
    damaged: int  # lines, or packed files
    lost: list[str]  # the paths of those packed files
    unlogged: int  # rounds that the box had no room to log
    kept_out: int  # see Filed

    @property
    def new(self) -> int:
        return self.labels.total()


def collect(
    log: BoxLog,
    archive: Archive,
    label: str = "",
    track: Track = iter,
    save_notes: Callable[[], None] = lambda: None,
) -> Collected:
    """Read the segments that have changed, and store their new rounds: all of them, or none.

    `label` is for new rounds that have no name. It joins the box's notes, and `save_notes` is called before
    anything is stored, so that the label outlives a failure of the archive.
    """
    recovered = file_set_aside(archive)  # They are from before the last pull, so `label` is not for them.
    changed = _read_changed_segments(log, archive, track)
    if label:
        log.notes.labels += _spans_to_label(archive, _rows(log, changed), label)
    rows = _rows(log, changed)  # now with that label
    save_notes()
    with archive.transaction():
        filed = file_rounds(archive, [Logged(row, log.envelope_place(row.log, row.seq)) for row in rows])
        damaged = 0
        lost = []
        for file, fingerprint in changed.items():
            newly_damaged = pulls.note_segment(archive, log.box, log.segment(file), fingerprint)
            damaged += newly_damaged
            if newly_damaged and log.segment(file).is_lost:
                lost.append(file.path)
        counter, count = log.memory.unlogged
        unlogged = pulls.note_unlogged(archive, log.box, counter, count)
        for log_id, numbered in _highest_numbers(log, rows).items():
            PULLS.add(archive, Pull(box=log.box, log=log_id, numbered=numbered, utc=utc_now() or 0))
        if log.notes.name is not None:
            BOX_NAMES.save(archive, BoxName(log.box, log.notes.name))
        return Collected(
            labels=recovered.new + filed.new,
            total=rounds.total(archive),
            damaged=damaged,
            lost=lost,
            unlogged=unlogged,
            kept_out=recovered.kept_out + filed.kept_out,
        )


def _read_changed_segments(log: BoxLog, archive: Archive, track: Track) -> dict[SegmentFile, bytes]:
    """The segments that the archive does not have as they now stand, with their new fingerprints."""
    known = pulls.fingerprints(archive, log.box)
    files = {file.path: file for file in log.files}
    changed = {}
    for path in track(list(files)):
        file = files[path]
        fingerprint = _fingerprint(log, file)
        if not fingerprint or fingerprint != known.get(file.name):
            changed[file] = fingerprint
            log.segment(file)  # Reading is the slow part, so it is done while the progress is shown.
    return changed


def _spans_to_label(archive: Archive, rows: list[StoredRound], label: str) -> list[Span[str]]:
    """A span for each run of rounds that are new and have no name, so that the label covers no others."""
    new = {(row.box, row.as_logged()) for row, held, _ in rounds.match(archive, rows) if not held}

    def needs_the_label(row: StoredRound) -> bool:
        return (row.box, row.as_logged()) in new and not (row.label or row.lesson)

    spans = []
    for (log_id, is_wanted), run in groupby(rows, key=lambda row: (row.log, needs_the_label(row))):
        if is_wanted:
            numbers = [row.seq for row in run]
            spans.append(Span(log_id, first=min(numbers), last=max(numbers), value=label))
    return spans


def _fingerprint(log: BoxLog, file: SegmentFile) -> bytes:
    """A hash that changes with a segment's content, and when its rounds gain dates or an envelope.

    It is empty if the file cannot be read whole.
    """
    digest = log.flash.digest(file.path)
    if not digest:
        return b""
    last_possible = file.first + file.size // (ROUND_BYTES if file.is_packed else _SHORTEST_LINE)
    # As plain tuples, so that the stored hashes do not depend on the name of a class.
    noted: list[Span[Any]] = [*log.notes.boots]
    noted += [Span(span.log, span.first, span.last, tuple(span.value)) for span in log.sealed]
    overlapping = [
        tuple(span)
        for span in noted
        if span.log == file.log and file.first <= span.last and span.first <= last_possible
    ]
    return hashlib.sha256(digest + repr(overlapping).encode()).digest()


def _rows(log: BoxLog, files: Iterable[SegmentFile]) -> list[StoredRound]:
    return [row for file in files for row in log.rows(log.segment(file))]


def _highest_numbers(log: BoxLog, rows: list[StoredRound]) -> dict[str, int]:
    """The highest number that each log is known to have reached, even if that round's line is gone."""
    reached = [(row.log, row.seq) for row in rows]
    reached += [(file.log, file.first) for file in log.files if file.size]
    reached.append(log.memory.written)
    return {log_id: number for log_id, number in sorted(reached) if number}  # The last of each log stays.
