"""Any run of ordinary bad luck, over two emulated boxes and two archives.

Every round that a box shows ends in an archive exactly once, or is counted as missing or unlogged. The one
exception is a restore, which wipes out the rounds since the backup and the box's memory of them.
"""

import json
import shutil
import sys
import tempfile
import time
from contextlib import closing, nullcontext
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from montybox.archive.box.log import BoxLog
from montybox.device.pico import Pico
from montybox.device.settings import read_memory
from tests.rig.boxes import (
    SMALL_ROOM,
    archived,
    command,
    install_first_release,
    small_pico,
    wrong_clock,
)
from tests.rig.player import SWITCH, finish_round, reach_offer

# The firmware's own store, without the minutes that buttons and servos would take.
_BUSY_DAY = """
from montybox_fw.board import Board
from montybox_fw.drivers.store import Round
from montybox_fw.drivers.store import Store
store, played, logged = Store(Board()), Round("ignorant", 1), []
played.pick, played.opened, played.choice, played.uptime = 2, 3, "switch", 345678
for played.tenths in range({}, {}):
    if store.log.append(played):
        logged.append(played.seq)
    else:
        store.memory.unlogged = (store.memory.unlogged[0] or "5eed", store.memory.unlogged[1] + 1)
store._save_memory()
"""
either = st.integers(0, 1)


@dataclass
class Life:
    """A box and the truth about it. A round is known by its thinking time, which is never the same twice."""

    pico: object
    numbers: dict = field(default_factory=dict)  # thinking time: log and number
    destroyed: set = field(default_factory=set)  # may have been in a dead block or a deleted segment
    unlogged: int = 0
    backup: tuple = ()
    is_damaged: bool = False
    was_restored: bool = False
    is_old: bool = False


class BadLuck(RuleBasedStateMachine):
    steps_run = 0

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.dbs = [self.folder / f"{name}.sqlite" for name in "ab"]
        self.lives, self.shown, self.labels = [], set(), {}
        self.reported_unlogged = {}
        self.pauses, self.next_tenths, self.classes = count(1), 1000, count(1)
        self.clock = nullcontext()

    @initialize(boxes=st.integers(1, 2), old=st.booleans())
    def unpack(self, boxes, old):
        for number in range(boxes):
            pico = small_pico(self.folder / str(number), SMALL_ROOM + 12, serial_number=f"{number:016x}")
            self.lives.append(Life(pico, is_old=old and not number))
            (install_first_release(pico) if self.lives[-1].is_old else pico).plug_in().wait_until_ready()
            self.busy_day(number, 700)

    def life(self, box):
        BadLuck.steps_run += 1
        return self.lives[box % len(self.lives)]

    @rule(box=either, pick=st.integers(1, 3))
    def play(self, box, pick):
        life = self.life(box)
        before = read_memory(life.pico.image).written
        opened = reach_offer(life.pico, pick)
        life.pico.run(400 * next(self.pauses))
        life.pico.press(SWITCH)
        car = finish_round(life.pico)
        log = BoxLog(life.pico.image)
        if log.memory.written == before:
            life.unlogged += 1
            return
        last = log.segment(log.growing()[0]).rounds[-1]
        assert (last.car, last.pick, last.opened) == (car, pick, opened)
        life.numbers[last.tenths] = log.memory.written
        self.shown.add(last.tenths)

    @rule(box=either, rounds=st.sampled_from([40, 700, 1400]))
    def busy_day(self, box, rounds):
        life, first = self.life(box), self.next_tenths
        self.next_tenths += rounds
        with closing(Pico(life.pico.port)) as link:
            link.stop()
            link.forget()
            link.run(_BUSY_DAY.format(first, first + rounds))
            log, logged = link.ask("(store.log.id, (len(logged), logged[:1]))")
        numbers = {first + index: (log, logged[1][0] + index) for index in range(logged[0])}
        life.numbers |= numbers
        life.unlogged += rounds - len(numbers)
        self.shown |= numbers.keys()
        life.pico.power_cycle()

    @rule(box=either, in_mid_round=st.booleans())
    def cut_the_power(self, box, in_mid_round):
        if in_mid_round:
            reach_offer(self.life(box).pico, 1)
        self.life(box).pico.power_cycle()

    @rule(box=either)
    def back_up(self, box):
        life = self.life(box)
        life.backup = (life.pico.image.path.read_bytes(), dict(life.numbers), life.is_damaged, life.is_old)

    @rule(box=either)
    def restore(self, box):
        life = self.life(box)
        if life.backup:
            life.pico.unplug()
            image, numbers, life.is_damaged, life.is_old = life.backup
            life.pico.image.path.write_bytes(image)
            life.numbers, life.was_restored = dict(numbers), True
            life.pico.plug_in().wait_until_ready()

    @rule(box=either, segment=st.integers(-1, 2), block=st.none() | st.integers(0, 7))
    def damage_a_block_or_delete_a_segment(self, box, segment, block):
        life = self.life(box)
        log = BoxLog(life.pico.image)
        # The first release starts a new log when it finds no segment, and forgets how far the last one got.
        files = [file for file in log.files if not (life.is_old and block is None and file in log.growing())]
        if life.is_damaged or not files:
            return
        file = files[segment % len(files)]
        life.destroyed |= {played.tenths for played in log.segment(file).rounds}
        life.pico.unplug()
        if block is None:
            life.pico.image.remove(file.path)
        else:
            life.is_damaged = life.pico.image.kill_block(file.path, block % (file.size // 4096 + 1))
        life.pico.plug_in().wait_until_ready()

    @rule(utc=st.sampled_from([None, 1000, 1_460_000_000]))
    def set_the_clock(self, utc):
        self.clock = wrong_clock(utc) if utc else nullcontext()

    @rule(box=either)
    def flash(self, box):
        life = self.life(box)
        if life.is_damaged:  # as flash itself would advise
            self.pull(box, 0)
        with self.clock:
            command("flash", "--device", life.pico.port)
        life.is_old = False
        life.pico.wait_until_ready()

    @rule(box=either, archive=either)
    def pull(self, box, archive):
        life, db, label = self.life(box), self.dbs[archive], f"class {next(self.classes)}"
        with self.clock:
            pulled = json.loads(
                command("pull", "--device", life.pico.port, "--db", db, "--label", label, "--json")
            )
        life.pico.wait_until_ready()
        life.is_damaged = False
        rows = archived(db, "tenths, log, seq, label, utc, box")
        held, numbers = {row[0] for row in rows}, {(log.rstrip("x"), seq) for _, log, seq, *_ in rows}
        assert len(held) == len(rows), "a round is stored twice"
        assert held <= self.shown, "a round was invented"
        assert all(not row[4] or abs(row[4] - time.time()) < 400_000 for row in rows), "a date was invented"

        anywhere = {tenths for each in self.dbs if each.exists() for tenths in archived(each, "tenths")}
        assert life.numbers.keys() - life.destroyed <= anywhere, "a round that could be read is in no archive"
        absent = {number for tenths, number in life.numbers.items() if number not in numbers}
        assert pulled["missing"] >= len(absent), "a round is neither stored nor counted"
        key = (life.pico.port, archive)
        self.reported_unlogged[key] = self.reported_unlogged.get(key, 0) + pulled["unlogged"]
        if not life.was_restored:
            assert self.reported_unlogged[key] == life.unlogged
            assert absent == {number for tenths, number in life.numbers.items() if tenths not in held}
            for tenths, _, _, given, *_ in rows:
                assert tenths not in life.numbers or self.labels.setdefault(tenths, given) == given

    def teardown(self):
        try:
            if sys.exception() is None and self.lives:
                self.settle_up()
        finally:
            for life in self.lives:
                life.pico.unplug()
            shutil.rmtree(self.folder)

    def settle_up(self):
        for box in range(len(self.lives)):
            self.pull(box, 0)
        if self.dbs[1].exists():
            both = {tenths for db in self.dbs for tenths in archived(db, "tenths")}
            command("import", self.dbs[1], "--db", self.dbs[0])
            assert sorted(archived(self.dbs[0], "tenths")) == sorted(both)


def run_bad_luck(lives, steps, machine=BadLuck):
    """Returns the number of steps that were run. Shrinking a failure would take hours."""
    machine.steps_run = 0
    options = {"derandomize": True, "deadline": None, "database": None, "phases": [Phase.generate]}
    run_state_machine_as_test(
        machine,
        settings=settings(
            max_examples=lives, stateful_step_count=steps, suppress_health_check=list(HealthCheck), **options
        ),
    )
    return machine.steps_run
