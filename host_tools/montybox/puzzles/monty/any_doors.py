"""A game of any size with one tuned host, at a cost that does not grow with the number of doors.

A round draws only what decides it. The prizes are dealt like cards, face down, and a card is turned
when someone looks behind its door, so the goats that nobody tells apart are never listed.
"""

import numpy as np

from montybox.puzzles.batches import Counts, Flags, ListedBatch
from montybox.puzzles.draws import BATCH_ROUNDS, CHUNK_ROUNDS, Lottery, coins, draw_below
from montybox.puzzles.monty.cast import offer_chance
from montybox.puzzles.monty.game import Game
from montybox_fw.games.hosts import any_door, lowest_goat


class AnyDoors:
    def __init__(self, game: Game) -> None:
        self._game = game
        host = game.only_host
        self._is_ignorant, self._is_lazy = host.weights is any_door, host.weights is lowest_goat
        self._offers = offer_chance(host, True), offer_chance(host, False)
        self._priors = Lottery(game.priors) if game.priors else None
        self._listed = len(game.listed_doors)
        looks_at_each_car = self._is_ignorant or (self._is_lazy and self._listed)
        self.chunk_rounds = max(BATCH_ROUNDS, CHUNK_ROUNDS // (game.cars if looks_at_each_car else 1))

    def play(self, random: np.random.Generator) -> ListedBatch:
        """Counts rounds played, stick wins and switch wins: once, or for each of the listed doors."""
        game = self._game
        right, car = self._pick(random)
        cars_left = game.cars - right
        opened = self._open_one(random, right, car) if self._listed else None
        if not self._is_ignorant:
            offered = np.ones_like(right)
        elif opened is not None and car is not None:
            offered = right | (opened != car)
        else:
            offered = self._misses_every_car(random, cars_left)
        if min(self._offers) < 1:
            offered &= right & coins(random, self._offers[0]) | ~right & coins(random, self._offers[1])
        # The switcher takes one of the other closed doors, which are counted with the cars first.
        switched_to_car = draw_below(random, game.alternatives) < cars_left
        return ListedBatch([offered, offered & right, offered & switched_to_car], opened, self._listed or 1)

    def _pick(self, random: np.random.Generator) -> tuple[Flags, Counts | None]:
        """Whether the pick hides a car and, in a game with one car, its place among the other doors."""
        game = self._game
        # The early host has taken his goats away already, and the player picks among the rest.
        doors = game.doors - (game.open if game.only_host.goes_first else 0)
        if game.cars > 1:
            return draw_below(random, doors) < game.cars, None
        car = (
            self._priors.draw(random)
            if self._priors and not game.only_host.goes_first
            else draw_below(random, doors)
        )
        pick = game.pick - 1 if game.pick else draw_below(random, doors)
        return car == pick, car - (car > pick) if self._listed else None

    def _open_one(self, random: np.random.Generator, right: Flags, car: Counts | None) -> Counts:
        """The place of the opened door among the unpicked ones."""
        game, others = self._game, self._game.doors - 1
        if self._is_lazy and car is None:
            return self._first_goat(random, game.cars - right)
        # Several cars are shuffled evenly, so a host with no favourite is as likely to be at any door.
        if self._is_ignorant or car is None:
            return draw_below(random, others)
        if game.bias is not None:
            goat = (right & (random.random(BATCH_ROUNDS) < float(game.bias))).astype(np.int64)
        elif self._is_lazy:
            goat = np.zeros_like(car)
        else:
            goat = draw_below(random, others - ~right)
        return goat + (~right & (goat >= car))

    def _first_goat(self, random: np.random.Generator, cars: Counts) -> Counts:
        """Turn the unpicked doors' cards from the lowest up, until one is a goat."""
        place = np.zeros_like(cars)
        looking = np.arange(BATCH_ROUNDS)
        for turned in range(self._game.cars):
            card = random.integers(self._game.doors - 1 - turned, size=looking.size)
            looking = looking[card < cars[looking] - turned]
            place[looking] += 1
            if not looking.size:
                break
        return place

    def _misses_every_car(self, random: np.random.Generator, cars: Counts) -> Flags:
        """Give each unpicked car a free place in the order in which the ignorant host opens doors."""
        game = self._game
        missed = np.ones(BATCH_ROUNDS, np.bool_)
        for placed in range(game.cars):
            missed &= (cars <= placed) | (draw_below(random, game.doors - 1 - placed) >= game.open)
            if not missed.any():
                break
        return missed
