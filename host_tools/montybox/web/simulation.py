"""A large simulation of whatever the box is playing, as curves for the page's chart."""

from fractions import Fraction

import montybox
from montybox_fw.core import rules

SIZES = (10_000, 1_000_000)


def simulate_rule(rule: str, trials: int) -> dict[str, object]:
    if rule == rules.BERTRAND:
        same = montybox.bertrand(trials=trials).score
        different = tuple(
            played - wins for played, wins in zip(same.curve.played, same.curve.wins, strict=True)
        )
        stick = _curve(same.curve.played, same.curve.wins, same.exact)
        switch = _curve(same.curve.played, different, 1 - same.exact)
    else:
        result = montybox.simulate(trials, host=rule)
        stick, switch = (
            _curve(score.curve.played, score.curve.wins, score.exact)
            for score in (result.stick, result.switch)
        )
    return {"rule": rule, "trials": trials, rules.STICK: stick, rules.SWITCH: switch}


def _curve(played: tuple[int, ...], wins: tuple[int, ...], exact: Fraction) -> dict[str, object]:
    points = [point for point in zip(played, wins, strict=True) if point[0]]
    return {"points": points, "exact": str(exact), "chance": float(exact)}
