"""Wires the game to the board, one step at a time."""

from . import words
from .drivers.buttons import Buttons
from .drivers.buzzer import Buzzer
from .drivers.clock import read_utc
from .drivers.display import Display
from .drivers.doors import Doors
from .drivers.link import Link
from .drivers.store import Store
from .engine import course, layout, screens, signals
from .formats import feed
from .formats.memory import WARN_PERCENT, YEAR_2021
from .formats.record import Round
from .games import phases, rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .board import Board
    from .engine.exhibit import Exhibit
    from .engine.menu import Menu

STEP_MS = 5
MENU_HOLD_MS = 2000
SCREENSAVER_MS = 180_000


class App:
    def __init__(self, board: "Board") -> None:
        self.board = board
        self.store = Store(board)
        self._doors = Doors(board.servos, self.store.settings)
        # The first door closes while the rest starts. The first step is told how long that took.
        board.wait(0)
        self._doors.step(0, [rules.CLOSED] * 3)
        self.display = Display(board.i2c, board.canvas, self.store.settings.values["display"])
        self._buttons = Buttons(board.is_down)
        self._prize_signals = None
        if not board.servos or board.wiring.is_hinged():
            from .engine import prize_signals

            self._prize_signals = prize_signals
        self._buzzer = Buzzer(board.buzzer)
        self._link = Link(board.usb, self.status)
        self._menu: Menu | None = None
        self._exhibit: Exhibit | None = None
        self._start_game()
        self._recognise_clock()
        self._boot_clock, ticks = board.clocks()
        self._clock_is_utc = self.store.memory.trusts_clock(self._boot_clock, ticks)
        self._uptime_s = self._spare_ms = self._hold_ms = self._undrawn_ms = 0
        self._phase = ""
        self._lamps = 0
        self._score = self.store.memory.score(self._course.rule)
        self._voids = self.store.memory.voids.get(self._course.rule, 0)
        self._screen: list[str | int] = []
        self._drawn = layout.plain([""] * screens.ROWS)
        self._drawn_for: object = None  # what the screen was made from
        self._links_turn = False
        self._paused_ms = 0
        self._last_line = ""
        self._last_sealed = self.store.last_sealed

    def step(self, elapsed_ms: int) -> None:
        self._spare_ms += elapsed_ms
        self._uptime_s += self._spare_ms // 1000
        self._spare_ms %= 1000
        press = self._buttons.step(elapsed_ms, self._obey(self._link.take_order()))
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
        self._signal(press)
        self._doors.step(elapsed_ms, self._course.doors)
        self._buzzer.step(elapsed_ms)
        self.store.step(elapsed_ms, self._phase == phases.READY and not (press or self._buttons.settling))
        # The link and the display are slow, so they take turns, and both give way to a press.
        self._undrawn_ms += elapsed_ms
        if not self._buttons.settling:
            if self.board.lights:
                self.board.lights.step(elapsed_ms, self._phase, self._score)
            self._links_turn = not self._links_turn
            if self._links_turn:
                self._link.step()
            else:
                self.display.step(self._undrawn_ms, self._drawn)
                self._undrawn_ms = 0

    def status(self) -> "dict[str, object]":
        """Only what someone standing at the box could see."""
        return {
            "box": self.board.id,
            "log": self.store.log.id,
            "rule": self._course.rule,
            "phase": self._phase,
            "doors": self._doors.positions,
            "lamps": self._lamps,
            "lights": self.board.lights.status() if self.board.lights else None,
            "screen": self._screen,
            "score": self._score.numbers(),
            "voids": self._voids,
            "full": self.store.memory.percent_full,
            "envelope": self.store.envelope.id if self.store.envelope.left() else "",
            "last": self._last_line,
            "sealed": self._last_sealed,
            "remote": self.store.settings.is_on("remote"),
            "lesson": self.store.running_lesson(),
            "paused": self._paused_ms > 0 and self._phase in phases.AWAITING_A_PLAYER,
        }

    def screen(self) -> "list[str | int]":
        if self._menu:
            return list(self._menu.lines())
        return self._game_screen().rows()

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

    def _game_screen(self) -> screens.Screen:
        play, store = self._course, self.store
        news = self._prize_signals.row_telling(play, self._doors.showing) if self._prize_signals else ""
        news = news or screens.envelope_row(play, store.envelope, store.sealed)
        warning = self._warning()
        return screens.Screen(
            play, self._score, (warning or news) if play.phase == phases.READY else (news or warning)
        )

    def _warning(self) -> str:
        if self._exhibit:  # A visitor could do nothing about it.
            return ""
        if self.board.wiring.faults:
            return words.say(words.WIRING_DAMAGED)
        return screens.warning(self.store.memory.percent_full, bool(self.store.settings.faults))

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

    def _signal(self, press: int) -> None:
        play, store = self._course, self.store
        if self._menu:
            phase, lamps = phases.MENU, self._menu.lamps()
        else:
            is_nearly_full = store.memory.percent_full >= WARN_PERCENT and not self._exhibit
            phase, lamps = play.phase, signals.game_lamps(play, is_nearly_full)
            if self._prize_signals:
                lamps = self._prize_signals.lamps_telling(play, self._doors.showing, lamps)
        if lamps != self._lamps:
            self._lamps = lamps
            self.board.show_lamps(lamps)
        is_idle = phase == phases.READY and (self._exhibit or play.phase_ms > SCREENSAVER_MS)
        drift = 1 + self._uptime_s // layout.DRIFT_S if is_idle else 0
        showing = self._prize_signals and list(self._doors.showing)
        made_from = (phase, drift, play.caption, showing, store.memory.percent_full)
        if made_from == self._drawn_for and not press:
            return
        if phase != self._phase and phase in signals.CUES and store.settings.is_on("sound"):
            self._buzzer.play(signals.CUES[phase])
        if phase != phases.REVEAL:  # The score would tell the result before the door does.
            self._score, self._voids = store.memory.score(play.rule), store.memory.voids.get(play.rule, 0)
        if phase in (phases.WON, phases.LOST, phases.VOID, phases.CLOSING):
            # It says where the car was, so it waits until the round is over.
            self._last_line, self._last_sealed = store.log.last_line, store.last_sealed
        if phase == phases.CLOSING:
            store.sealed = 0
        self._phase, self._drawn_for = phase, made_from
        if self._menu:
            self._screen, self._drawn = self.screen(), layout.plain(self._menu.lines())
        else:
            screen = self._game_screen()
            self._screen, self._drawn = screen.rows(), layout.of_the_game(screen, phase, drift)
