"""Hands a sweep's points to the runner. Each is solved only when its turn is near, since that may be slow."""

from collections.abc import Iterator, Sequence
from time import monotonic
from typing import Any, NamedTuple

from montybox.errors import ArgumentError
from montybox.puzzles.monty.question import Question
from montybox.puzzles.monty.solved import Solved, solved
from montybox.puzzles.monty.sweeps.result import LeftOut
from montybox.puzzles.runner import Runner

# Whenever Python solves a game, the threads that are playing must wait. So it solves many in one burst.
BURST_S = 0.1


class Point(NamedTuple):
    at: dict[str, Any]
    places: tuple[int, ...]
    question: Question
    seed: int


class PointQueue:
    def __init__(self, points: Sequence[Point], runner: Runner) -> None:
        self._points, self._runner = points, runner
        self._played, self._rounds = 0, sum(point.question.rounds for point in points)
        self._is_stopped = False
        self.solved: list[Point] = []  # in the order of their jobs
        self.left_out: list[LeftOut] = []  # Only solving them showed that they have no meaning.

    def jobs(self) -> Iterator[Solved]:
        burst: list[Solved] = []
        burst_ends = monotonic() + BURST_S
        for point in self._points:
            if monotonic() > burst_ends:
                yield from burst
                if self.stop_after(self._played):  # A long run of slow points must not keep Ctrl-C waiting.
                    return
                burst, burst_ends = [], monotonic() + BURST_S
            try:
                burst.append(solved(point.question, point.seed))
            except ArgumentError as error:
                self.left_out.append(LeftOut(point.at, error.with_traceback(None)))
                self._rounds -= point.question.rounds
            else:
                self.solved.append(point)
        yield from burst

    def stop_after(self, played: int) -> bool:
        self._played = played
        self._is_stopped = self._is_stopped or self._runner.is_told_to_stop(played, self._rounds)
        return self._is_stopped
