"""The log folder of a real box, a virtual one or a copy: its segments, and what is noted beside them."""

from functools import cached_property
from posixpath import basename
from typing import NamedTuple
from urllib.parse import unquote

from montybox.archive.box.files import BoxFiles, Unreadable, too_new
from montybox.archive.box.notes import FILE_NAME, Anchor, NotedLesson, Notes, Span, find
from montybox.archive.box.segment import UNKNOWN_BOX, Segment, read_packed_segment, read_segment
from montybox.archive.envelopes import EnvelopePlace
from montybox.archive.rounds import StoredRound
from montybox_fw.formats import envelope, lesson, memory, record

SUBFOLDERS = (basename(record.SHELF), basename(record.PACKED))


class SegmentFile(NamedTuple):
    log: str
    first: int  # the number of its first round
    path: str
    size: int

    @property
    def name(self) -> str:
        """The segment's, which packing does not change."""
        return record.segment_name(self.log, self.first)

    @property
    def is_packed(self) -> bool:
        return self.path.endswith(record.PACKED_SUFFIX)


class BoxLog:
    """Reads each file once, so make a new one after the box has played."""

    def __init__(self, flash: BoxFiles, box: str = UNKNOWN_BOX, folder: str = record.FOLDER) -> None:
        self.flash = flash
        self.box = box
        self._folder = folder
        self.notes_path = f"{folder}/{FILE_NAME}"
        self.unreadable: list[str] = []  # paths found to have a dead block
        self._segments: dict[str, Segment] = {}
        self._saved_notes = Notes().text()

    @cached_property
    def files(self) -> list[SegmentFile]:
        """Each log's segments, oldest first."""
        files = []
        for folder in (self._folder, *(f"{self._folder}/{subfolder}" for subfolder in SUBFOLDERS)):
            for name, size in self.flash.sizes(folder).items():
                if named := record.parse_segment_name(name):
                    log, first = named
                    files.append(SegmentFile(log, first, path=f"{folder}/{name}", size=size))
        return sorted(files)

    @cached_property
    def memory(self) -> memory.Memory:
        return memory.Memory(self._read(memory.FILE))

    @cached_property
    def notes(self) -> Notes:
        notes = Notes.read(self._read(self.notes_path))
        self._saved_notes = notes.text()
        notes.end_open_labels(self._newest_number)
        if notes.anchor and self._was_restored(notes.anchor.log, notes.anchor.line):
            return Notes(name=notes.name)  # The rest is about rounds that the box no longer has.
        return notes

    @cached_property
    def lesson(self) -> lesson.BoxLesson:
        """The latest lesson that the box was told of."""
        latest = lesson.BoxLesson(self._read(f"{self._folder}/{basename(lesson.FILE)}"))
        if latest.too_new:
            raise too_new(lesson.FILE)
        return latest

    @cached_property
    def lessons(self) -> list[Span[NotedLesson]]:
        """Which rounds were in which lesson: those in the notes, and the latest."""
        latest = self.lesson
        if not latest.first or self._was_restored(latest.log, latest.last_line):
            return self.notes.lessons
        span = Span(latest.log, latest.first, latest.last, NotedLesson(latest.id, unquote(latest.name)))
        return self.notes.lessons if span in self.notes.lessons else [*self.notes.lessons, span]

    @cached_property
    def sealed(self) -> list[Span[EnvelopePlace]]:
        """The runs of rounds that came from envelopes, each with the place of its first round."""
        runs = envelope.Envelope(self._read(envelope.FILE)).runs
        return [
            Span(log, first, last, EnvelopePlace(envelope_id, rounds, number))
            for log, first, last, envelope_id, rounds, number in runs
        ]

    def segment(self, file: SegmentFile) -> Segment:
        if file.path not in self._segments:
            read = read_packed_segment if file.is_packed else read_segment
            self._segments[file.path] = read(file.name, self._read(file.path), self.box)
        return self._segments[file.path]

    def rows(self, segment: Segment) -> list[StoredRound]:
        """Its rounds, with the lessons, labels and times that are noted for them."""
        rows = []
        for played in segment.rounds:
            row = StoredRound.of(played, segment.box, segment.log)
            row = row._replace(utc=self.notes.utc_of(row.log, played))
            if noted := find(self.lessons, row.log, row.seq):
                rows.append(row._replace(lesson=noted.id, label=noted.name))
            else:
                rows.append(row._replace(label=self.notes.label_of(row.log, row.seq) or ""))
        return rows

    def envelope_place(self, log: str, seq: int) -> EnvelopePlace | None:
        for span in self.sealed:
            if span.covers(log, seq):
                return span.value._replace(number=span.value.number + seq - span.first)
        return None

    def save_notes(self, *, always: bool = False) -> None:
        """Write the notes to the box if they have changed, or `always`."""
        if self.notes.text() == self._saved_notes and not always:
            return
        for file in self.growing():
            if rounds := self.segment(file).rounds:
                self.notes.anchor = Anchor(file.log, record.encode(rounds[-1]))
        self.flash.replace(self.notes_path, self.notes.text())
        self._saved_notes = self.notes.text()

    def _newest_number(self, log: str) -> int:
        segments = [self.segment(file) for file in self.files if file.log == log]
        return max((played.seq for segment in segments for played in segment.rounds), default=0)

    def growing(self) -> list[SegmentFile]:
        """The segments that the box may still add to: one, unless it has forgotten which log is its own."""
        not_shelved = [file for file in self.files if file.path == f"{self._folder}/{file.name}"]
        newest = {file.log: file for file in not_shelved}
        own_log, _ = self.memory.written
        return [file for file in newest.values() if not own_log or file.log == own_log]

    def pulled(self) -> list[SegmentFile]:
        """The segments whose space may be reused."""
        growing = self.growing()
        finished = [file for file in self.files if file not in growing]
        return [file for file in finished if self.memory.is_pulled(file.log, file.first, file.path)]

    def _was_restored(self, log: str, line: str) -> bool:
        """Whether a backup has replaced the log since `line` was written to it.

        Copying a backup back leaves newer notes in place, which would be taken for those of the new rounds.
        """
        seq = int(line.partition(",")[0])
        begun_by_then = [file for file in self.files if file.log == log and file.first <= seq]
        if begun_by_then:
            for played in self.segment(begun_by_then[-1]).rounds:
                if played.seq == seq:
                    return record.encode(played) != line
        own_log, last_written = self.memory.written
        return own_log == log and last_written < seq

    def _read(self, path: str) -> bytes:
        try:
            return self.flash.read(path) or b""
        except Unreadable as damage:
            self.unreadable.append(path)
            return damage.salvaged
