"""Separate the rows of a sheet that are rounds from those that are not."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import cast

import numpy as np

from montybox.errors import MontyboxError
from montybox.languages.messages import Text, in_english, lazy_gettext
from montybox.played.coded import Coded, Ints
from montybox.played.origins import Skipped
from montybox.played.play import Play
from montybox.played.rounds import LogIds, Rounds

NAMED_ROWS = 1000
FEW_FAULTS = 10
EMPTY_ROW = ""  # in place of a reason. Such a row is passed over in silence.
NO_PLAY = lazy_gettext("no play is recorded")
TOTALS = lazy_gettext("it is a total or an example")
HEADERS = lazy_gettext("it repeats the headers")
SKIPPED = lazy_gettext("you chose to leave it out")
# Rows that were never meant as rounds, such as the unused ones of a printed form.
HARMLESS = (NO_PLAY, TOTALS, HEADERS, SKIPPED)


def rounds_and_skipped(
    name: Text,
    outcomes: Sequence[Play | Text],
    codes: Ints,
    first_row: int,
    numbers: dict[str, Ints],
    log_ids: Coded[LogIds] | None = None,
) -> tuple[Rounds, list[Skipped]]:
    """Row `first_row + i` came to `outcomes[codes[i]]`: a play, the reason why it has none, or EMPTY_ROW.

    `numbers` and `log_ids` also have an entry for every row. Only an export knows its `log_ids`.
    """
    rows = Coded(outcomes, codes)
    is_round = rows.where(lambda outcome: isinstance(outcome, Play))
    is_empty = rows.where(lambda outcome: outcome == EMPTY_ROW)
    by_reason: defaultdict[Text, list[int]] = defaultdict(list)
    for index in np.flatnonzero(~is_round & ~is_empty).tolist():
        by_reason[cast(Text, rows.at(index))].append(first_row + index)
    faults = {reason: faulty for reason, faulty in by_reason.items() if reason not in HARMLESS}
    _refuse_many_faults(name, faults, round_rows=first_row + np.flatnonzero(is_round))

    if log_ids is None:
        log_ids = Coded.repeated(LogIds(box="", log=in_english(name)), len(codes))
    if not is_round.all():  # Taking rows copies them, which a million sound ones are spared.
        numbers = {key: column[is_round] for key, column in numbers.items()}
        log_ids = log_ids.take(is_round)
    plays = cast(Coded[Play], rows.take(is_round))
    skipped = [Skipped(reason, len(found), found[:NAMED_ROWS]) for reason, found in by_reason.items()]
    return Rounds.of(plays, log_ids, **numbers), skipped


def _refuse_many_faults(name: Text, faults: dict[Text, list[int]], round_rows: Ints) -> None:
    """Many bad rows have a common cause, and what is left would be no fair sample.

    More are allowed below the last round, where they are likely to be footnotes.
    """
    rows = list(chain.from_iterable(faults.values()))
    last_round = int(round_rows.max(initial=0))
    among_rounds = sum(row < last_round for row in rows)
    if len(rows) > len(round_rows) or among_rounds > max(FEW_FAULTS, len(round_rows) / 4):
        reason = max(faults, key=lambda reason: len(faults[reason]))
        raise MontyboxError(
            lazy_gettext(
                "{name}: {rows} of {total} rows cannot be read as rounds. In row {at}, for one, "
                "{reason}. Correct the cells, or choose other columns.",
                name=name,
                rows=len(rows),
                total=len(rows) + len(round_rows),
                at=str(faults[reason][0]),
                reason=reason,
            ),
            "Use --column ROLE=HEADER, or --value ROLE=WORD for words of your own.",
        )
