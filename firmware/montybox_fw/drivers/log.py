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
RESERVED_BYTES = 29 * BLOCK_BYTES
_TAIL_BYTES = 256
_SHORTEST_LINE = 20


class Log:
    """Starting up reads one header and one tail, and writes nothing."""

    def __init__(self, flash: "Flash", box: str, memory: Memory, new_id: "Callable[[], str]") -> None:
        self._flash = flash
        self._box = box
        self._memory = memory
        logs = [log for log, _ in self._segments_in(record.FOLDER)]
        self.id = memory.written[0] if memory.written[0] in logs else logs[0] if logs else "L" + new_id()
        self.boot = memory.boot + 1
        self.next_seq = memory.written[1] + 1 if memory.written[0] == self.id else 1
        # A segment is known by its first round. The current one is as good as full unless it proves sound.
        self._current = max([0] + self._firsts_in(record.FOLDER))
        self._size = SEGMENT_BYTES
        # Both take longer to find out as the log grows, so that is seldom done.
        self._shelved: list[int] | None = None
        self._room = -1
        if self._current:
            self._resume()
        self.first_seq_of_boot = self.next_seq

    def append(self, played: record.Round) -> bool:
        """False if there is no room for the round."""
        played.seq, played.boot = self.next_seq, self.boot
        text = record.encode(played) + "\n"
        starts_segment = self._size + len(text) > SEGMENT_BYTES
        first = played.seq if starts_segment else self._current
        if starts_segment:
            self._size = SEGMENT_BYTES  # If this fails, a shorter line must not go in before it.
            text = record.header(self._box, self.id) + text
        try:
            self._make_room(len(text))
            self._flash.append(self._path(record.FOLDER, first), text.encode())
        except OSError:
            self._memory.percent_full = 100
            return False
        if starts_segment:
            self._current, self._size, self._shelved = first, 0, None
        self._size += len(text)
        self._room -= len(text)
        self.next_seq += 1
        self._memory.written, self._memory.boot = (self.id, played.seq), self.boot
        self._memory.percent_full = self._percent_full()
        return True

    def _resume(self) -> None:
        path = self._path(record.FOLDER, self._current)
        size = self._flash.size(path)
        try:
            tail = (self._flash.read(path, max(0, size - _TAIL_BYTES)) or b"").decode().split("\n")
            last = record.decode(tail[-2])
            if tail[-1]:
                raise ValueError("torn line")
        except (ValueError, IndexError):
            # Skip every number that the damaged text could hold.
            self.next_seq = max(self.next_seq, self._current + (size + _SHORTEST_LINE - 1) // _SHORTEST_LINE)
            return
        self.boot = max(self.boot, last.boot + 1)
        self.next_seq = max(self.next_seq, last.seq + 1)
        header = record.header(self._box, self.id).encode()
        if self._flash.read(path, 0, len(header)) == header:
            self._size = size

    def _shelf(self) -> list[int]:
        """The finished segments, oldest first. Any that still lie beside the current one are moved."""
        if self._shelved is None:
            try:
                for first in self._firsts_in(record.FOLDER):
                    if first < self._current:
                        self._flash.move(self._path(record.FOLDER, first), self._path(record.SHELF, first))
            except OSError:
                pass  # A pull finds them in either place.
            self._shelved = self._firsts_in(record.SHELF)
        return self._shelved

    def _make_room(self, needed: int) -> None:
        while self._room < needed:
            if self._room == 0 and not self._pulled_segments():
                raise OSError("the log is full")
            self._room = max(0, self._flash.free_bytes() - RESERVED_BYTES)
            if self._room < needed and self._pulled_segments():
                self._flash.remove(self._path(record.SHELF, self._shelf().pop(0)))
                self._room = -1

    def _pulled_segments(self) -> int:
        """How many of the oldest segments a PC holds in full."""
        log, seq = self._memory.pulled
        successors = (self._shelf() + [self._current])[1:]
        return len([first for first in successors if first <= seq + 1]) if log == self.id else 0

    def _percent_full(self) -> int:
        used = len(self._shelf()) * SEGMENT_BYTES + self._size
        return 100 * (used - self._pulled_segments() * SEGMENT_BYTES) // (used + self._room)

    def _segments_in(self, folder: str) -> list[tuple[str, int]]:
        found = [record.parse_segment_name(name) for name in self._flash.names(folder)]
        return [segment for segment in found if segment]

    def _firsts_in(self, folder: str) -> list[int]:
        return sorted([first for log, first in self._segments_in(folder) if log == self.id])

    def _path(self, folder: str, first: int) -> str:
        return folder + "/" + record.segment_name(self.id, first)
