"""Plays exactly the rounds asked for, in chunks whose results do not depend on who plays them."""

import os
import secrets
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from math import log10
from typing import Protocol, TypeAlias

import numpy as np

from montybox.puzzles.batches import Batch, Counts
from montybox.puzzles.bits import keep_memory_between_batches
from montybox.puzzles.inputs import Whole, whole

MOST_TRIALS = 10**13
MOST_WORKERS = 1024
CLUSTER_WORKERS = 64
MOST_SEED = 2**64 - 1
# Each thread holds a batch of its own, and more would pass the promised 200 MB.
MOST_THREADS = 8
POINTS_A_DECADE = 50

Progress: TypeAlias = Callable[[int, int], bool | None]
"""Is told the rounds played and the rounds asked for. It ends the run early by returning True."""


class Simulator(Protocol):
    @property
    def chunk_rounds(self) -> int:
        """How many rounds share a random stream: few enough to take well under a second."""

    def play(self, random: np.random.Generator) -> Batch:
        """Play some more rounds."""


@dataclass(frozen=True)
class Totals:
    """`counts[i]` counts each event in the first `stops[i]` rounds."""

    stops: Counts
    counts: Counts


class Runner:
    """The settings that every simulation shares."""

    def __init__(
        self, seed: Whole | None, workers: Whole | None, executor: Executor | None, progress: Progress | None
    ) -> None:
        self.seed = secrets.randbelow(10**9) if seed is None else whole("seed", seed, 0, MOST_SEED)
        default = CLUSTER_WORKERS if executor else os.cpu_count() or 1
        self._workers = default if workers is None else whole("workers", workers, 1, MOST_WORKERS)
        if executor is None:
            self._workers = min(self._workers, MOST_THREADS)
        self._executor, self._progress = executor, progress

    def run(self, simulator: Simulator, stops: Counts) -> Totals:
        """Play up to the last of the increasing `stops`. A run that is ended early gains a stop there."""
        rounds = int(stops[-1])
        reached, rows = [], []
        so_far: Counts | int = 0
        with closing(self._play(simulator, stops)) as chunks:
            for ends, totals in chunks:
                totals = totals + so_far
                so_far, played = totals[-1], int(ends[-1])
                ending = self._progress is not None and self._progress(played, rounds) is True
                # A chunk's end is kept only if it is wanted, so that memory does not grow with the run.
                wanted = ends.size if ending or stops[stops.searchsorted(played)] == played else ends.size - 1
                if wanted:
                    reached.append(ends[:wanted])
                    rows.append(totals[:wanted])
                if ending:
                    break
        return Totals(np.concatenate(reached), np.concatenate(rows))

    def _play(self, simulator: Simulator, stops: Counts) -> Generator[tuple[Counts, Counts], None, None]:
        """Each chunk's stops and totals, in order, with only a few chunks under way at a time."""
        chunks = enumerate(_chunks(stops, simulator.chunk_rounds))
        if self._executor is None and (self._workers == 1 or stops[-1] <= simulator.chunk_rounds):
            for index, ends in chunks:
                yield ends, play_chunk(simulator, self.seed, index, ends)
            return
        executor = self._executor or ThreadPoolExecutor(self._workers)
        waiting: deque[tuple[Counts, Future[Counts]]] = deque()
        try:
            for index, ends in chunks:
                waiting.append((ends, executor.submit(play_chunk, simulator, self.seed, index, ends)))
                if len(waiting) > 2 * self._workers:
                    yield _oldest(waiting)
            while waiting:
                yield _oldest(waiting)
        finally:
            for _, future in waiting:
                future.cancel()
            if executor is not self._executor:
                executor.shutdown()


def curve_stops(rounds: int, runs: int = 1) -> Counts:
    """A few hundred log-spaced round counts through the first run, and then the end of each run."""
    points = {
        round(10 ** (step / POINTS_A_DECADE)) for step in range(int(log10(rounds) * POINTS_A_DECADE) + 1)
    }
    return np.array(
        [*sorted(point for point in points if point < rounds), *range(rounds, rounds * runs + 1, rounds)]
    )


def chunk_random(seed: int, index: int) -> np.random.Generator:
    return np.random.Generator(np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(index,))))


def play_chunk(simulator: Simulator, seed: int, index: int, stops: Counts) -> Counts:
    """The totals from the start of a chunk to each of its stops."""
    random = chunk_random(seed, index)
    keep_memory_between_batches()  # Here, so that it is also done in an executor's other processes.
    played, done = index * simulator.chunk_rounds, 0
    so_far: Counts | int = 0
    rows = []
    while done < stops.size:
        batch = simulator.play(random)
        if stops[done] <= played + batch.size:
            inside = stops[done : stops.searchsorted(played + batch.size, "right")]
            rows.append(so_far + batch.totals_at(inside - played))
            done += inside.size
        so_far = so_far + batch.totals()
        played += batch.size
        del batch  # Its memory is still in the cache, for the next batch to use.
    return np.concatenate(rows)


def _chunks(stops: Counts, size: int) -> Iterator[Counts]:
    """The stops inside each chunk, followed by its end."""
    for start in range(0, stops[-1], size):
        end = min(start + size, stops[-1])
        yield np.append(stops[stops.searchsorted(start, "right") : stops.searchsorted(end)], end)


def _oldest(waiting: deque[tuple[Counts, Future[Counts]]]) -> tuple[Counts, Counts]:
    ends, future = waiting.popleft()
    return ends, future.result()
