"""A checked set of boxes, and the coins that were seen."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from math import perm, prod

from montybox.errors import ArgumentError, Flag
from montybox.languages.messages import joined, lazy_gettext
from montybox.puzzles.bertrand.phrases import METALS
from montybox.puzzles.inputs import Weights, listed_weights, priors_from, scaled_from, words_in

CLASSIC_BOXES = ("GG", "GS", "SS")
CLASSIC_OBSERVED = "G"
MOST_BOXES = 50
MOST_COINS = 1_000
MOST_SEEN = 20

_LETTERS = {"GOLD": "G", "SILVER": "S", "BRONZE": "B", "COPPER": "C"}  # as they may be typed


@dataclass(frozen=True)
class Boxes:
    """A box is a word with a capital letter for each coin, and is chosen with its prior's chance."""

    boxes: tuple[str, ...]
    priors: tuple[Fraction, ...]
    observed: str
    scaled_from: Fraction | None = field(default=None, compare=False)  # what the priors added up to

    @property
    def wanted(self) -> str:
        """The question is whether the next coin is like the last that was seen."""
        return self.observed[-1]

    def ways(self, box: str) -> int:
        """In how many ways the observed coins can be drawn from a box, if its coins could be told apart."""
        return prod(perm(box.count(coin), self.observed.count(coin)) for coin in set(self.observed))

    def weight(self, box: str, prior: Fraction) -> Fraction:
        """The chance of any one of those ways."""
        all_ways = perm(len(box), len(self.observed))  # 0 if the box has too few coins
        return prior / max(all_ways, 1)

    @property
    def is_even(self) -> bool:
        """Whether every way to draw is as likely as any other."""
        return len(set(map(self.weight, self.boxes, self.priors))) == 1


def read_boxes(boxes: Iterable[str] | str, observed: str, priors: Weights | None) -> Boxes:
    words = words_in(boxes if isinstance(boxes, str) else " ".join(map(str, boxes)))
    if not 1 <= len(words) <= MOST_BOXES:
        raise ArgumentError(
            lazy_gettext(
                "Give from 1 to {most_boxes} boxes, such as GG GS SS, not {words}.",
                most_boxes=MOST_BOXES,
                words=len(words),
            )
        )
    # Read letter by letter, "gold" would be a box of four different coins.
    names = [*_LETTERS, str(observed).upper()] if _is_a_name(str(observed)) else list(_LETTERS)
    checked = tuple(_box(word, names) for word in words)
    weights = listed_weights([1] * len(checked) if priors is None else priors)
    chances = priors_from(weights)
    if len(chances) != len(checked):
        raise ArgumentError(
            lazy_gettext(
                "{priors_flag} needs one weight for each box: {checked}, not {chances}.",
                priors_flag=Flag("priors"),
                checked=len(checked),
                chances=len(chances),
            )
        )
    puzzle = Boxes(checked, chances, _observed(observed, set("".join(checked))), scaled_from(weights))
    _check_it_can_happen(puzzle)
    return puzzle


def _check_it_can_happen(puzzle: Boxes) -> None:
    """The observed coins must be possible, and leave a coin to draw."""
    held, seen = set("".join(puzzle.boxes)), puzzle.observed
    if absent := sorted(set(seen) - held):
        raise ArgumentError(
            lazy_gettext(
                "No box holds a {absent} coin, so none can be seen. Set {observed_flag} to one of: {held}.",
                observed_flag=Flag("observed"),
                absent=METALS.get(absent[0], absent[0]),
                held=joined(*(METALS.get(coin, coin) for coin in sorted(held)), between=", "),
            )
        )
    holders = {box for box in puzzle.boxes if puzzle.ways(box)}
    possible = [
        box for box, prior in zip(puzzle.boxes, puzzle.priors, strict=True) if prior and box in holders
    ]
    if not holders:
        raise ArgumentError(
            lazy_gettext(
                "No box holds all of the coins {seen}. Change {observed_flag} or the boxes.",
                observed_flag=Flag("observed"),
                seen=seen,
            )
        )
    if not possible:
        raise ArgumentError(
            lazy_gettext(
                "Every box that could show {seen} has a prior of 0. Change {priors_flag} or {observed_flag}.",
                priors_flag=Flag("priors"),
                observed_flag=Flag("observed"),
                seen=seen,
            )
        )
    if emptied := [box for box in possible if len(box) == len(seen)]:
        raise ArgumentError(
            lazy_gettext(
                "After {observed_flag} {seen}, box {emptied} has no coin left to draw. Give it another.",
                observed_flag=Flag("observed"),
                seen=seen,
                emptied=emptied[0],
            )
        )


def _is_a_name(word: str) -> bool:
    """Such as "red". Coins are written in capitals, or are of one or two kinds, or are all metals."""
    kinds = set(word.upper())
    return word.isalpha() and not word.isupper() and len(kinds) > 2 and not kinds <= set(_LETTERS.values())


def _letters_in(word: str, held: set[str]) -> str:
    stands_for_its_first = _is_a_name(word) and not set(word.upper()) <= held
    return _LETTERS.get(word.upper()) or (word[0] if stands_for_its_first else word).upper()


def _observed(given: str, held: set[str]) -> str:
    letters = "".join(_letters_in(word, held) for word in words_in(str(given)))
    if not re.fullmatch(f"[A-Z]{{1,{MOST_SEEN}}}", letters) or any(metal in letters for metal in _LETTERS):
        raise ArgumentError(
            lazy_gettext(
                "{observed_flag} must be the letters of 1 to {most_seen} coins, such as G or GGS, "
                "not '{given}'.",
                observed_flag=Flag("observed"),
                most_seen=MOST_SEEN,
                given=given,
            )
        )
    return letters


def _box(word: str, names_of_coins: list[str]) -> str:
    if len(word) > MOST_COINS:
        raise ArgumentError(
            lazy_gettext(
                "A box can hold at most {most_coins} coins, not {word}.",
                most_coins=MOST_COINS,
                word=len(word),
            )
        )
    box = word.upper()
    if not re.fullmatch("[A-Za-z]+", word) or any(name in box for name in names_of_coins):
        raise ArgumentError(
            lazy_gettext(
                "Write a box with one letter for each coin, such as GS for gold and silver: not '{word}'.",
                word=word,
            )
        )
    if len(box) == 1:
        raise ArgumentError(
            lazy_gettext(
                "Box {box} has only one coin, so no second can be drawn. Give it two or more, as in GS.",
                box=box,
            )
        )
    return box
