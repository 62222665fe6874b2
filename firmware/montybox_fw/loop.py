"""Runs the app for ever, through crashes. An exhibit also has a watchdog, for as long as this runs."""

import gc
import io
import sys

from . import formats, words
from .app import STEP_MS, App
from .board import Board, uninterrupted
from .formats import language
from .formats.memory import CRASH_FILE

FIRST_PAUSE_MS = 1000
LONGEST_PAUSE_MS = 60_000
SOUND_RUN_S = 600
CRASH_NOTES_BYTES = 3000
HUNG = "The game hung, and the watchdog restarted the box.\n"

# `pull` looks here after it has stopped the game.
app: "App | None" = None


def run() -> None:
    board = Board()
    # The wiring is checked only once, and the checks would take 3 kB of the heap for good.
    if sys.modules.pop("montybox_fw.formats.wiring_checks", None):
        delattr(formats, "wiring_checks")
    pause_ms = FIRST_PAUSE_MS
    try:
        while True:
            started_s = board.clocks()[0]
            try:
                _play(board)
            except Exception as error:
                board.quiet()
                _note_crash(board, error)
            if board.clocks()[0] - started_s > SOUND_RUN_S:
                pause_ms = FIRST_PAUSE_MS
            for _ in range(pause_ms // STEP_MS):
                board.wait(STEP_MS)
                board.usb.read_byte()
            pause_ms = min(2 * pause_ms, LONGEST_PAUSE_MS)
    finally:
        try:
            uninterrupted(lambda: _shut_down(board))
        except KeyboardInterrupt:  # Some tools send a second Ctrl-C, which may come before they are held off.
            uninterrupted(lambda: _shut_down(board))


def _shut_down(board: Board) -> None:
    if board.watchdog:
        board.watchdog.stop()
    board.quiet()
    if app:
        app.outputs.display.turn_off()


def _play(board: Board) -> None:
    global app
    app = None
    _load_language(board)
    app = App(board)
    if app.store.settings.is_on("exhibit") and not board.watchdog:
        _fit_watchdog(board)
    gc.threshold(-1)  # From here on, frequent tidying would keep presses waiting. See `__init__.py`.
    gc.collect()
    while True:
        app.step(board.wait(STEP_MS))


def _load_language(board: Board) -> None:
    chosen = language.Language(board.flash.read(language.FILE, 0, language.LONGEST_FILE))
    words.translate, words.letters = chosen.translator(), chosen.letters


def _fit_watchdog(board: Board) -> None:
    board.fit_watchdog()
    if board.watchdog and board.watchdog.has_fired:
        _note(board, HUNG.encode())


def _note_crash(board: Board, error: Exception) -> None:
    trace = io.StringIO()
    sys.print_exception(error, trace)
    _note(board, trace.getvalue().encode())


def _note(board: Board, note: bytes) -> None:
    notes = board.flash.read(CRASH_FILE) or b""
    # A fault that repeats is noted once, to spare the flash.
    if note not in notes and len(notes) < CRASH_NOTES_BYTES:
        try:
            board.flash.replace(CRASH_FILE, notes + note)
        except OSError:
            pass
