"""What came of reading files: the rounds, and an account of everything that was left out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from montybox.errors import MontyboxError
from montybox.plays.rounds import Ints, Play, Rounds

ARCHIVE, LOG, EXPORT, TABLE = "archive", "log", "export", "table"
NAMED_ROWS = 1000


@dataclass(frozen=True)
class Skipped:
    reason: str
    count: int
    rows: list[int]  # the first NAMED_ROWS, numbered as a spreadsheet shows them


@dataclass(frozen=True)
class Origin:
    """One file, or one sheet of a workbook."""

    name: str
    kind: str
    rounds: int
    columns: dict[str, str] = field(default_factory=dict)  # role: header
    notes: list[str] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


@dataclass(frozen=True)
class Reading:
    rounds: Rounds
    origins: list[Origin]
    selection: str = ""  # the filters, as they would be typed
    warnings: list[str] = field(default_factory=list)
    reveal: bool = False


def sift(
    name: str, outcomes: Sequence[Play | str], codes: Ints, **numbers: Ints
) -> tuple[Rounds, list[Skipped]]:
    """Part rows into rounds and skipped rows. Row `i` gave `outcomes[codes[i]]`: a play, or why not.

    `numbers` holds each row's `row` number beside the NUMBERS of Rounds. The reason "" is an empty row.
    """
    rows = numbers.pop("row")
    reasons = dict.fromkeys(outcome for outcome in outcomes if isinstance(outcome, str) and outcome)
    if len(reasons) > NAMED_ROWS:
        raise MontyboxError(
            f"{name}: over {NAMED_ROWS:,} rows cannot be read. For one, {next(iter(reasons))}."
        )
    number_of = {reason: number for number, reason in enumerate(reasons)}
    faults = np.array([number_of.get(each, -1) if isinstance(each, str) else -1 for each in outcomes], int)[
        codes
    ]
    rows, faults = rows[faults >= 0], faults[faults >= 0]
    found = [(reason, rows[faults == number]) for reason, number in number_of.items()]
    skipped = [Skipped(reason, len(at), at[:NAMED_ROWS].tolist()) for reason, at in found if len(at)]
    is_play = np.array([isinstance(outcome, Play) for outcome in outcomes], bool)
    kept = slice(None) if is_play[codes].all() else is_play[codes]
    plays = [outcome for outcome in outcomes if isinstance(outcome, Play)]
    numbers = {key: column[kept] for key, column in numbers.items()}
    return Rounds.of(plays, (np.cumsum(is_play) - 1)[codes[kept]], **numbers), skipped
