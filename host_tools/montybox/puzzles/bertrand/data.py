"""Bertrand's box as JSON. Scripts rely on these keys, so they may only be added to."""

from typing import Any

from montybox.puzzles.bertrand.simulate import BertrandResult
from montybox.puzzles.score_data import interval_field


def fields(result: BertrandResult) -> dict[str, Any]:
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
        "interval": interval_field(result.score),
        "seed": result.seed,
        "stopped_early": result.stopped_early,
    }
