"""One variant of Monty Hall, after `arguments.make_game` has checked it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TypeAlias

from montybox.puzzles.monty import RANDOM
from montybox.puzzles.monty.host_mix import HostChance, is_biased, is_tuned
from montybox_fw.games.hosts import Host, any_door, any_goat

# STICK or SWITCH, for each choice of the progressive game.
SwitchPlan: TypeAlias = tuple[str, ...]


@dataclass(frozen=True)
class GameVariant:
    """Doors are numbered from 1."""

    doors: int
    cars: int
    open: int  # how many doors the host opens before a choice
    host: str  # the name of the `mix`
    bias: Fraction | None  # None unless the biased host is in the mix
    priors: tuple[Fraction, ...] | None  # the car's chance for each door, or None if they are equal
    pick: int | None  # None if the player picks at random
    offer_if_right: Fraction | None  # This and the next are None unless the user set them.
    offer_if_wrong: Fraction | None
    switch_to: str
    switch_chance: Fraction | None  # None unless there is a mixed player, who switches with this chance
    plans: tuple[SwitchPlan, ...]  # Only the progressive game has any.
    mix: tuple[HostChance, ...] = field(repr=False, compare=False)
    # What the priors, or the hosts' chances, added up to where that was not 1.
    scaled_from: tuple[Fraction, ...] = field(default=(), repr=False, compare=False)

    @property
    def has_several_hosts(self) -> bool:
        return len(self.mix) > 1

    @property
    def only_host(self) -> Host:
        (only,) = self.mix
        return only.host

    def by_host(self) -> Iterator[tuple["GameVariant", Fraction]]:
        """The same game under each host alone, with his chance of hosting."""
        for host, chance in self.mix:
            bias = self.bias if is_biased(host) else None
            yield replace(self, host=host.name, bias=bias, mix=(HostChance(host, Fraction(1)),)), chance

    @property
    def doors_are_alike(self) -> bool:
        """Whether the doors that a switcher could take are always as likely as each other to hide a car."""
        return not self.priors and all(host.weights in (any_goat, any_door) for host, _ in self.mix)

    @property
    def has_formulas(self) -> bool:
        """Whether `exact` can solve it without listing every way that a round can go."""
        any_door_will_do = self.switch_to == RANDOM or self.alternatives == 1 or self.doors_are_alike
        return any_door_will_do and all(is_tuned(host) for host, _ in self.mix)

    @property
    def doors_to_pick_from(self) -> int:
        """A host who goes first has taken his goats away already."""
        return self.doors - self.open if self.only_host.goes_first else self.doors

    @property
    def alternatives(self) -> int:
        """How many closed doors a switcher can choose from."""
        return self.doors - 1 - self.open

    @property
    def scored_doors(self) -> list[int]:
        """The doors that get scores of their own, for the rounds in which the host opens them."""
        if self.pick is None or self.open != 1 or self.plans:
            return []
        return [door for door in range(1, self.doors + 1) if door != self.pick]

    @property
    def door_groups(self) -> int:
        """How many groups a simulator counts for each host: one for each scored door, or else just one."""
        return len(self.scored_doors) or 1

    @property
    def has_three_doors(self) -> bool:
        """Whether this is the box's game: three doors, one car, one door opened."""
        return (self.doors, self.cars, self.open) == (3, 1, 1)
