"""Many rounds in memory, as columns.

One round by itself is a `StoredRound`, and `stored.py` converts between the two. A million of those would be
slow and large, but they hold only a few hundred different plays. So `Rounds` cuts each round in three:

- its `Play`, which it shares with the rounds that went the same way,
- its `LogIds`, which it shares with the rounds of the same log and lesson,
- and its NUMBERS, which are its own.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from montybox.archive.labels import folded
from montybox.archive.rounds import earliest_time
from montybox.archive.sources import IMPORTED, TABLE_LETTER
from montybox.computer.clock import LATEST
from montybox.errors import MontyboxError
from montybox.languages.messages import lazy_gettext
from montybox.played.coded import Answer, Bools, Coded, Ints, concatenated, indexes_by_code, run_starts, zeros
from montybox.played.play import Play

MAX_ROUNDS = 5_000_000
LARGEST_NUMBER = 10**10 - 1  # A log line has room for ten digits.
# StoredRound says what each of these is.
BOX_NUMBERS = ("seq", "tenths", "boot", "uptime", "utc")
TABLE_NUMBERS = ("number", "player", "from_total")
STORED_NUMBERS = (*BOX_NUMBERS, *TABLE_NUMBERS)
# `mystery` is the number by which people know the round's mystery. See mysteries.py.
NUMBERS = (*STORED_NUMBERS, "mystery")


class LogIds(NamedTuple):
    """The box, the log and the lesson that a round belongs to. A table's id and name stand for the first two.

    They are no part of the Play, or pupils would share no plays: each has a box of their own.
    """

    box: str
    log: str
    lesson: str = ""

    @property
    def is_table(self) -> bool:
        return self.box.startswith(TABLE_LETTER)

    def is_well_formed(self) -> bool:
        return all(isinstance(text, str) for text in self) and bool(self.box and self.log)


class Place(NamedTuple):
    """Where a user can find a round: its number in a log, or its row in a table."""

    log: str
    number: int
    is_row: bool
    label: str


@dataclass(frozen=True)
class Rounds:
    """Round `i` is `plays[codes[i]]`, with `log_ids.at(i)`, and `numbers[name][i]` for each of NUMBERS.

    A number that is unknown is 0.
    """

    plays: Sequence[Play]
    codes: Ints
    log_ids: Coded[LogIds]
    numbers: dict[str, Ints]

    @classmethod
    def of(cls, plays: Coded[Play], log_ids: Coded[LogIds], **numbers: Ints) -> "Rounds":
        """Any numbers that are not given are unknown."""
        unknown = zeros(len(plays.codes))
        return cls(plays.values, plays.codes, log_ids, {name: numbers.get(name, unknown) for name in NUMBERS})

    @classmethod
    def empty(cls) -> "Rounds":
        return cls.of(Coded([], zeros(0)), Coded([], zeros(0)))

    @classmethod
    def joined(cls, parts: Sequence["Rounds"]) -> "Rounds":
        """All of their rounds, one part after another."""
        if len(parts) == 1:
            return parts[0]
        check_size(sum(map(len, parts)), lazy_gettext("The files together"))
        return cls.of(
            Coded.joined(part.play_column for part in parts),
            Coded.joined(part.log_ids for part in parts),
            **{name: concatenated(part.numbers[name] for part in parts) for name in NUMBERS},
        )

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def has_totals(self) -> bool:
        """Whether some are known only from a table's totals, so that their order is made up."""
        return bool(self.numbers["from_total"].any())

    @property
    def play_column(self) -> Coded[Play]:
        return Coded(self.plays, self.codes)

    def with_results(self) -> "Rounds":
        """Work out who won, and forget any time that must have come from a wrong clock."""
        utc = self.numbers["utc"]
        earliest = self.each(lambda play: earliest_time(play.source), np.int64)
        return replace(
            self,
            plays=[play.with_result() for play in self.plays],
            numbers=self.numbers | {"utc": np.where((earliest < utc) & (utc < LATEST), utc, 0)},
        )

    def each(self, ask: Callable[[Play], object], dtype: DTypeLike = np.int8) -> NDArray[Any]:
        """`ask(play)` for every round."""
        return self.play_column.each(ask, dtype)

    def where(self, test: Callable[[Play], object]) -> Bools:
        """Whether each round's play passes the test."""
        return self.play_column.where(test)

    def coded(self, ask: Callable[[Play], Answer]) -> tuple[list[Answer], Ints]:
        """The different answers to `ask(play)`, and which of them each round has."""
        return self.play_column.coded(ask)

    def count_by(self, ask: Callable[[Play], Answer]) -> Counter[Answer]:
        """How many rounds have each answer to `ask(play)`."""
        answers, codes = self.coded(ask)
        counts = np.bincount(codes, minlength=len(answers)).tolist()
        return Counter(dict(zip(answers, counts, strict=True)))

    def count_by_lesson(self, ask: Callable[[Play], Answer]) -> Counter[tuple[str, Answer]]:
        """How many rounds each lesson has with each answer to `ask(play)`."""
        pairs = self.coded_by_lesson(ask)
        return Counter(dict(zip(pairs.values, np.bincount(pairs.codes).tolist(), strict=True)))

    def coded_by_lesson(self, ask: Callable[[Play], Answer]) -> Coded[tuple[str, Answer]]:
        """Each round's lesson, paired with its answer to `ask(play)`."""
        lessons, lesson_codes = self.log_ids.coded(lambda ids: ids.lesson)
        answers, answer_codes = self.coded(ask)
        # Two codes are packed into one number, which NumPy sorts much faster than a pair.
        packed, codes = np.unique(lesson_codes * len(answers) + answer_codes, return_inverse=True)
        unpacked = (divmod(number, len(answers)) for number in packed.tolist())
        return Coded([(lessons[lesson], answers[answer]) for lesson, answer in unpacked], codes)

    def take(self, wanted: Bools | Ints) -> "Rounds":
        """Some of the rounds: those that are marked True, or those at these places."""
        numbers = {name: column[wanted] for name, column in self.numbers.items()}
        return Rounds.of(self.play_column.take(wanted), self.log_ids.take(wanted), **numbers)

    def split(self, codes: Ints) -> list["Rounds"]:
        """The rounds for each different code, from the lowest, and still in order."""
        groups = indexes_by_code(codes)
        return [self] if len(groups) == 1 else [self.take(group) for group in groups]

    def place(self, index: int) -> Place:
        play = self.play_column.at(index)
        return Place(
            log=self.log_ids.at(index).log,
            number=int(self.numbers["seq"][index]),
            is_row=play.source == IMPORTED,
            label=play.label,
        )

    def logs(self) -> tuple[list[LogIds], Ints]:
        """The different logs, whatever their lessons, and which of them each round is in."""
        return self.log_ids.coded(lambda ids: LogIds(ids.box, ids.log))

    def log_starts(self) -> Bools:
        """Which rounds come from another log or table than the round before."""
        _, codes = self.logs()
        return run_starts(codes)

    def spelt_alike(self) -> "Rounds":
        """7A and 7a are one class, so all of its rounds get the commonest spelling."""
        usual: dict[str, str] = {}
        for label, _ in self.count_by(lambda play: play.label).most_common():
            usual.setdefault(folded(label), label)
        return replace(self, plays=[play._replace(label=usual[folded(play.label)]) for play in self.plays])

    def classes(self, also: Iterable[str] = ()) -> Counter[str]:
        """How many rounds each class has. Those that are named in `also` are listed even with none."""
        classes = self.spelt_alike().count_by(lambda play: play.label)
        for name in also:
            if folded(name) not in map(folded, classes):
                classes[name] = 0
        return classes


def check_size(rounds: int, what: object) -> None:
    if rounds > MAX_ROUNDS:
        raise MontyboxError(
            lazy_gettext(
                "{what}: more than {max_rounds} rows, which is the limit. Use fewer at a time.",
                what=what,
                max_rounds=MAX_ROUNDS,
            )
        )
