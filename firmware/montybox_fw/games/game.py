"""What a game must provide to be played on the box."""

from .. import words
from . import rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..engine.course import Course
    from ..formats.record import Round


class BoxGame:
    """A mode is what the menu offers. A rule is what the log records: a mode, or one mystery's id."""

    name = ""
    modes: tuple[str, ...] = ()
    choice_names = {rules.STICK: words.STICK, rules.SWITCH: words.SWITCH}
    has_hosts = False
    uses_envelope = False  # whether `play` takes its car from `course.unseal()`

    def title(self, mode_or_rule: str) -> str:
        raise NotImplementedError

    def play(self, course: "Course", played: "Round", button: int) -> "Iterator[None]":
        """One round, from the press of a door's button.

        The car is already placed. Each yield waits a step.
        """
        raise NotImplementedError

    def prompt(self, course: "Course") -> str:
        """Up to three rows for the display, from what the player already knows."""
        raise NotImplementedError

    def first_sight(self, played: "Round") -> object:
        """What the player was shown before the choice. A round with a choice and no such thing is damaged."""
        raise NotImplementedError

    def won(self, played: "Round") -> bool:
        """For a round in which the player stuck or switched."""
        raise NotImplementedError


class UnknownGame(BoxGame):
    """One that was added to another copy of the firmware. Its rounds can be kept, but not who `won` them."""

    def __init__(self, name: str) -> None:
        self.name = name

    def title(self, mode_or_rule: str) -> str:
        return self.name

    def first_sight(self, played: "Round") -> object:
        return True
