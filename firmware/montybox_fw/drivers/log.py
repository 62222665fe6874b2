"""The log in flash: append a round, start segments, reclaim the ones that a PC holds, and pack the rest."""

from ..formats import record
from ..formats.memory import Memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from ..board import Flash

    Segment = tuple[str, int, str, int]  # its log's id, the number of its first round, its path and its size

BLOCK_BYTES = 4096
# So many pack into one block, with room for some restarts and changes of rule.
SEGMENT_ROUNDS = 800
# Left free for a second copy of the firmware during a flash, and for the box's other files.
RESERVED_BYTES = 30 * BLOCK_BYTES
# Packing starts with this much room left, which lasts for over a day in which the box is never idle.
HEADROOM_BYTES = 40 * BLOCK_BYTES
# Pulled segments are deleted a little sooner, so that nothing is packed while there are any.
_REUSE_BYTES = HEADROOM_BYTES + 2 * BLOCK_BYTES
# About what a round takes, and a packed segment with its share of their folder.
_LINE_BYTES = 59
_PACKED_BYTES = 4500
_TAIL_BYTES = 256
_SHORTEST_LINE = 20


def free_bytes_in(statvfs: "Sequence[int]") -> int:
    block_bytes, _, blocks, free_blocks = statvfs[:4]
    # littlefs counts some blocks twice, so on a full flash the figure wraps round.
    return block_bytes * free_blocks if 0 <= free_blocks <= blocks else 0


class Log:
    """Starting up reads one header and one tail, and writes nothing."""

    def __init__(self, flash: "Flash", box: str, memory: Memory, new_id: "Callable[[], str]") -> None:
        self._flash = flash
        self._box = box
        self._memory = memory
        in_folder = list(self._segments_in(record.FOLDER))
        # Numbering goes on even if the log's files were deleted, so that a PC can count what is missing.
        self.id = memory.written[0] or self._own_log(in_folder) or "L" + new_id()
        self.boot = memory.boot + 1
        self.next_seq = memory.written[1] + 1
        self._current = ""  # the path of the newest segment, if it is not on the shelf
        self.last_line = ""
        # The number of the current segment's first round, and of the first that must start another.
        self._first = self._limit = 0
        self._size = 0
        # These take longer to find out as the log grows, so the room is None until `_survey` is needed.
        self._room: int | None = None
        self._oldest_pulled = ""
        self._unpulled_segments = 0
        self._bytes_to_gain = 0  # by deleting what is pulled, and packing what is not
        self.packing: Iterator[None] | None = self._pack()  # None once there is nothing to do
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
        self._current, self._limit, self._room = "", 0, None
        return self._write(played)

    def release(self) -> None:
        """A PC holds every round so far, so their space may be reused."""
        memory = self._memory
        memory.held = self.next_seq - 1
        # The current segment may yet gain rounds that no PC holds.
        finished = self._first - 1 if self._current else memory.held
        if finished > memory.pulled_up_to(self.id):
            memory.pulled, self._room = (self.id, finished), None

    def pack_a_little(self) -> None:
        """One short step, if there is anything to pack. A failure waits for the next segment or start."""
        try:
            if self.packing:
                next(self.packing)
        except (StopIteration, OSError, MemoryError):
            self.packing = None

    def rounds_left(self) -> int:
        """About how many more fit, with pulled segments deleted and the others packed."""
        room = self._survey() if self._room is None else self._room
        spare = room + self._bytes_to_gain + self._size
        # The last segment has to fit as text.
        as_text = min(spare, SEGMENT_ROUNDS * _LINE_BYTES)
        return (spare - as_text) // _PACKED_BYTES * SEGMENT_ROUNDS + max(
            0, as_text - self._size
        ) // _LINE_BYTES

    def _write(self, played: record.Round) -> bool:
        played.seq, played.boot = self.next_seq, self.boot
        line = record.encode(played)
        text, path = line + "\n", self._current
        starts_segment = played.seq >= self._limit
        if starts_segment:
            text = record.header(self._box, self.id) + text
            path = record.FOLDER + "/" + record.segment_name(self.id, played.seq)
        try:
            self._room = self._make_room(len(text)) - len(text)
            self._flash.append(path, text.encode())
        except OSError:
            self._memory.percent_full = 100
            return False
        if starts_segment:
            self._current, self._size, self._room = path, 0, None
            self._first, self._limit = played.seq, played.seq + SEGMENT_ROUNDS
            self._shelve()
            self.packing = self._pack()
        self._size += len(text)
        self.next_seq += 1
        self.last_line = line
        self._memory.written, self._memory.boot = (self.id, played.seq), self.boot
        self._note_how_full()
        return True

    def _note_how_full(self) -> None:
        left = self.rounds_left()
        unpulled = self._unpulled_segments * SEGMENT_ROUNDS + self._size // _LINE_BYTES
        self._memory.percent_full = 100 * unpulled // (unpulled + left) if left else 100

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
            self._current, self._first, self._size = path, first, size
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

    def _shelve(self) -> None:
        """Move every finished segment that still lies beside the current one."""
        for log, first, path, _ in list(self._finished_in(record.FOLDER)):
            shelved = record.SHELF + "/" + record.segment_name(log, first)
            # After a backup was copied back, the shelf may hold a longer segment of the same name.
            if not self._flash.size(shelved):
                try:
                    self._flash.move(path, shelved)
                except OSError:
                    pass  # A pull finds it in either place.

    def _survey(self) -> int:
        """Look at every finished segment, and return the bytes that are free for the log."""
        self._oldest_pulled, self._unpulled_segments, self._bytes_to_gain = "", 0, 0
        for log, first, path, size in self._finished_in(record.PACKED, record.SHELF, record.FOLDER):
            self._bytes_to_gain += max(size, _PACKED_BYTES)
            if self._memory.is_pulled(log, first, path):
                self._oldest_pulled = self._oldest_pulled or path
            else:
                self._unpulled_segments += 1
                self._bytes_to_gain -= _PACKED_BYTES
        self._room = self._flash.free_bytes() - RESERVED_BYTES
        return self._room

    def _make_room(self, needed: int) -> int:
        """The bytes that are free for the log, after deleting as few pulled segments as will do."""
        room = self._room
        if room is None:
            self._shelve()
        # On a log that is still full, counting the free blocks again would only delay the game.
        if room is None or (room < needed and self._memory.percent_full < 100):
            room = self._survey()
        while self._oldest_pulled and room < _REUSE_BYTES:
            self._flash.remove(self._oldest_pulled)
            room = self._survey()
            if room >= needed:
                break  # The rest can wait for later rounds.
        if room < needed:
            raise OSError("the log is full")
        return room

    def _pack(self) -> "Iterator[None]":
        """Pack unpulled segments, oldest first, until there is room enough. It works in the reserve."""
        tried: Segment = ("", 0, "", 0)
        while segment := self._next_to_pack(after=tried):
            tried = segment
            yield
            if self._flash.free_bytes() - RESERVED_BYTES >= HEADROOM_BYTES:
                return
            yield
            from .packer import pack

            yield from pack(self._flash, segment)
            self._room = None
            if self._memory.percent_full == 100:
                yield
                self._note_how_full()

    def _next_to_pack(self, after: "Segment") -> "Segment | None":
        as_text = self._finished_in(record.SHELF, record.FOLDER)
        unpulled = (segment for segment in as_text if not self._memory.is_pulled(*segment[:3]))
        return min((segment for segment in unpulled if segment > after), default=None)

    def _finished_in(self, *folders: str) -> "Iterator[Segment]":
        for folder in folders:
            for segment in self._segments_in(folder):
                if segment[2] != self._current:
                    yield segment

    def _segments_in(self, folder: str) -> "Iterator[Segment]":
        """Oldest first, and one at a time, since a year's would crowd the heap."""
        for name, size in self._flash.sizes(folder):
            parsed = record.parse_segment_name(name)
            if parsed:
                yield parsed[0], parsed[1], folder + "/" + name, size
