"""Bring a box's log into the archive. `pull`, `play` and `demo` all do it this way."""

import hashlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from posixpath import basename
from typing import Any

from montybox.archive.box.log import BoxLog, SegmentFile
from montybox.archive.box.notes import Span
from montybox.archive.database import Archive, Row, Sealed
from montybox.archive.sources import source_of
from montybox.clock import utc_now
from montybox.protocols import Track

_SHORTEST_LINE = 20


@dataclass(frozen=True)
class Stored:
    """What one collection added, and how many rounds the archive then held."""

    labels: Counter[str]  # of the new rounds
    total: int
    damaged: int
    unlogged: int

    @property
    def new(self) -> int:
        return self.labels.total()


def collect(
    log: BoxLog,
    archive: Archive,
    label: str = "",
    track: Track = iter,
    save_notes: Callable[[], None] = lambda: None,
) -> Stored:
    """Read the segments that have changed, and store their new rounds: all of them, or none.

    `label` is for new rounds that the box's notes do not label. It joins the notes, and `save_notes` is
    called before anything is stored, so that the label outlives a failure of the archive.
    """
    known, files = archive.fingerprints(log.box), {file.path: file for file in log.files}
    changed: dict[SegmentFile, bytes] = {}
    for path in track(list(files)):
        fingerprint = _fingerprint(log, files[path])
        if not fingerprint or fingerprint != known.get(basename(path)):
            changed[files[path]] = fingerprint
            log.segment(files[path])
    rows = _rows(log, list(changed))
    if label:
        for log_id, new in groupby(archive.lacking(rows), key=lambda row: row.log):
            if numbers := [row.seq for row in new if log.notes.label_of(log_id, row.seq) is None]:
                log.notes.labels.append(Span(log_id, min(numbers), max(numbers), label))
        rows = _rows(log, list(changed))
    save_notes()
    with archive.transaction():
        labels = archive.add(rows).labels
        _note_sealed(log, archive, rows)
        damaged = sum(archive.note_segment(log.box, log.segment(file), changed[file]) for file in changed)
        unlogged = archive.note_unlogged(log.box, *log.memory.unlogged)
        for log_id, numbered in _highest_numbers(log, rows).items():
            archive.note_pull(log.box, log_id, numbered, utc_now() or 0)
        if log.notes.name is not None:
            archive.name_box(log.box, log.notes.name)
        return Stored(labels, archive.total(), damaged, unlogged)


def _note_sealed(log: BoxLog, archive: Archive, rows: list[Row]) -> None:
    numbers = {
        (log_id, seq): (envelope, rounds, number + seq - first)
        for log_id, first, last, (envelope, rounds, number) in log.sealed
        for seq in range(first, last + 1)
    }
    for row in rows:
        if place := numbers.get((row.log, row.seq)):
            archive.note_sealed(Sealed(*place, archive.log_of(row), row.seq))


def _fingerprint(log: BoxLog, file: SegmentFile) -> bytes:
    """Changes with a segment's content, and when its rounds gain dates or an envelope. Empty if damaged."""
    digest = log.flash.digest(file.path)
    last = file.first + file.size // _SHORTEST_LINE
    noted: list[Span[Any]] = [*log.notes.boots, *log.sealed]
    spans = [
        tuple(span)
        for span in noted
        if span.log == file.log and file.first <= span.last and span.first <= last
    ]
    return hashlib.sha256(digest + repr(spans).encode()).digest() if digest else b""


def _rows(log: BoxLog, files: list[SegmentFile]) -> list[Row]:
    notes = log.notes
    return [
        Row.of(played, segment.box, segment.log, source_of(segment.box))._replace(
            label=notes.label_of(segment.log, played.seq) or "", utc=notes.utc_of(segment.log, played)
        )
        for segment in map(log.segment, files)
        for played in segment.rounds
    ]


def _highest_numbers(log: BoxLog, rows: list[Row]) -> dict[str, int]:
    """The memory knows of rounds whose lines are gone, and a segment's name of at least one."""
    seen = [
        *((row.log, row.seq) for row in rows),
        *(file[:2] for file in log.files if file.size),
        log.memory.written,
    ]
    return {log_id: number for log_id, number in sorted(seen) if number}
