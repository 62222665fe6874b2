"""The box's game, 64 rounds to a machine word. A test compares every draw with the firmware's rules."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from montybox.puzzles import bits
from montybox.puzzles.batches import Bits, PackedBatch
from montybox.puzzles.bits import Door, fair_coins, is_zero, other_door
from montybox.puzzles.monty.cast import offer_chance
from montybox.puzzles.monty.game import Game
from montybox_fw.games.hosts import any_door, lowest_goat


class Deal(NamedTuple):
    """The doors of the rounds in `lanes`. A choice is on offer in the `offered` ones."""

    lanes: Bits
    offered: Bits
    car: Door
    pick: Door
    opened: Door
    picked_car: Bits


@dataclass(frozen=True)
class ThreeDoors:
    game: Game
    chunk_rounds = bits.CHUNK_ROUNDS

    @staticmethod
    def can_play(game: Game) -> bool:
        return game.has_three_doors and not game.priors and game.has_formulas and len(game.cast) == 1

    def play(self, random: np.random.Generator) -> PackedBatch:
        """Counts rounds played, stick wins and switch wins: once, or for each of the listed doors."""
        lanes, offered, car, pick, opened, stick_wins = self.deal(random)
        by_door = [is_zero(opened ^ bits.fixed_door(door)) for door in self.game.listed_doors]
        switched = np.bitwise_xor(opened, pick, out=opened)
        switched ^= car
        switch_wins = is_zero(switched, out=switched[0])
        stick_wins &= offered
        switch_wins &= offered
        events = [offered, stick_wins, switch_wins]
        return PackedBatch(lanes, [event & there for there in by_door for event in events] or events)

    def deal(self, random: np.random.Generator) -> Deal:
        host = self.game.only_host
        if host.goes_first:
            lanes, car = bits.draw_door(random)
            opened = other_door(car, fair_coins(random))
            pick = other_door(opened, fair_coins(random))
            right = is_zero(car ^ pick)
            return Deal(lanes, self._offered(random, lanes, right), car, pick, opened, right)
        if self.game.pick:
            (lanes, car), pick = bits.draw_door(random), bits.fixed_door(self.game.pick)
        else:
            lanes, car, pick = bits.draw_two_doors(random)
        # The one goat door that a wrong pick leaves the host. After a right pick it is 0.
        opened = car ^ pick
        right = is_zero(opened)
        choice = other_door(pick, self._coin(random, right))
        if host.weights is any_door:
            return Deal(
                lanes, self._offered(random, lanes & ~is_zero(choice ^ car), right), car, pick, choice, right
            )
        choice &= right
        opened |= choice
        return Deal(lanes, self._offered(random, lanes, right), car, pick, opened, right)

    def _offered(self, random: np.random.Generator, lanes: Bits, right: Bits) -> Bits:
        if_right, if_wrong = (offer_chance(self.game.only_host, each) for each in (True, False))
        if if_right in (0, 1) and if_wrong in (0, 1):
            return lanes if if_right == if_wrong else lanes & (right if if_right else ~right)
        return bits.biased_coins(random, if_right, lanes & right) | bits.biased_coins(
            random, if_wrong, lanes & ~right
        )

    def _coin(self, random: np.random.Generator, right: Bits) -> Bits:
        """Where the host, given a free choice, takes the higher door."""
        if self.game.bias is not None:
            return bits.biased_coins(random, self.game.bias, right)
        return np.zeros_like(right) if self.game.only_host.weights is lowest_goat else fair_coins(random)
