"""A class of scripted pupils on loopback, with the server on one core. See docs/speed.md."""

import asyncio
import os
import random
import sys
import tempfile
from pathlib import Path
from statistics import quantiles
from time import perf_counter
from typing import NamedTuple

import aiohttp

from dev.bench.growth import fill_with_lessons
from montybox_fw.engine.course import STICK_BUTTON, SWITCH_BUTTON
from tests.rig.boxes import archived
from tests.rig.pupils import joined, serve_class

MOST_DELAY_S, MOST_MB, MOST_SECONDS = 0.1, 300, 150


class Scenario(NamedTuple):
    players: int
    rounds_each: int
    thinking_s: tuple[float, float]  # the least and the most, before each press
    with_reports: bool = False  # whether the teacher keeps asking for reports meanwhile


SCENARIOS = (
    Scenario(players=300, rounds_each=3, thinking_s=(0.2, 2)),
    Scenario(players=300, rounds_each=3, thinking_s=(0.2, 2), with_reports=True),
    Scenario(players=30, rounds_each=10, thinking_s=(1, 3)),
)


async def play_as_pupil(link: str, scenario: Scenario, chance: random.Random) -> list[float]:
    """Returns the seconds that each press took to show."""
    await asyncio.sleep(chance.uniform(0, 3))
    async with joined(link) as player:
        for _ in range(scenario.rounds_each):
            door = chance.randint(1, 3)
            stick_or_switch = chance.choice((STICK_BUTTON, SWITCH_BUTTON))
            await player.play_round(door, stick_or_switch, chance.uniform(*scenario.thinking_s))
        return list(player.delays)


async def play_as_class(link: str, scenario: Scenario) -> list[float]:
    pupils = [play_as_pupil(link, scenario, random.Random(seed)) for seed in range(scenario.players)]
    delays = []
    for own_delays in await asyncio.gather(*pupils):
        delays += own_delays
    return delays


async def run_lesson(teacher_url: str, pupil_link: str, scenario: Scenario) -> tuple[list[float], int]:
    """Returns the delay of every press, and the number of reports that were made on the whole archive."""
    playing = asyncio.create_task(play_as_class(pupil_link, scenario))
    reports = 0
    async with aiohttp.ClientSession() as teacher:
        while scenario.with_reports and not playing.done():
            async with teacher.post(teacher_url + "answer/reports") as answer:
                assert "#report" in await answer.text()
            reports += 1
    return await playing, reports


def hold_to_one_core(pid: int) -> None:
    """Any process that it starts later, such as the one that makes reports, shares that core."""
    if sys.platform == "linux":  # Only Linux has these calls, as mypy knows.
        core = min(os.sched_getaffinity(0))
        for thread in Path(f"/proc/{pid}/task").iterdir():
            os.sched_setaffinity(int(thread.name), [core])


def peak_mb(pid: int) -> float:
    """From a line such as `VmHWM:  138000 kB`, which is the process's high-water mark."""
    status = Path(f"/proc/{pid}/status").read_text()
    kilobytes = status.partition("VmHWM:")[2].split()[0]
    return int(kilobytes) / 1000


def measure(scenario: Scenario) -> bool:
    """Print the figures, and say whether they meet the targets."""
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "plays.sqlite")
        stored_before = 0
        if scenario.with_reports:
            fill_with_lessons(db, on_phones=True)
            stored_before = len(archived(db))
        with serve_class("--db", db) as served:
            hold_to_one_core(served.process.pid)
            start = perf_counter()
            delays, reports = asyncio.run(run_lesson(served.url, served.link, scenario))
            seconds = perf_counter() - start
            megabytes = peak_mb(served.process.pid)
        stored = len(archived(db)) - stored_before
    played = scenario.players * scenario.rounds_each
    delay_s = quantiles(delays, n=20)[-1]  # 95% of the delays are shorter than this.
    beside = f", beside {reports} reports on {stored_before:,} rounds" if scenario.with_reports else ""
    print(
        f"{scenario.players} players{beside}: {stored} of {played} rounds stored in {seconds:.0f} s, 95% of "
        f"presses shown within {1000 * delay_s:.0f} ms, {megabytes:.0f} MB"
    )
    return stored == played and delay_s < MOST_DELAY_S and megabytes < MOST_MB and seconds < MOST_SECONDS


def main() -> None:
    if sys.platform != "linux":
        print("The class is measured only on Linux, which can hold the server to one core.")
        return
    targets_met = [measure(scenario) for scenario in SCENARIOS]
    if not all(targets_met):
        sys.exit("Missed a target for the class.")


if __name__ == "__main__":
    main()
