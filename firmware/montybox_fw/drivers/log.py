"""The log in flash: append a round, start segments, and reclaim the ones that a PC holds."""

from ..formats import record
from ..formats.memory import Memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..board import Flash

    Segment = tuple[str, int, str]  # its log's id, the number of its first round, and its path

BLOCK_BYTES = 4096
# Just under eight blocks, of which littlefs keeps a few bytes, so that no block is part empty.
SEGMENT_BYTES = 8 * BLOCK_BYTES - 64
# Left free for a second copy of the firmware during a flash, and for the box's other files.
RESERVED_BYTES = 30 * BLOCK_BYTES
_TAIL_BYTES = 256
_SHORTEST_LINE = 20


class Log:
    """Starting up reads one header and one tail, and writes nothing."""

    def __init__(self, flash: "Flash", box: str, memory: Memory, new_id: "Callable[[], str]") -> None:
        self._flash = flash
        self._box = box
        self._memory = memory
        in_folder = self._segments_in(record.FOLDER)
        # Numbering goes on even if the log's files were deleted, so that a PC can count what is missing.
        self.id = memory.written[0] or self._own_log(in_folder) or "L" + new_id()
        self.boot = memory.boot + 1
        self.next_seq = memory.written[1] + 1
        self._current = ""  # the path of the newest segment, if it is not on the shelf
        self.last_line = ""
        # It counts as full unless it proves sound, so the next line starts another.
        self._size = SEGMENT_BYTES
        # Both take longer to find out as the log grows, so they are None until they are needed.
        self._finished: list[Segment] | None = None
        self._room: int | None = None
        own = [segment for segment in in_folder if segment[0] == self.id]
        own = own or [segment for segment in self._segments_in(record.SHELF) if segment[0] == self.id]
        if own:
            self._resume(own[-1], own[-1] in in_folder)
        self.first_seq_of_boot = self.next_seq

    def append(self, played: record.Round) -> bool:
        """False if there is no room for the round."""
        if self._write(played):
            return True
        if not self._current or self._memory.held != self.next_seq - 1:
            return False
        # No finished segment is left to reuse, but a PC holds all of the current one too.
        try:
            self._flash.remove(self._current)
        except OSError:
            return False
        self._current, self._size, self._room = "", SEGMENT_BYTES, None
        return self._write(played)

    def release(self) -> None:
        """A PC holds every round so far, so their space may be reused."""
        memory, named = self._memory, record.parse_segment_name(self._current.rpartition("/")[2])
        memory.held = self.next_seq - 1
        # The current segment may yet gain rounds that no PC holds.
        finished = named[1] - 1 if named else memory.held
        memory.pulled = (self.id, max(finished, memory.pulled_up_to(self.id)))

    def _write(self, played: record.Round) -> bool:
        played.seq, played.boot = self.next_seq, self.boot
        line = record.encode(played)
        text, path = line + "\n", self._current
        starts_segment = self._size + len(text) > SEGMENT_BYTES
        if starts_segment:
            self._size = SEGMENT_BYTES  # If this fails, a shorter line must not go in before it.
            text = record.header(self._box, self.id) + text
            path = record.FOLDER + "/" + record.segment_name(self.id, played.seq)
        try:
            self._room = room = self._make_room(len(text)) - len(text)
            self._flash.append(path, text.encode())
        except OSError:
            self._memory.percent_full = 100
            return False
        if starts_segment:
            self._current, self._size, self._finished = path, 0, None
        self._size += len(text)
        self.next_seq += 1
        self.last_line = line
        self._memory.written, self._memory.boot = (self.id, played.seq), self.boot
        used = len(self._finished_segments()) * SEGMENT_BYTES + self._size
        self._memory.percent_full = (
            100 * (used - len(self._pulled_segments()) * SEGMENT_BYTES) // (used + room)
        )
        return True

    def _own_log(self, segments: "list[Segment]") -> str:
        """For a box that has lost its memory. Another box's log may have been copied here too."""
        for log, _, path in segments:
            if self._has_own_header(log, path):
                return log
        return ""

    def _has_own_header(self, log: str, path: str) -> bool:
        header = record.header(self._box, log).encode()
        return self._flash.read(path, 0, len(header)) == header

    def _resume(self, newest: "Segment", may_grow: bool) -> None:
        _, first, path = newest
        self._current = path if may_grow else ""
        size = self._flash.size(path)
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
            self._size = size

    def _finished_segments(self) -> "list[Segment]":
        """Of every log, oldest first. Any that still lie beside the current one are moved to the shelf."""
        if self._finished is None:
            for log, first, path in self._segments_in(record.FOLDER):
                shelved = record.SHELF + "/" + record.segment_name(log, first)
                # After a backup was copied back, the shelf may hold a longer segment of the same name.
                if path != self._current and not self._flash.size(shelved):
                    try:
                        self._flash.move(path, shelved)
                    except OSError:
                        pass  # A pull finds it in either place.
            found = self._segments_in(record.SHELF) + self._segments_in(record.FOLDER)
            self._finished = [segment for segment in found if segment[2] != self._current]
        return self._finished

    def _pulled_segments(self) -> "list[Segment]":
        return [each for each in self._finished_segments() if each[1] <= self._memory.pulled_up_to(each[0])]

    def _make_room(self, needed: int) -> int:
        """The bytes that are free for the log, after deleting as few pulled segments as will do."""
        if self._room is not None and self._room >= needed:
            return self._room
        if self._room is not None and self._memory.percent_full == 100 and not self._pulled_segments():
            # Counting the free blocks again would only delay the game.
            raise OSError("the log is still full")
        while True:
            self._room = self._flash.free_bytes() - RESERVED_BYTES
            if self._room >= needed:
                return self._room
            pulled = self._pulled_segments()
            if not pulled:
                raise OSError("the log is full")
            self._flash.remove(pulled[0][2])
            self._finished_segments().remove(pulled[0])

    def _segments_in(self, folder: str) -> "list[Segment]":
        segments = []
        for name in self._flash.names(folder):
            parsed = record.parse_segment_name(name)
            if parsed:
                segments.append((parsed[0], parsed[1], folder + "/" + name))
        return sorted(segments)
