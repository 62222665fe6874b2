"""The progressive game: one door opens at a time, with a choice after each, until two are left."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from montybox.puzzles.batches import Counts, Flags, PlainBatch
from montybox.puzzles.draws import BATCH_ROUNDS, CHUNK_ROUNDS, Lotteries, draw_below
from montybox.puzzles.monty.events import Doors
from montybox.puzzles.monty.formulas import pick_chance
from montybox.puzzles.monty.game import GameVariant, SwitchPlan
from montybox_fw.games.hosts import any_door
from montybox_fw.games.rules import SWITCH


class Standing(NamedTuple):
    """Where the player stands after a move. A round stops going if the host shows the car."""

    closed: int  # doors
    car: Fraction  # the chance that the round is still going, and the player's door hides the car
    goat: Fraction  # the same, for a goat

    @property
    def goes_on(self) -> Fraction:
        return self.car + self.goat

    @property
    def holds_car(self) -> Fraction:
        """The chance of holding the car, in a round that is still going."""
        return self.car / self.goes_on


def standings(game: GameVariant, plan: SwitchPlan) -> list[Standing]:
    """After the first pick, and after each move."""
    by_host = [_standings_with_one_host(alone, plan, hosting) for alone, hosting in game.by_host()]
    added_up = []
    for at_one_move in zip(*by_host, strict=True):
        car = sum((each.car for each in at_one_move), Fraction(0))
        goat = sum((each.goat for each in at_one_move), Fraction(0))
        added_up.append(Standing(at_one_move[0].closed, car, goat))
    return added_up


def _standings_with_one_host(game: GameVariant, plan: SwitchPlan, hosting: Fraction) -> list[Standing]:
    """Which goat he opens tells a random switcher nothing, so only the number of closed doors matters."""
    closed = game.doors
    car = hosting * pick_chance(game, right=True)
    goat = hosting * pick_chance(game, right=False)
    found = [Standing(closed, car, goat)]
    for move in plan:
        closed -= 1
        if game.only_host.weights is any_door:  # One of the doors that he might open hides the car.
            goat *= Fraction(closed - 1, closed)
        if move == SWITCH:  # From a goat, one of the other closed doors is the car's.
            car, goat = goat / (closed - 1), car + goat * Fraction(closed - 2, closed - 1)
        found.append(Standing(closed, car, goat))
    return found


class Progressive:
    """Every plan starts from the same car and pick, and then plays its own moves.

    As in AnyDoors, door numbers are not followed: all that matters is whether someone takes the car's door.
    """

    def __init__(self, game: GameVariant, plans: Sequence[SwitchPlan]) -> None:
        self._doors, self._pick, self._plans = game.doors, game.pick, plans
        self._draw_car = Lotteries([game.priors]) if game.priors else None
        self._draw_host = Lotteries([[each.chance for each in game.mix]])
        self._is_ignorant = np.array([host.weights is any_door for host, _ in game.mix])
        self.chunk_rounds = max(BATCH_ROUNDS, 4 * CHUNK_ROUNDS // game.doors)
        self.events = 2 * len(plans)

    def play(self, random: np.random.Generator) -> PlainBatch:
        """Counts for each host, and within that for each plan: rounds that reach the end, and wins."""
        host, car, pick = self._begin(random)
        picked_car = car == pick
        ignorant = self._is_ignorant.take(0 if host is None else host)
        events = []
        for plan in self._plans:
            holds_car = picked_car
            goes_on = np.ones(BATCH_ROUNDS, np.bool_)
            others = self._doors - 1  # closed doors, besides the player's
            for move in plan:
                if self._is_ignorant.any():
                    goes_on &= holds_car | ~(ignorant & _one_in(others, random))
                others -= 1
                if move == SWITCH:
                    holds_car = ~holds_car & _one_in(others, random)
            events += [goes_on, goes_on & holds_car]
        return PlainBatch(events, host, len(self._is_ignorant))

    def doors(self, random: np.random.Generator, offered: Flags, spare: np.random.Generator) -> Doors:
        _, car, pick = self._begin(random)
        return {"car": car + 1, "pick": np.broadcast_to(pick + 1, car.shape)}

    def _begin(self, random: np.random.Generator) -> tuple[Counts | None, Counts, Counts | int]:
        """The host if there are several, the car and the pick, each counted from 0."""
        host = self._draw_host.draw(random) if len(self._is_ignorant) > 1 else None
        car = self._draw_car.draw(random) if self._draw_car else draw_below(random, self._doors)
        return host, car, self._pick - 1 if self._pick else draw_below(random, self._doors)


def _one_in(doors: int, random: np.random.Generator) -> Flags:
    """Where someone who takes one of so many doors at random takes the car's, if it is among them."""
    return np.asarray(random.integers(doors, size=BATCH_ROUNDS, dtype=np.uint16) == 0)
