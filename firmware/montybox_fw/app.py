"""Wires the game to the board, one step at a time."""

from . import words
from .drivers.buttons import Buttons
from .drivers.clock import read_utc
from .drivers.doors import Doors
from .drivers.link import Link
from .drivers.store import Store
from .engine import course, layout
from .formats import feed
from .formats.memory import YEAR_2021
from .formats.record import Round
from .games import phases, rules
from .outputs import Outputs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .board import Board
    from .engine.exhibit import Exhibit
    from .engine.menu import Menu

STEP_MS = 5
MENU_HOLD_MS = 2000


class App:
    def __init__(self, board: "Board") -> None:
        self.board = board
        self.store = Store(board)
        self._doors = Doors(board.servos, self.store.settings)
        # The first door closes while the rest starts. The first step is told how long that took.
        board.wait(0)
        self._doors.step(0, [rules.CLOSED] * 3)
        self.outputs = Outputs(board, self.store, self._doors)
        self._buttons = Buttons(board.is_down)
        self._link = Link(board.usb, self.status)
        self._menu: Menu | None = None
        self._exhibit: Exhibit | None = None
        self._start_game()
        self._recognise_clock()
        self._boot_clock, ticks = board.clocks()
        self._clock_is_utc = self.store.memory.trusts_clock(self._boot_clock, ticks)
        self._uptime_s = self._spare_ms = self._hold_ms = self._undrawn_ms = 0
        self._links_turn = False
        self._paused_ms = 0
        self._missed_tap = course.NO_PRESS

    def step(self, elapsed_ms: int) -> None:
        self._spare_ms += elapsed_ms
        self._uptime_s += self._spare_ms // 1000
        self._spare_ms %= 1000
        press = self._buttons.step(elapsed_ms, self._obey(self._link.take_order()) or self._missed_tap)
        if self._buttons.is_repeat and press in rules.DOORS and self._course.phase == phases.OFFER:
            press = course.NO_PRESS  # It is still the pick, and no answer to the offer.
        if self._paused_ms > 0:
            self._paused_ms -= elapsed_ms
            press = course.NO_PRESS if self._course.phase in phases.AWAITING_A_PLAYER else press
        if self._menu:
            self._step_menu(self._menu, elapsed_ms, press)
        else:
            self._course.step(elapsed_ms, press, self._doors.have_reached(self._course.doors))
            if self._exhibit:
                self._exhibit.step(elapsed_ms, press)
            else:
                self._watch_for_menu(elapsed_ms)
        self.outputs.follow(self._course, self._menu, press, self._uptime_s)
        self._doors.step(elapsed_ms, self._course.doors)
        self.outputs.buzzer.step(elapsed_ms)
        is_idle = self.outputs.phase == phases.READY and not (press or self._buttons.settling)
        self._missed_tap = self.store.step(elapsed_ms, is_idle)
        self._undrawn_ms += elapsed_ms
        if not self._buttons.settling:
            self._step_slow_parts(elapsed_ms)

    def status(self) -> "dict[str, object]":
        """Only what someone standing at the box could see."""
        outputs = self.outputs
        return {
            "box": self.board.id,
            "log": self.store.log.id,
            "rule": self._course.rule,
            "phase": outputs.phase,
            "doors": self._doors.positions,
            "lamps": outputs.lamps,
            "lights": self.board.lights.status() if self.board.lights else None,
            "screen": outputs.rows,
            "score": outputs.score.numbers(),
            "voids": outputs.voids,
            "full": self.store.memory.percent_full,
            "envelope": self.store.envelope.id if self.store.envelope.left() else "",
            "last": outputs.last_line,
            "sealed": outputs.last_sealed,
            "remote": self.store.settings.is_on("remote"),
            "lesson": self.store.running_lesson(),
            "paused": self._paused_ms > 0 and outputs.phase in phases.AWAITING_A_PLAYER,
        }

    def screen(self) -> "list[str | int]":
        """The display's words, said afresh, since each page has its own language."""
        if self._menu:
            return list(self._menu.lines())
        return layout.for_the_feed(self.outputs.game_screen(self._course))

    def allow_time(self, wait: str) -> None:
        """Change the setting `wait` for the round in play."""
        self.store.settings.values["wait"] = wait
        self._course.patience_ms = self.store.settings.wait_ms()

    def this_boot(self) -> tuple[str, int, int, int, int]:
        """What a PC needs to date the rounds of this boot.

        That is the log's id, the numbers of the first and the last round, and the seconds since the boot,
        counted once by the ticks and once by the clock. The PC uses them only if the two counts agree.
        """
        by_ticks = self._uptime_s + (self._spare_ms + self.board.since_wait_ms()) // 1000
        by_clock = self.board.clocks()[0] - self._boot_clock
        log = self.store.log
        return log.id, log.first_seq_of_boot, log.next_seq - 1, by_ticks, by_clock

    def _step_slow_parts(self, elapsed_ms: int) -> None:
        """They give way to a press. The link and the display are the slowest, and take turns."""
        outputs = self.outputs
        if self.board.lights:
            self.board.lights.step(elapsed_ms, outputs.phase, outputs.score)
        self._links_turn = not self._links_turn
        if self._links_turn:
            self._link.step()
        else:
            outputs.display.step(self._undrawn_ms, outputs.drawing)
            self._undrawn_ms = 0

    def _obey(self, order: bytes) -> int:
        """The button that a PC has pressed, if any. It can neither open nor work the menu."""
        if not order or self._menu:
            return course.NO_PRESS
        if order == feed.held_order(self.store.log.next_seq - 1):
            self.store.log.release()
        if order == feed.PAUSE:
            self._paused_ms = feed.PAUSE_MS
        may_press = order in b"12345" and self.store.settings.is_on("remote")
        return int(order.decode()) if may_press else course.NO_PRESS

    def _recognise_clock(self) -> None:
        """Make sure that the clock can tell this spell of power from every other.

        Every power-on starts the clock at the same time, so the box moves it to a random one. A PC that
        finds it still running from there knows that the power has stayed on, and so how old the rounds are,
        even if another tool has stopped or restarted the game in between.
        """
        board, memory = self.board, self.store.memory
        if not memory.knows_clock(*board.clocks()):
            if board.clocks()[0] >= YEAR_2021:
                board.make_up_time()
            memory.mark_clock(*board.clocks())

    def _start_game(self) -> None:
        store = self.store
        self._course = course.Course(store.settings.rule(), self.board.random_byte, self._keep, store.unseal)
        self._course.patience_ms = store.settings.wait_ms()
        self._course.prize_names = store.settings.prize_names()
        if store.settings.is_on("exhibit"):
            from .engine.exhibit import Exhibit

            self._exhibit = Exhibit(self._course)

    def _keep(self, played: Round) -> None:
        played.uptime = self._uptime_s
        played.utc = read_utc(self.board.i2c) or (self.board.clocks()[0] if self._clock_is_utc else 0)
        self.store.keep(played, self._boot_clock)

    def _watch_for_menu(self, elapsed_ms: int) -> None:
        both = self._buttons.is_held(course.STICK_BUTTON) and self._buttons.is_held(course.SWITCH_BUTTON)
        self._hold_ms = self._hold_ms + elapsed_ms if both and self._course.phase == phases.READY else 0
        # Once only, so that two stuck buttons cannot keep the box in its menu.
        if self._hold_ms - elapsed_ms < MENU_HOLD_MS <= self._hold_ms and self.store.settings.is_on("menu"):
            from .engine.menu import Menu

            self._menu = Menu(self.store.settings)

    def _step_menu(self, opened: "Menu", elapsed_ms: int, press: int) -> None:
        opened.step(elapsed_ms, press)
        if opened.saved:
            opened.apply(self.store.settings)
            self.store.save_settings()
            if opened.action == words.CLEAR_TALLY:
                self.store.clear_score()
            self._start_game()
            if opened.action == words.SHOW_WHY:
                from .engine.explanations import explain

                self._course.begin_show(phases.EXPLAIN, explain(self._course))
        if opened.closed:
            self._menu = None
