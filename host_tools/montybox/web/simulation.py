"""A large simulation of whatever the box is playing, as curves for the page's chart."""

from montybox.puzzles.box_game import on_box
from montybox.puzzles.score import RunningScore

SIZES = (10_000, 1_000_000)


def simulate_rule(rule: str, trials: int) -> dict[str, object]:
    curves = {choice: _curve(score) for choice, score in on_box(rule).simulated(rule, trials).items()}
    return {"rule": rule, "trials": trials, **curves}


def _curve(score: RunningScore) -> dict[str, object]:
    points = [point for point in zip(score.curve.played, score.curve.wins, strict=True) if point[0]]
    return {"points": points, "exact": str(score.exact), "chance": float(score.exact)}
