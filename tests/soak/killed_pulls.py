"""Kill `pull` at a chosen step: any write to the port, or any stage of a transaction in the archive."""

import json
import subprocess
import sys

from montybox.device.settings import read_memory
from tests.rig.boxes import archived, fill_log, flashed_pico
from tests.rig.player import play_round

ROUNDS = 600  # two segments
_DYING_PULL = """
import os, serial, sqlite3, sys
fatal, steps = int(sys.argv.pop(1)), []
def step(name):
    steps.append(name)
    if len(steps) == fatal:
        os.kill(os.getpid(), 9)
def statement(sql):
    if not sql.startswith("INSERT INTO rounds") or ", 300, " in sql:
        step(sql.split()[0])
write, connect = serial.Serial.write, sqlite3.connect
serial.Serial.write = lambda port, data: step("port") or write(port, data)
def traced(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.set_trace_callback(statement)
    return connection
sqlite3.connect = traced
from montybox.cli import montybox
montybox(standalone_mode=False)
print(*steps)
"""


def steps_of_a_pull(folder):
    with _played_pico(folder) as pico:
        return _pull(pico, folder / "plays.sqlite", 0).stdout.splitlines()[1].split()


def check_kill(step, folder):
    """False if the pull finished before that step. How many it takes varies a little with its timing."""
    db = folder / "plays.sqlite"
    with _played_pico(folder) as pico:
        first = _pull(pico, db, step)
        if first.returncode == 0:
            return False
        assert first.returncode == -9, first.stderr
        confirmed = read_memory(pico.image).pulled[1]
        second = _pull(pico, db, 0)
        assert (second.returncode, second.stderr) == (0, "")
        new = json.loads(second.stdout.splitlines()[0])["new"]
        assert new in (0, ROUNDS), "part of a pull was stored"
        assert not (confirmed and new), "the box was told too soon"
        assert archived(db) == list(range(1, ROUNDS + 1))
        play_round(pico.wait_until_ready())
    return True


def _played_pico(folder):
    pico = flashed_pico(folder)
    fill_log(pico, ROUNDS)
    return pico.plug_in()


def _pull(pico, db, fatal_step):
    command = [
        sys.executable,
        "-c",
        _DYING_PULL,
        str(fatal_step),
        "pull",
        "--json",
        "--device",
        pico.port,
        "--db",
        db,
    ]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)
