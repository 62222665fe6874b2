"""What computers note on a box, beside its log: its name, and the lessons, labels and dates of its rounds.

The firmware never reads them. They travel with the box, which is how a second archive, or a later pull, gives
a round the name and the time that it was played under.
"""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from montybox.archive.box.files import too_new
from montybox_fw.formats import record

VERSION = 2
FILE_NAME = "notes.txt"
# Four blocks of flash. Beyond them the oldest notes go, whose rounds were pulled long ago.
LONGEST_FILE = 16_000
# In version 1, the virtual box's latest label ran up to this round.
_STILL_PLAYING = 10**10

Value = TypeVar("Value")


class Span(NamedTuple, Generic[Value]):
    """What holds for the rounds from `first` to `last` of one log."""

    log: str
    first: int
    last: int
    value: Value

    def covers(self, log: str, seq: int) -> bool:
        return self.log == log and self.first <= seq <= self.last


class NotedLesson(NamedTuple):
    id: str
    name: str


class Anchor(NamedTuple):
    """A log's newest line when the notes were saved. If it differs later, a backup has replaced the log."""

    log: str
    line: str


@dataclass
class Notes:
    name: str | None = None  # of the box
    labels: list[Span[str]] = field(default_factory=list)
    boots: list[Span[int]] = field(default_factory=list)  # with the UTC at which each began
    lessons: list[Span[NotedLesson]] = field(default_factory=list)
    anchor: Anchor | None = None

    @classmethod
    def read(cls, text: bytes | None) -> "Notes":
        """Each note is a line of JSON with a checksum, so damage costs only its own line."""
        notes = cls()
        for line in (text or b"").decode(errors="replace").splitlines():
            with suppress(ValueError, TypeError):
                notes._add_note(*json.loads(record.unseal(line)))
        return notes

    def text(self) -> bytes:
        """The file. Where it would be too long, other logs' notes are dropped first, and then the oldest."""
        head: list[tuple[object, ...]] = [("montybox-notes", VERSION)]
        if self.name is not None:
            head.append(("name", self.name))
        if self.anchor:
            head.append(("anchor", self.anchor.log, self.anchor.line))
        noted: list[tuple[Span[Any], bytes]] = []
        for label in self.labels:
            noted.append((label, _line_about("label", label, label.value)))
        for boot in self.boots:
            noted.append((boot, _line_about("boot", boot, boot.value)))
        for lesson in self.lessons:
            noted.append((lesson, _line_about("lesson", lesson, lesson.value.id, lesson.value.name)))

        def importance(note: tuple[Span[Any], bytes]) -> tuple[bool, int]:
            span, _ = note
            return self.anchor is not None and span.log == self.anchor.log, span.last

        start = b"".join(_line(*note) for note in head)
        size = len(start)
        kept = set()
        for _, line in sorted(noted, key=importance, reverse=True):
            size += len(line)
            if size <= LONGEST_FILE:
                kept.add(line)
        return start + b"".join(line for _, line in noted if line in kept)

    def label_of(self, log: str, seq: int) -> str | None:
        return find(self.labels, log, seq)

    def utc_of(self, log: str, played: record.Round) -> int:
        """The time that the box logged, or else one worked out from when it was started, or else 0."""
        if played.utc:
            return played.utc
        began = find(self.boots, log, played.seq)
        return 0 if began is None else began + played.uptime

    def add_boots(self, boots: Iterable[tuple[str, int, int, int]]) -> None:
        """Note when the box was started, for runs of rounds that no note covers from end to end yet."""
        for log, first, last, began in boots:
            if find(self.boots, log, first) is None or find(self.boots, log, last) is None:
                self.boots.append(Span(log, first, last, began))

    def rename(self, lesson: NotedLesson) -> None:
        self.lessons = [
            span._replace(value=lesson) if span.value.id == lesson.id else span for span in self.lessons
        ]

    def end_open_labels(self, newest: Callable[[str], int]) -> None:
        """End a label of version 1 at its log's `newest` round, or it would cover every round to come."""
        self.labels = [
            span._replace(last=newest(span.log)) if span.last == _STILL_PLAYING else span
            for span in self.labels
        ]

    def _add_note(self, kind: object, *values: object) -> None:
        match kind, values:
            case "montybox-notes", (int(version),) if version > VERSION:
                raise too_new(FILE_NAME)
            case "name", (str(name),):
                self.name = name
            case "anchor", (str(log), str(line)):
                record.decode(line)  # It raises ValueError unless this is a round.
                self.anchor = Anchor(log, line)
            case "label", (str(log), int(first), int(last), str(label)):
                self.labels.append(Span(log, first, last, label))
            case "lesson", (str(log), int(first), int(last), str(lesson), str(name)):
                self.lessons.append(Span(log, first, last, NotedLesson(lesson, name)))
            case "boot", (str(log), int(first), int(last), int(began)):
                self.boots.append(Span(log, first, last, began))


def find(spans: list[Span[Value]], log: str, seq: int) -> Value | None:
    """What is noted for a round. The earliest note wins, since it was made closest to the play."""
    return next((span.value for span in spans if span.covers(log, seq)), None)


def _line_about(kind: str, span: Span[Any], *values: object) -> bytes:
    return _line(kind, span.log, span.first, span.last, *values)


def _line(*note: object) -> bytes:
    return (record.seal(json.dumps(note, separators=(",", ":"))) + "\n").encode()
