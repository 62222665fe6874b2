"""The progressive game: one door opens at a time, with a choice after each, until two are left."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from montybox.puzzles.batches import Flags, ListedBatch
from montybox.puzzles.draws import BATCH_ROUNDS, CHUNK_ROUNDS, Lotteries, draw_below
from montybox.puzzles.monty.exact import pick_chance
from montybox.puzzles.monty.game import Game, Plan
from montybox_fw.games.hosts import any_door
from montybox_fw.games.rules import SWITCH


class Stage(NamedTuple):
    """After a move: the chance that no car has been shown and the player holds the car, or a goat."""

    closed: int
    car: Fraction
    goat: Fraction

    @property
    def holds_car(self) -> Fraction:
        return self.car / (self.car + self.goat)


def stages(game: Game, plan: Plan) -> list[Stage]:
    """From the first pick to the last move. Which goat a host opens tells a random switcher nothing."""
    by_host = []
    for alone, hosting in game.by_host():
        closed, car, goat = (
            game.doors,
            hosting * pick_chance(alone, True),
            hosting * pick_chance(alone, False),
        )
        by_host.append([Stage(closed, car, goat)])
        for move in plan:
            closed -= 1
            if alone.only_host.weights is any_door:  # One of the doors that he might open hides the car.
                goat *= Fraction(closed - 1, closed)
            if move == SWITCH:  # From a goat, one of the other closed doors is the car's.
                car, goat = goat / (closed - 1), car + goat * Fraction(closed - 2, closed - 1)
            by_host[-1].append(Stage(closed, car, goat))
    return [
        Stage(
            each[0].closed, sum((s.car for s in each), Fraction(0)), sum((s.goat for s in each), Fraction(0))
        )
        for each in zip(*by_host, strict=True)
    ]


class Progressive:
    """Every plan starts from the same car and pick, and then plays its own stages.

    Doors are dealt face down, as in AnyDoors: among the doors that someone might take, the car's counts
    first.
    """

    def __init__(self, game: Game, plans: Sequence[Plan]) -> None:
        self._doors, self._pick, self._plans = game.doors, game.pick, plans
        self._draw_car = Lotteries([game.priors]) if game.priors else None
        self._draw_host = Lotteries([[role.chance for role in game.cast]])
        self._is_ignorant = np.array([host.weights is any_door for host, _ in game.cast])
        self.chunk_rounds = max(BATCH_ROUNDS, 4 * CHUNK_ROUNDS // game.doors)

    def play(self, random: np.random.Generator) -> ListedBatch:
        """Counts for each host, and within that for each plan: rounds that reach the end, and wins."""
        hosts = len(self._is_ignorant)
        host = self._draw_host.draw(random) if hosts > 1 else None
        car = self._draw_car.draw(random) if self._draw_car else draw_below(random, self._doors)
        picked_car = car == (self._pick - 1 if self._pick else draw_below(random, self._doors))
        ignorant = self._is_ignorant.take(0 if host is None else host)
        events = []
        for plan in self._plans:
            holds_car, goes_on = picked_car, np.ones(BATCH_ROUNDS, np.bool_)
            for others, move in zip(range(self._doors - 1, 1, -1), plan, strict=True):
                if self._is_ignorant.any():
                    goes_on &= holds_car | ~(ignorant & _takes_the_first(random, others))
                if move == SWITCH:
                    holds_car = ~holds_car & _takes_the_first(random, others - 1)
            events += [goes_on, goes_on & holds_car]
        return ListedBatch(events, host, hosts)


def _takes_the_first(random: np.random.Generator, doors: int) -> Flags:
    return np.asarray(random.integers(doors, size=BATCH_ROUNDS, dtype=np.uint16) == 0)
