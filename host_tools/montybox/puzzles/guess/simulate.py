"""The random number challenge, played and set beside its exact chances."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, exp, expm1, log1p, log10, nextafter
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from montybox.errors import ArgumentError, Flag
from montybox.languages.messages import lazy_gettext
from montybox.puzzles.batches import Counts, PlainBatch
from montybox.puzzles.inputs import Whole, whole
from montybox.puzzles.results import PuzzleResult
from montybox.puzzles.runner import MOST_TRIALS, Progress, Runner, chunk_random, curve_stops
from montybox.puzzles.score import MOST_DIGITS, RunningScore

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from montybox.views.blocks import Block

LARGEST_NUMBER = 10**12
MOST_ATTEMPTS = 100_000
BATCH_GUESSES = 2**17
CHUNK_BATCHES = 64
MOST_BARS = 20


class Attempt(NamedTuple):
    """A guess, its distance from the target, and the average of the guesses so far."""

    attempt: int
    guess: int
    deviation: int
    average: float


class FirstHit(NamedTuple):
    """The runs whose first hit came at an attempt from `first` to `last`, and the chance of that.

    `probability` is None where the fraction would be too long.
    """

    first: int
    last: int
    runs: int
    probability: Fraction | None
    chance: float


@dataclass(frozen=True)
class Challenge:
    """Guess `attempts` times from `min` to `max`, both included, never learning from a miss."""

    target: int
    min: int
    max: int
    attempts: int

    @property
    def numbers(self) -> int:
        return self.max - self.min + 1

    @property
    def miss_probability(self) -> Fraction:
        return 1 - Fraction(1, self.numbers)

    def has_short_fraction(self, attempts: int) -> bool:
        """Whether the chance of this many misses can be given as an exact fraction."""
        return attempts * log10(self.numbers) < MOST_DIGITS

    @property
    def attempts_a_bar(self) -> int:
        """First hits are counted for a bar chart. It need not go far: few come after five times the range."""
        return ceil(min(self.attempts, 5 * self.numbers) / MOST_BARS)

    @property
    def bars(self) -> int:
        """The last takes in all the attempts that are left."""
        return min(MOST_BARS, ceil(self.attempts / self.attempts_a_bar))

    @property
    def runs_a_batch(self) -> int:
        return BATCH_GUESSES // self.attempts

    @property
    def chunk_rounds(self) -> int:
        """To the runner, a whole run of the challenge is one round."""
        return CHUNK_BATCHES * self.runs_a_batch

    def guesses(self, random: np.random.Generator) -> Counts:
        """A row of guesses for each run of a batch."""
        return random.integers(self.min, self.max + 1, (self.runs_a_batch, self.attempts))

    def play(self, random: np.random.Generator) -> PlainBatch:
        """Counts the runs with a hit, by the bar that their first hit falls in."""
        hits = self.guesses(random) == self.target
        first_hit = hits.argmax(axis=1)
        # With no hit, argmax gives 0. Looking at that one guess is faster than searching the row again.
        row_starts = np.arange(0, hits.size, self.attempts)
        found = hits.ravel().take(row_starts + first_hit)
        bar = np.minimum(first_hit // self.attempts_a_bar, self.bars - 1)
        return PlainBatch([found], bar, self.bars)


@dataclass(frozen=True)
class GuessResult(PuzzleResult):
    """One run in full. `runs`, if asked for, counts the runs with a hit, of which this is the first.

    `find_probability` is None where the fraction would be too long; `find_chance` is always there.
    """

    challenge: Challenge
    seed: int
    found: bool
    found_at: int | None
    closest: int
    closest_at: int
    min_deviation: int
    average: float
    hit_probability: Fraction
    find_probability: Fraction | None = field(repr=False)
    find_chance: float
    attempts: tuple[Attempt, ...] = field(repr=False)
    runs: RunningScore | None
    stopped_early: bool
    first_hits: tuple[FirstHit, ...] = field(default=(), repr=False)

    def blocks(self, explain: bool) -> Iterable["Block"]:
        from montybox.puzzles.guess.text import blocks

        return blocks(self, explain)

    def page_blocks(self, explain: bool) -> Iterable["Block"]:
        from montybox.puzzles.guess.text import page_blocks

        return page_blocks(self, explain)

    def json_fields(self) -> dict[str, Any]:
        from montybox.puzzles.guess.data import fields

        return fields(self)

    def figure(self, axes: "Axes | None" = None) -> "Figure":
        from montybox.puzzles.guess.plot import draw

        return draw(self, axes)


def guess(
    *,
    target: Whole,
    min: Whole,
    max: Whole,
    attempts: Whole,
    runs: Whole | None = None,
    seed: Whole | None = None,
    workers: Whole | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> GuessResult:
    """Guess at random for a `target`. All the attempts are made, even after a hit.

    The arguments are the flags of `montybox guess`, and the last four work as in `simulate`.
    """
    challenge = _challenge(target, min, max, attempts)
    count = 0 if runs is None else whole("runs", runs, 1, MOST_TRIALS // challenge.attempts)
    runner = Runner(seed, workers, executor, progress)
    probability, chance = _chance_of_a_hit(challenge)
    score = None
    first_hits: list[FirstHit] = []
    if count:
        totals = runner.run(challenge, curve_stops(count))
        found_so_far = totals.counts.sum(axis=1).tolist()
        score = RunningScore.at_end_of(totals.stops.tolist(), found_so_far, probability or Fraction(chance))
        by_bar = totals.counts[-1].tolist()
        first_hits = [_first_hit(challenge, bar, found) for bar, found in enumerate(by_bar)]

    table = _first_run(challenge, runner.seed)
    best = _closest(table)
    return GuessResult(
        challenge=challenge,
        seed=runner.seed,
        found=best.deviation == 0,
        found_at=best.attempt if best.deviation == 0 else None,
        closest=best.guess,
        closest_at=best.attempt,
        min_deviation=best.deviation,
        average=table[-1].average,
        hit_probability=Fraction(1, challenge.numbers),
        find_probability=probability,
        find_chance=chance,
        attempts=table,
        runs=score,
        stopped_early=score is not None and score.played < count,
        first_hits=tuple(first_hits),
    )


def _first_run(challenge: Challenge, seed: int) -> tuple[Attempt, ...]:
    """These are the same guesses that the runner's first chunk begins with."""
    guesses = challenge.guesses(chunk_random(seed, 0))[0]
    numbers = np.arange(1, guesses.size + 1)
    averages = guesses.cumsum() / numbers
    return tuple(
        Attempt(number, guessed, abs(guessed - challenge.target), average)
        for number, guessed, average in zip(
            numbers.tolist(), guesses.tolist(), averages.tolist(), strict=True
        )
    )


def _closest(attempts: tuple[Attempt, ...]) -> Attempt:
    """The earliest, if several are as close."""
    return min(attempts, key=lambda attempt: attempt.deviation)


def _challenge(target: Whole, least: Whole, most: Whole, attempts: Whole) -> Challenge:
    target = whole("target", target, -LARGEST_NUMBER, LARGEST_NUMBER)
    least = whole("min", least, -LARGEST_NUMBER, LARGEST_NUMBER)
    most = whole("max", most, -LARGEST_NUMBER, LARGEST_NUMBER)
    if most < least:
        raise ArgumentError(
            lazy_gettext(
                "{max_flag} ({most}) is below {min_flag} ({least}). Swap them.",
                max_flag=Flag("max"),
                min_flag=Flag("min"),
                most=most,
                least=least,
            )
        )
    if not least <= target <= most:
        raise ArgumentError(
            lazy_gettext(
                "{target_flag} ({target}) must be in the range, from {least} to {most}.",
                target_flag=Flag("target"),
                target=target,
                least=least,
                most=most,
            )
        )
    return Challenge(target, least, most, whole("attempts", attempts, 1, MOST_ATTEMPTS))


def _first_hit(challenge: Challenge, bar: int, runs: int) -> FirstHit:
    """Every attempt before the bar must miss, and then one within it must hit."""
    before = bar * challenge.attempts_a_bar
    last = challenge.attempts if bar == challenge.bars - 1 else before + challenge.attempts_a_bar
    if challenge.has_short_fraction(last):
        exact = challenge.miss_probability**before - challenge.miss_probability**last
        return FirstHit(before + 1, last, runs, exact, float(exact))
    all_miss_before = exp(_log_of_all_missing(challenge, before))
    hit_within = -expm1(_log_of_all_missing(challenge, last - before))
    return FirstHit(before + 1, last, runs, None, all_miss_before * hit_within)


def _chance_of_a_hit(challenge: Challenge) -> tuple[Fraction | None, float]:
    """As a fraction, if that is short enough, and as a float."""
    if challenge.has_short_fraction(challenge.attempts):
        exact = 1 - challenge.miss_probability**challenge.attempts
        return exact, float(exact)
    chance = -expm1(_log_of_all_missing(challenge, challenge.attempts))
    just_below_1 = nextafter(1, 0)  # A miss is still possible, so the chance may not round up to 1.
    return None, min(chance, just_below_1)


def _log_of_all_missing(challenge: Challenge, attempts: int) -> float:
    """log1p(x) is log(1 + x), and expm1(x) is exp(x) - 1. Both stay accurate when x is tiny."""
    return attempts * log1p(-1 / challenge.numbers)
