"""What computers note on a box, beside its log: its name, and the labels and dates of its rounds.

The firmware never reads them, so they work with any firmware. They travel with the box, which is how a
second archive, or a later pull, gives a round the label and the time that it was played under.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from montybox.errors import MontyboxError
from montybox.words import told
from montybox_fw.formats import record

VERSION = 1
FILE_NAME = "notes.txt"
# One block of flash. Beyond it the oldest notes go, whose rounds were pulled long ago.
LONGEST_FILE = 4096
STILL_PLAYING = 10**10

Value = TypeVar("Value")


class Span(NamedTuple, Generic[Value]):
    """What holds for the rounds from `first` to `last` of one log."""

    log: str
    first: int
    last: int
    value: Value


@dataclass
class Notes:
    name: str | None = None
    labels: list[Span[str]] = field(default_factory=list)
    boots: list[Span[int]] = field(default_factory=list)  # with the UTC at which each began
    # The log's id and its newest line when the notes were saved. It shows if a backup has replaced the log.
    anchor: tuple[str, str] | None = None

    @classmethod
    def read(cls, text: bytes | None) -> "Notes":
        """Each note is a sealed line, so damage costs only its own line."""
        notes = cls()
        for line in (text or b"").decode(errors="replace").splitlines():
            with suppress(ValueError, TypeError):
                notes._take(*json.loads(record.unseal(line)))
        return notes

    def text(self) -> bytes:
        head = [("montybox-notes", VERSION)] + [("name", self.name)] * (self.name is not None)
        anchor = [("anchor", *self.anchor)] if self.anchor else []
        spans = [("label", *span) for span in self.labels] + [("boot", *span) for span in self.boots]
        kept, room = [], LONGEST_FILE - len(_lines([*head, *anchor]))
        for span in sorted(
            spans, key=lambda span: (span[1] == (self.anchor or "?")[0], span[3]), reverse=True
        ):
            room -= len(_lines([span]))
            if room >= 0:
                kept.append(span)
        return _lines([*head, *anchor, *(span for span in spans if span in kept)])

    def label_of(self, log: str, seq: int) -> str | None:
        return _find(self.labels, log, seq)

    def utc_of(self, log: str, played: record.Round) -> int:
        began = None if played.utc else _find(self.boots, log, played.seq)
        return played.utc if began is None else began + played.uptime

    def add_boots(self, boots: Iterable[tuple[str, int, int, int]]) -> None:
        for log, first, last, began in boots:
            if None in (_find(self.boots, log, first), _find(self.boots, log, last)):
                self.boots.append(Span(log, first, last, began))

    def label_from(self, log: str, first: int, label: str) -> None:
        """Label every round from `first` on, until the next call."""
        ended = [
            span._replace(last=min(span.last, first - 1)) if span.log == log else span for span in self.labels
        ]
        self.labels = [span for span in ended if span.first <= span.last] + [
            Span(log, first, STILL_PLAYING, label)
        ]

    def _take(self, kind: object, *values: object) -> None:
        match kind, values:
            case "montybox-notes", (int(version),) if version > VERSION:
                raise MontyboxError(
                    told(
                        "The box's {file_name} is from a newer Montybox. Upgrade Montybox.",
                        file_name=FILE_NAME,
                    )
                )
            case "name", (str(name),):
                self.name = name
            case "anchor", (str(log), str(line)):
                record.decode(line)
                self.anchor = (log, line)
            case "label", (str(log), int(first), int(last), str(label)):
                self.labels.append(Span(log, first, last, label))
            case "boot", (str(log), int(first), int(last), int(began)):
                self.boots.append(Span(log, first, last, began))


def _find(spans: list[Span[Value]], log: str, seq: int) -> Value | None:
    """The earliest note wins, since it was made closest to the play."""
    return next((span.value for span in spans if span.log == log and span.first <= seq <= span.last), None)


def _lines(notes: Iterable[tuple[object, ...]]) -> bytes:
    return "".join(record.seal(json.dumps(note, separators=(",", ":"))) + "\n" for note in notes).encode()
