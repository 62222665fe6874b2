"""Rows that sum up or show an example, which could pass for rounds. A name is never taken for one."""

import re
from collections.abc import Callable, Iterable

from montybox.played.coded import Bools, Coded
from montybox.readers.grid import HEAD_ROWS
from montybox.readers.tables.words.cells import plain

# Stick or switch, won or lost: a key or a summary has up to four rows that look like rounds.
SUMMARY_ROWS = 4
# No pupil or team has such a name, so the row is left out wherever it stands.
_NEVER_A_NAME = re.compile(
    r"(grand |sub ?|class |overall )?totals?( (wins?|won|games|played|all|\d+( \w)?))?"
    r"|example( \d+)?|e g( \w+)?|key|in theory"
    r"|(expected|predicted|prediction|theoretical)( st[ai]\w+| sw\w+)?"
)
# A pupil or a team might be, so the row is left out only if it follows the last round, and no round has that
# name.
_PERHAPS_A_NAME = re.compile(
    r"(class )?(sums?|averages?|mean|mode|median|summary|most common)"
    r"|totals? (for|of|in|number|class|rounds|wins?|loss(es)?|st[ai]\w+|sw\w+)\b.*"
)
# Beside a choice and a result, these are summaries too. Among totals, it takes arithmetic to tell.
EVERYONE = re.compile(r"whole class|everyone|all|overall|combined|altogether")


def summary_cells(first_cells: Iterable[str], english: Callable[[str], str]) -> set[str]:
    """Those of a sheet's first cells that begin a summary. "Ada Total" does only where there is an Ada.

    `english` translates the user's own words.
    """
    said = {cell: plain(english(cell)[:60]) for cell in set(first_cells)}
    subtotals = {f"{name} total" for name in said.values()}
    return {cell for cell, words in said.items() if words in subtotals or _NEVER_A_NAME.fullmatch(words)}


def summaries_among(first_cells: Coded[str], english: Callable[[str], str], is_totals: bool) -> Bools:
    """Whether each row of a sheet is a summary, going by its first cell."""
    never_names = summary_cells(first_cells.values, english)
    is_summary = first_cells.where(lambda cell: cell in never_names)
    # Now work upwards from the last row, as far as the last round.
    tail = [plain(first_cells.values[code]) for code in first_cells.codes[-HEAD_ROWS:].tolist()]
    for from_end, words in enumerate(reversed(tail), start=1):
        if _PERHAPS_A_NAME.fullmatch(words) or (EVERYONE.fullmatch(words) and not is_totals):
            is_summary[-from_end] = tail.count(words) == 1
        elif first_cells.at(-from_end).strip() and not is_summary[-from_end]:
            break
    return is_summary
