"""The lesson that a PC has told the box of, and the rounds that were played in it. See docs/formats.md."""

import json

from . import record

VERSION = 1
# Beside the log, so that a copy of that folder knows its class.
FILE = record.FOLDER + "/lesson.txt"
IDLE_S = 2 * 3600


def is_recent(active: int, now: int) -> bool:
    """Whether a lesson that was last active then can go on now. Clocks are also put back."""
    return abs(now - active) <= IDLE_S


class BoxLesson:
    """It lists the rounds that are in it, so damage or a power cut can cost a name, and never invent one."""

    def __init__(self, text: "bytes | None" = None) -> None:
        stored, self.too_new = record.read_sealed(text, VERSION)
        self.id: str = stored.get("id", "")
        # Percent-encoded, since MicroPython's JSON would garble an emoji.
        self.name: str = stored.get("name", "")
        # By the box's own clock, and 0 once the lesson has ended.
        self.active: int = stored.get("active", 0)
        self.log: str = stored.get("log", "")
        self.first: int = stored.get("first", 0)
        self.last: int = stored.get("last", 0)
        self.last_line: str = stored.get("last_line", "")

    def text(self) -> bytes:
        stored = {key: getattr(self, key) for key in ("id", "name", "active", "log", "first", "last")}
        stored["version"], stored["last_line"] = VERSION, self.last_line
        return record.seal(json.dumps(stored)).encode()

    def is_running(self, clock_s: int) -> bool:
        """A power cut ends it too, since the clock then starts again from a time that is years away."""
        return bool(self.active) and is_recent(self.active, clock_s)

    def end_unless_next(self, log: str, seq: int) -> None:
        """Its rounds are one unbroken run, so it cannot go on past a round that was left out of it."""
        if self.first and (log, seq) != (self.log, self.last + 1):
            self.active = 0

    def note_logged(self, log: str, seq: int, line: str, clock_s: int) -> None:
        self.log, self.first = log, self.first or seq
        self.last, self.last_line, self.active = seq, line, clock_s
