"""Exact tests of counts against the chance that a fair box gives them."""

from collections.abc import Sequence

from scipy.special import betainc


def at_least(hits: int, trials: int, chance: float) -> float:
    if not 0 < hits <= trials:
        return float(hits <= 0)
    return float(betainc(hits, trials - hits + 1, chance))


def two_sided(hits: int, trials: int, chance: float) -> float:
    return min(1.0, 2 * at_least(hits, trials, chance), 2 * at_least(trials - hits, trials, 1 - chance))


def least_of(p_values: Sequence[float]) -> float:
    """One p-value for several looks at the same rounds (Bonferroni)."""
    return min(1.0, min(p_values) * len(p_values))
