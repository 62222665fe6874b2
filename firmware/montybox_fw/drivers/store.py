"""Everything that the box keeps in flash: the settings, the memory, the log, the lesson and the envelope."""

from ..formats import envelope, lesson, memory, settings
from ..formats.record import Round
from ..games.rules import NO_DOOR
from .log import Log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..board import Board

# A write to the flash holds up the buttons, so the log's chores wait until nobody seems to be playing.
IDLE_BEFORE_CHORES_MS = 5000


class Store:
    """A flash that cannot be written never stops the game."""

    def __init__(self, board: "Board") -> None:
        self._board = board
        self.settings = settings.Settings(board.flash.read(settings.FILE), board.wiring)
        self.memory = memory.Memory(board.flash.read(memory.FILE))
        self.log = Log(board.flash, board.id, self.memory, board.random_id)
        self._lesson = lesson.BoxLesson(board.flash.read(lesson.FILE))
        self._lesson.end_unless_next(self.log.id, self.log.next_seq)
        self.envelope = envelope.Envelope(board.flash.read(envelope.FILE))
        self.sealed = 0  # the number in the envelope of the round in play, if its car came from there
        # For the log's last line: its envelope's id and size, and its number there. Otherwise empty.
        self.last_sealed: tuple[object, ...] = ()
        self._idle_ms = 0
        if self.settings.faults:  # The file stays as it is, so that its faults are reported.
            self.settings.draw_mystery(board.random_byte)
        elif not self.settings.rule():
            self.save_settings()

    def running_lesson(self) -> str:
        """Its id, or "" once it has ended."""
        if self._lesson.active and not self._lesson.is_running(self._board.clocks()[0]):
            self._lesson.active = 0
        return self._lesson.id if self._lesson.active else ""

    def unseal(self) -> int:
        """The envelope's next car, or NO_DOOR.

        It is marked as used before anything of it can show, so that no power cut can have it played twice.
        """
        held, self.sealed = self.envelope, 0
        if held.left():
            held.begun += 1
            if self._save(envelope.FILE, held.text()):
                self.sealed = held.begun
                return int(held.cars[held.begun - 1])
            held.begun -= 1
        elif held.cars:  # The box has said that it is used up, and plays on.
            held.empty()
            self._save(envelope.FILE, held.text())
        return NO_DOOR

    def keep(self, played: Round, boot_clock: int) -> None:
        if self.log.append(played):
            if self.running_lesson():
                self._lesson.note_logged(self.log.id, played.seq, self.log.last_line, self._board.clocks()[0])
                self._save(lesson.FILE, self._lesson.text())
            if not played.utc:
                self.memory.note_undated(self.log.id, self.log.first_seq_of_boot, played.seq, boot_clock)
            self.last_sealed = (self.envelope.id, len(self.envelope.cars), self.sealed) if self.sealed else ()
            if self.sealed:
                self.envelope.note_logged(self.log.id, played.seq)
                self._save(envelope.FILE, self.envelope.text())
        else:
            counter, count = self.memory.unlogged
            self.memory.unlogged = (counter or self._board.random_id(), count + 1)
        self.memory.add_to_score(played)
        self._save_memory()

    def step(self, elapsed_ms: int, is_idle: bool) -> int:
        """Gives any button whose whole tap fell within a slow chore, or 0."""
        self._idle_ms = min(self._idle_ms + elapsed_ms, IDLE_BEFORE_CHORES_MS) if is_idle else 0
        if self._idle_ms == IDLE_BEFORE_CHORES_MS and self.log.shelf.chores:
            return self._board.tap_during(self._do_a_chore)
        return 0

    def clear_score(self) -> None:
        self.memory.clear_tally()
        self._save_memory()

    def save_settings(self) -> None:
        self.settings.draw_mystery(self._board.random_byte)
        if not self.settings.too_new and self._save(settings.FILE, self.settings.text()):
            self.settings.faults = []

    def _do_a_chore(self) -> None:
        percent_full = self.memory.percent_full
        self.log.shelf.do_a_chore()
        if self.memory.percent_full != percent_full:
            self._save_memory()

    def _save_memory(self) -> None:
        if not self.memory.too_new:
            self._save(memory.FILE, self.memory.text())

    def _save(self, path: str, text: bytes) -> bool:
        try:
            self._board.flash.replace(path, text)
        except OSError:
            return False
        return True
