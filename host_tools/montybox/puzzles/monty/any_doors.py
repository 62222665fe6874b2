"""A game of any size with one tuned host, at a cost that does not grow with the number of doors.

A round draws only what decides it, and never lays out all of its doors. To see whether a door hides a car, it
draws a number below the number of doors, and says yes if that is below the number of cars.

A door's "rank" is its position among the doors that were not picked, from 0. In arithmetic, NumPy counts True
as 1 and False as 0: `cars - right` is the number of cars that were not picked.
"""

import numpy as np

from montybox.puzzles.batches import Counts, Flags, PlainBatch
from montybox.puzzles.draws import BATCH_ROUNDS, CHUNK_ROUNDS, Lottery, coins, draw_below
from montybox.puzzles.monty.events import USUAL_EVENTS, Doors
from montybox.puzzles.monty.game import GameVariant
from montybox.puzzles.monty.host_mix import offer_chance
from montybox_fw.games.hosts import any_door, lowest_goat


class AnyDoors:
    events = USUAL_EVENTS

    def __init__(self, game: GameVariant) -> None:
        self._game = game
        host = game.only_host
        self._is_ignorant, self._is_lazy = host.weights is any_door, host.weights is lowest_goat
        self._offer_if_right = offer_chance(host, pick_is_right=True)
        self._offer_if_wrong = offer_chance(host, pick_is_right=False)
        self._priors = Lottery(game.priors) if game.priors else None
        self._scored_doors = len(game.scored_doors)
        looks_at_each_car = self._is_ignorant or (self._is_lazy and self._scored_doors)
        steps_a_round = game.cars if looks_at_each_car else 1
        self.chunk_rounds = max(BATCH_ROUNDS, CHUNK_ROUNDS // steps_a_round)

    def play(self, random: np.random.Generator) -> PlainBatch:
        """Counts rounds played, stick wins and switch wins: once, or for each of the scored doors."""
        game = self._game
        # `doors` repeats the draws of the pick and of the opened door, so these must come first.
        right, car = self._pick(random)
        cars_left = game.cars - right
        opened = self._open_one(random, right, car) if self._scored_doors else None
        if not self._is_ignorant:
            offered = np.ones_like(right)
        elif opened is not None and car is not None:
            offered = right | (opened != car)
        else:
            offered = self._misses_every_car(random, cars_left)
        if self._offer_if_right < 1 or self._offer_if_wrong < 1:
            after_right = right & coins(random, self._offer_if_right)
            after_wrong = ~right & coins(random, self._offer_if_wrong)
            offered &= after_right | after_wrong
        switched_to_car = draw_below(random, game.alternatives) < cars_left
        return PlainBatch(
            [offered, offered & right, offered & switched_to_car], opened, self._scored_doors or 1
        )

    def doors(self, random: np.random.Generator, offered: Flags, spare: np.random.Generator) -> Doors:
        game = self._game
        if game.cars > 1:
            return {}
        car, pick = self._car_and_pick(random)
        if game.only_host.goes_first:  # Those were places among the closed doors, which decide only who wins.
            picked_car = car == pick
            car = self._priors.draw(spare) if self._priors else draw_below(spare, game.doors)
            other = draw_below(spare, game.doors - 1)
            pick = np.where(picked_car, car, other + (other >= car))
        doors = {"car": car + 1, "pick": np.broadcast_to(pick + 1, car.shape)}
        if game.open == 1:
            right, rank_of_car = car == pick, car - (car > pick)
            if self._scored_doors:
                rank = self._open_one(random, right, rank_of_car)
            else:
                rank = self._choose_a_goat(spare, right, rank_of_car)
                if self._is_ignorant:
                    rank = np.where(offered, rank, rank_of_car)
            doors["opened"] = rank + (rank >= pick) + 1
        return doors

    def _pick(self, random: np.random.Generator) -> tuple[Flags, Counts | None]:
        """Whether the pick hides a car and, in a game with one car, the car's rank if doors are scored."""
        game = self._game
        if game.cars > 1:
            return draw_below(random, game.doors_to_pick_from) < game.cars, None
        car, pick = self._car_and_pick(random)
        if not self._scored_doors:
            return car == pick, None
        return car == pick, car - (car > pick)

    def _car_and_pick(self, random: np.random.Generator) -> tuple[Counts, Counts | int]:
        """Counting from 0, among the doors that can be picked."""
        game = self._game
        if self._priors and not game.only_host.goes_first:
            car = self._priors.draw(random)
        else:
            car = draw_below(random, game.doors_to_pick_from)
        return car, game.pick - 1 if game.pick else draw_below(random, game.doors_to_pick_from)

    def _open_one(self, random: np.random.Generator, right: Flags, car: Counts | None) -> Counts:
        """The rank of the opened door. `car` is the car's rank, or None if there are several."""
        game, others = self._game, self._game.doors - 1
        if self._is_lazy and car is None:
            return self._first_goat(random, game.cars - right)
        # Several cars are shuffled evenly, so a host with no favourite is as likely to be at any door.
        if self._is_ignorant or car is None:
            return draw_below(random, others)
        return self._choose_a_goat(random, right, car)

    def _choose_a_goat(self, random: np.random.Generator, right: Flags, car: Counts) -> Counts:
        """Its rank, from that of the only car."""
        game, others, wrong = self._game, self._game.doors - 1, ~right
        # Which of the unpicked goats he takes, counting from 0.
        if game.bias is not None:
            goat = (right & (random.random(BATCH_ROUNDS) < float(game.bias))).astype(np.int64)
        elif self._is_lazy:
            goat = np.zeros_like(car)
        else:
            goat = draw_below(random, others - wrong)
        # After a wrong pick, the goats beyond the car are one rank further on.
        return goat + (wrong & (goat >= car))

    def _first_goat(self, random: np.random.Generator, cars: Counts) -> Counts:
        """Look behind the unpicked doors from the lowest up, and give the rank of the first with a goat."""
        rank = np.zeros_like(cars)
        still_looking = np.arange(BATCH_ROUNDS)  # the rounds that have found only cars so far
        for cars_found in range(self._game.cars):
            drawn = random.integers(self._game.doors - 1 - cars_found, size=still_looking.size)
            still_looking = still_looking[drawn < cars[still_looking] - cars_found]
            rank[still_looking] += 1
            if not still_looking.size:
                break
        return rank

    def _misses_every_car(self, random: np.random.Generator, cars: Counts) -> Flags:
        """Whether the ignorant host shows only goats.

        Each unpicked car gets a free place in the order in which he would open all the doors. He must stop
        first.
        """
        game = self._game
        missed = np.ones(BATCH_ROUNDS, np.bool_)
        for placed in range(game.cars):
            stays_closed = draw_below(random, game.doors - 1 - placed) >= game.open
            missed &= (cars <= placed) | stays_closed
            if not missed.any():
                break
        return missed
