"""Tests a game's claims about chance, such as that the car is behind each door a third of the time.

Each test counts the rounds that show some pattern. In a fair game that count is exactly binomial, however
people play, so the test is right even for a handful of rounds. A chi-squared test would not be.
"""

from dataclasses import dataclass, replace
from itertools import permutations
from math import ceil, log

import numpy as np

from montybox.played.coded import Ints
from montybox.played.play import Play
from montybox.played.rounds import Rounds
from montybox.puzzles.box_game import (
    HEADS,
    NEITHER,
    TAILS,
    CheckWords,
    Claim,
    Coin,
    Deal,
    EvenDoors,
    NothingToCheck,
    Unguessable,
)
from montybox.reports.statistics.audit.check import FAIL, ONE_DOOR, PASS, TOO_FEW, UNKNOWN, Check, Pattern
from montybox.reports.statistics.binomial import least_of, two_sided
from montybox.reports.statistics.likelihood import deal_of
from montybox_fw.games.rules import DOORS, NO_DOOR, STICK

FEWEST_FOR_DOORS = 30
FEWEST_FOR_A_CERTAINTY = 10
# The places of the car for which a coin's sides are swapped. To swap for door 1 too would only mirror these.
_SWAPS = ((), (3,), (2,), (2, 3))


@dataclass(frozen=True)
class _Findings:
    """What was counted for one claim."""

    counts: tuple[int, ...]  # one for each door, or the hits and the misses
    expected: float  # any pattern's share of the rounds, in a fair game
    patterns: list[Pattern]  # starting with the one that a reader would look for
    fewest_rounds: int = FEWEST_FOR_DOORS
    is_varied: bool = True  # If people nearly always pick the same door, there is little to test.


def check_claim(rounds: Rounds, claim: Claim, alarm: float) -> Check:
    """`alarm` is how often a fair game may fail it."""
    match claim:
        case NothingToCheck():
            return Check(claim.words, UNKNOWN, reason=claim.reason)
        case EvenDoors():
            findings = _even_doors(rounds, claim)
        case Unguessable():
            findings = _unguessable(rounds, claim)
        case Coin():
            findings = _coin(rounds, claim)
    return _judged(findings, claim.words, alarm)


def _judged(findings: _Findings, words: CheckWords, alarm: float) -> Check:
    rounds = sum(findings.counts)
    p = least_of([pattern.p for pattern in findings.patterns])
    # The report shows the plain pattern, unless only another one fails the check.
    shown = findings.patterns[0]
    if p <= alarm < shown.p * len(findings.patterns):
        shown = min(findings.patterns, key=lambda pattern: pattern.p)
    check = Check(
        words,
        PASS,
        findings.counts,
        findings.expected,
        p,
        needed=_rounds_needed(findings, alarm),
        shown=replace(shown, p=two_sided(shown.hits, rounds, findings.expected)),
    )
    if p <= alarm:
        return replace(check, verdict=FAIL)
    if rounds < check.needed:
        return replace(check, verdict=UNKNOWN, reason=TOO_FEW, p=p if rounds else None)
    if not findings.is_varied:
        return replace(check, verdict=UNKNOWN, reason=ONE_DOOR)
    return check


def _rounds_needed(findings: _Findings, alarm: float) -> int:
    """A pass must at least rule out the most blatant fault, where the rarer outcome never happens."""
    likelier = max(findings.expected, 1 - findings.expected)
    if likelier == 1:
        return findings.fewest_rounds
    # Luck does that for n rounds with the chance likelier ** n, which must be below one tail's allowance.
    one_tail = alarm / 2 / len(findings.patterns)
    return max(findings.fewest_rounds, ceil(log(one_tail, likelier)))


def _even_doors(rounds: Rounds, claim: EvenDoors) -> _Findings:
    """Is it behind each door a third of the time? The door that strays most comes first."""
    doors = rounds.each(lambda play: claim.door(deal_of(play)))
    counts = tuple(int(np.count_nonzero(doors == door)) for door in DOORS)
    patterns = [
        Pattern(hits, two_sided(hits, sum(counts), 1 / 3), (door,))
        for door, hits in zip(DOORS, counts, strict=True)
    ]
    return _Findings(counts, 1 / 3, sorted(patterns, key=lambda pattern: pattern.p))


def _unguessable(rounds: Rounds, claim: Unguessable) -> _Findings:
    """Does one door give another away? Each of the six ways to pair the doors must hit one time in three."""
    doors = rounds.each(lambda play: claim.door(deal_of(play)))
    if clue_in := claim.given:
        clues = rounds.each(lambda play: clue_in(deal_of(play)))
    else:  # The clue is the last round's door.
        clues = np.where(rounds.log_starts(), NO_DOOR, np.roll(doors, 1))
    seen = _cross_table(clues, doors, DOORS)
    total = int(seen.sum())
    clue_counts, door_counts = seen.sum(axis=1), seen.sum(axis=0)
    if_unrelated = np.outer(clue_counts, door_counts) / max(1, total) ** 2
    patterns = []
    for pairing in permutations(DOORS):
        paired_cells = (range(len(DOORS)), [DOORS.index(door) for door in pairing])
        hits = int(seen[paired_cells].sum())
        # If the car merely favours one door, some pairings look good. That is another check's finding, so a
        # pairing must also beat what the doors' own shares would give.
        by_shares = min(1.0, float(if_unrelated[paired_cells].sum()))
        p = max(two_sided(hits, total, 1 / 3), two_sided(hits, total, by_shares))
        patterns.append(Pattern(hits, p, () if pairing == DOORS else pairing))
    same = int(seen.trace())
    with_a_rarer_clue = total - int(clue_counts.max())
    is_varied = with_a_rarer_clue >= FEWEST_FOR_DOORS / 3
    return _Findings((same, total - same), 1 / 3, patterns, is_varied=is_varied)


def _coin(rounds: Rounds, claim: Coin) -> _Findings:
    """Does something that has two sides, such as the host's free choice of door, fall as often as it should?

    A host who always goes clockwise takes the lower door for some places of the car and the higher for
    others, which can add up to an even count. So an even coin is also counted with its sides swapped whenever
    the car is behind door 2, or 3, or either. On a fair coin, each of those counts is even too.
    """
    cars = rounds.each(lambda play: _deal_with_car(play).car)
    sides = rounds.each(lambda play: claim.side(_deal_with_car(play)))
    tossed = sides != NEITHER
    seen = _cross_table(cars[tossed], sides[tossed], (HEADS, TAILS))
    chance, total = float(claim.chance), int(seen.sum())
    is_an_even_coin = chance == 1 / 2 and not claim.is_about_the_car
    patterns = []
    for swapped in _SWAPS if is_an_even_coin else [()]:
        hits = 0
        for car, (heads, tails) in zip(DOORS, seen.tolist(), strict=True):
            hits += tails if car in swapped else heads
        patterns.append(Pattern(hits, two_sided(hits, total, chance), swapped))
    if claim.is_about_the_car:
        fewest_rounds = FEWEST_FOR_DOORS
    elif chance == 1:
        fewest_rounds = FEWEST_FOR_A_CERTAINTY
    else:
        fewest_rounds = 0
    return _Findings(tuple(seen.sum(axis=0).tolist()), chance, patterns, fewest_rounds)


def _cross_table(doors: Ints, others: Ints, values: tuple[int, ...]) -> Ints:
    """How many rounds have each door, in rows, with each of `values`, in columns. NO_DOOR has no row."""
    size = max(DOORS) + 1
    every_pair = np.bincount(doors * size + others, minlength=size * size).reshape(size, size)
    return every_pair[np.ix_(DOORS, values)]


def _deal_with_car(play: Play) -> Deal:
    """A table with no column for the car still shows the rounds in which the first pick was right."""
    deal = deal_of(play)
    if play.car or not play.is_scored:
        return deal
    pick_was_right = play.won if play.choice == STICK else not play.won
    return deal._replace(car=play.pick) if pick_was_right else deal
