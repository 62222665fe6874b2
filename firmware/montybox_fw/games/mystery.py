"""A host whom the players have to work out. The log holds an id such as m3fa2, and never his name."""

from binascii import crc32

from .rules import draw_below

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

MYSTERY = "mystery"
# Stored ids are decoded by their place in this list, so it can never change, whatever hosts are added.
SUSPECTS = ("classic", "lazy", "ignorant", "devil", "angel")


def is_mystery(rule: str) -> bool:
    return len(rule) == 5 and rule[0] == "m" and all(digit in "0123456789abcdef" for digit in rule[1:])


def host_behind(mystery: str) -> str:
    return SUSPECTS[crc32(mystery.encode()) % len(SUSPECTS)]


def new_mystery(random_byte: "Callable[[], int]") -> str:
    host = SUSPECTS[draw_below(len(SUSPECTS), random_byte)]
    while True:
        mystery = f"m{random_byte():02x}{random_byte():02x}"
        if host_behind(mystery) == host:
            return mystery
