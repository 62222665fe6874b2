"""A class of scripted pupils on loopback, with the server on one core. See docs/speed.md."""

import asyncio
import os
import random
import sys
import tempfile
from pathlib import Path
from statistics import quantiles
from time import perf_counter

from tests.rig.boxes import archived
from tests.rig.pupils import joined, serve_class

MOST_DELAY_S, MOST_MB, MOST_SECONDS = 0.1, 300, 150
# Players, rounds for each, and the seconds that each thinks before a press.
CLASSES = ((300, 3, (0.2, 2)), (30, 10, (1, 3)))


async def pupil(link, rounds, thinking, whim):
    await asyncio.sleep(whim.uniform(0, 3))
    async with joined(link) as player:
        for _ in range(rounds):
            await player.play_round(whim.randint(1, 3), whim.randint(4, 5), whim.uniform(*thinking))
        return player.delays


async def whole_class(link, players, rounds, thinking):
    return await asyncio.gather(
        *(pupil(link, rounds, thinking, random.Random(seed)) for seed in range(players))
    )


def measure(players, rounds, thinking):
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "plays.sqlite")
        with serve_class("--db", db) as served:
            threads = Path(f"/proc/{served.process.pid}/task")
            for thread in threads.iterdir():
                os.sched_setaffinity(int(thread.name), [min(os.sched_getaffinity(0))])
            start = perf_counter()
            delays = [
                delay
                for each in asyncio.run(whole_class(served.link, players, rounds, thinking))
                for delay in each
            ]
            seconds = perf_counter() - start
            megabytes = int((threads.parent / "status").read_text().split("VmHWM:")[1].split()[0]) / 1000
        stored, slow = len(archived(db)), quantiles(delays, n=20)[-1]
    print(
        f"{players} players: {stored} of {players * rounds} rounds stored in {seconds:.0f} s, 95% of "
        f"presses shown within {1000 * slow:.0f} ms, {megabytes:.0f} MB"
    )
    return (
        stored == players * rounds and slow < MOST_DELAY_S and megabytes < MOST_MB and seconds < MOST_SECONDS
    )


if __name__ == "__main__":
    if sys.platform != "linux":
        print("The class is measured only on Linux, which can hold the server to one core.")
    elif False in [measure(*each) for each in CLASSES]:
        sys.exit("Missed a target for the class.")
