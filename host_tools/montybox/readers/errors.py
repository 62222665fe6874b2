"""Reasons for not reading a file, which need not stop the other files of a folder from being read."""

from collections.abc import Sequence

from montybox.errors import MontyboxError
from montybox.languages.messages import Text

SHOWN_QUESTIONS = 20  # in one error, since a folder may raise one for each of its files


class NoPlays(MontyboxError):
    """The file or sheet may well be about something else."""


class Unclear(NoPlays):
    """A table could be read, if the user would confirm how. The best guess may be to `skip` some rows."""

    def __init__(self, what: Text, in_terminal: str = "", skip: Sequence[range] = ()) -> None:
        super().__init__(what, in_terminal)
        self.skip = skip
