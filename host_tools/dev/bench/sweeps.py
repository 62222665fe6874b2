"""Sweeps and rows, as ratios within one run. See docs/speed.md."""

import tempfile
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from pathlib import Path
from time import perf_counter

import montybox
from dev.bench.command import run_montybox
from dev.bench.puzzles import MOST_MB, PASSES, Keywords, Row, name_of, print_rows

ROUNDS = 10_000_000
HUNDREDTHS = [Fraction(step, 100) for step in range(100)]
# The argument that varies, its 100 values, and the others.
SWEEPS: list[tuple[str, list[int] | list[Fraction], Keywords]] = [
    ("doors", list(range(3, 103)), {}),
    ("bias", HUNDREDTHS, {"host": "biased"}),
    ("switch_chance", HUNDREDTHS, {}),
]
MOST_OVER_ITS_PARTS, LEAST_GAIN_ON_TWO = 1.2, 1.6
MOST_GROWTH = 1.1  # of memory, with five times the rounds
LEAST_ROWS_A_SECOND = 1_000_000
GAMES_WITH_ROWS = ("", "--host mystery --switch-chance 1/2", "--doors 1000000", "--doors 10 --progressive")


def best_seconds(*jobs: Callable[[], object]) -> list[float]:
    """They take turns, so that a busy moment does not hit one alone."""
    best = [float("inf")] * len(jobs)
    for _ in range(PASSES):
        for place, job in enumerate(jobs):
            start = perf_counter()
            job()
            best[place] = min(best[place], perf_counter() - start)
    return best


def one_by_one(name: str, values: list[int] | list[Fraction], others: Keywords) -> None:
    for seed, value in enumerate(values):
        arguments: Keywords = {name: value, **others}
        montybox.simulate(ROUNDS, seed=seed, workers=1, **arguments)


def sweep_rows() -> Iterator[Row]:
    for name, values, others in SWEEPS:
        arguments: Keywords = {name: values, **others}
        sweep = partial(montybox.sweep, ROUNDS, seed=1, **arguments)
        parts, on_one, on_two = best_seconds(
            partial(one_by_one, name, values, others), partial(sweep, workers=1), partial(sweep, workers=2)
        )
        title = f"sweep {name} {name_of(others)}".strip()
        over, gain = on_one / parts, on_one / on_two
        figures = f"{on_one:.2f} s, {over:.2f} x its parts"
        yield Row(title, figures, f"at most {MOST_OVER_ITS_PARTS}", over <= MOST_OVER_ITS_PARTS)
        figures = f"{on_two:.2f} s, {gain:.2f} x as fast"
        yield Row(f"{title}, 2 workers", figures, f"at least {LEAST_GAIN_ON_TWO}", gain >= LEAST_GAIN_ON_TWO)


def memory_row(title: str, fewer_mb: float, more_mb: float) -> Row:
    growth = more_mb / fewer_mb
    figures = f"{more_mb:.0f} MB, {growth:.2f} x a fifth of the rounds"
    return Row(title, figures, f"at most {MOST_GROWTH}", growth <= MOST_GROWTH and more_mb < MOST_MB)


def command_rows() -> Iterator[Row]:
    sweep = partial(run_montybox, "simulate", "--sweep", "doors=3..102", "--workers", "2", "--trials")
    yield memory_row("--sweep doors=3..102", sweep(str(ROUNDS // 5)).peak_mb, sweep(str(ROUNDS)).peak_mb)
    with tempfile.TemporaryDirectory() as folder:
        for game in GAMES_WITH_ROWS:
            rows = partial(
                run_montybox, "simulate", *game.split(), "--rows", Path(folder, "a.csv"), "--trials"
            )
            fewer, more = rows(str(ROUNDS)), rows(str(5 * ROUNDS))
            rate = 5 * ROUNDS / more.seconds
            yield Row(f"--rows {game}", f"{rate / 1e6:.1f} M/s", "at least 1", rate >= LEAST_ROWS_A_SECOND)
            yield memory_row(f"--rows {game}", fewer.peak_mb, more.peak_mb)


if __name__ == "__main__":
    print_rows(command_rows, sweep_rows)
