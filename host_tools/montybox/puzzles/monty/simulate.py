"""A Monty Hall game solved, simulated, and the two put side by side."""

from concurrent.futures import Executor
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from montybox.errors import InputError
from montybox.puzzles.inputs import Chance, Weights, Whole, whole
from montybox.puzzles.monty import exact
from montybox.puzzles.monty.any_doors import AnyDoors
from montybox.puzzles.monty.game import Game, make_game
from montybox.puzzles.monty.spread import Repeats, compare_runs
from montybox.puzzles.monty.three_doors import ThreeDoors
from montybox.puzzles.runner import MOST_TRIALS, Progress, Runner, curve_stops
from montybox.puzzles.score import RunningScore, Score

MOST_REPEATS = 100_000
MOST_REPEATED_DOORS = 500_000


@dataclass(frozen=True)
class DoorScores:
    """The rounds in which the host opened one particular door."""

    stick: Score
    switch: Score


@dataclass(frozen=True)
class MontyResult:
    """Each round that is not `void` scores both strategies. With `repeats`, the rest is the first run."""

    game: Game
    trials: int
    seed: int
    void: int
    void_chance: Fraction = field(repr=False)
    stick: RunningScore
    switch: RunningScore
    by_opened: dict[int, DoorScores]
    repeats: Repeats | None
    cases: tuple[exact.Case, ...] = field(repr=False)
    stopped_early: bool


def simulate(
    trials: Whole = 10_000,
    *,
    doors: Whole | None = None,
    cars: Whole = 1,
    open: Whole | None = None,
    host: str = "classic",
    bias: Chance | None = None,
    priors: Weights | None = None,
    pick: Whole | None = None,
    repeat: Whole | None = None,
    seed: Whole | None = None,
    workers: Whole | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> MontyResult:
    """Play `trials` rounds of Monty Hall, and work out the exact answer beside them.

    The arguments are the flags of `montybox simulate`. One seed gives one result on any `workers` or
    `executor`. `progress(played, total)` is called now and then, and ends the run by returning True.
    """
    game = make_game(doors, cars, open, host, bias, priors, pick)
    trials = whole("trials", trials, 1, MOST_TRIALS)
    runs = 1 if repeat is None else _runs(repeat, trials, game)
    runner = Runner(seed, workers, executor, progress)
    answer = exact.solve(game)

    simulator = ThreeDoors(game) if game.has_three_doors and not game.priors else AnyDoors(game)
    tally = runner.run(simulator, curve_stops(trials, runs))
    by_door = tally.totals.reshape(tally.stops.size, -1, 3)
    totals = by_door.sum(axis=1)
    first_run = tally.stops <= trials
    played, stick, switch = totals[first_run].T.tolist()
    rounds = int(tally.stops[first_run][-1])
    door_counts = dict(zip(game.listed_doors, by_door[len(played) - 1].tolist(), strict=False))
    run_counts = np.diff(totals[tally.stops % trials == 0], axis=0, prepend=0)
    return MontyResult(
        game=game,
        trials=rounds,
        seed=runner.seed,
        void=rounds - played[-1],
        void_chance=1 - answer.offered,
        stick=RunningScore.at_end_of(played, stick, answer.stick),
        switch=RunningScore.at_end_of(played, switch, answer.switch),
        by_opened={
            door: _door_scores(door_counts[door], door_answer)
            for door, door_answer in exact.solve_by_opened(game).items()
        },
        repeats=compare_runs(run_counts, answer) if repeat is not None and run_counts.size else None,
        cases=exact.explain(game),
        stopped_early=int(tally.stops[-1]) < trials * runs,
    )


def _runs(repeat: Whole, trials: int, game: Game) -> int:
    runs = whole("repeat", repeat, 1, min(MOST_REPEATS, MOST_REPEATED_DOORS // (len(game.listed_doors) or 1)))
    if runs * trials > MOST_TRIALS:
        raise InputError(f"--trials times --repeat can be at most {MOST_TRIALS:,}, not {runs * trials:,}.")
    return runs


def _door_scores(counts: list[int], answer: exact.Answer) -> DoorScores:
    played, stick, switch = counts
    return DoorScores(Score(played, stick, answer.stick), Score(played, switch, answer.switch))
