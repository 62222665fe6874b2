"""The challenge as JSON and CSV. Scripts rely on these keys, so they may only be added to."""

from collections.abc import Sequence
from typing import Any

from montybox.puzzles.guess.simulate import Attempt, GuessResult
from montybox.puzzles.score_text import fraction_field


def fields(result: GuessResult) -> dict[str, Any]:
    found: dict[str, Any] = {
        **{
            name: getattr(result, name)
            for name in ("found", "found_at", "closest", "min_deviation", "average")
        },
        "hit_probability": str(result.hit_probability),
        "find_probability": fraction_field(result.find_probability),
        "find_chance": result.find_chance,
        "attempts": [attempt._asdict() for attempt in result.attempts],
    }
    if runs := result.runs:
        first_hits = [
            {"from": first, "to": last, "runs": count, "probability": fraction_field(exact), "chance": chance}
            for first, last, count, exact, chance in result.first_hits
        ]
        found["runs"] = {
            "played": runs.played,
            "found": runs.wins,
            "interval": list(runs.interval or ()),
            "first_hit": first_hits,
        }
    return {**found, "seed": result.seed, "stopped_early": result.stopped_early}


def attempt_rows(result: GuessResult) -> Sequence[Sequence[object]]:
    return [Attempt._fields, *result.attempts]
