"""Words that the text and the plots share."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from montybox.puzzles.bertrand.boxes import METALS
from montybox.puzzles.monty.game import Game
from montybox.views.words import LONGEST_DENOMINATOR, counted

LONGEST_BOX_NAME = 6
MOST_PRIORS_SHOWN = 8


def fraction(number: Fraction) -> str:
    """A fraction too long to read becomes a decimal. It can be too small for a float."""
    if number.denominator <= LONGEST_DENOMINATOR:
        return str(number)
    return f"{Decimal(number.numerator) / number.denominator:.6g}"


def metal(letter: str) -> str:
    return METALS.get(letter, letter)


def box_name(box: str) -> str:
    """A long box is named by its counts, such as 30G+70S."""
    if len(box) <= LONGEST_BOX_NAME:
        return box
    kinds = list(dict.fromkeys(box))
    parts = [f"{box.count(kind)}{kind}" for kind in kinds]
    return "+".join(parts) if len(kinds) <= 3 else f"{len(box)} coins"


def shortened(items: Sequence[str], most: int, joint: str = ", ") -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return joint.join(items[:most]) + more


def game_name(game: Game) -> str:
    bias = "" if game.bias is None else f" (bias {fraction(game.bias)})"
    return (
        f"{game.doors:,} doors, {counted(game.cars, 'car')}, {game.host} host{bias} "
        f"who opens {counted(game.open, 'door')}"
    )


def game_extras(game: Game) -> list[str]:
    extras = []
    if game.priors:
        priors = shortened([fraction(prior) for prior in game.priors], MOST_PRIORS_SHOWN)
        extras.append(f"The car's chances, door by door: {priors}.")
    if game.pick:
        extras.append(f"The player always picks door {game.pick:,}.")
    return extras
