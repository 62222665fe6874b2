"""Which Monty Hall games there are, and which have no agreed meaning."""

from dataclasses import dataclass
from fractions import Fraction

from montybox.errors import InputError
from montybox.puzzles.inputs import Chance, Weights, Whole, priors_from, probability, whole
from montybox_fw.core.rules import ANGEL, CLASSIC, DEVIL, EARLY, IGNORANT, LAZY

BIASED = "biased"
HOSTS = (CLASSIC, LAZY, BIASED, IGNORANT, DEVIL, ANGEL, EARLY)
DEFAULT_BIAS = Fraction(3, 4)

MOST_DOORS = 1_000_000
MOST_CARS = 1_000
# For games in which each door has a prior or a result of its own.
MOST_LISTED_DOORS = 1_000


@dataclass(frozen=True)
class Game:
    """A checked game. Doors are numbered from 1, and `priors` is None where all are equally likely."""

    doors: int
    cars: int
    open: int
    host: str
    bias: Fraction | None
    priors: tuple[Fraction, ...] | None
    pick: int | None

    @property
    def alternatives(self) -> int:
        """How many closed doors a switcher can choose from."""
        return self.doors - 1 - self.open

    @property
    def listed_doors(self) -> list[int]:
        """The doors that get a result of their own, for the rounds in which the host opens them."""
        if self.pick is None or self.open != 1:
            return []
        return [door for door in range(1, self.doors + 1) if door != self.pick]

    @property
    def has_three_doors(self) -> bool:
        """Whether this is the box's game: three doors, one car, one door opened."""
        return (self.doors, self.cars, self.open) == (3, 1, 1)


def make_game(
    doors: Whole | None = None,
    cars: Whole = 1,
    open: Whole | None = None,
    host: str = CLASSIC,
    bias: Chance | None = None,
    priors: Weights | None = None,
    pick: Whole | None = None,
) -> Game:
    host = str(host).strip().lower()
    if host not in HOSTS:
        raise InputError(f"There is no host called '{host}'. Choose from {', '.join(HOSTS)}.")
    chances = None if priors is None else priors_from(priors)
    if doors is None:
        doors = _doors_for(chances or ())
    doors = whole("doors", doors, 3, MOST_DOORS)
    cars = whole("cars", cars, 1, min(doors - 1, MOST_CARS))
    if chances:
        _check_priors(len(chances), doors, cars)
    if bias is not None and host != BIASED:
        raise InputError(f"--bias means nothing to the {host} host. Add --host biased, or leave it out.")
    game = Game(
        doors=doors,
        cars=cars,
        open=doors - cars - 1 if open is None else whole("open", open, 0, MOST_DOORS),
        host=host,
        bias=probability("bias", DEFAULT_BIAS if bias is None else bias) if host == BIASED else None,
        priors=chances if chances and len(set(chances)) > 1 else None,
        pick=None if pick is None else whole("pick", pick, 1, doors),
    )
    _check_host(game)
    return game


def _doors_for(priors: tuple[Fraction, ...]) -> int:
    if len(priors) >= 6 and len(priors) % 2 == 0 and not any(priors[::2]):
        raise InputError(
            f"--priors could be {len(priors)} weights, or half as many with decimal commas. "
            f"Add --doors {len(priors)}, or write it like 0.2,0.3,0.5."
        )
    return max(3, len(priors))


def _check_priors(count: int, doors: int, cars: int) -> None:
    if count > MOST_LISTED_DOORS:
        raise InputError(f"--priors takes at most {MOST_LISTED_DOORS:,} doors, not {count:,}.")
    if count != doors:
        raise InputError(f"--priors needs a weight for each of the {doors:,} doors, but has {count:,}.")
    if cars > 1:
        raise InputError(
            "--priors with several --cars has no agreed meaning: a chance for each door does not say "
            "which doors hide cars together. Leave one of them out."
        )


def _check_host(game: Game) -> None:
    if game.host == BIASED and not game.has_three_doors:
        raise InputError(
            "--host biased has an agreed meaning only with 3 --doors, 1 car and 1 door opened. "
            "For a host with a favourite in a larger game, try --host lazy."
        )
    if game.host == EARLY and game.pick is not None:
        raise InputError(
            "--host early with --pick has no agreed meaning: he may already have opened that door. "
            "Leave one of them out."
        )
    # These hosts never have to open goat doors around a player who stands at one.
    goats = game.doors - game.cars - (game.host not in (IGNORANT, DEVIL, EARLY))
    if game.open > (most := min(goats, game.doors - 2)):
        raise InputError(
            f"--open can be at most {most:,} in this game, not {game.open:,}: the host must find that many "
            "goats and still leave a door to switch to."
        )
    if game.pick is not None and game.open == 1 and game.doors > MOST_LISTED_DOORS:
        raise InputError(
            f"--pick with --open 1 gives a result for each door, so it takes at most {MOST_LISTED_DOORS:,} "
            "--doors. Leave out --pick."
        )
