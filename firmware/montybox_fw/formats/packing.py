"""A segment of the log in four bytes a round, with nothing lost. See docs/formats.md. Only a PC unpacks."""

from binascii import crc32

from . import record

VERSION = 1
MAGIC = "montybox-packed"
HEADER = (record.seal(f"{MAGIC},{VERSION}") + "\n").encode()
LONGEST_TEXT = 255
CHECK_BYTES = 4

# An entry's first byte is one of these, or else it begins a round.
TEXT, LINE, PAUSE = 1, 2, 3
# A cell is stored as its place in one of these, so their order can never change.
_CHOICES = ("stick", "switch", "void", "left")
_DOORS = ("", "1", "2", "3")
# The columns `opened` and `mixed`.
_SIGHTS = (",", "1,", "2,", "3,", ",1C", ",1G", ",2C", ",2G", ",3C", ",3G")
_LONGEST_GAP_S = 511
_LONGEST_PAUSE_S = 0xFFFF
_MOST_TENTHS = 1023
_NO_DRIFT = 4


class Latest:
    """The latest round, from which the next is told. An unknown `utc` is 0."""

    def __init__(self, line: bytes) -> None:
        """Raise ValueError unless the line has a round's cells. Its checksum may be wrong."""
        seq, self.rule, _, _, _, _, _, _, boot, uptime, utc, _ = line.split(b",")
        self.seq, self.boot, self.uptime, self.utc = _count(seq), _count(boot), _count(uptime), 0
        if utc:
            self.utc = _count(utc)

    def wait(self, seconds: int, drift: int = 0) -> None:
        self.uptime += seconds
        if self.utc:
            self.utc += seconds + drift

    def next_line(self, entry: bytes) -> bytes:
        """Move on to the round that these four bytes tell of."""
        play, times = entry[0], entry[1] << 16 | entry[2] << 8 | entry[3]
        self.seq += 1
        self.wait(times & _LONGEST_GAP_S, (times >> 19 & 7) - _NO_DRIFT)
        doors = f"{play >> 6},{_DOORS[play >> 4 & 3]},{_SIGHTS[play & 15]}"
        ending = f"{_CHOICES[times >> 22]},{times >> 9 & _MOST_TENTHS}"
        clocks = f"{self.boot},{self.uptime},{self.utc or ''}"
        return (record.seal(f"{self.seq},{self.rule.decode()},{doors},{ending},{clocks}") + "\n").encode()


class Packer:
    """A packed segment is HEADER, then what `pack` gives for each line, then what `end` gives."""

    def __init__(self) -> None:
        self._latest: Latest | None = None
        self._crc = crc32(HEADER)

    def pack(self, line: bytes) -> bytes:
        """A line with its newline, or any other text, of at most LONGEST_TEXT bytes."""
        entries = self._entries(line)
        self._crc = crc32(entries, self._crc)
        return entries

    def end(self) -> bytes:
        return check_of(self._crc)

    def _entries(self, line: bytes) -> bytes:
        try:
            now = Latest(line)
        except ValueError:
            return bytes((TEXT, len(line))) + line
        before, self._latest = self._latest, now
        try:
            entries = _told_from(before, now, line) if before else b""
        except ValueError:
            entries = b""
        return entries or bytes((LINE, len(line))) + line


def _told_from(before: Latest, now: Latest, line: bytes) -> bytes:
    """The entries that give exactly this line, or none. It raises ValueError for a play that has no code."""
    _, _, car, pick, opened, mixed, choice, tenths, _ = line.decode().split(",", 8)
    gap = now.uptime - before.uptime
    pause = b""
    if _LONGEST_GAP_S < gap <= _LONGEST_PAUSE_S:
        before.wait(gap)
        pause, gap = bytes((PAUSE, gap >> 8, gap & 255)), 0
    drift = now.utc - before.utc - gap if now.utc else 0
    # A number that does not fit is cut short, and so fails the comparison below.
    play = _DOORS.index(car) << 6 | _DOORS.index(pick) << 4 | _SIGHTS.index(opened + "," + mixed)
    times = _CHOICES.index(choice) << 22 | (drift + _NO_DRIFT) % 8 << 19
    times |= (int(tenths) & _MOST_TENTHS) << 9 | gap & _LONGEST_GAP_S
    entry = bytes((play, times >> 16, times >> 8 & 255, times & 255))
    return pause + entry if car and before.next_line(entry) == line else b""


def check_of(crc: int) -> bytes:
    return crc.to_bytes(CHECK_BYTES, "big")


def _count(cell: bytes) -> int:
    if not cell.isdigit():
        raise ValueError("not a count")
    return int(cell)
