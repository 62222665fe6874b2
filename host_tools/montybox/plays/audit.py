"""Is it rigged? Every count tested here is exactly binomial on a fair box, however people play.

docs/report.md gives the method and the measured error rates.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import compress, permutations, product
from math import ceil, log

import numpy as np

from montybox.plays.archive import IMPORTED
from montybox.plays.binomial import least_of, two_sided
from montybox.plays.draws import COINS, likelihood
from montybox.plays.rounds import Flags, Ints, Play, Rounds
from montybox_fw.core import rules

FALSE_ALARMS = 0.01
FEWEST_FOR_DOORS = 30
NAMED_ROUNDS = 1000

PASS, FAIL, UNKNOWN = "pass", "fail", "unknown"
# Why a verdict is unknown.
TOO_FEW = "too few rounds"
NO_COLUMNS = "columns missing"
ONE_DOOR = "nearly always the same door"
NO_FREE_CHOICE = "this host has no free choice"
HIDDEN = "hidden until --reveal"

_NEITHER = -1


@dataclass(frozen=True)
class Look:
    """One count. `doors` says which, if it is not the plain one: a door, a pairing, or a coin's flips."""

    hits: int
    p: float
    doors: tuple[int, ...] = ()


@dataclass(frozen=True)
class Check:
    """`counts` are what a reader can recount: one for each door, or the hits and then the misses."""

    verdict: str
    counts: tuple[int, ...] = ()
    expected: float | None = None  # share of the first count
    p: float | None = None  # allows for the number of looks
    reason: str = ""
    needed: int = 0  # rounds, before a pass means anything
    shown: Look | None = None  # with the p of that count alone, which a reader can check
    culprits: tuple[tuple[str, int], ...] = ()  # log and round, or table and row

    @property
    def rounds(self) -> int:
        return sum(self.counts)


@dataclass(frozen=True)
class _Test:
    """Several looks at the same rounds, starting with the one that a reader would take."""

    counts: tuple[int, ...]
    expected: float
    looks: list[Look]
    fewest: int = FEWEST_FOR_DOORS
    varied: bool = True

    def judged(self, alarm: float) -> Check:
        # A pass must at least rule out the most blatant fault: an outcome that never happens.
        needed = max(self.fewest, ceil(log(alarm / 2 / len(self.looks), 1 - self.expected)))
        p = least_of([look.p for look in self.looks])
        plain = self.looks[0]
        fails_elsewhere = p <= alarm < plain.p * len(self.looks)
        look = min(self.looks, key=lambda look: look.p) if fails_elsewhere else plain
        shown = replace(look, p=two_sided(look.hits, sum(self.counts), self.expected))
        check = Check(FAIL if p <= alarm else PASS, self.counts, self.expected, p, needed=needed, shown=shown)
        if check.verdict == PASS and check.rounds < needed:
            return replace(check, verdict=UNKNOWN, reason=TOO_FEW, p=p if check.rounds else None)
        if check.verdict == PASS and not self.varied:
            return replace(check, verdict=UNKNOWN, reason=ONE_DOOR)
        return check


def audit(rounds: Rounds, rule: str, false_alarms: float = FALSE_ALARMS) -> dict[str, Check]:
    """Judge rounds against `rule`: a host's name, BERTRAND, or MYSTERY for a host that is still hidden."""
    car, pick = rounds.each(lambda play: play.car), rounds.each(lambda play: play.pick)
    previous = np.where(rounds.log_starts(), rules.NO_DOOR, np.roll(car, 1))
    missing = Check(UNKNOWN, reason=NO_COLUMNS)
    tests: dict[str, _Test | Check] = {
        "car_uniform": _uniform(car),
        "car_vs_pick": _early_pick(rounds) if rule == rules.EARLY else _independent(car, pick),
        "car_vs_previous": _independent(car, previous),
        "host_choice": _host_choice(rounds, rule),
    }
    if rule == rules.BERTRAND:
        mixed = rounds.each(lambda play: play.mixed)
        tests["mixed_even"] = _even(rounds, lambda play: _side(play.mixed, rules.other_doors(play.car)))
        tests["mixed_vs_pick"] = _independent(mixed, pick)
    alarm = false_alarms / len(tests)
    checks = {name: test.judged(alarm) if isinstance(test, _Test) else test for name, test in tests.items()}
    checks["legal_reveals"] = _legal_reveals(rounds, rule)
    if rounds.plays[0].source == IMPORTED:
        if not car.any():
            checks |= dict.fromkeys(("car_uniform", "car_vs_pick", "car_vs_previous"), missing)
        if not pick.any():
            checks |= dict.fromkeys(("car_vs_pick", "host_choice"), missing)
        if not any(play.opened for play in rounds.plays):
            checks |= dict.fromkeys(("host_choice", "legal_reveals"), missing)
    return checks


def _uniform(doors: Ints) -> _Test:
    counts = tuple(np.bincount(doors, minlength=4)[1:].tolist())
    looks = [
        Look(hits, two_sided(hits, sum(counts), 1 / 3), (door,))
        for door, hits in zip(rules.DOORS, counts, strict=True)
    ]
    return _Test(counts, 1 / 3, sorted(looks, key=lambda look: look.p))


def _independent(doors: Ints, given: Ints) -> _Test:
    """Each of the six ways to guess `doors` from `given` must be right one time in three."""
    table = np.bincount(given * 4 + doors, minlength=16).reshape(4, 4)[1:, 1:]
    total = int(table.sum())
    by_margins = np.outer(table.sum(axis=1), table.sum(axis=0)) / max(1, total) ** 2
    looks = []
    for guess in permutations(range(3)):
        hits, chance = int(table[range(3), guess].sum()), min(1.0, float(by_margins[range(3), guess].sum()))
        # Doors that are merely uneven make some guesses good, and that is another check's finding.
        p = max(two_sided(hits, total, 1 / 3), two_sided(hits, total, chance))
        pairing = tuple(rules.DOORS[door] for door in guess)
        looks.append(Look(hits, p, () if pairing == rules.DOORS else pairing))
    same = int(table.trace())
    varied = total - table.sum(axis=1).max() >= FEWEST_FOR_DOORS / 3
    return _Test((same, total - same), 1 / 3, looks, varied=bool(varied))


def _early_pick(rounds: Rounds) -> _Test:
    """With one goat door already open, a pick finds the car half of the time."""
    picked = rounds.where(lambda play: play.pick)
    hits, total = int(rounds.where(lambda play: play.pick == play.car).sum()), int(picked.sum())
    return _Test((hits, total - hits), 1 / 2, [Look(hits, two_sided(hits, total, 1 / 2))])


def _even(rounds: Rounds, side: Callable[[Play], int]) -> _Test:
    """A coin must be fair, and so must the same coin read the other way up for some places of the car."""
    sides, car = rounds.each(side), rounds.each(_car)
    tossed = sides != _NEITHER
    table = np.bincount(car[tossed] * 2 + sides[tossed], minlength=8).reshape(4, 2)[1:]
    total = int(table.sum())
    looks = []
    for flips in product([0], COINS, COINS):
        hits = int(table[range(3), flips].sum())
        looks.append(Look(hits, two_sided(hits, total, 1 / 2), tuple(compress(rules.DOORS, flips))))
    return _Test(tuple(table.sum(axis=0).tolist()), 1 / 2, looks, fewest=0)


def _host_choice(rounds: Rounds, rule: str) -> _Test | Check:
    if rule == rules.MYSTERY:
        return Check(UNKNOWN, reason=HIDDEN)
    if rule == rules.BERTRAND:
        return _even(rounds, _first_prize_side)
    if rule == rules.LAZY:
        return _always_lower(rounds)
    if all(len(set(_options(rule, *doors))) == 1 for doors in product(rules.DOORS, repeat=2)):
        return Check(UNKNOWN, reason=NO_FREE_CHOICE)
    return _even(rounds, lambda play: _opened_side(rule, play))


def _always_lower(rounds: Rounds) -> Check:
    """Where the classic host would toss a coin, the lazy one has to take the lower door."""
    tossed = _even(rounds, lambda play: _opened_side(rules.CLASSIC, play)).judged(FALSE_ALARMS)
    if tossed.counts[1]:
        return Check(FAIL, tossed.counts, 1.0, 0.0)
    if tossed.rounds < tossed.needed:
        return Check(UNKNOWN, tossed.counts, 1.0, reason=TOO_FEW, needed=tossed.needed)
    return Check(PASS, tossed.counts, 1.0, 1.0)


def _legal_reveals(rounds: Rounds, rule: str) -> Check:
    # Judging a hidden host by his own rule would let a doctored round test a guess at it.
    allowed = rules.MYSTERY_HOSTS if rule == rules.MYSTERY else (rule,)
    shown: Flags = rounds.where(lambda play: play.opened or play.source != IMPORTED)
    illegal = shown & rounds.where(lambda play: not any(likelihood(each, play) for each in allowed))
    culprits = tuple(
        (rounds.plays[rounds.codes[index]].log, int(rounds.numbers["seq"][index]))
        for index in np.flatnonzero(illegal)[:NAMED_ROUNDS]
    )
    counts = (int((shown & ~illegal).sum()), int(illegal.sum()))
    return Check(FAIL if culprits else PASS, counts, 1.0, culprits=culprits)


def _car(play: Play) -> int:
    """A table with no car column still shows the rounds in which the first pick was right."""
    picked_car = play.chose and play.won == (play.choice == rules.STICK)
    return play.car or (play.pick if picked_car else rules.NO_DOOR)


def _options(host: str, car: int, pick: int) -> list[int]:
    return [rules.host_opens(host, car, pick, coin) for coin in COINS]


def _opened_side(host: str, play: Play) -> int:
    known = _car(play) and (play.pick or host == rules.EARLY)
    return _side(play.opened, _options(host, _car(play), play.pick)) if known else _NEITHER


def _first_prize_side(play: Play) -> int:
    return _side(play.first, [rules.CAR, rules.GOAT]) if play.pick == play.mixed else _NEITHER


def _side(taken: object, options: list[int] | list[str]) -> int:
    """Which of two different options was taken."""
    sides = [side for side, option in enumerate(options) if option == taken]
    return sides[0] if len(sides) == 1 else _NEITHER
