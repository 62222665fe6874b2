"""The rules of the three-door games. The box, the audit and the simulator's proof all use these."""

from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

DOORS = (1, 2, 3)
NO_DOOR = 0

CLOSED = "closed"
GOAT = "goat"
CAR = "car"

MONTY = "monty"
BERTRAND = "bertrand"
MYSTERY = "mystery"
HOSTS = ("classic", "lazy", "ignorant", "devil", "angel", "early")
CLASSIC, LAZY, IGNORANT, DEVIL, ANGEL, EARLY = HOSTS
MYSTERY_HOSTS = HOSTS[:5]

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


def host_opens(host: str, car: int, pick: int, coin: int) -> int:
    """The door that the host opens, or NO_DOOR. Given a free choice, coin 1 takes the higher door."""
    if host == EARLY:
        return other_doors(car)[coin]
    if host == IGNORANT:
        return other_doors(pick)[coin]
    if (host == DEVIL and pick != car) or (host == ANGEL and pick == car):
        return NO_DOOR
    goats = [door for door in other_doors(pick) if door != car]
    return goats[-1] if coin and host != LAZY else goats[0]


def offers_choice(car: int, opened: int) -> bool:
    return opened not in (NO_DOOR, car)


def final_door(pick: int, opened: int, choice: str) -> int:
    return pick if choice == STICK else sum(DOORS) - pick - opened


def bertrand_prizes(door: int, car: int, mixed: int, coin: int) -> tuple[str, str]:
    """A door's two prizes in the order shown. Door `car` hides two cars, and `mixed` one of each."""
    if door == mixed:
        return (CAR, GOAT) if coin else (GOAT, CAR)
    return (CAR, CAR) if door == car else (GOAT, GOAT)


def bertrand_won(pick: int, mixed: int, choice: str) -> bool:
    """To stick is to bet that the second prize is the same as the first."""
    return (pick != mixed) == (choice == STICK)


def is_mystery(rule: str) -> bool:
    """A rule says what is played: a host's name, BERTRAND, or a mystery's id such as m3fa2."""
    return len(rule) == 5 and rule[0] == "m" and all(digit in "0123456789abcdef" for digit in rule[1:])


def is_rule(rule: str) -> bool:
    return rule in HOSTS or rule == BERTRAND or is_mystery(rule)


def mystery_host(mystery: str) -> str:
    """A mystery's id is its host in masked form, so the host's name is never stored or sent."""
    return MYSTERY_HOSTS[crc32(mystery.encode()) % len(MYSTERY_HOSTS)]


def new_mystery(random_byte: "Callable[[], int]") -> str:
    host = MYSTERY_HOSTS[draw_below(len(MYSTERY_HOSTS), random_byte)]
    while True:
        mystery = f"m{random_byte():02x}{random_byte():02x}"
        if mystery_host(mystery) == host:
            return mystery
