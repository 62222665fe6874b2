"""The log's finished segments, and the room beside them. Pulled ones make way, and the others are packed.

A Pico may take a second to look at a year's segments. So that is a chore for an idle box, done a segment at
a time, and a round waits for none of it unless the room has run out.
"""

from ..formats import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ..board import Flash
    from ..formats.memory import Memory

    Segment = tuple[str, int, str, int]  # its log's id, the number of its first round, its path and its size

BLOCK_BYTES = 4096
# So many pack into one block, with room for some restarts and changes of rule.
SEGMENT_ROUNDS = 800
# Left free for a second copy of the firmware during a flash, and for the box's other files.
RESERVED_BYTES = 30 * BLOCK_BYTES
# Packing starts with this much room left, which lasts for over a day in which the box is never idle.
HEADROOM_BYTES = 40 * BLOCK_BYTES
# About what a round takes, and a packed segment with its share of their folder.
_LINE_BYTES = 59
_PACKED_BYTES = 4500


def free_bytes_in(statvfs: "Sequence[int]") -> int:
    block_bytes, _, blocks, free_blocks = statvfs[:4]
    # littlefs counts some blocks twice, so on a full flash the figure wraps round.
    return block_bytes * free_blocks if 0 <= free_blocks <= blocks else 0


def segments_in(flash: "Flash", folder: str) -> "Iterator[Segment]":
    """Oldest first, and one at a time, since a year's would crowd the heap."""
    for name, size in flash.sizes(folder):
        parsed = record.parse_segment_name(name)
        if parsed:
            yield parsed[0], parsed[1], folder + "/" + name, size


class Shelf:
    """It keeps the memory's `percent_full` up to date."""

    def __init__(self, flash: "Flash", memory: "Memory") -> None:
        self._flash = flash
        self._memory = memory
        self.current = ""  # the path of the segment that is not finished, if there is one
        self.current_bytes = 0
        self._room: int | None = None  # in bytes, once it has been measured
        self._unpulled_segments = self._pulled_bytes = self._packable_bytes = 0
        self.start_chores()

    def start_chores(self) -> None:
        """For when the finished segments have changed, or more of them are pulled."""
        self.chores: Iterator[None] | None = self._count_and_pack()  # None once they are done
        self._is_counted = self._is_full = False

    def do_a_chore(self) -> None:
        """One short step. After a failure, the rest wait for the next segment or start."""
        try:
            if self.chores:
                next(self.chores)
        except (StopIteration, OSError, MemoryError):
            self.chores = None

    def add(self, path: str, text: bytes) -> bool:
        """To the current segment, or to one that takes its place. False if there is no room."""
        try:
            self._room = self._make_room(len(text)) - len(text)
            self._flash.append(path, text)
        except OSError:
            self._is_full, self._memory.percent_full = True, 100
            return False
        if path != self.current:
            self._begin(path)
            self._shelve()
        self.current_bytes += len(text)
        self._is_full = False
        # Until the segments are counted, it knows only that it is not quite full.
        self._memory.percent_full = min(99, self._percent_full())
        return True

    def remove_current(self) -> None:
        self._flash.remove(self.current)
        self._begin("")

    def rounds_left(self) -> int:
        """About how many more fit. This is for `doctor`, which can wait while they are counted."""
        for _ in self._count():
            pass
        return self._rounds_left()

    def _begin(self, path: str) -> None:
        self.current, self.current_bytes, self._room = path, 0, None
        self.start_chores()

    def _make_room(self, needed: int) -> int:
        """The room, after deleting as few pulled segments as will do."""
        # On a log that is still full, measuring again would only delay the game.
        if self._room is None or (self._room < needed and not self._is_full):
            self._room = self._measure_room()
        while self._room < needed:
            oldest = None if self._is_full else self._oldest_pulled()
            if not oldest:
                raise OSError("the log is full")
            _, _, path, size = oldest
            self._flash.remove(path)
            self._room += max(size, _PACKED_BYTES)
            self.start_chores()
        return self._room

    def _measure_room(self) -> int:
        return self._flash.free_bytes() - RESERVED_BYTES

    def _oldest_pulled(self) -> "Segment | None":
        for segment in self._finished_in(record.PACKED, record.SHELF, record.FOLDER):
            if self._is_pulled(segment):
                return segment
        return None

    def _count_and_pack(self) -> "Iterator[None]":
        """Pack unpulled segments, oldest first, until there is room enough. It works in the reserve."""
        self._shelve()
        tried: Segment = ("", 0, "", 0)
        while True:
            yield from self._count()
            self._memory.percent_full = self._percent_full()
            yield
            segment = self._next_to_pack(tried) if self._room_with_pulled() < HEADROOM_BYTES else None
            if not segment:
                return
            tried = segment
            yield
            from .packer import pack

            yield from pack(self._flash, segment)

    def _count(self) -> "Iterator[None]":
        unpulled_segments = pulled_bytes = packable_bytes = 0
        for segment in self._finished_in(record.PACKED, record.SHELF, record.FOLDER):
            yield
            _, _, path, size = segment
            if self._is_pulled(segment):
                pulled_bytes += max(size, _PACKED_BYTES)
            else:
                unpulled_segments += 1
                packable_bytes += 0 if path.endswith(record.PACKED_SUFFIX) else size - _PACKED_BYTES
        yield
        self._unpulled_segments, self._pulled_bytes = unpulled_segments, pulled_bytes
        self._packable_bytes, self._room = packable_bytes, self._measure_room()
        self._is_counted = True

    def _next_to_pack(self, after: "Segment") -> "Segment | None":
        as_text = self._finished_in(record.SHELF, record.FOLDER)
        return min((each for each in as_text if each > after and not self._is_pulled(each)), default=None)

    def _room_with_pulled(self) -> int:
        return (self._room or 0) + self._pulled_bytes

    def _rounds_left(self) -> int:
        spare = self._room_with_pulled() + self._packable_bytes + self.current_bytes
        # The last segment has to fit as text.
        as_text = min(spare, SEGMENT_ROUNDS * _LINE_BYTES)
        in_the_last = max(0, as_text - self.current_bytes) // _LINE_BYTES
        return (spare - as_text) // _PACKED_BYTES * SEGMENT_ROUNDS + in_the_last

    def _percent_full(self) -> int:
        if not self._is_counted:
            return self._memory.percent_full
        left = self._rounds_left() if self._room_with_pulled() >= _LINE_BYTES else 0
        unpulled = self._unpulled_segments * SEGMENT_ROUNDS + self.current_bytes // _LINE_BYTES
        return 100 * unpulled // (unpulled + left) if left else 100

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

    def _is_pulled(self, segment: "Segment") -> bool:
        return self._memory.is_pulled(*segment[:3])

    def _finished_in(self, *folders: str) -> "Iterator[Segment]":
        for folder in folders:
            for segment in segments_in(self._flash, folder):
                if segment[2] != self.current:
                    yield segment
