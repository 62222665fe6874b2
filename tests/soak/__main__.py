"""`make soak`: every cut point, every killed pull, bad luck, and 100,000 rounds.

Name parts to run only those.
"""

import sys
import tempfile
from pathlib import Path
from statistics import mean

from tests.rig.boxes import flashed_pico
from tests.rig.image import PICO_BLOCKS, PICO_W_BLOCKS
from tests.soak import bad_luck, killed_pulls, lesson_luck, museum, plugged_in, power_cuts, year

LEAST_CUT_POINTS = 2000
# littlefs walks the whole flash now and then to find free blocks, and more often as they get fewer.
MOST_GROWTH = 1.5


def cuts(folder):
    total = 0
    for scenario in power_cuts.SCENARIOS:
        recording = power_cuts.record(scenario, folder / scenario.__name__, count=80)
        for index, tear in recording.cut_points():
            try:
                power_cuts.check_cut(recording, index, tear, folder)
            except AssertionError as error:
                error.add_note(f"in {recording.name}, operation {index}, {tear}")
                raise
        total += len(recording.cut_points())
        print(f"Power cuts in {recording.name}: {len(recording.cut_points())} cut points, all survived.")
    assert total >= LEAST_CUT_POINTS
    print(f"{total:,} cut points in all.")


def kills(folder):
    killed = 0
    while killed_pulls.check_kill(killed + 1, folder / str(killed)):
        killed += 1
    assert killed > killed_pulls.steps_of_a_pull(folder / "whole").index("COMMIT")
    print(f"A pull was killed at each of its {killed} steps, and the next one was whole.")


def luck(_folder):
    steps = bad_luck.run_bad_luck(lives=40, steps=30)
    print(f"{steps:,} steps of bad luck in 40 runs: every round was stored once or counted.")


def lessons(_folder):
    steps = bad_luck.run_bad_luck(lives=20, steps=40, machine=lesson_luck.LessonLuck)
    print(f"{steps:,} steps of bad luck with the page open, in 20 runs: every round was under its own class.")


def plugged(folder):
    room = plugged_in.stay_plugged_in(folder, rounds=700)
    print(f"700 rounds on a box whose log holds {room}: all were stored, and its game was never stopped.")


def rounds(folder):
    # The long wait for the first pull fills the flash, since these players leave no time to pack.
    stay = museum.stay_in_a_museum(
        flashed_pico(folder), folder / "plays.sqlite", 50, 2000, pull_after=range(15, 50, 5)
    )
    assert stay.unlogged
    print(
        f"{stay.shown:,} results shown: {stay.pulled:,} pulled once, {stay.unlogged:,} counted as unlogged."
    )
    print(f"{stay.boots} power cuts and {stay.wraps} tick wraps. No crash, and the audit passes.")
    print(f"The heap grew by at most {max(end - start for start, end in stay.heaps)} bytes within a boot.")
    print(
        f"{sum(stay.erases) / stay.shown:.2f} erases a round, and {max(stay.erases)} of the most worn block:"
    )
    print(f"{stay.years():.0f} years at {museum.ROUNDS_A_DAY:,} rounds a day.")
    # The log is full from the fifteenth boot.
    _compare_reads("round", stay.reads_a_round[:4], stay.reads_a_round[15:])


def years(folder):
    for blocks, promised in ((PICO_W_BLOCKS, 75_000), (PICO_BLOCKS, 150_000)):
        for rule in ("classic", "bertrand"):
            full = year.fill_and_pull(folder / f"{rule}{blocks}", blocks, rule)
            print(f"{blocks} blocks hold {full.rounds:,} rounds of {rule}, pulled in {full.pull_s:.0f} s.")
            print(f"The box said how full it was to within {full.percent_error:.1f} points.")
            assert (full.rounds >= promised, full.percent_error < 5) == (True, True)


def boots(folder):
    _compare_reads("boot", *(museum.reads_of_boots(folder / str(size), size) for size in (1000, 20_000)))


def _compare_reads(name, short, full):
    print(f"Flash reads a {name}: {mean(short):.0f} with a short log and {mean(full):.0f} with a long one.")
    print(f"They range from {min(short)} to {max(short)}, and from {min(full)} to {max(full)}.")
    assert mean(full) <= MOST_GROWTH * mean(short)


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    for part in (cuts, kills, luck, lessons, plugged, rounds, years, boots):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            with tempfile.TemporaryDirectory() as folder:
                part(Path(folder))
