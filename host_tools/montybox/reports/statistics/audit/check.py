"""The result of one of the audit's checks."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from montybox.played.rounds import Place
from montybox.puzzles.box_game import CheckWords
from montybox_fw.games.rules import DOORS

# The report's JSON holds all of these as they stand here.
PASS, FAIL, UNKNOWN = "pass", "fail", "unknown"
LEGAL = "legal_reveals"  # the name of the check that every game has
# Why a verdict is unknown:
TOO_FEW = "too few rounds"
NO_COLUMNS = "columns missing"
ONE_DOOR = "nearly always the same door"
SLIP = "a row cannot be right"


@dataclass(frozen=True)
class Pattern:
    """One thing that a check looked for, how many rounds had it, and how often luck strays so far.

    `doors` is empty for the plain thing that the claim is about. Otherwise it says which door, which pairing
    of doors, or for which places of the car a coin's sides were swapped.
    """

    hits: int
    p: float
    doors: tuple[int, ...] = ()


class BreachKind(Enum):
    SHOWED_CAR = auto()
    OPENED_PICK = auto()
    NO_OFFER = auto()
    TOOK_OPEN_DOOR = auto()
    OTHER = auto()
    CONTRADICTION = auto()  # a table's row that was skipped, because no round could go that way


class Breach(NamedTuple):
    """A round that the rule forbids."""

    place: Place
    kind: BreachKind


class FailingLabel(NamedTuple):
    """A label whose own rounds fail a check, and where they begin and end."""

    check: "Check"
    first: Place
    last: Place

    @property
    def label(self) -> str:
        return self.first.label


@dataclass(frozen=True)
class Check:
    words: CheckWords
    verdict: str
    counts: tuple[int, ...] = ()  # for a reader to recount: one for each door, or the hits and the misses
    expected: float | None = None  # the first count's share, in a fair game
    p: float | None = None  # allows for the number of patterns that were looked for
    reason: str = ""  # why the verdict is UNKNOWN
    needed: int = 0  # rounds, before a pass means anything
    shown: Pattern | None = None  # with the p of that pattern alone, which a reader can check
    breaches: tuple[Breach, ...] = ()
    failing_labels: tuple[FailingLabel, ...] = ()

    @property
    def rounds(self) -> int:
        return sum(self.counts)

    @property
    def is_by_door(self) -> bool:
        """Whether `counts` has one for each door."""
        return len(self.counts) == len(DOORS)

    @property
    def shown_hits(self) -> int:
        return self.shown.hits if self.shown else self.counts[0]

    @property
    def shown_doors(self) -> tuple[int, ...]:
        return self.shown.doors if self.shown else ()
