"""The simulators' speed, as ratios to plain simulations timed in the same run. See docs/speed.md."""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter
from typing import Any, NamedTuple

import montybox
from dev.bench import baselines
from dev.bench.command import run_montybox

PASSES = 5
FAST_ROUNDS = 1_000_000_000
HOST_ROUNDS = 200_000_000
NUMPY_ROUNDS = 20_000_000
GENERAL_ROUNDS = 4_000_000
LOOP_ROUNDS = 20_000

MOST_START_UP_S = {"--help": 0.3, "simulate": 1}
MOST_MB = 200
LONG_COMMANDS = (
    "simulate --trials 1e8",
    "simulate --trials 1e10",
    "simulate --trials 2e9 --pick 1 --workers 8",
    "simulate --trials 1e8 --host mystery --workers 8",
    "simulate --trials 1e7 --doors 10 --progressive --workers 8",
)


def leaning_host(car: int, pick: int) -> dict[int, int]:
    """A host who prefers the doors with higher numbers."""
    return {door: door for door in (1, 2, 3) if door not in (car, pick)}


Keywords = dict[str, Any]  # for `montybox.simulate`
THREE_DOOR_GAMES: list[Keywords] = [
    *({"host": host} for host in ("lazy", "biased", "ignorant", "devil", "angel", "early")),
    {"host": "biased", "bias": "0.37"},
    {"pick": 1},
]
GENERAL_GAMES: list[Keywords] = [
    {"doors": 4, "open": 1},
    {"doors": 10, "open": 3},
    {"doors": 100, "open": 98},
    {"doors": 5, "cars": 2, "open": 1},
    {"doors": 10, "cars": 3, "open": 2, "host": "ignorant"},
    {"priors": (2, 3, 5)},
    {"priors": (2, 3, 5), "pick": 1},
]
OTHER_HOSTS: list[Keywords] = [
    {"host": "classic:3,ignorant:1"},
    {"host": "mystery"},
    {"offer_if_wrong": 0.5},
    {"host": leaning_host},
]
LIKELIEST_DOOR: Keywords = {"priors": (35, 55, 5, 5), "pick": 1, "open": 1, "switch_to": "likeliest"}


class Job(NamedTuple):
    play: Callable[[int], object]
    rounds: int


class Row(NamedTuple):
    """One line of the printed table."""

    name: str
    figures: str
    target: str
    is_met: bool


def name_of(keywords: Keywords) -> str:
    parts = []
    for key, value in keywords.items():
        text = value.__name__ if callable(value) else str(value).replace(" ", "")
        parts.append(f"{key}={text}")
    return " ".join(parts)


def all_jobs() -> dict[str, Job]:
    """Everything to time, by name. The Python loop that a game is compared with is "loop of" its name."""
    simulate = partial(montybox.simulate, seed=1, workers=1)
    bertrand = partial(montybox.bertrand, seed=1, workers=1)
    guess = partial(montybox.guess, target=7, min=1, max=10, attempts=5, seed=1, workers=1)
    jobs = {
        "Python loop": Job(baselines.python_loop, LOOP_ROUNDS),
        "plain NumPy": Job(baselines.plain_numpy, NUMPY_ROUNDS),
        "only the random bits": Job(baselines.only_the_bits, FAST_ROUNDS),
        "classic, 1 worker": Job(simulate, FAST_ROUNDS),
        "classic, 2 workers": Job(partial(simulate, workers=2), FAST_ROUNDS),
        "Bertrand": Job(lambda rounds: bertrand(trials=rounds), HOST_ROUNDS),
        "doors=1000000": Job(partial(simulate, doors=1_000_000), GENERAL_ROUNDS),
    }

    def add_with_loop(keywords: Keywords, loop: Callable[[int], object], loop_rounds: int) -> None:
        jobs[name_of(keywords)] = Job(partial(simulate, **keywords), GENERAL_ROUNDS)
        jobs[f"loop of {name_of(keywords)}"] = Job(loop, loop_rounds)

    for keywords in THREE_DOOR_GAMES:
        jobs[name_of(keywords)] = Job(partial(simulate, **keywords), HOST_ROUNDS)
    for keywords in GENERAL_GAMES:
        # A loop slows with every door that is opened, so it is given fewer rounds.
        loop_rounds = LOOP_ROUNDS // keywords.get("open", 1)
        add_with_loop(keywords, partial(baselines.python_loop, **keywords), loop_rounds)
    for keywords in OTHER_HOSTS:
        add_with_loop(keywords, partial(baselines.host_loop, **keywords), LOOP_ROUNDS)
    likeliest_loop = partial(baselines.likeliest_door_loop, priors=LIKELIEST_DOOR["priors"])
    add_with_loop(LIKELIEST_DOOR, likeliest_loop, LOOP_ROUNDS)
    for doors in (4, 10):
        progressive_loop = partial(baselines.progressive_loop, doors=doors)
        add_with_loop({"doors": doors, "progressive": True}, progressive_loop, LOOP_ROUNDS // doors)

    jobs["two coins seen"] = Job(
        lambda rounds: bertrand(baselines.COINS, observed="GG", trials=rounds), GENERAL_ROUNDS
    )
    jobs["loop of two coins seen"] = Job(baselines.coins_loop, LOOP_ROUNDS)
    jobs["first hits"] = Job(lambda runs: guess(runs=runs), GENERAL_ROUNDS)
    jobs["loop of first hits"] = Job(baselines.first_hit_loop, LOOP_ROUNDS)
    return jobs


def measure_rates() -> dict[str, float]:
    """Each job's best rounds a second. They take turns, so that a busy moment does not hit one alone."""
    jobs = all_jobs()
    rates = dict.fromkeys(jobs, 0.0)
    for _ in range(PASSES):
        for name, job in jobs.items():
            start = perf_counter()
            job.play(job.rounds)
            rates[name] = max(rates[name], job.rounds / (perf_counter() - start))
    return rates


def simulator_rows() -> Iterator[Row]:
    rates = measure_rates()

    def compare(name: str, baseline: str, at_least: float = 0) -> Row:
        ratio = rates[name] / rates[baseline]
        against = "its Python loop" if baseline.startswith("loop of") else baseline
        figures = f"{rates[name] / 1e6:8,.1f} M/s {ratio:9,.2f} x {against}"
        return Row(name, figures, f"at least {at_least}" if at_least else "", ratio >= at_least)

    yield compare("plain NumPy", "Python loop")
    yield compare("only the random bits", "plain NumPy")
    yield compare("classic, 1 worker", "plain NumPy", at_least=20)
    yield compare("classic, 2 workers", "plain NumPy", at_least=32)
    yield compare("classic, 1 worker", "only the random bits")
    yield compare("classic, 1 worker", "Python loop")
    for keywords in THREE_DOOR_GAMES:
        yield compare(name_of(keywords), "plain NumPy", at_least=8)
    yield compare("Bertrand", "plain NumPy", at_least=8)
    for name in rates:
        if f"loop of {name}" in rates:
            yield compare(name, f"loop of {name}", at_least=30)
    yield compare("doors=1000000", "doors=10 open=3", at_least=0.8)


def command_rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as bytecode:
        # An installed command keeps its compiled modules, whatever this shell says.
        environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
        for argument, limit in MOST_START_UP_S.items():
            seconds = min(run_montybox(argument, environment=environment).seconds for _ in range(PASSES))
            yield Row(f"montybox {argument}", f"{seconds:.2f} s", f"under {limit} s", seconds < limit)
        for command in LONG_COMMANDS:
            run = run_montybox(*command.split(), environment=environment)
            figures = f"{run.peak_mb:.0f} MB, {run.seconds:.1f} s"
            yield Row(f"montybox {command}", figures, f"under {MOST_MB} MB", run.peak_mb < MOST_MB)


def print_rows(of_commands: Callable[[], Iterator[Row]], of_functions: Callable[[], Iterator[Row]]) -> None:
    missed = []
    # The commands come first, while this process is small, since their peak memory starts from its own.
    for rows in (of_commands, of_functions):
        for row in rows():
            line = f"{row.name:<52} {row.figures:<52} {row.target}"
            if not row.is_met:
                line += "  MISSED"
                missed.append(row.name)
            print(line)
    if missed:
        sys.exit(f"Missed: {'; '.join(missed)}")


if __name__ == "__main__":
    print_rows(command_rows, simulator_rows)
