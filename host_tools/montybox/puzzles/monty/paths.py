"""Every way that a round can go, listed from the hosts' own declarations. Only for a small game."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations, product
from math import comb, isfinite
from typing import Any, NamedTuple

from montybox.errors import ArgumentError, Flag, InputError
from montybox.languages.messages import lazy_gettext
from montybox.puzzles.inputs import meant_by
from montybox.puzzles.monty.game import GameVariant
from montybox.puzzles.monty.host_mix import offer_chance
from montybox_fw.games.hosts import Host
from montybox_fw.games.rules import NO_DOOR

MOST_CASES = 50_000
MOST_DOORS_IN_A_LISTING = 100
DoorNumbers = tuple[int, ...]


class TooManyCases(ArgumentError):
    """The game is too large to list."""


class PlayerView(NamedTuple):
    """All that the player has seen at the choice. The doors open together, so their order is no clue."""

    pick: int
    opened: DoorNumbers
    host_went_first: bool = False


class HostMove(NamedTuple):
    """One thing that the host may do, as the player sees it, and his chance of doing it."""

    view: PlayerView
    chance: Fraction


class Situation(NamedTuple):
    """A host, the cars' doors and a first pick: their chance together, and what he may do next."""

    host: Host
    cars: DoorNumbers
    chance: Fraction
    moves: list[HostMove]


class RoundPath(NamedTuple):
    """One whole round, up to the choice. If it is not `offered`, no door is opened after the pick."""

    host: Host
    cars: DoorNumbers
    view: PlayerView
    offered: bool
    chance: Fraction

    @property
    def shows_car(self) -> bool:
        return self.offered and not set(self.cars).isdisjoint(self.view.opened)

    @property
    def is_void(self) -> bool:
        return self.shows_car or not self.offered


@dataclass(frozen=True)
class Listing:
    game: GameVariant
    layouts: dict[DoorNumbers, Fraction]  # where the cars may be, with the chance of that
    picks: DoorNumbers
    situations: list[Situation]  # for each host, within that each layout, and within that each pick

    @cached_property
    def paths(self) -> list[RoundPath]:
        return [path for situation in self.situations for path in _paths_from(situation)]

    @cached_property
    def car_chances(self) -> dict[PlayerView, dict[int, Fraction]]:
        """For each view that comes with a choice, and each door: the chance of that view with a car there."""
        chances: dict[PlayerView, dict[int, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
        for path in self.paths:
            if not path.is_void:
                for car in path.cars:
                    chances[path.view][car] += path.chance
        return dict(chances)

    def others(self, view: PlayerView) -> list[int]:
        """The doors that a switcher could take."""
        return [
            door for door in range(1, self.game.doors + 1) if door != view.pick and door not in view.opened
        ]

    @cached_property
    def likeliest(self) -> dict[PlayerView, int]:
        """For each view, the best door to switch to. The lowest wins a tie."""
        return {view: self._likeliest_after(view) for view in self.car_chances}

    def _likeliest_after(self, view: PlayerView) -> int:
        chances = self.car_chances[view]
        return max(self.others(view), key=lambda door: chances.get(door, 0))


def _paths_from(situation: Situation) -> list[RoundPath]:
    """Each move with an offer, and then one path for each pick after which he may make none."""
    host, cars = situation.host, situation.cars
    paths = []
    no_offer: dict[int, Fraction] = defaultdict(Fraction)
    for move in situation.moves:
        chance = situation.chance * move.chance
        offer = offer_chance(host, pick_is_right=move.view.pick in cars)
        if offer > 0:
            paths.append(RoundPath(host, cars, move.view, offered=True, chance=chance * offer))
        if offer < 1:
            no_offer[move.view.pick] += chance * (1 - offer)
    for pick, chance in no_offer.items():
        paths.append(RoundPath(host, cars, PlayerView(pick, opened=()), offered=False, chance=chance))
    return paths


def list_game(game: GameVariant, most_cases: int = MOST_CASES) -> Listing:
    """Raises TooManyCases as soon as the game turns out to have more."""
    if game.doors > MOST_DOORS_IN_A_LISTING:
        raise _too_many_cases()
    doors = tuple(range(1, game.doors + 1))
    picks = (game.pick,) if game.pick else doors
    ways_to_place_cars = comb(game.doors, game.cars)
    if len(game.mix) * ways_to_place_cars * len(picks) > most_cases:
        raise _too_many_cases()
    layouts: dict[DoorNumbers, Fraction]
    if game.priors:
        layouts = {(door,): prior for door, prior in zip(doors, game.priors, strict=True) if prior}
    else:
        layouts = dict.fromkeys(combinations(doors, game.cars), Fraction(1, ways_to_place_cars))
    lister = _MoveLister(doors, game.open, most_cases)
    situations = [
        Situation(host, cars, hosting * layouts[cars] / len(picks), lister.moves(host, cars, pick))
        for (host, hosting), cars, pick in product(game.mix, layouts, picks)
    ]
    return Listing(game, layouts, picks, situations)


class _MoveLister:
    """Asks the hosts what they would do, and keeps count of the cases."""

    def __init__(self, doors: DoorNumbers, to_open: int, most_cases: int) -> None:
        self._doors, self._to_open, self._cases_left = doors, to_open, most_cases

    def moves(self, host: Host, cars: DoorNumbers, pick: int) -> list[HostMove]:
        if host.goes_first:
            return self._moves_before_the_pick(host, cars)
        if not offer_chance(host, pick_is_right=pick in cars):
            return [HostMove(PlayerView(pick, opened=()), Fraction(1))]
        openings = self._openings(host, cars, pick)
        return [HostMove(PlayerView(pick, opened), openings[opened]) for opened in sorted(openings)]

    def _moves_before_the_pick(self, host: Host, cars: DoorNumbers) -> list[HostMove]:
        """The situation's own pick goes unused: the player picks at random among the doors that are left."""
        moves = []
        for opened, chance in self._openings(host, cars, NO_DOOR).items():
            closed = self._all_but(opened)
            self._count(len(closed))
            for pick in closed:
                moves.append(HostMove(PlayerView(pick, opened, host_went_first=True), chance / len(closed)))
        return moves

    def _openings(self, host: Host, cars: DoorNumbers, pick: int) -> dict[DoorNumbers, Fraction]:
        """He opens one door after another, each by his weights for the doors that are still closed."""
        reached: dict[DoorNumbers, Fraction] = {(): Fraction(1)}
        for _ in range(self._to_open):
            with_one_more: dict[DoorNumbers, Fraction] = defaultdict(Fraction)
            for opened, chance in reached.items():
                shares = _checked_shares(host, cars, pick, self._all_but(opened))
                self._count(len(shares))
                for door, share in shares.items():
                    with_one_more[tuple(sorted((*opened, door)))] += chance * share
            reached = with_one_more
        return reached

    def _all_but(self, opened: DoorNumbers) -> DoorNumbers:
        return tuple(door for door in self._doors if door not in opened)

    def _count(self, cases: int) -> None:
        self._cases_left -= cases
        if self._cases_left < 0:
            raise _too_many_cases()


def _too_many_cases() -> TooManyCases:
    return TooManyCases(
        lazy_gettext(
            "A {host_flag} of your own, or {switch_to_flag} likeliest, is worked out case by case, "
            "for at most {most_doors} {doors_flag} and {most_cases} cases. This game has more. "
            "Use fewer {doors_flag} or {cars_flag}, or fix the {pick_flag}.",
            host_flag=Flag("host"),
            switch_to_flag=Flag("switch_to"),
            doors_flag=Flag("doors"),
            cars_flag=Flag("cars"),
            pick_flag=Flag("pick"),
            most_doors=MOST_DOORS_IN_A_LISTING,
            most_cases=MOST_CASES,
        )
    )


def _checked_shares(host: Host, cars: DoorNumbers, pick: int, closed: DoorNumbers) -> dict[int, Fraction]:
    """The chance of each door that he may open next."""
    where = (
        f"With the car behind door {', '.join(map(str, cars))} and door {pick} picked, the host {host.name}"
    )
    try:
        weights = {
            door: _weight(weight) for door, weight in host.weights(cars, pick, closed).items() if weight != 0
        }
    except InputError:
        raise
    except Exception as error:  # It is the user's own code.
        raise InputError(f"{where} fails: {error}.") from error
    if pick in weights:
        raise InputError(f"{where} may open the player's own door. Give it a weight of 0.")
    if strays := [door for door in weights if door not in closed]:
        raise InputError(f"{where} may open {strays[0]!r}, which is no closed door. Doors count from 1.")
    if not weights:
        raise InputError(f"{where} has no door left to open. Give one more a weight above 0.")
    total = sum(weights.values())
    return {int(door): Fraction(weight, total) for door, weight in weights.items()}


def _weight(given: Any) -> int | Fraction:
    if isinstance(given, str) or not isfinite(given) or given < 0:
        raise ValueError(f"a weight must be a number from 0 up, not {given!r}")
    return given if isinstance(given, int | Fraction) else meant_by(float(given))
