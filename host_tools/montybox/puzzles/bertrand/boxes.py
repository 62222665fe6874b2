"""A checked set of boxes, and the coin that was seen."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from montybox.errors import InputError
from montybox.puzzles.inputs import Weights, priors_from

CLASSIC_BOXES = ("GG", "GS", "SS")
METALS = {"G": "gold", "S": "silver", "B": "bronze", "C": "copper"}
MOST_BOXES = 50
MOST_COINS = 1_000

_LETTERS = {metal.upper(): letter for letter, metal in METALS.items()}


@dataclass(frozen=True)
class Puzzle:
    """A box is a word with a capital letter for each coin, and is chosen with its prior's chance."""

    boxes: tuple[str, ...]
    priors: tuple[Fraction, ...]
    observed: str

    @property
    def is_even(self) -> bool:
        """Whether every coin is as likely to be drawn as any other."""
        return len({prior / len(box) for box, prior in zip(self.boxes, self.priors, strict=True)}) == 1


def make_puzzle(boxes: Iterable[str] | str, observed: str, priors: Weights | None) -> Puzzle:
    words = re.findall(r"[^\s,;]+", boxes if isinstance(boxes, str) else " ".join(map(str, boxes)))
    if not 1 <= len(words) <= MOST_BOXES:
        raise InputError(f"Give from 1 to {MOST_BOXES} boxes, such as GG GS SS, not {len(words):,}.")
    checked = tuple(map(_box, words))
    chances = priors_from([1] * len(checked) if priors is None else priors)
    if len(chances) != len(checked):
        raise InputError(f"--priors needs one weight for each box: {len(checked)}, not {len(chances):,}.")
    letter = str(observed).strip().upper()
    letter = _LETTERS.get(letter, letter)
    if not re.fullmatch("[A-Z]", letter):
        raise InputError(f"--observed must be one coin's letter, such as G or S, not '{observed}'.")
    if not any(letter in box for box in checked):
        held = ", ".join(sorted(set("".join(checked))))
        raise InputError(
            f"No box holds a {letter} coin, so none can be seen. Set --observed to one of: {held}."
        )
    if not any(letter in box and chance for box, chance in zip(checked, chances, strict=True)):
        raise InputError(f"Every box with a {letter} coin has a prior of 0. Change --priors or --observed.")
    return Puzzle(checked, chances, letter)


def _box(word: str) -> str:
    if len(word) > MOST_COINS:
        raise InputError(f"A box can hold at most {MOST_COINS:,} coins, not {len(word):,}.")
    box = word.upper()
    # Read letter by letter, "gold" would be a box of four different coins.
    if not re.fullmatch("[A-Za-z]+", word) or any(metal in box for metal in _LETTERS):
        raise InputError(
            f"Write a box with one letter for each coin, such as GS for gold and silver: not '{word}'."
        )
    if len(box) == 1:
        raise InputError(
            f"Box {box} has only one coin, so no second can be drawn. Give it two or more, as in GS."
        )
    return box
