"""The log in flash: append a round, start segments, and reclaim the ones that a PC holds."""

from ..core import record
from ..core.memory import Memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..board import Flash

BLOCK_BYTES = 4096
# Just under eight blocks, of which littlefs keeps a few bytes, so that no block is part empty.
SEGMENT_BYTES = 8 * BLOCK_BYTES - 64
# Left free for a second copy of the firmware during a flash, and for the settings and counters.
RESERVED_BYTES = 34 * BLOCK_BYTES
_TAIL_BYTES = 256
_SHORTEST_LINE = 20


class Log:
    """Starting up reads one header and one tail, and writes nothing."""

    def __init__(self, flash: "Flash", box: str, memory: Memory, new_id: "Callable[[], str]") -> None:
        self._flash = flash
        self._box = box
        self._memory = memory
        found = [record.parse_segment_name(name) for name in flash.names(record.FOLDER)]
        segments = [segment for segment in found if segment]
        logs = [log for log, _ in segments]
        self.id = memory.written[0] if memory.written[0] in logs else logs[0] if logs else "L" + new_id()
        self._firsts = sorted([first for log, first in segments if log == self.id])
        self.boot = memory.boot + 1
        self.next_seq = memory.written[1] + 1 if memory.written[0] == self.id else 1
        self._size = SEGMENT_BYTES  # of the last segment; as good as full unless it proves sound
        self._room = -1  # Measuring walks the whole flash, so it is seldom done.
        if self._firsts:
            self._resume(self._firsts[-1])
        self.first_seq_of_boot = self.next_seq

    def append(self, played: record.Round) -> bool:
        """False if there is no room for the round."""
        played.seq, played.boot = self.next_seq, self.boot
        text = record.encode(played) + "\n"
        starts_segment = self._size + len(text) > SEGMENT_BYTES
        first = played.seq if starts_segment else self._firsts[-1]
        if starts_segment:
            self._size = SEGMENT_BYTES  # If this fails, a shorter line must not start it with no header.
            text = record.header(self._box, self.id) + text
        try:
            self._make_room(len(text))
            if first not in self._firsts:
                self._firsts.append(first)
            self._flash.append(self._path(first), text.encode())
        except OSError:
            self._memory.percent_full = 100
            return False
        self._size = len(text) + (0 if starts_segment else self._size)
        self._room -= len(text)
        self.next_seq += 1
        self._memory.written, self._memory.boot = (self.id, played.seq), self.boot
        self._memory.percent_full = self._percent_full()
        return True

    def _resume(self, first: int) -> None:
        path = self._path(first)
        size = self._flash.size(path)
        try:
            tail = (self._flash.read(path, max(0, size - _TAIL_BYTES)) or b"").decode().split("\n")
            last = record.decode(tail[-2])
            if tail[-1]:
                raise ValueError("torn line")
        except (ValueError, IndexError):
            # Skip every number that the damaged text could hold.
            self.next_seq = max(self.next_seq, first + (size + _SHORTEST_LINE - 1) // _SHORTEST_LINE)
            return
        self.boot = max(self.boot, last.boot + 1)
        self.next_seq = max(self.next_seq, last.seq + 1)
        header = record.header(self._box, self.id).encode()
        if self._flash.read(path, 0, len(header)) == header:
            self._size = size

    def _make_room(self, needed: int) -> None:
        while self._room < needed:
            if self._room == 0 and not self._pulled_segments():
                raise OSError("the log is full")
            self._room = max(0, self._flash.free_bytes() - RESERVED_BYTES)
            if self._room < needed and self._pulled_segments():
                self._flash.remove(self._path(self._firsts[0]))
                self._firsts.pop(0)
                self._room = -1

    def _pulled_segments(self) -> int:
        """How many of the oldest segments a PC holds in full. The last one always stays."""
        log, seq = self._memory.pulled
        return len([first for first in self._firsts[1:] if first <= seq + 1]) if log == self.id else 0

    def _percent_full(self) -> int:
        used = (len(self._firsts) - 1) * SEGMENT_BYTES + self._size
        return 100 * (used - self._pulled_segments() * SEGMENT_BYTES) // (used + self._room)

    def _path(self, first: int) -> str:
        return record.FOLDER + "/" + record.segment_name(self.id, first)
