"""The checks, in the order in which they are run, and their limits. See docs/reliability.md."""

from pathlib import Path

from dev.board import draws, scripted_game
from dev.board.link import stopped
from dev.board.report import Check, Report
from dev.board.restart import restart
from dev.board.scripted_game import Seen
from dev.board.watchdog import try_the_stop
from montybox.actions.flash import Blank, flash
from montybox.actions.user_interface import UserInterface
from montybox.actions.visiting import NOT_RUNNING, visiting
from montybox.archive.database import Archive, blank_archive
from montybox.device.pico import patience_s
from montybox.device.ports import find_port
from montybox.device.turns import turn_at
from montybox_fw.games.rules import STICK, SWITCH

START_UP_LIMIT_MS = 2000
RESPONSE_LIMIT_MS = 30
HEAP_LIMIT_BYTES = 110_000
DRAWS = 30_000
DRAWS_AFTER_FIRST_RESET = 200
BEFORE_RESET, AFTER_RESET = [(1, SWITCH), (2, STICK)], [(3, SWITCH)]  # each round's pick and choice
_MODEL_AND_VERSION = "sys.implementation._machine + ', ' + sys.version.split('; ')[-1]"


def run_checks(device: str, report: Report, ui: UserInterface) -> None:
    checks = _Checks(device, report, ui)
    try:
        with report.attempting(Check.FLASH):
            checks.flash()
        # An open page keeps off the port for as long as this has its turn.
        with report.attempting(Check.PLAY), turn_at(find_port(device), 3 * patience_s()):
            checks.try_the_board()
    finally:
        with report.attempting(Check.TIDY):
            checks.tidy()


class _Checks:
    def __init__(self, device: str, report: Report, ui: UserInterface) -> None:
        self._device, self._report, self._ui = device, report, ui
        self._seen: list[Seen] = []
        self._start_ups_ms: list[int] = []

    def flash(self) -> None:
        self._ui.tell("Flashing. The doors will move during the test. Leave the board alone until it ends.")
        flash(self._device, self._ui, Path(), Blank())
        self._report.judge(Check.FLASH, True, "The firmware was copied and verified, and the game started.")

    def try_the_board(self) -> None:
        attempting = self._report.attempting
        earlier_draws = later_draws = ""
        with blank_archive() as archive:  # It is in memory, and never saved.
            with attempting(Check.PLAY):
                self._play()
            if self._seen:
                with attempting(Check.PULL):
                    self._pull(archive)
            with attempting(Check.START_UP):
                self._restart()
            with attempting(Check.FRESH_DRAWS):
                earlier_draws = self._draw(DRAWS_AFTER_FIRST_RESET)
            if self._seen and self._start_ups_ms:
                with attempting(Check.RESTART):
                    self._play_on(archive)
        if self._start_ups_ms:
            with attempting(Check.START_UP):
                self._restart()
        with attempting(Check.BIAS):
            later_draws = self._draw(DRAWS)
            self._judge_draws(later_draws)
        if earlier_draws and later_draws and len(self._start_ups_ms) == 2:
            self._compare_starts(earlier_draws, later_draws)
        with attempting(Check.WATCHDOG):
            self._ui.tell("Starting and stopping the watchdog.")
            self._report.judge(Check.WATCHDOG, *try_the_stop(self._device))

    def tidy(self) -> None:
        with visiting(self._device, self._ui, warn_if_stopped=False) as box:
            box.files.remove(scripted_game.FOLDER)
        ending = "The box's own game is running." if box.running else NOT_RUNNING
        self._report.judge(Check.TIDY, box.running, f"The scripted rounds are deleted. {ending}")

    def _play(self) -> None:
        self._ui.tell("Playing.")
        with stopped(self._device) as pico:
            self._report.board = pico.ask(_MODEL_AND_VERSION, first="import sys")
            scripted_game.make_folder(pico)
            played = scripted_game.play(pico, BEFORE_RESET)
        self._seen = played.rounds
        self._report.judge(
            Check.PLAY,
            played.tally == len(self._seen),
            f"{len(self._seen)} rounds were played by the remote buttons. The tally counted {played.tally}.",
        )
        self._report.judge(
            Check.HEAP,
            played.heap_bytes <= HEAP_LIMIT_BYTES,
            f"{played.heap_bytes:,} bytes, limit {HEAP_LIMIT_BYTES:,}. In use after those rounds and a "
            "garbage collection, with the test's own few lines and no envelope.",
        )
        self._report.judge(
            Check.RESPONSE,
            max(played.response_ms) <= RESPONSE_LIMIT_MS,
            f"{_listed(played.response_ms)} ms, limit {RESPONSE_LIMIT_MS}. By the board's clock, from the "
            "game's last look at the port before a remote pick, until it chose the lamp. USB is left out.",
        )

    def _pull(self, archive: Archive) -> None:
        with stopped(self._device) as pico:
            stored = scripted_game.pull(pico, archive)
        self._report.judge(Check.PULL, stored == self._seen, self._compared_with_seen(stored))

    def _restart(self) -> None:
        self._ui.tell("Resetting the board.")
        self._start_ups_ms.append(restart(self._device))
        self._report.judge(
            Check.START_UP,
            max(self._start_ups_ms) <= START_UP_LIMIT_MS,
            f"{_listed(self._start_ups_ms)} ms, limit {START_UP_LIMIT_MS}. By the board's clock, from its "
            "start after a reset, until the box's own game was ready with its doors closed.",
        )

    def _play_on(self, archive: Archive) -> None:
        self._ui.tell("Playing again.")
        with stopped(self._device) as pico:
            played = scripted_game.play(pico, AFTER_RESET)
            stored = scripted_game.pull(pico, archive)
        self._seen += played.rounds
        self._report.judge(
            Check.RESTART,
            played.tally == len(self._seen) and stored == self._seen,
            f"After a reset and another round, the tally counted {played.tally} of {len(self._seen)}. "
            + self._compared_with_seen(stored),
        )

    def _compared_with_seen(self, stored: list[Seen]) -> str:
        if stored == self._seen:
            return f"The archive held the {len(stored)} rounds once, as the live feed had shown them."
        return f"The live feed showed {self._seen}, but the pull gave {stored}."

    def _draw(self, count: int) -> str:
        self._ui.tell(f"Drawing {count:,} cars.")
        with stopped(self._device) as pico:
            return draws.draw(pico, count, self._ui)

    def _judge_draws(self, drawn: str) -> None:
        alarm = f"A fair board fails once in {1 / draws.FALSE_ALARM:,.0f} runs at most."
        p, counts = draws.bias_p(drawn), _listed(draws.door_counts(drawn))
        self._report.judge(
            Check.BIAS,
            p > draws.FALSE_ALARM,
            f"Of {len(drawn):,} draws, the doors had {counts}: p = {p:.2g}. {alarm}",
        )
        p, repeats = draws.dependence_p(drawn), draws.repeats_itself(drawn)
        self._report.judge(
            Check.DEPENDENCE,
            p > draws.FALSE_ALARM and not repeats,
            f"For draws 1 to {draws.FARTHEST_APART} apart, p = {p:.2g}. "
            f"{'A' if repeats else 'No'} stretch of {draws.STRETCH} came twice. {alarm}",
        )

    def _compare_starts(self, earlier: str, later: str) -> None:
        shared = draws.share_a_stretch(earlier, later)
        self._report.judge(
            Check.FRESH_DRAWS,
            not shared,
            f"{'A' if shared else 'No'} stretch of {draws.STRETCH} draws after one reset came again after "
            "the next.",
        )


def _listed(numbers: list[int]) -> str:
    return " / ".join(f"{number:,}" for number in numbers)
