"""What people at the box see and hear, apart from its doors. None of it tells more than they know."""

from . import words
from .drivers.buzzer import Buzzer
from .drivers.display import Display
from .engine import layout, screens, signals
from .formats.memory import WARN_PERCENT
from .games import phases

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .board import Board
    from .drivers.doors import Doors
    from .drivers.store import Store
    from .engine.course import Course
    from .engine.menu import Menu

SCREENSAVER_MS = 180_000


class Outputs:
    def __init__(self, board: "Board", store: "Store", doors: "Doors") -> None:
        self._board, self._store, self._doors = board, store, doors
        self.display = Display(board.i2c, board.canvas, store.settings.values["display"])
        self.buzzer = Buzzer(board.buzzer)
        self._is_exhibit = store.settings.is_on("exhibit")
        self._prize_signals = None
        if not board.servos or board.wiring.is_hinged():
            from .engine import prize_signals

            self._prize_signals = prize_signals
        self.phase = ""
        self.lamps = 0
        self.rows: list[str | int] = []  # the display's words
        self.drawing = layout.plain([""] * screens.ROWS)
        self._drawn_for: object = None  # what those two were made from
        self._catch_up(store.settings.rule(), phases.CLOSING)

    def follow(self, play: "Course", menu: "Menu | None", press: int, uptime_s: int) -> None:
        phase = phases.MENU if menu else play.phase
        lamps = menu.lamps() if menu else self._game_lamps(play)
        if lamps != self.lamps:
            self.lamps = lamps
            self._board.show_lamps(lamps)

        is_idle = phase == phases.READY and (self._is_exhibit or play.phase_ms > SCREENSAVER_MS)
        drift = 1 + uptime_s // layout.DRIFT_S if is_idle else 0
        showing = self._prize_signals and self._doors.showing + play.doors
        made_from = (phase, drift, play.caption, showing, self._store.memory.percent_full)
        if made_from == self._drawn_for and not press:
            return
        if phase != self.phase and phase in signals.CUES and self._store.settings.is_on("sound"):
            self.buzzer.play(signals.CUES[phase])
        self.phase, self._drawn_for = phase, made_from
        self._catch_up(play.rule, phase)
        if menu:
            self.rows, self.drawing = list(menu.lines()), layout.plain(menu.lines())
        else:
            screen = self.game_screen(play)
            self.rows, self.drawing = layout.for_the_feed(screen), layout.of_the_game(screen, phase, drift)

    def game_screen(self, play: "Course") -> screens.Screen:
        news = self._prize_signals.row_telling(play, self._doors.showing) if self._prize_signals else ""
        news = news or screens.envelope_row(play, self._store.envelope, self._store.sealed)
        warning = self._warning()
        return screens.Screen(
            play, self.score, (warning or news) if play.phase == phases.READY else (news or warning)
        )

    def _catch_up(self, rule: str, phase: str) -> None:
        """The store knows a round's end before its door opens, so these copies are kept behind it."""
        store = self._store
        if phase != phases.REVEAL:
            self.score, self.voids = store.memory.score(rule), store.memory.voids.get(rule, 0)
        if phase in (phases.WON, phases.LOST, phases.VOID, phases.CLOSING):
            self.last_line, self.last_sealed = store.log.last_line, store.last_sealed
        if phase == phases.CLOSING:
            store.sealed = 0

    def _game_lamps(self, play: "Course") -> int:
        is_nearly_full = self._store.memory.percent_full >= WARN_PERCENT and not self._is_exhibit
        lamps = signals.game_lamps(play, is_nearly_full)
        if self._prize_signals:
            lamps = self._prize_signals.lamps_telling(play, self._doors.showing, lamps)
        return lamps

    def _warning(self) -> str:
        if self._is_exhibit:  # A visitor could do nothing about it.
            return ""
        if self._board.wiring.faults:
            return words.say(words.WIRING_DAMAGED)
        return screens.warning(self._store.memory.percent_full, bool(self._store.settings.faults))
