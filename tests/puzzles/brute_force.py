"""The puzzles by listing every path. It shares no code with the exact answers or the simulators."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

from scipy.stats import binom


def host_choices(host, doors, cars, pick, count, bias):
    """Each set of doors that the host may open, with its chance. None is a round with no offer."""
    if (host == "devil" and pick not in cars) or (host == "angel" and pick in cars):
        return [(None, 1)]
    allowed = [door for door in doors if door != pick and (host == "ignorant" or door not in cars)]
    options = list(combinations(allowed, count))
    if host == "lazy":
        return [(options[0], 1)]
    if host == "biased" and len(options) == 2:
        return [(options[0], 1 - bias), (options[1], bias)]
    return [(option, Fraction(1, len(options))) for option in options]


def monty_paths(doors, cars, open, host, bias=None, priors=None, pick=None):
    """Every (chance, car doors, pick, opened doors)."""
    numbers = range(1, doors + 1)
    layouts = list(combinations(numbers, cars))
    for layout in layouts:
        chance = Fraction(priors[layout[0] - 1], sum(priors)) if priors else Fraction(1, len(layouts))
        if host == "early":
            for opened, share in host_choices("classic", numbers, layout, None, open, None):
                for first in set(numbers) - set(opened):
                    yield chance * share / (doors - open), layout, first, opened
        else:
            for first in [pick] if pick else numbers:
                for opened, share in host_choices(host, numbers, layout, first, open, bias):
                    yield chance * share / (1 if pick else doors), layout, first, opened


def monty(**game):
    """(chance, stick, switch) for all rounds with a choice, under "all", and for each door opened alone."""
    played, stick, switch = Counter(), Counter(), Counter()
    for chance, cars, pick, opened in monty_paths(**game):
        if not chance or opened is None or set(opened) & set(cars):
            continue
        closed = set(range(1, game["doors"] + 1)) - {pick, *opened}
        for key in ["all", *(opened if game.get("pick") and len(opened) == 1 else ())]:
            played[key] += chance
            stick[key] += chance * (pick in cars)
            switch[key] += chance * Fraction(len(closed & set(cars)), len(closed))
    return {key: (chance, stick[key] / chance, switch[key] / chance) for key, chance in played.items()}


def bertrand(boxes, priors, observed):
    """The marginal, the posteriors and the answer, from every ordered pair of coins."""
    seen, both = [Fraction(0)] * len(boxes), Fraction(0)
    for index, (box, prior) in enumerate(zip(boxes, priors, strict=True)):
        pairs = list(permutations(box, 2))
        for first, second in pairs:
            chance = Fraction(prior, sum(priors) * len(pairs))
            seen[index] += chance * (first == observed)
            both += chance * (first == second == observed)
    return sum(seen), tuple(part / sum(seen) for part in seen), both / sum(seen)


def plausible(count, out_of, chance):
    """Whether luck gives a count this far out more than once in a million times."""
    return min(binom.cdf(count, out_of, float(chance)), binom.sf(count - 1, out_of, float(chance))) > 1e-6
