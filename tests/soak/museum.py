"""Months in a museum: hostile presses, tick wraps, power cuts, a full flash and pulls."""

import json
import subprocess
import sys
from dataclasses import dataclass, field

from montybox.virtual.circuit import TICKS_PERIOD
from tests.rig.boxes import archived, fill_log, flashed_pico
from tests.rig.image import BLOCK_BYTES

ERASES_RATED = 100_000  # for each block of a W25Q16JV
ROUNDS_A_DAY = 1000


@dataclass
class Stay:
    shown: int = 0
    pulled: int = 0
    unlogged: int = 0
    boots: int = 0
    wraps: int = 0
    heaps: list = field(default_factory=list)  # at the start and the end of each boot
    reads_a_round: list = field(default_factory=list)
    erases: list = field(default_factory=list)

    def years(self):
        """Until the most worn block reaches its rating."""
        return ERASES_RATED / max(self.erases) * self.shown / ROUNDS_A_DAY / 365


def stay_in_a_museum(pico, db, shifts, rounds_a_shift, pull_after):
    stay = Stay(erases=[0] * (pico.image.path.stat().st_size // BLOCK_BYTES))
    with pico:
        logged_before = len(pico.image.rounds())
        for shift in range(1, shifts + 1):
            _play_a_shift(pico, stay, shift, rounds_a_shift)
            if shift in pull_after or shift == shifts:
                stay.unlogged += _montybox("pull", "--device", pico.port, "--db", db)["unlogged"]
        assert pico.image.read("crashes.txt") is None

    choices = archived(db, "choice")[logged_before:]
    stay.pulled = len(choices) - choices.count("left")
    assert archived(db) == list(range(1, logged_before + len(choices) + 1))
    # A round that is abandoned shows no result, and counts as unlogged too.
    assert 0 <= stay.pulled + stay.unlogged - stay.shown <= stay.unlogged / 100
    # The packer comes and goes, but anything that each round left behind would take 32 bytes or more.
    assert all(end <= start + 8 * rounds_a_shift for start, end in stay.heaps), stay.heaps
    group = next(group for group in _montybox("report", "--db", db)["groups"] if group["host"] == "classic")
    assert {check["verdict"] for check in group["audit"].values()} == {"pass"}, group["audit"]
    return stay


def reads_of_boots(folder, logged, boots=90):
    """A boot's reads rise and fall by half from one round to the next, as littlefs fills and tidies a
    folder's block. So it takes many boots, a round apart, to see what the log's length adds.
    """
    with flashed_pico(folder) as pico:
        fill_log(pico, logged)
        pico.plug_in().wait_until_ready()
        reads = []
        for seed in range(boots):
            pico.run_monkey(seed, 1)
            reads.append(pico.power_cycle().done["flash_reads"])
    return reads


def _play_a_shift(pico, stay, seed, rounds):
    pico.power_cycle(at_ms=TICKS_PERIOD - 100_000 - 7919 * seed)
    warm = pico.run_monkey(2 * seed, 10)
    end = pico.run_monkey(2 * seed + 1, rounds - 10)
    stay.shown += warm["results_shown"] + end["results_shown"]
    stay.boots += 1
    stay.wraps += end["ms"] // TICKS_PERIOD
    stay.heaps.append((warm["heap"], end["heap"]))
    stay.reads_a_round.append((end["flash_reads"] - warm["flash_reads"]) // (rounds - 10))
    stay.erases = [before + now for before, now in zip(stay.erases, end["erases"], strict=True)]


def _montybox(*arguments):
    command = [sys.executable, "-m", "montybox", *arguments, "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
