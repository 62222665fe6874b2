"""Everything that the box keeps in flash: the settings, the memory and the log."""

from ..formats import memory, settings
from ..formats.record import Round
from .log import Log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..board import Board


class Store:
    """A flash that cannot be written never stops the game."""

    def __init__(self, board: "Board") -> None:
        self._board = board
        self.settings = settings.Settings(board.flash.read(settings.FILE))
        self.memory = memory.Memory(board.flash.read(memory.FILE))
        self.log = Log(board.flash, board.id, self.memory, board.random_id)
        if self.settings.faults:  # The file stays as it is, so that its faults are reported.
            self.settings.draw_mystery(board.random_byte)
        elif not self.settings.rule():
            self.save_settings()

    def keep(self, played: Round, boot_clock: int) -> None:
        if not self.log.append(played):
            counter, count = self.memory.unlogged
            self.memory.unlogged = (counter or self._board.random_id(), count + 1)
        elif not played.utc:
            self.memory.note_undated(self.log.id, self.log.first_seq_of_boot, played.seq, boot_clock)
        self.memory.add_to_score(played)
        self._save_memory()

    def clear_score(self) -> None:
        self.memory.scores = {}
        self._save_memory()

    def save_settings(self) -> None:
        self.settings.draw_mystery(self._board.random_byte)
        if not self.settings.too_new and self._save(settings.FILE, self.settings.text()):
            self.settings.faults = []

    def _save_memory(self) -> None:
        if not self.memory.too_new:
            self._save(memory.FILE, self.memory.text())

    def _save(self, path: str, text: bytes) -> bool:
        try:
            self._board.flash.replace(path, text)
        except OSError:
            return False
        return True
