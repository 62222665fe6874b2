"""Any buttons, at any times, in any game, with the power cut whenever Hypothesis likes."""

import random
import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from montybox.archive.box.segment import read_segment
from montybox.device.changes import apply_changes
from montybox.live.settings import change_named
from montybox.virtual.box import VirtualBox
from montybox_fw.games import MODES, rules
from montybox_fw.games.mystery import host_behind, is_mystery
from tests.rig import pins
from tests.rig.player import CLOSED, wait_for
from tests.rig.rules import host_opens

STEP_MS = 20


class WatchedBox(VirtualBox):
    """Checks at every step what must hold at every step."""

    results_shown = 0

    def run(self, ms):
        for _ in range(-(-ms // self.step_ms)):
            before, phase_before = list(self.circuit.last_pulse_us), self.app.status()["phase"]
            super().run(self.step_ms)
            moves = [(before[gpio], self.circuit.last_pulse_us[gpio]) for gpio in pins.SERVOS]
            assert sum(old != new for old, new in moves) <= 1, "one servo at a time"
            assert all(new == 0 or 650 <= new <= 2350 for _, new in moves)
            status = self.app.status()
            assert all(len(row) <= 16 for row in status["screen"] if isinstance(row, str))
            if status["phase"] != phase_before and status["phase"] in ("won", "lost", "void"):
                self.results_shown += 1
                self._check_result(self.rounds()[-1], status["phase"])

    def rounds(self):
        names = sorted(self.files.sizes("log"))
        return [
            played for name in names for played in read_segment(name, self.files.read(f"log/{name}")).rounds
        ]

    def _check_result(self, logged, phase):
        assert phase == ("void" if logged.choice == "void" else "won" if logged.won() else "lost")
        if logged.rule == "bertrand":
            assert (self.doors()[logged.pick - 1] == logged.first) == (
                logged.won() == (logged.choice == "stick")
            )
        else:
            prizes = ["car" if door == logged.car else "goat" for door in rules.DOORS]
            assert all(door in ("closed", prize) for door, prize in zip(self.doors(), prizes, strict=True))
            assert ("car" in self.doors()) == (logged.won() or logged.opened == logged.car)


class AnyPresses(RuleBasedStateMachine):
    @initialize(mode=st.sampled_from(MODES), seed=st.integers(0, 1000))
    def switch_on(self, mode, seed):
        self.folder = tempfile.TemporaryDirectory()
        self.box = WatchedBox(Path(self.folder.name), step_ms=STEP_MS, urandom=random.Random(seed).randbytes)
        apply_changes(self.box.files, change_named(mode))
        self.box.restart()

    @rule(buttons=st.sets(st.integers(1, 5)), ms=st.sampled_from([1, 40, 300, 2500]))
    def hold(self, buttons, ms):
        self.box.hold(*buttons)
        self.box.run(ms)

    @rule(buttons=st.lists(st.integers(1, 5), min_size=1, max_size=6), ms=st.sampled_from([0, 1200, 3500]))
    def press(self, buttons, ms):
        for button in buttons:
            self.box.press(button)
            self.box.run(ms)

    @rule()
    def cut_the_power(self):
        self.box.restart()

    @invariant()
    def the_log_holds_legal_rounds_and_every_result(self):
        rounds = self.box.rounds()
        assert [played.seq for played in rounds] == list(range(1, len(rounds) + 1))
        assert sum(played.choice != "left" for played in rounds) >= self.box.results_shown
        for played in rounds:
            if played.rule != "bertrand":
                host = host_behind(played.rule) if is_mystery(played.rule) else played.rule
                assert played.opened in {host_opens(host, played.car, played.pick, coin) for coin in (0, 1)}
                assert not played.opened or played.opened != played.pick

    def teardown(self):
        """Left alone, the box always comes back to its start."""
        if hasattr(self, "box"):
            with self.folder:
                self.box.hold()
                wait_for(self.box, lambda: self.box.app.status()["phase"] == "ready", 70_000, 500)
                assert self.box.doors() == CLOSED


TestAnyPresses = AnyPresses.TestCase
TestAnyPresses.settings = settings(max_examples=50, stateful_step_count=20)
