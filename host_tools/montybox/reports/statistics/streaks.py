"""Was that streak luck? The longest streaks, and how often a fair box gives one as long.

A streak is noticed wherever it falls. So the chance is that of one anywhere among these rounds, which is far
higher than the chance of one at a given place.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import expm1

import numpy as np

from montybox.played.coded import Bools, Ints, run_starts
from montybox.played.rounds import Rounds
from montybox.puzzles.confidence import Floats
from montybox_fw.games.rules import DOORS, NO_DOOR, STICK, SWITCH

# Past this many rounds, streaks are as good as a Poisson process: the two answers differ by under 0.002.
EXACT_ROUNDS = 20_000
SAME_CAR = "same_car"


@dataclass(frozen=True)
class Streak:
    length: int
    among: int  # rounds
    chance: float | None  # None while the host, and so the chance of a win, is hidden or unknown


def streaks(rounds: Rounds, exact: dict[str, Fraction] | None) -> dict[str, Streak]:
    """The longest of each kind, by the keys of the report's JSON. None runs on from one log into the next."""
    if rounds.has_totals:  # Totals have no order, and so no streaks.
        rounds = rounds.take(rounds.numbers["from_total"] == 0)
    log_numbers = np.cumsum(rounds.log_starts())
    won = rounds.where(lambda play: play.won)
    win_chances = rounds.each(lambda play: exact.get(play.choice, 0) if exact else 0, np.float64)
    kinds = {
        ("wins", "losses"): rounds.where(lambda play: play.chose),
        ("stick_wins", "stick_losses"): rounds.where(lambda play: play.choice == STICK),
        ("switch_wins", "switch_losses"): rounds.where(lambda play: play.choice == SWITCH),
    }
    found = {}
    for (wins, losses), among in kinds.items():
        if among.any():
            log_starts = run_starts(log_numbers[among])
            found[wins] = _longest(won[among], log_starts, win_chances[among] if exact else None)
            found[losses] = _longest(~won[among], log_starts, 1 - win_chances[among] if exact else None)
    cars = rounds.each(lambda play: play.car)
    has_car = cars != NO_DOOR
    if has_car.any():
        found[SAME_CAR] = _same_car(cars[has_car], run_starts(log_numbers[has_car]))
    return found


def _same_car(cars: Ints, log_starts: Bools) -> Streak:
    """Three repeats of the door before are four in a row."""
    is_a_repeat = ~run_starts(cars) & ~log_starts
    repeats = _longest(is_a_repeat, log_starts, np.where(log_starts, 0, 1 / len(DOORS)))
    return replace(repeats, length=repeats.length + 1)


def _longest(hits: Bools, log_starts: Bools, chances: Floats | None) -> Streak:
    # With a sure miss before each log and after the last, every streak lies between two misses.
    breaks = np.flatnonzero(log_starts)
    with_breaks = np.append(np.insert(hits, breaks, False), False)
    misses = np.flatnonzero(~with_breaks)
    length = int(np.diff(misses).max()) - 1
    chance = None if chances is None else chance_of_streak(np.insert(chances, breaks, 0), length)
    return Streak(length, len(hits), chance)


def chance_of_streak(chances: Floats, length: int) -> float:
    """The chance of `length` hits in a row somewhere, where try `i` hits with `chances[i]`."""
    if not length:
        return 1.0
    all_hit = _products(chances, length)
    # A streak starts at a try if the one before missed, and this and the next ones all hit.
    missed_before = np.concatenate([[1], 1 - chances])[: len(all_hit)]
    starts_here = all_hit * missed_before
    if len(chances) > EXACT_ROUNDS:
        is_certain = all_hit.max(initial=0) == 1
        return 1.0 if is_certain else -expm1(-starts_here.sum())
    # The first streak can start here only if none was completed earlier. `so_far` is the chance that one
    # was, and it is padded at the front so that so_far[start] looks back to before this streak's own miss.
    so_far = [0.0] * (length + 1)
    for start, chance in enumerate(starts_here.tolist()):
        so_far.append(so_far[-1] + chance * (1 - so_far[start]))
    return min(1.0, so_far[-1])


def _products(chances: Floats, length: int) -> Floats:
    """The product of each `length` chances in a row. Adding logarithms is quick, but 0 has none."""
    is_zero = chances == 0
    log_products = _sums(np.log(np.where(is_zero, 1, chances)), length)
    return np.where(_sums(is_zero, length) > 0, 0, np.exp(log_products))


def _sums(values: Floats | Bools, length: int) -> Floats:
    """The sum of each `length` values in a row."""
    so_far: Floats = np.concatenate([[0.0], np.cumsum(values)])
    return so_far[length:] - so_far[:-length]
