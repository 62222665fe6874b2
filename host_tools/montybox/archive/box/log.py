"""The log folder of a real box, a virtual one or a copy: its segments and the notes beside them."""

from functools import cached_property
from posixpath import basename
from typing import NamedTuple

from montybox.archive.box.notes import FILE_NAME, Notes, Span
from montybox.archive.box.segment import UNKNOWN_BOX, Segment, read_segment
from montybox.protocols import BoxFiles, Unreadable
from montybox_fw.formats import envelope, memory, record


class SegmentFile(NamedTuple):
    log: str
    first: int
    path: str
    size: int


class BoxLog:
    """Reads each file once, so make a new one after the box has played."""

    def __init__(self, flash: BoxFiles, box: str = UNKNOWN_BOX, folder: str = record.FOLDER) -> None:
        self.flash, self.box, self._folder = flash, box, folder
        self.notes_path = f"{folder}/{FILE_NAME}"
        self.unreadable: list[str] = []  # paths found to have a dead block
        self._segments: dict[str, Segment] = {}
        self._saved_notes = Notes().text()

    @cached_property
    def files(self) -> list[SegmentFile]:
        """Each log's segments, oldest first."""
        return sorted(
            SegmentFile(*named, f"{folder}/{name}", size)
            for folder in (self._folder, f"{self._folder}/{basename(record.SHELF)}")
            for name, size in self.flash.sizes(folder).items()
            if (named := record.parse_segment_name(name))
        )

    @cached_property
    def memory(self) -> memory.Memory:
        return memory.Memory(self._read(memory.FILE))

    @cached_property
    def notes(self) -> Notes:
        notes = Notes.read(self._read(self.notes_path))
        self._saved_notes = notes.text()
        return Notes(notes.name) if notes.anchor and self._was_restored(*notes.anchor) else notes

    @cached_property
    def sealed(self) -> list[Span[tuple[str, int, int]]]:
        """Rounds from envelopes, with the envelope's id and size, and the first one's number in it."""
        return [Span(*run[:3], run[3:]) for run in envelope.Envelope(self._read(envelope.FILE)).runs]

    def segment(self, file: SegmentFile) -> Segment:
        if file.path not in self._segments:
            self._segments[file.path] = read_segment(basename(file.path), self._read(file.path), self.box)
        return self._segments[file.path]

    def growing(self) -> list[SegmentFile]:
        """The segments that the box may still add to: one, unless it has forgotten which log is its own."""
        newest = {
            file.log: file for file in self.files if file.path == f"{self._folder}/{basename(file.path)}"
        }
        own = self.memory.written[0]
        return [file for file in newest.values() if own in (file.log, "")]

    def save_notes(self, *, always: bool = False) -> None:
        """Unless `always`, only if they have changed."""
        if self.notes.text() == self._saved_notes and not always:
            return
        for file in self.growing():
            if rounds := self.segment(file).rounds:
                self.notes.anchor = (file.log, record.encode(rounds[-1]))
        self.flash.replace(self.notes_path, self.notes.text())
        self._saved_notes = self.notes.text()

    def _was_restored(self, log: str, line: str) -> bool:
        """Copying back a backup leaves newer notes in place, and they would be taken for the new rounds'."""
        seq = record.decode(line).seq
        holders = [file for file in self.files if file.log == log and file.first <= seq]
        for played in self.segment(holders[-1]).rounds if holders else ():
            if played.seq == seq:
                return record.encode(played) != line
        own_log, written = self.memory.written
        return own_log == log and written < seq

    def _read(self, path: str) -> bytes:
        try:
            return self.flash.read(path) or b""
        except Unreadable as damage:
            self.unreadable.append(path)
            return damage.salvaged
