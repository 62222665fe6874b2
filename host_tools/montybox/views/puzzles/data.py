"""Results for other programs: JSON and CSV. Scripts rely on these keys, so they may only be added to."""

import csv
from pathlib import Path
from typing import Any

from montybox.puzzles.bertrand.simulate import BertrandResult
from montybox.puzzles.guess import MOST_DIGITS, Attempt, GuessResult
from montybox.puzzles.monty.exact import Case
from montybox.puzzles.monty.simulate import MontyResult
from montybox.puzzles.monty.spread import Repeats, Spread
from montybox.puzzles.score import Score


def as_dict(result: MontyResult | BertrandResult | GuessResult) -> dict[str, Any]:
    """What the command's --json prints. Exact fractions are text, such as "2/3"."""
    if isinstance(result, MontyResult):
        fields = _monty(result)
    elif isinstance(result, BertrandResult):
        fields = _bertrand(result)
    else:
        fields = _guess(result)
    return {**fields, "seed": result.seed, "stopped_early": result.stopped_early}


def save_attempts(result: GuessResult, path: Path) -> None:
    with path.open("w", newline="", encoding="ascii") as file:
        csv.writer(file).writerows([Attempt._fields, *result.attempts])


def _score(score: Score) -> dict[str, Any]:
    interval = score.interval and list(score.interval)
    return {"played": score.played, "wins": score.wins, "exact": str(score.exact), "interval": interval}


def _monty(result: MontyResult) -> dict[str, Any]:
    game = result.game
    fields = {
        "game": {
            **vars(game),
            "bias": None if game.bias is None else str(game.bias),
            "priors": game.priors and [str(prior) for prior in game.priors],
        },
        "trials": result.trials,
        "void": result.void,
        "void_chance": float(result.void_chance),
        "stick": _score(result.stick),
        "switch": _score(result.switch),
        "cases": [_case(case) for case in result.cases],
    }
    if game.listed_doors:
        fields["by_opened"] = {
            str(door): {"stick": _score(scores.stick), "switch": _score(scores.switch)}
            for door, scores in result.by_opened.items()
        }
    if result.repeats:
        fields["repeat"] = _repeats(result.repeats)
    return fields


def _case(case: Case) -> dict[str, Any]:
    return {
        **vars(case),
        "chance": float(case.chance),
        "probability": str(case.chance) if case.chance.denominator < 10**MOST_DIGITS else None,
        "stick": str(case.stick),
        "switch": str(case.switch),
    }


def _repeats(repeats: Repeats) -> dict[str, Any]:
    def spread(of: Spread) -> dict[str, Any]:
        summary = {name: value for name, value in vars(of).items() if name != "scores"}
        return {**summary, "played": [s.played for s in of.scores], "wins": [s.wins for s in of.scores]}

    return {**vars(repeats), "stick": spread(repeats.stick), "switch": spread(repeats.switch)}


def _bertrand(result: BertrandResult) -> dict[str, Any]:
    steps = result.working.steps
    return {
        "boxes": list(result.puzzle.boxes),
        "coin": result.puzzle.observed,
        "exact": str(result.exact),
        "priors": [str(step.prior) for step in steps],
        "likelihoods": [str(step.likelihood) for step in steps],
        "marginal": str(result.marginal),
        "posteriors": [str(posterior) for posterior in result.posteriors],
        "trials": result.trials,
        "observed": result.score.played,
        "matches": result.score.wins,
        "interval": _score(result.score)["interval"],
    }


def _guess(result: GuessResult) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "found": result.found,
        "found_at": result.found_at,
        "closest": result.closest,
        "min_deviation": result.min_deviation,
        "average": result.average,
        "hit_probability": str(result.hit_probability),
        "find_probability": result.find_probability and str(result.find_probability),
        "find_chance": result.find_chance,
        "attempts": [attempt._asdict() for attempt in result.attempts],
    }
    if runs := result.runs:
        fields["runs"] = {"played": runs.played, "found": runs.wins, "interval": list(runs.interval or ())}
    return fields
