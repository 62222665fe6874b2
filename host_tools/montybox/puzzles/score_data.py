"""A simulation's score in JSON, for any puzzle."""

from fractions import Fraction
from typing import Any

from montybox.puzzles.score import MOST_DIGITS, SimulatedScore


def score_fields(score: SimulatedScore) -> dict[str, Any]:
    return {
        "played": score.played,
        "wins": score.wins,
        "exact": str(score.exact),
        "interval": interval_field(score),
    }


def interval_field(score: SimulatedScore) -> list[float] | None:
    return list(score.interval) if score.interval else None


def fraction_field(number: Fraction | None) -> str | None:
    """None for a fraction too long to be of use."""
    return str(number) if number is not None and number.denominator < 10**MOST_DIGITS else None
