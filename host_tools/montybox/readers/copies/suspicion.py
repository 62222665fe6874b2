"""That a table may repeat others, and how strong the evidence is."""

from enum import IntEnum
from typing import NamedTuple

from montybox.languages.messages import Text, lazy_gettext

# How often chance may give such a likeness anywhere in a report, for each strength.
CHANCE_IF_PROVEN = 1e-6
CHANCE_IF_LIKELY = 0.002
CHANCE_IF_POSSIBLE = 0.02


class Strength(IntEnum):
    NONE = 0
    POSSIBLE = 1  # The user is asked, and the guess is that the table counts.
    LIKELY = 2  # The user is asked, and the guess is that it does not.
    PROVEN = 3  # It is left out, and named.

    @classmethod
    def of(cls, chance: float) -> "Strength":
        if chance < CHANCE_IF_PROVEN:
            return cls.PROVEN
        if chance < CHANCE_IF_LIKELY:
            return cls.LIKELY
        if chance < CHANCE_IF_POSSIBLE:
            return cls.POSSIBLE
        return cls.NONE


class Suspicion(NamedTuple):
    key: str  # what a user types for the table
    name: Text
    original: Text  # the name of what it may repeat
    strength: Strength
    rows: str = ""  # if only these are repeated, as --skip takes them

    def as_a_doubt(self) -> Text:
        if self.rows:
            return lazy_gettext(
                "Rows {rows} of {name} may repeat rounds of {original}.",
                rows=self.rows,
                name=self.name,
                original=self.original,
            )
        return lazy_gettext("{name} may repeat rounds of {original}.", name=self.name, original=self.original)
