"""Play the board's firmware by its remote buttons, and pull the rounds, all apart from the box's own plays.

The firmware's paths are relative, so a game that is started in FOLDER keeps its settings, tally and log
there. Nothing on the board says to start there, and no pull looks there. So however the test is cut short,
the box's own game and files are as they were.
"""

from collections.abc import Sequence
from typing import NamedTuple

from dev.board.link import wait_for
from montybox.actions.pull import pull_stopped
from montybox.actions.user_interface import UserInterface
from montybox.archive import rounds
from montybox.archive.box.files import salvage
from montybox.archive.box.log import BoxLog
from montybox.archive.database import Archive
from montybox.archive.sources import ID_LETTERS, SCRIPTED
from montybox.device.box import Box
from montybox.device.feed import Status
from montybox.device.pico import LinkLost, Pico
from montybox.device.pico_files import PicoFiles
from montybox.device.settings import read_settings
from montybox.errors import MontyboxError
from montybox_fw.engine.course import STICK_BUTTON, SWITCH_BUTTON
from montybox_fw.formats import language, memory, settings
from montybox_fw.games import phases, rules

FOLDER = "board_test"
BOX_ID = ID_LETTERS[SCRIPTED] + "0" * 16  # Even a copy of the folder that is made by hand counts as scripted.
LONGEST_ROUND_MS = 20_000  # One takes about 8 s. If this program dies, the game ends by itself.
_BUTTONS = {rules.STICK: STICK_BUTTON, rules.SWITCH: SWITCH_BUTTON}

_SET_UP = """
import gc, os, sys
from time import ticks_diff, ticks_ms
sys.path.insert(0, "/")  # The firmware must still be found from the other folder.
from montybox_fw import loop
from montybox_fw.drivers import shelf
from montybox_fw.engine import signals
from montybox_fw.formats import feed

board = loop.Board()  # It is made here, where the box's wiring is.
board.buttons = []  # A real player's round must not be logged as scripted.
loop.Board = lambda: board
shelf.RESERVED_BYTES = 0  # The box's own log may take all of the rest.
read_byte, game_lamps, encode = board.usb.read_byte, signals.game_lamps, feed.encode
response_ms, was_ready = [], False

def timed_read_byte():
    global silent_at
    now = ticks_ms()
    if ticks_diff(now, began_at) > lifetime_ms:
        raise KeyboardInterrupt
    byte = read_byte()
    if not byte:
        silent_at = now
    return byte

def timed_game_lamps(course, *more):
    global was_ready
    if was_ready and course.held:
        response_ms.append(ticks_diff(ticks_ms(), silent_at))
    was_ready = course.phase == "ready"
    return game_lamps(course, *more)

def encode_for_no_page(status):
    status["last"], status["remote"] = "", False  # An open page would store the one, and play by the other.
    return encode(status)

board.usb.read_byte, signals.game_lamps, feed.encode = timed_read_byte, timed_game_lamps, encode_for_no_page

def play(folder, box_id, longest_ms):
    global began_at, lifetime_ms, heap_bytes
    board.id, began_at, lifetime_ms = box_id, ticks_ms(), longest_ms
    os.chdir(folder)
    try:
        loop.run()
    finally:
        os.chdir("/")
        gc.collect()
        heap_bytes = gc.mem_alloc()
        loop.app = None  # The next visit would take it for the box's own game.
"""


class Seen(NamedTuple):
    """A round, as the script pressed it and the live feed showed it."""

    pick: int
    opened: int
    choice: str
    won: bool


class Played(NamedTuple):
    rounds: list[Seen]
    tally: int  # how many rounds it counted at the end
    response_ms: list[int]
    heap_bytes: int


def make_folder(pico: Pico) -> None:
    """The game there has the box's own doors, display and language, and the classic host."""
    files = PicoFiles(pico)
    files.remove(FOLDER)
    stored = read_settings(files)
    stored.set_mode("classic")
    stored.values["remote"] = "on"
    files.replace(f"{FOLDER}/{settings.FILE}", stored.text())
    if words := salvage(files, language.FILE):
        files.replace(f"{FOLDER}/{language.FILE}", words)


def play(pico: Pico, script: Sequence[tuple[int, str]]) -> Played:
    """Start the game, play a round for each pick and choice, and stop it."""
    pico.run(_SET_UP)
    pico.launch(f"play({FOLDER!r}, {BOX_ID!r}, {len(script) * LONGEST_ROUND_MS})")
    try:
        _wait_for_phase(pico, "get ready", phases.READY)
        seen = []
        for pick, choice in script:
            seen.append(_play_round(pico, pick, choice))
            ready = _wait_for_phase(pico, "close its doors", phases.READY)
    except LinkLost:
        raise
    except MontyboxError:
        _stop_game(pico)
        raise
    _stop_game(pico)
    score = memory.Score(*ready["score"])
    return Played(seen, score.sticks + score.switches, *pico.ask("(response_ms, heap_bytes)"))


def pull(pico: Pico, archive: Archive) -> list[Seen]:
    """Pull the folder's log as `montybox pull` does a box's. Returns all the rounds in the archive."""
    pico.run(f"import os, sys; sys.path.insert(0, '/'); os.chdir({FOLDER!r})")
    files = PicoFiles(pico)
    box = Box(pico, files, BOX_ID, micropython="", log=BoxLog(files, BOX_ID))
    if box.log.files:
        pull_stopped(box, archive, "", UserInterface())
    pico.run("os.chdir('/')")
    stored = [row for log in rounds.boxes_by_log(archive) for row in rounds.of_log(archive, BOX_ID, log)]
    return [Seen(row.pick, row.opened, row.choice, row.as_round().won()) for row in stored]


def _play_round(pico: Pico, pick: int, choice: str) -> Seen:
    pico.order(str(pick).encode())
    offer = _wait_for_phase(pico, "answer a door's button", phases.OFFER)
    opened = [door for door in rules.DOORS if offer["doors"][door - 1] != rules.CLOSED]
    if len(opened) != 1 or pick in opened or rules.CAR in offer["doors"]:
        raise MontyboxError(f"After a pick of door {pick}, the doors were {', '.join(offer['doors'])}.")
    pico.order(str(_BUTTONS[choice]).encode())
    result = _wait_for_phase(pico, "show a result", phases.WON, phases.LOST)
    return Seen(pick, opened[0], choice, won=result["phase"] == phases.WON)


def _wait_for_phase(pico: Pico, what: str, *wanted: str) -> Status:
    status = wait_for(pico, what, *wanted)
    if status["box"] != BOX_ID:  # The next press would go to the box's own game, and be logged as real.
        raise MontyboxError("The board restarted by itself. Its power may have dipped.")
    return status


def _stop_game(pico: Pico) -> None:
    """Raises if it has crashed, which explains more than a wait that ran out."""
    pico.stop()
    if trace := salvage(PicoFiles(pico), f"{FOLDER}/{memory.CRASH_FILE}"):
        raise MontyboxError(f"The game crashed. {trace.decode(errors='replace')}")
