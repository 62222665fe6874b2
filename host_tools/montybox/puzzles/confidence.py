"""How far luck can move a win rate. docs/statistics.md gives the method."""

from functools import lru_cache
from math import log, pi, sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

CONFIDENCE = 0.95
Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)

# Fair runs are followed exactly for this many rounds. Later they are as good as Brownian motion.
EXACT_ROUNDS = 200
CANDIDATE_LIMITS = np.arange(0.5, 9.0, 0.05)
HALVINGS = 40  # which finds a band's edge to about 12 decimal places

Floats = NDArray[np.float64]


def wilson(wins: int, played: int) -> tuple[float, float] | None:
    """The 95% Wilson interval of a win rate, or None where nothing was played."""
    if not played:
        return None
    centre = (wins + Z * Z / 2) / (played + Z * Z)
    reach = Z * sqrt(wins * (played - wins) / played + Z * Z / 4) / (played + Z * Z)
    # Rounding must not move an end that is exactly 0 or 1.
    low = 0.0 if wins == 0 else centre - reach
    high = 1.0 if wins == played else centre + reach
    return low, high


def fair_band(rate: float, counts: ArrayLike) -> tuple[Floats, Floats]:
    """Low and high running win rates at each of the increasing round counts.

    At least 95% of runs with a true win rate of `rate` stay inside at every round up to the last count.
    """
    rounds = np.asarray(counts, dtype=np.float64)
    if not rounds.size or not 0 < rate < 1:
        return np.full(rounds.shape, float(rate)), np.full(rounds.shape, float(rate))
    allowed = _surprise_limit(rate, int(rounds[-1])) / np.maximum(rounds, 1)
    return _edge(rate, allowed, 0.0), _edge(rate, allowed, 1.0)


def log_spaced(rounds: int, points: int) -> NDArray[np.int64]:
    """At most so many round counts from 1 to `rounds`, evenly spread on a logarithmic axis."""
    if not rounds:
        return np.array([], np.int64)
    return np.unique(np.geomspace(1, rounds, points).round().astype(np.int64))


def _surprise(seen: Floats, rate: float) -> Floats:
    """The log likelihood ratio, for each round played, of a seen win rate against the true one."""
    with np.errstate(divide="ignore", invalid="ignore"):
        of_wins = np.where(seen > 0, seen * (np.log(seen) - log(rate)), 0.0)
        of_losses = np.where(seen < 1, (1 - seen) * (np.log1p(-seen) - np.log1p(-rate)), 0.0)
    return np.asarray(of_wins + of_losses)


def _edge(rate: float, allowed: Floats, end: float) -> Floats:
    """Bisect between `rate` and `end` for the win rates whose surprise is just what is allowed."""
    inside, outside = np.full(allowed.shape, rate), np.full(allowed.shape, end)
    for _ in range(HALVINGS):
        middle = (inside + outside) / 2
        fits = _surprise(middle, rate) <= allowed
        inside, outside = np.where(fits, middle, inside), np.where(fits, outside, middle)
    return outside


def _surprise_limit(rate: float, rounds: int) -> float:
    """The lowest limit on total surprise that 95% of fair runs never pass."""
    staying = _early_survival(rate, min(rounds, EXACT_ROUNDS))
    if rounds > EXACT_ROUNDS:
        # Brownian motion leaves a band of z standard deviations at a rate of z phi(z) in log time.
        leaving = np.sqrt(CANDIDATE_LIMITS / pi) * np.exp(-CANDIDATE_LIMITS)
        staying = staying * np.exp(-leaving * log(rounds / EXACT_ROUNDS))
    first_wide_enough = np.argmax(staying >= CONFIDENCE)
    return float(CANDIDATE_LIMITS[first_wide_enough])


@lru_cache(maxsize=256)
def _early_survival(rate: float, rounds: int) -> Floats:
    """For each candidate limit, the exact share of fair runs that stay within it for `rounds` rounds."""
    # The share of runs that are still inside: a row for each number of wins, and a column for each limit.
    by_wins = np.zeros((rounds + 1, CANDIDATE_LIMITS.size))
    by_wins[0] = 1
    for played in range(1, rounds + 1):
        winners = by_wins[:played] * rate
        by_wins[:played] -= winners
        by_wins[1 : played + 1] += winners
        surprise = played * _surprise(np.arange(played + 1) / played, rate)
        has_left = surprise[:, np.newaxis] > CANDIDATE_LIMITS
        by_wins[: played + 1][has_left] = 0
    return np.asarray(by_wins.sum(axis=0))
