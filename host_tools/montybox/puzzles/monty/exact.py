"""The exact chances of a Monty Hall game, as fractions. Nothing here is random."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import perm

from montybox.errors import InputError
from montybox.puzzles.monty.game import Game
from montybox_fw.core.rules import ANGEL, DEVIL, DOORS, EARLY, IGNORANT, LAZY

NEVER, EVEN, ALWAYS = Fraction(0), Fraction(1, 2), Fraction(1)


@dataclass(frozen=True)
class Case:
    """One way that a round can go, its `chance`, and each strategy's chance of a win in it.

    A case that follows single doors names the `pick`, the `car` door and the `opened` one, if any.
    """

    chance: Fraction
    picked_car: bool
    void: bool
    stick: Fraction
    switch: Fraction
    pick: int | None = None
    car: int | None = None
    opened: int | None = None


@dataclass(frozen=True)
class Answer:
    """The chance that a choice is `offered`, and each strategy's chance of a win when it is."""

    offered: Fraction
    stick: Fraction
    switch: Fraction


def solve(game: Game) -> Answer:
    answer = add_up(list(_cases(game)))
    if answer is None:
        raise InputError(
            f"With this --pick and these --priors the {game.host} host never offers a switch, "
            "so every round would be void. Change one of them."
        )
    return answer


def solve_by_opened(game: Game) -> dict[int, Answer]:
    """The answer once the host has opened a given door, for each door that he ever opens."""
    answers = {}
    for rank, door in enumerate(game.listed_doors):
        cases = [_case(game, right, _opens(game, right, door, rank)) for right in (True, False)]
        if answer := add_up(cases):
            answers[door] = answer
    return answers


def explain(game: Game) -> tuple[Case, ...]:
    """A short table of cases. It follows single doors where one pick can stand for the whole game."""
    if game.has_three_doors and game.host != EARLY and (game.pick or not game.priors):
        return tuple(case for case in _door_cases(game, game.pick or 1) if case.chance)
    return tuple(case for case in _cases(game) if case.chance)


def add_up(cases: Sequence[Case]) -> Answer | None:
    played = [case for case in cases if not case.void]
    offered = sum((case.chance for case in played), NEVER)
    if not offered:
        return None
    stick = sum(case.chance * case.stick for case in played)
    switch = sum(case.chance * case.switch for case in played)
    return Answer(offered, stick / offered, switch / offered)


def _case(
    game: Game, right: bool, chance: Fraction, void: bool = False, doors: tuple[int | None, ...] = ()
) -> Case:
    """Only goats are out of play, so every car but a picked one is behind a switcher's doors."""
    stick, switch = Fraction(right), Fraction(game.cars - right, game.alternatives)
    return Case(chance, right, void, NEVER if void else stick, NEVER if void else switch, *doors)


def _cases(game: Game) -> Iterator[Case]:
    for right in (True, False):
        picks, offers = _picks(game, right), _offers(game, right)
        yield _case(game, right, picks * offers)
        yield _case(game, right, picks * (1 - offers), void=True)


def _door_cases(game: Game, pick: int) -> Iterator[Case]:
    others = [door for door in DOORS if door != pick]
    for car in DOORS:
        right, prior = car == pick, _prior(game, car)
        if _withholds(game, right):
            yield _case(game, right, prior, void=True, doors=(pick, car, None))
            continue
        free = right or game.host == IGNORANT
        for door, liking in zip(others, _likings(game), strict=True):
            chance = prior * (liking if free else door != car)
            yield _case(game, right, chance, void=door == car, doors=(pick, car, door))


def _likings(game: Game) -> tuple[Fraction, Fraction]:
    """How often a host with a free choice of two doors takes the lower, and the higher."""
    higher = game.bias if game.bias is not None else NEVER if game.host == LAZY else EVEN
    return 1 - higher, higher


def _prior(game: Game, door: int) -> Fraction:
    return game.priors[door - 1] if game.priors else Fraction(game.cars, game.doors)


def _picks(game: Game, right: bool) -> Fraction:
    """The chance that the first pick is right, or that it is wrong."""
    if game.pick:
        chance = _prior(game, game.pick)
    else:
        chance = Fraction(game.cars, game.doors - (game.open if game.host == EARLY else 0))
    return chance if right else 1 - chance


def _withholds(game: Game, right: bool) -> bool:
    return game.host == (ANGEL if right else DEVIL)


def _offers(game: Game, right: bool) -> Fraction:
    """The chance that the round goes on to a choice, after a right or a wrong pick."""
    if game.host == IGNORANT:
        # Each car that was not picked has to be among the doors that stay closed.
        cars = game.cars - right
        return Fraction(perm(game.alternatives, cars), perm(game.doors - 1, cars))
    return NEVER if _withholds(game, right) else ALWAYS


def _opens(game: Game, right: bool, door: int, rank: int) -> Fraction:
    """The chance of a right (or wrong) pick, and a goat shown at `door`, above `rank` unpicked doors."""
    picks, others, cars = _picks(game, right), game.doors - 1, game.cars - right
    if _withholds(game, right) or not picks:
        return NEVER
    if game.bias is not None and right:
        return picks * _likings(game)[rank]
    goat_there = 1 - (_prior(game, door) / picks if game.priors and not right else Fraction(cars, others))
    if game.host == IGNORANT or not goat_there:
        return picks * goat_there / others
    if game.host != LAZY:
        return picks * goat_there / (others - cars)
    # The lazy host gets this far only if every lower door hides a car.
    if rank == 0 or rank > cars:
        return picks * goat_there if rank == 0 else NEVER
    if game.priors:
        return _prior(game, game.listed_doors[0])
    return picks * Fraction(perm(cars, rank), perm(others, rank)) * Fraction(others - cars, others - rank)
