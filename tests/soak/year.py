"""Fill the log with a museum's rounds, by the firmware's own code, and then read all of them back."""

import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from montybox.device.pico import Pico
from montybox_fw.formats import record
from tests.rig import visitors
from tests.rig.boxes import archived, command, flashed_pico

# The box is idle only once a day, and is started again each morning.
_A_DAY = """
from montybox_fw.board import Board
from montybox_fw.drivers.store import Store
board, rounds = Board(), visitors({!r})
def a_day():
    store, checks = Store(board), ""
    for _ in range(ROUNDS_A_DAY):
        played = next(rounds)
        if not store.log.append(played):
            break
        checks += store.log.last_line[-4:]
    while store.log.shelf.chores:
        store.log.shelf.do_a_chore()
    store.clear_score()  # This saves the memory.
    return checks, store.memory.percent_full
"""
_CHECK_LETTERS = 4


@dataclass
class Year:
    rounds: int
    percent_error: float  # the most by which the box was wrong about how full it was
    pull_s: float


def fill_and_pull(folder, blocks, rule):
    db, checks, gauge = folder / "plays.sqlite", "", []
    with flashed_pico(folder, blocks) as pico:
        with closing(Pico(pico.plug_in().port)) as link:
            link.stop()
            link.forget()
            link.run(Path(visitors.__file__).read_text() + _A_DAY.format(rule))
            while (day := link.ask("a_day()"))[0]:
                checks += day[0]
                gauge.append((len(checks), day[1]))
        pico.power_cycle()
        started = time.monotonic()
        command("pull", "--device", pico.port, "--db", db)
        pull_s = time.monotonic() - started
        assert "".join(record.encode(played)[-_CHECK_LETTERS:] for played in pico.image.rounds()) == checks
        command("flash", "--device", pico.port)
    rounds = len(checks) // _CHECK_LETTERS
    assert archived(db) == list(range(1, rounds + 1))
    return Year(rounds, max(abs(100 * so_far / len(checks) - percent) for so_far, percent in gauge), pull_s)
