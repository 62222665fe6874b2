"""What a page shows of a puzzle that is played by hand. The puzzle's method `by_hand` gives the class."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple, Protocol


class Piece(NamedTuple):
    """A door, a coin or a button."""

    text: str
    key: str = ""  # what `press` is given. With none, it cannot be pressed.
    look: str = ""  # its CSS classes
    name: str = ""  # what a screen reader says
    picture: str = ""  # the prize that it shows


class Scene(NamedTuple):
    title: str
    prompt: str
    pieces: Sequence[Piece]  # the doors or the coins
    moves: Sequence[Piece]  # the buttons below them
    tally: str


class ByHand(Protocol):
    """One person's game. Its constructor is given the form's arguments, and may refuse them."""

    @property
    def rules(self) -> Hashable:
        """Equal for two games whose rounds belong in one tally."""

    def press(self, key: str) -> None: ...

    def scene(self) -> Scene: ...
