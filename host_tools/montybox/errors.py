"""What a user is told when something is wrong, in words that suit a page as well as a terminal."""

from typing import NamedTuple


class Notice(NamedTuple):
    """`what` names the cause, and any cure that needs no typing. Commands and flags go `in_terminal`."""

    what: str
    in_terminal: str = ""

    def __str__(self) -> str:
        return f"{self.what} {self.in_terminal}".strip()


class MontyboxError(Exception):
    """A failure that a user can act on. The command prints it and exits with 1."""

    def __init__(self, what: str = "", in_terminal: str = "") -> None:
        super().__init__(what, in_terminal)
        self.notice = Notice(what, in_terminal)

    def __str__(self) -> str:
        return str(self.notice)


class InputError(MontyboxError, ValueError):
    """An argument makes no sense. The command prints it and exits with 2."""
