"""What a cell means: a door, a choice or an outcome."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from montybox.plays.readers.tables.lexicon import in_english, tokens_of
from montybox_fw.games import rules

Meaning = TypeVar("Meaning")
MOST_DOORS = 100


def vocabulary(words: Mapping[Meaning, str]) -> dict[str, Meaning]:
    return {word.replace("_", " "): meaning for meaning, listed in words.items() for word in listed.split()}


CHOICE_WORDS = vocabulary(
    {
        rules.STICK: "stick sticks sticking stuck stay stays staying stayed keep keeps keeping kept hold "
        "held same stand remain remained unchanged no_switch not_switch not_switched no_change no_swap "
        "noswitch dont_switch didnt_switch did_not_switch do_not_switch never_switch dont_change "
        "didnt_change did_not_change didnt_swap did_not_swap",
        rules.SWITCH: "switch switches switching switched swap swaps swapping swapped swop swopped "
        "change changes changing changed move moved",
    }
)
OUTCOME_WORDS = vocabulary(
    {
        True: "win wins won winning winner w car prize success correct right hit 🚗",
        False: "lose loses loss losses lost loose loser l goat zonk fail failure wrong incorrect miss no_win "
        "no_prize no_car didnt_win did_not_win not_win 🐐",
    }
)
# An x is left out: to some it marks a yes, and to others a no.
YES_NO = vocabulary({True: "yes y true t 1 ✓ ✔ ✅", False: "no n false f 0 ✗ ✘ ❌"})
TICKS = YES_NO | {"x": True}
NAMED_DOORS = vocabulary(
    {
        1: "a one left first 1st",
        2: "b two middle centre center second 2nd",
        3: "c three right third 3rd",
        4: "d",
    }
)
_BLANKS = {"", "na", "n a", "nan", "none", "null"}
_FILLERS = {"door", "doors", "the", "a", "i", "you", "always"}


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """A cell as English words and numbers with single spaces."""
    return " ".join(in_english(tokens_of(text)))


def is_blank(cell: str) -> bool:
    return plain(cell) in _BLANKS


@lru_cache(maxsize=4096)
def word(cell: str) -> str:
    """A cell without the words that say nothing, as in "Won the car" or "Door 2"."""
    words = plain(cell).split()
    return " ".join([each for each in words if each not in _FILLERS] or words[-1:])


def meaning(cell: str, words: Mapping[str, Meaning]) -> Meaning | None:
    """Several words, as in "lost (goat)", must all mean the same."""
    said = word(cell)
    meanings = {words[said]} if said in words else {words.get(each) for each in said.split()}
    return meanings.pop() if len(meanings) == 1 else None


def door_number(cell: str) -> int | None:
    """As it is written, which may count from 0."""
    digits = word(cell).removeprefix("no ").removeprefix("number ")
    if len(digits) <= 3 and digits.isdecimal() and int(digits) <= MOST_DOORS:
        return int(digits)
    return None


def door(cell: str, first_number: int) -> int | None:
    number = door_number(cell)
    return NAMED_DOORS.get(word(cell)) if number is None else number + 1 - first_number
