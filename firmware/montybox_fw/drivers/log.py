"""The log in flash: number each round, and add it to the current segment or start another."""

from ..formats import record
from ..formats.memory import Memory
from .shelf import SEGMENT_ROUNDS, Shelf, segments_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..board import Flash
    from .shelf import Segment

_TAIL_BYTES = 256
_SHORTEST_LINE = 20


class Log:
    """Starting up reads one header and one tail, and writes nothing."""

    def __init__(self, flash: "Flash", box: str, memory: Memory, new_id: "Callable[[], str]") -> None:
        self._flash = flash
        self._box = box
        self._memory = memory
        self.shelf = Shelf(flash, memory)
        in_folder = list(segments_in(flash, record.FOLDER))
        # Numbering goes on even if the log's files were deleted, so that a PC can count what is missing.
        self.id = memory.written[0] or self._own_log(in_folder) or "L" + new_id()
        self.boot = memory.boot + 1
        self.next_seq = memory.written[1] + 1
        self.last_line = ""
        # The number of the current segment's first round, and of the first that must start another.
        self._first = self._limit = 0
        own = [segment for segment in in_folder if segment[0] == self.id]
        own = own or [segment for segment in segments_in(flash, record.SHELF) if segment[0] == self.id]
        if own:
            self._resume(own[-1], own[-1] in in_folder)
        self.first_seq_of_boot = self.next_seq

    def append(self, played: record.Round) -> bool:
        """False if there is no room for the round."""
        if self._write(played):
            return True
        if not self.shelf.current or self._memory.held != self.next_seq - 1:
            return False
        # No finished segment is left to reuse, but a PC holds all of the current one too.
        try:
            self.shelf.remove_current()
        except OSError:
            return False
        self._limit = 0
        return self._write(played)

    def release(self) -> None:
        """A PC holds every round so far, so their space may be reused."""
        memory = self._memory
        memory.held = self.next_seq - 1
        # The current segment may yet gain rounds that no PC holds.
        finished = self._first - 1 if self.shelf.current else memory.held
        if finished > memory.pulled_up_to(self.id):
            memory.pulled = (self.id, finished)
            self.shelf.start_chores()

    def _write(self, played: record.Round) -> bool:
        played.seq, played.boot = self.next_seq, self.boot
        line = record.encode(played)
        text, path = line + "\n", self.shelf.current
        starts_segment = played.seq >= self._limit
        if starts_segment:
            text = record.header(self._box, self.id) + text
            path = record.FOLDER + "/" + record.segment_name(self.id, played.seq)
        if not self.shelf.add(path, text.encode()):
            return False
        if starts_segment:
            self._first, self._limit = played.seq, played.seq + SEGMENT_ROUNDS
        self.next_seq += 1
        self.last_line = line
        self._memory.written, self._memory.boot = (self.id, played.seq), self.boot
        return True

    def _own_log(self, segments: "list[Segment]") -> str:
        """For a box that has lost its memory. Another box's log may have been copied here too."""
        for log, _, path, _ in segments:
            if self._has_own_header(log, path):
                return log
        return ""

    def _has_own_header(self, log: str, path: str) -> bool:
        header = record.header(self._box, log).encode()
        return self._flash.read(path, 0, len(header)) == header

    def _resume(self, newest: "Segment", may_grow: bool) -> None:
        _, first, path, size = newest
        if may_grow:
            self.shelf.current, self.shelf.current_bytes, self._first = path, size, first
        try:
            tail = (self._flash.read(path, max(0, size - _TAIL_BYTES)) or b"").decode().split("\n")
            last = record.decode(tail[-2])
            if tail[-1]:
                raise ValueError("torn line")
        except (ValueError, IndexError):
            # If the memory is no help, skip every number that the text could hold.
            if self.next_seq <= first:
                self.next_seq = first + (size + _SHORTEST_LINE - 1) // _SHORTEST_LINE
            return
        self.boot = max(self.boot, last.boot + 1)
        self.next_seq = max(self.next_seq, last.seq + 1)
        # A segment that a PC has vouched for may be deleted, so nothing new may go into it.
        if may_grow and first > self._memory.pulled_up_to(self.id) and self._has_own_header(self.id, path):
            self._limit = first + SEGMENT_ROUNDS
