"""Rounds in memory.

A million rounds hold only a few hundred different combinations of doors, choice and label. Each such `Play`
is kept and worked out once, and a round is its place in that list, with the numbers that are its own.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from montybox.archive.sources import ID_LETTERS, IMPORTED
from montybox.clock import EARLIEST, LATEST
from montybox.errors import MontyboxError
from montybox.words import told
from montybox_fw.formats import record
from montybox_fw.games import game_of, is_rule, rules
from montybox_fw.games.mystery import MYSTERY, host_behind, is_mystery

MAX_ROUNDS = 5_000_000
LARGEST_NUMBER = 10**10 - 1  # A log line has room for ten digits.
CHOICES = (rules.STICK, rules.SWITCH)
# Only a table has rows that score both choices, where `won` is for switching, and rows that record neither.
BOTH, UNRECORDED = "both", "unrecorded"
# What differs from each round to the next. An imported round's `seq` is its row, and it has no times.
BOX_NUMBERS = ("seq", "tenths", "boot", "uptime", "utc")
# `from_total` is 1 for a round that is known only from a total, so that its place in the order is made up.
NUMBERS = (*BOX_NUMBERS, "player", "from_total")

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Key = TypeVar("Key", bound=Hashable)


class Play(NamedTuple):
    """Where and how a round was played. A door that took no part, or was not recorded, is NO_DOOR."""

    box: str
    log: str
    source: str
    label: str
    rule: str
    car: int
    pick: int
    opened: int
    mixed: int
    first: str
    choice: str
    final: int = rules.NO_DOOR
    won: bool = False

    @property
    def chose(self) -> bool:
        return self.choice in CHOICES

    @property
    def game(self) -> str:
        return game_of(self.rule).name

    def with_result(self) -> "Play":
        """A box logs neither the final door nor the win, since both follow from the rules."""
        played = record.Round(self.rule, self.car, self.mixed)
        played.pick, played.opened, played.choice = self.pick, self.opened, self.choice
        ends_on_a_door = self.chose and self.opened not in (rules.NO_DOOR, self.pick)
        final = rules.final_door(self.pick, self.opened, self.choice) if ends_on_a_door else rules.NO_DOOR
        return self._replace(final=final, won=played.won())

    def is_well_formed(self) -> bool:
        """Whether a box could have logged these values. Whether the play was legal is the audit's job."""
        doors = (self.car, self.pick, self.opened, self.mixed)
        return (
            all(isinstance(text, str) for text in (self.box, self.log, self.source, self.label, self.rule))
            and all(isinstance(door, int) and door in (rules.NO_DOOR, *rules.DOORS) for door in doors)
            and bool(self.box and self.log and self.car)
            and self.source in ID_LETTERS
            and is_rule(self.rule)
            and self.first in ("", rules.CAR, rules.GOAT)
            and bool(self.first) == bool(self.mixed)
            and self.choice in rules.ENDINGS
            and (not self.chose or bool(self.pick and (self.opened or self.first)))
        )


def host_of(play: Play, reveal: bool) -> str | None:
    """The host as a user may see it. Nothing else unmasks a mystery, and a table does not know its own."""
    if is_mystery(rule := play.rule):
        return host_behind(rule) if reveal and play.source in ID_LETTERS else MYSTERY
    return rule if game_of(rule).has_hosts else None


class Place(NamedTuple):
    """Where to find a round: its number in a log, or its row in a table."""

    log: str
    number: int
    is_row: bool
    label: str


class Coder(Generic[Key]):
    """Numbers values in the order in which they are first seen."""

    def __init__(self) -> None:
        self._codes: defaultdict[Key, int] = defaultdict(count().__next__)

    def __len__(self) -> int:
        return len(self._codes)

    def code(self, value: Key) -> int:
        return self._codes[value]

    def encode(self, values: Iterable[Key]) -> Ints:
        return np.fromiter(map(self._codes.__getitem__, values), np.int64)

    @property
    def values(self) -> list[Key]:
        return list(self._codes)


@dataclass(frozen=True)
class Rounds:
    """Round `i` is `plays[codes[i]]`, with `numbers[name][i]` for each of NUMBERS. Unknown is 0."""

    plays: Sequence[Play]
    codes: Ints
    numbers: dict[str, Ints]

    @classmethod
    def of(cls, plays: Sequence[Play], codes: Ints, **numbers: Ints) -> "Rounds":
        unknown = np.broadcast_to(np.int64(0), len(codes))
        if plays and plays[0].source != IMPORTED and "utc" in numbers:  # A wrong clock's time is no time.
            numbers["utc"] = np.where(
                (numbers["utc"] > EARLIEST) & (numbers["utc"] < LATEST), numbers["utc"], 0
            )
        return cls(plays, codes, {name: numbers.get(name, unknown) for name in NUMBERS})

    @classmethod
    def from_box(cls, plays: Sequence[Play], table: Ints) -> "Rounds":
        """The rows of `table` are the codes, and then BOX_NUMBERS."""
        numbers = dict(zip(BOX_NUMBERS, table[1:], strict=True))
        return cls.of([play.with_result() for play in plays], table[0], **numbers)

    @classmethod
    def joined(cls, parts: Sequence["Rounds"]) -> "Rounds":
        if len(parts) == 1:
            return parts[0]
        check_size(sum(map(len, parts)), told("The files together"))
        coder: Coder[Play] = Coder()
        codes = join(coder.encode(part.plays)[part.codes] for part in parts)
        numbers = {name: join(part.numbers[name] for part in parts) for name in NUMBERS}
        return cls(coder.values, codes, numbers)

    def __len__(self) -> int:
        return len(self.codes)

    def each(self, read: Callable[[Play], object], dtype: DTypeLike = np.int8) -> NDArray[Any]:
        """`read(play)` for every round."""
        return np.array([read(play) for play in self.plays], dtype)[self.codes]

    def where(self, test: Callable[[Play], object]) -> Flags:
        return self.each(test, np.bool_)

    def coded(self, read: Callable[[Play], Key]) -> tuple[list[Key], Ints]:
        """The different values of `read(play)`, and which of them each round has."""
        coder: Coder[Key] = Coder()
        codes = coder.encode(map(read, self.plays))[self.codes]
        return coder.values, codes

    def take(self, wanted: Flags | Ints) -> "Rounds":
        codes = self.codes[wanted]
        used = np.bincount(codes, minlength=len(self.plays)) > 0
        plays = [self.plays[code] for code in np.flatnonzero(used).tolist()]
        numbers = {name: column[wanted] for name, column in self.numbers.items()}
        return Rounds(plays, (np.cumsum(used) - 1)[codes], numbers)

    def split(self, read: Callable[[Play], Key]) -> Iterator[tuple[Key, "Rounds"]]:
        """The rounds for each value of `read(play)`, still in order."""
        keys, codes = self.coded(read)
        if len(keys) == 1:
            yield keys[0], self
        elif keys:
            ends = np.cumsum(np.bincount(codes, minlength=len(keys)))[:-1]
            for key, members in zip(keys, np.split(np.argsort(codes, kind="stable"), ends), strict=True):
                yield key, self.take(members)

    def place(self, index: int) -> "Place":
        play = self.plays[self.codes[index]]
        return Place(play.log, int(self.numbers["seq"][index]), play.source == IMPORTED, play.label)

    def log_starts(self) -> Flags:
        """Which rounds come from another log or table than the round before."""
        return changes(self.coded(lambda play: (play.box, play.log))[1])


def join(parts: Iterable[Ints]) -> Ints:
    return np.concatenate([np.empty(0, np.int64), *parts])


def changes(values: NDArray[Any]) -> Flags:
    """Where a value differs from the one before. The first always does."""
    changed = np.ones(len(values), np.bool_)
    changed[1:] = values[1:] != values[:-1]
    return changed


def check_size(rounds: int, what: object) -> None:
    if rounds > MAX_ROUNDS:
        raise MontyboxError(
            told(
                "{what}: more than {max_rounds} rows, which is the limit. Use fewer at a time.",
                what=what,
                max_rounds=MAX_ROUNDS,
            )
        )
