"""Each Monty Hall host, declared once. The box, the exact answers, the simulator and the audit all read this.

docs/extending.md shows how to add one.
"""

from ..words import shown, told
from .rules import DOORS, NO_DOOR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    # From the doors that hide a car, the player's door and the doors that are still closed,
    # to a whole-number weight for each door that the host might open next.
    Weights = Callable[[Sequence[int], int, Sequence[int]], dict[int, int]]

# A chance is a pair: (1, 4) is one time in four.
ALWAYS, NEVER = (1, 1), (0, 1)


class Host:
    """`name` is stored in logs, so it never changes. `title` and `rule` are what people read.

    A host who `goes_first` opens his door before the pick, so his `weights` are given NO_DOOR for it.
    """

    def __init__(
        self,
        name: str,
        title: str,
        rule: str,
        weights: "Weights",
        offers_if_right: tuple[int, int] = ALWAYS,
        offers_if_wrong: tuple[int, int] = ALWAYS,
        goes_first: bool = False,
    ) -> None:
        self.name, self.title, self.rule = name, title, rule
        self.weights = weights
        self.offers_if_right, self.offers_if_wrong = offers_if_right, offers_if_wrong
        self.goes_first = goes_first

    def offers(self, pick_is_right: bool) -> tuple[int, int]:
        return self.offers_if_right if pick_is_right else self.offers_if_wrong


def any_goat(cars: "Sequence[int]", pick: int, closed: "Sequence[int]") -> dict[int, int]:
    return {door: 1 for door in closed if door != pick and door not in cars}


def lowest_goat(cars: "Sequence[int]", pick: int, closed: "Sequence[int]") -> dict[int, int]:
    return {min(any_goat(cars, pick, closed)): 1}


def any_door(cars: "Sequence[int]", pick: int, closed: "Sequence[int]") -> dict[int, int]:
    return {door: 1 for door in closed if door != pick}


HOSTS = (
    Host(
        told("classic"),
        shown("Classic host"),
        told("He opens goat doors that were not picked, at random."),
        any_goat,
    ),
    Host(
        told("lazy"),
        shown("Lazy host"),
        told("He opens the lowest-numbered goat doors that were not picked."),
        lowest_goat,
    ),
    Host(
        told("ignorant"),
        shown("Ignorant host"),
        told("He opens unpicked doors at random. If he shows a car, the round is void."),
        any_door,
    ),
    Host(
        told("devil"),
        shown("Devil host"),
        told("He offers a switch only when the pick is right. Other rounds are void."),
        any_goat,
        offers_if_wrong=NEVER,
    ),
    Host(
        told("angel"),
        shown("Angel host"),
        told("He offers a switch only when the pick is wrong. Other rounds are void."),
        any_goat,
        offers_if_right=NEVER,
    ),
    Host(
        told("early"),
        shown("Early host"),
        told("He opens goat doors before the player picks."),
        any_goat,
        goes_first=True,
    ),
)
NAMES = tuple(host.name for host in HOSTS)
CLASSIC = "classic"


def named(name: str) -> Host:
    return HOSTS[NAMES.index(name)]


class Die:
    """A host's whole move with three doors, as one throw of a fair die.

    The box throws it in every round, even when he has no choice, so that its timing gives nothing away.
    """

    def __init__(self, host: Host) -> None:
        self._host = host
        self._offer_sides = _common_multiple(host.offers_if_right[1], host.offers_if_wrong[1])
        self._door_sides = 2
        for car in DOORS:
            for pick in (NO_DOOR,) if host.goes_first else DOORS:
                total = sum(host.weights((car,), pick, DOORS).values())
                self._door_sides = _common_multiple(self._door_sides, total or 1)
        self.sides = self._offer_sides * self._door_sides
        if self.sides > 256 or (host.goes_first and not host.offers(True) == host.offers(False) == ALWAYS):
            raise ValueError("the box cannot play the host " + host.name)

    def opens(self, car: int, pick: int, throw: int) -> int:
        """The door that he opens for a throw below `sides`, or NO_DOOR if he makes no offer."""
        for_door, for_offer = divmod(throw, self._offer_sides)
        times, out_of = self._host.offers(car == pick)
        if for_offer * out_of >= times * self._offer_sides:
            return NO_DOOR
        weights = self._host.weights((car,), NO_DOOR if self._host.goes_first else pick, DOORS)
        # Each door gets as many tickets as its weight, and the throw chooses one ticket.
        tickets = [door for door in DOORS for _ in range(weights.get(door, 0))]
        return tickets[for_door * len(tickets) // self._door_sides]


def _common_multiple(first: int, second: int) -> int:
    multiple = first
    while multiple % second:
        multiple += first
    return multiple
