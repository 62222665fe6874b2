"""Plays exactly the rounds asked for, on as many threads or machines as there are.

A run is cut into chunks. Each chunk has its own random stream, made from the seed and the chunk's index, so
the result does not depend on who plays it. Within a chunk the simulator plays one batch after another.
The chunks of several runs share one queue, so that many short runs keep the workers as busy as one long one.
"""

import os
import secrets
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from math import log10
from typing import Generic, NamedTuple, Protocol, TypeAlias, TypeVar

import numpy as np

from montybox.puzzles.batches import Batch, Counts
from montybox.puzzles.bits import keep_memory_between_batches
from montybox.puzzles.inputs import Whole, whole

MOST_TRIALS = 10**13
MOST_WORKERS = 1024
CLUSTER_WORKERS = 64
MOST_SEED = 2**64 - 1
# Each thread holds a batch of its own. More threads would need over the 200 MB that the manual promises.
MOST_THREADS = 8
POINTS_A_DECADE = 50

Progress: TypeAlias = Callable[[int, int], bool | None]
"""Is told the rounds played and the rounds asked for. It ends the run early by returning True."""


class Simulator(Protocol):
    @property
    def chunk_rounds(self) -> int:
        """How many rounds share a random stream: few enough to take well under a second."""

    def play(self, random: np.random.Generator) -> Batch:
        """Play one batch of rounds."""


@dataclass(frozen=True)
class Job:
    """One run, up to the last of the increasing `stops`."""

    simulator: Simulator
    stops: Counts
    seed: int


AnyJob = TypeVar("AnyJob", bound=Job)


class _Chunk(NamedTuple, Generic[AnyJob]):
    job: AnyJob
    number: int  # within its job
    stops: Counts  # those inside it, followed by its end


@dataclass(frozen=True)
class RunningTotals:
    """`counts[i]` counts each event in the first `stops[i]` rounds."""

    stops: Counts
    counts: Counts


class Runner:
    """The settings that every simulation shares."""

    def __init__(
        self,
        seed: Whole | None = None,
        workers: Whole | None = None,
        executor: Executor | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.seed = secrets.randbelow(10**9) if seed is None else whole("seed", seed, 0, MOST_SEED)
        if workers is not None:
            self._workers = whole("workers", workers, 1, MOST_WORKERS)
        elif executor is not None:
            self._workers = CLUSTER_WORKERS
        else:
            self._workers = os.cpu_count() or 1
        if executor is None:
            self._workers = min(self._workers, MOST_THREADS)
        self._executor, self._progress = executor, progress

    def run(self, simulator: Simulator, stops: Counts) -> RunningTotals:
        job = Job(simulator, stops, self.seed)
        ((_, totals),) = self.run_each([job], lambda played: self.is_told_to_stop(played, int(stops[-1])))
        return totals

    def is_told_to_stop(self, played: int, rounds: int) -> bool:
        """It shows the progress too."""
        return self._progress is not None and self._progress(played, rounds) is True

    def run_each(
        self, jobs: Iterable[AnyJob], stop_after: Callable[[int], bool]
    ) -> Iterator[tuple[AnyJob, RunningTotals]]:
        """`stop_after` is told the rounds played in all. A job that it ends gains a stop there."""
        in_earlier_jobs = 0
        reached, rows = [], []
        so_far: Counts | int = 0
        with closing(self._play(_chunks(jobs))) as chunks:
            for (job, _, stops), in_chunk in chunks:
                totals = so_far + in_chunk
                so_far, played = totals[-1], int(stops[-1])
                ends_early = stop_after(in_earlier_jobs + played)
                # A chunk's end is kept only if it is wanted, so that memory does not grow with the run.
                end_is_a_stop = job.stops[job.stops.searchsorted(played)] == played
                if not (end_is_a_stop or ends_early):
                    stops, totals = stops[:-1], totals[:-1]
                if stops.size:
                    reached.append(stops)
                    rows.append(totals)
                if ends_early or played == job.stops[-1]:
                    yield job, RunningTotals(np.concatenate(reached), np.concatenate(rows))
                    in_earlier_jobs += played
                    reached, rows, so_far = [], [], 0
                if ends_early:
                    return

    def _play(self, chunks: Iterable[_Chunk[AnyJob]]) -> Generator[tuple[_Chunk[AnyJob], Counts], None, None]:
        """Each chunk with its totals, in order, and with only a few under way at a time."""
        if self._executor is None and self._workers == 1:
            for chunk in chunks:
                yield chunk, play_chunk(chunk.job.simulator, chunk.job.seed, chunk.number, chunk.stops)
            return
        executor = self._executor or ThreadPoolExecutor(self._workers)
        waiting: deque[tuple[_Chunk[AnyJob], Future[Counts]]] = deque()
        try:
            for chunk in chunks:
                future = executor.submit(
                    play_chunk, chunk.job.simulator, chunk.job.seed, chunk.number, chunk.stops
                )
                waiting.append((chunk, future))
                if len(waiting) > 2 * self._workers:
                    yield _oldest(waiting)
            while waiting:
                yield _oldest(waiting)
        finally:
            for _, future in waiting:
                future.cancel()
            if executor is not self._executor:
                executor.shutdown()


@lru_cache(maxsize=1)  # The points of a sweep mostly share theirs.
def curve_stops(rounds: int, runs: int = 1) -> Counts:
    """A few hundred log-spaced round counts through the first run, and then the end of each run."""
    steps = int(log10(rounds) * POINTS_A_DECADE)
    points = {round(10 ** (step / POINTS_A_DECADE)) for step in range(steps + 1)}
    in_first_run = sorted(point for point in points if point < rounds)
    ends_of_runs = range(rounds, rounds * runs + 1, rounds)
    return np.array([*in_first_run, *ends_of_runs])


def chunk_random(seed: int, index: int) -> np.random.Generator:
    return np.random.Generator(np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(index,))))


def play_chunk(simulator: Simulator, seed: int, index: int, stops: Counts) -> Counts:
    """The totals from the start of a chunk to each of its stops."""
    random = chunk_random(seed, index)
    keep_memory_between_batches()  # Here, so that it is also done in an executor's other processes.
    played = index * simulator.chunk_rounds
    stops_done = 0
    so_far: Counts | int = 0
    rows = []
    while stops_done < stops.size:
        batch = simulator.play(random)
        if stops[stops_done] <= played + batch.size:
            inside = stops[stops_done : stops.searchsorted(played + batch.size, "right")]
            rows.append(so_far + batch.totals_at(inside - played))
            stops_done += inside.size
        so_far = so_far + batch.totals()
        played += batch.size
        del batch  # Freed now, its memory is still in the processor's cache when the next batch takes it.
    return np.concatenate(rows)


def _chunks(jobs: Iterable[AnyJob]) -> Iterator[_Chunk[AnyJob]]:
    for job in jobs:
        stops, size = job.stops, job.simulator.chunk_rounds
        for number, start in enumerate(range(0, stops[-1], size)):
            end = min(start + size, stops[-1])
            inside = stops[stops.searchsorted(start, "right") : stops.searchsorted(end)]
            yield _Chunk(job, number, np.append(inside, end))


def _oldest(waiting: deque[tuple[_Chunk[AnyJob], Future[Counts]]]) -> tuple[_Chunk[AnyJob], Counts]:
    chunk, future = waiting.popleft()
    return chunk, future.result()
