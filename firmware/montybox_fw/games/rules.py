"""The doors, the prizes and the ways that a round can end, which every game shares."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

DOORS = (1, 2, 3)
NO_DOOR = 0

CLOSED = "closed"
GOAT = "goat"
CAR = "car"

# How a round ends: with a choice, with none on offer, or with the player gone.
ENDINGS = ("stick", "switch", "void", "left")
STICK, SWITCH, VOID, LEFT = ENDINGS


def draw_below(limit: int, random_byte: "Callable[[], int]") -> int:
    """A uniform number below `limit`. Bytes that would favour the low numbers are drawn again."""
    while True:
        byte = random_byte()
        if byte < 256 - 256 % limit:
            return byte % limit


def other_doors(door: int) -> list[int]:
    return [other for other in DOORS if other != door]


def prizes_with(car: int) -> list[str]:
    return [CAR if door == car else GOAT for door in DOORS]


def offers_choice(car: int, opened: int) -> bool:
    return opened not in (NO_DOOR, car)


def final_door(pick: int, opened: int, choice: str) -> int:
    return pick if choice == STICK else sum(DOORS) - pick - opened
