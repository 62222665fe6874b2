"""A puzzle that is played by hand, as what a page should show.

A folder's by_hand.py has a `Game` that gives it.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Piece(NamedTuple):
    """A door, a coin or a button.

    It can be pressed if it has a `key`. `name` is what a screen reader says.
    """

    text: str
    key: str = ""
    look: str = ""
    name: str = ""
    picture: str = ""


class Scene(NamedTuple):
    title: str
    prompt: str
    pieces: Sequence[Piece]
    moves: Sequence[Piece]
    tally: str


class ByHand(Protocol):
    """It is made from the arguments on the puzzle's form, as text."""

    def press(self, key: str) -> None: ...

    def scene(self) -> Scene: ...
