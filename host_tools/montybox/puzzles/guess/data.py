"""The challenge as JSON and CSV. Scripts rely on these keys, so they may only be added to."""

from collections.abc import Sequence
from typing import Any

from montybox.puzzles.guess.simulate import Attempt, FirstHit, GuessResult
from montybox.puzzles.score_data import fraction_field, interval_field


def fields(result: GuessResult) -> dict[str, Any]:
    data: dict[str, Any] = {
        "found": result.found,
        "found_at": result.found_at,
        "closest": result.closest,
        "min_deviation": result.min_deviation,
        "average": result.average,
        "hit_probability": str(result.hit_probability),
        "find_probability": fraction_field(result.find_probability),
        "find_chance": result.find_chance,
        "attempts": [attempt._asdict() for attempt in result.attempts],
    }
    if result.runs:
        data["runs"] = {
            "played": result.runs.played,
            "found": result.runs.wins,
            "interval": interval_field(result.runs),
            "first_hit": [_first_hit(hit) for hit in result.first_hits],
        }
    return {**data, "seed": result.seed, "stopped_early": result.stopped_early}


def _first_hit(hit: FirstHit) -> dict[str, Any]:
    return {
        "from": hit.first,
        "to": hit.last,
        "runs": hit.runs,
        "probability": fraction_field(hit.probability),
        "chance": hit.chance,
    }


def attempt_rows(result: GuessResult) -> Sequence[Sequence[object]]:
    """The headers, and then a row for each attempt."""
    return [Attempt._fields, *result.attempts]
