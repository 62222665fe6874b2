"""What a row can be read as: some plays, or the reason why it has none."""

from collections.abc import Iterable
from dataclasses import dataclass

from montybox.languages.messages import Message, Text, lazy_gettext
from montybox.played.play import Play, WinsAndLosses
from montybox.readers.tables.roles import Role


@dataclass(frozen=True)
class NoRound:
    """Why a row records no round."""

    reason: Text
    lacks: Role | None = None  # the role whose cell is missing or makes no sense
    is_contradiction: bool = False

    @property
    def is_mistake(self) -> bool:
        """Whether the row was meant as a round, unlike an empty row or a summary."""
        return self.lacks is not None or self.is_contradiction


# A row's plays, and how many rounds had each. That is a single round, unless the row holds totals.
Plays = dict[Play, int]
RowReading = Plays | NoRound
CellValues = dict[Role, object]  # what a row's cells say


def contradiction(how: Message) -> NoRound:
    return NoRound(lazy_gettext("it contradicts itself ({how})", how=how), is_contradiction=True)


def add_up(rows: Iterable[Plays]) -> WinsAndLosses:
    results = WinsAndLosses()
    for plays in rows:
        for play, count in plays.items():
            results[play.choice, play.won] += count
    return results
