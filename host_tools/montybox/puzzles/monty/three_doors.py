"""The box's game, 64 rounds to a machine word. `bits` explains how doors are held and compared.

A test plays every pattern of random bits, and compares each round with the firmware's rules.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from montybox.puzzles import bits
from montybox.puzzles.batches import Bits, Flags, PackedBatch
from montybox.puzzles.bits import PackedDoors, fair_coins, is_no_door, other_door
from montybox.puzzles.monty.events import USUAL_EVENTS, Doors
from montybox.puzzles.monty.game import GameVariant
from montybox.puzzles.monty.host_mix import offer_chance
from montybox_fw.games.hosts import any_door, lowest_goat


class PackedRounds(NamedTuple):
    """The rounds of a batch, up to the choice."""

    lanes: Bits  # that hold a round
    offered: Bits  # the rounds that come to a choice
    car: PackedDoors
    pick: PackedDoors
    opened: PackedDoors
    picked_car: Bits


@dataclass(frozen=True)
class ThreeDoors:
    game: GameVariant
    chunk_rounds = bits.CHUNK_ROUNDS
    events = USUAL_EVENTS

    @staticmethod
    def can_play(game: GameVariant) -> bool:
        return game.has_three_doors and not game.priors and game.has_formulas and not game.has_several_hosts

    def play(self, random: np.random.Generator) -> PackedBatch:
        """Counts rounds played, stick wins and switch wins: once, or for each of the scored doors."""
        rounds = self.draw_rounds(random)
        by_door = [is_no_door(rounds.opened ^ bits.fixed_door(door)) for door in self.game.scored_doors]
        # To save making new arrays, the wins overwrite `opened` and `picked_car`.
        # A switcher takes the third door, opened ^ pick, and wins where that does not differ from the car's.
        difference = np.bitwise_xor(rounds.opened, rounds.pick, out=rounds.opened)
        difference ^= rounds.car
        switch_wins = is_no_door(difference, out=difference[0])
        switch_wins &= rounds.offered
        stick_wins = rounds.picked_car
        stick_wins &= rounds.offered
        events = [rounds.offered, stick_wins, switch_wins]
        if by_door:
            events = [event & opened_here for opened_here in by_door for event in events]
        return PackedBatch(rounds.lanes, events)

    def doors(self, random: np.random.Generator, offered: Flags, spare: np.random.Generator) -> Doors:
        rounds = self.draw_rounds(random)
        packed = {"car": rounds.car, "pick": rounds.pick, "opened": rounds.opened}
        return {name: bits.door_numbers(door, rounds.lanes) for name, door in packed.items()}

    def draw_rounds(self, random: np.random.Generator) -> PackedRounds:
        if self.game.only_host.goes_first:
            return self._draw_with_host_first(random)
        if self.game.pick:
            lanes, car = bits.draw_door(random)
            pick = bits.fixed_door(self.game.pick)
        else:
            lanes, car, pick = bits.draw_two_doors(random)
        # After a wrong pick this is the only goat door that the host can open. After a right one it is no
        # door.
        opened = car ^ pick
        right = is_no_door(opened)
        free_choice = other_door(pick, self._takes_higher_door(random, right))
        if self.game.only_host.weights is any_door:
            opened = free_choice
            only_goats = lanes & ~is_no_door(opened ^ car)
        else:
            free_choice &= right
            opened |= free_choice
            only_goats = lanes
        return PackedRounds(lanes, self._offered(random, only_goats, right), car, pick, opened, right)

    def _draw_with_host_first(self, random: np.random.Generator) -> PackedRounds:
        lanes, car = bits.draw_door(random)
        opened = other_door(car, fair_coins(random))
        pick = other_door(opened, fair_coins(random))
        right = is_no_door(car ^ pick)
        return PackedRounds(lanes, self._offered(random, lanes, right), car, pick, opened, right)

    def _offered(self, random: np.random.Generator, lanes: Bits, right: Bits) -> Bits:
        """Those of `lanes` in which the host offers a switch."""
        if_right = offer_chance(self.game.only_host, pick_is_right=True)
        if_wrong = offer_chance(self.game.only_host, pick_is_right=False)
        # The box's own hosts need no coins.
        if if_right == 1 and if_wrong == 1:
            return lanes
        if if_right == 1 and if_wrong == 0:
            return lanes & right
        if if_right == 0 and if_wrong == 1:
            return lanes & ~right
        after_right = bits.biased_coins(random, if_right, lanes & right)
        after_wrong = bits.biased_coins(random, if_wrong, lanes & ~right)
        return after_right | after_wrong

    def _takes_higher_door(self, random: np.random.Generator, right: Bits) -> Bits:
        """Where the host, if he has a free choice, takes the higher door."""
        if self.game.bias is not None:
            return bits.biased_coins(random, self.game.bias, right)
        if self.game.only_host.weights is lowest_goat:
            return np.zeros_like(right)
        return fair_coins(random)
