"""The puzzles by listing every path. It shares no code with the exact answers or the simulators."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product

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


def any_game(cast, offers=(1, 1), likeliest=False, **game):
    """For a mix of hosts: the chance of a choice, each host's part in it, and the chances to win after one.

    A host is a name, or a function from car and pick to a weight for each door.
    """
    seen, by_host, numbers = {}, Counter(), set(range(1, game["doors"] + 1))
    for host, share in cast.items():
        paths = (
            _function_paths(host, **game)
            if callable(host)
            else monty_paths(host=host, bias=Fraction(3, 4), **game)
        )
        for chance, cars, pick, opened in paths:
            chance *= Fraction(share, sum(cast.values())) * offers[pick not in cars]
            if chance and opened is not None and not set(opened) & set(cars):
                by_host[getattr(host, "__name__", host)] += chance
                for car in cars:
                    seen.setdefault((pick, frozenset(opened), host == "early"), Counter())[car] += chance
    offered, stick, switch, best = by_host.total(), 0, 0, 0
    for (pick, opened, _), cars in seen.items():
        others = [cars[door] for door in numbers - opened - {pick}]
        stick += cars[pick]
        switch += max(others) if likeliest else Fraction(sum(others), len(others))
        best += max(cars.values())
    return offered and (offered, by_host, Fraction(stick, offered), Fraction(switch, offered), best / offered)


def _function_paths(host, doors, cars, open, priors=None, pick=None):
    numbers = range(1, doors + 1)
    for car in numbers:
        for first in [pick] if pick else numbers:
            weights = dict(zip(numbers, host(car, first), strict=True))
            for order in permutations([door for door in numbers if weights[door]], open):
                chance = Fraction(priors[car - 1], sum(priors)) if priors else Fraction(1, doors)
                for place, door in enumerate(order):
                    chance *= Fraction(
                        weights[door], sum(weights.values()) - sum(map(weights.get, order[:place]))
                    )
                yield chance / (1 if pick else doors), (car,), first, order


def progressive(doors, plan, cast, priors=None, pick=None):
    """The chance that a round reaches its end, and that the plan then wins."""

    def ends(host, car, held, closed, moves):
        if not moves:
            yield Fraction(1), held == car
            return
        for (opened,), share in host_choices(host, closed, [car], held, 1, None):
            left = [door for door in closed if door != opened]
            options = [held] if moves[0] == "stick" else [door for door in left if door != held]
            for taken in options if opened != car else ():
                for chance, won in ends(host, car, taken, left, moves[1:]):
                    yield chance * share / len(options), won

    numbers, reached, wins = list(range(1, doors + 1)), 0, 0
    for host, car, first in product(cast, numbers, [pick] if pick else numbers):
        start = Fraction(cast[host], sum(cast.values())) / (1 if pick else doors)
        start *= Fraction(priors[car - 1], sum(priors)) if priors else Fraction(1, doors)
        for chance, won in ends(host, car, first, numbers, plan):
            reached, wins = reached + start * chance, wins + start * chance * won
    return reached, wins / reached


def coins_in_turn(boxes, priors, observed):
    """The chance of the observed coins, and that the next is like the last. None if a box could run out."""
    seen = both = Fraction(0)
    for box, prior in zip(boxes, priors, strict=True):
        orders = list(permutations(box))
        for order in map("".join, orders):
            chance = Fraction(prior, sum(priors) * len(orders))
            if order == observed and prior:
                return None
            seen += chance * order.startswith(observed)
            both += chance * order.startswith(observed + observed[-1])
    return (seen, both / seen) if seen else None
