"""An export's columns, and how text is written in them."""

import re

VERSION = 1
VERSION_COLUMN = "montybox_export"
PLAY_COLUMNS = (
    *("label", "game", "host", "car", "pick", "opened", "final", "choice", "won"),
    *("mixed", "first", "mystery", "source"),
)
COLUMNS = ("round", "time_utc", *PLAY_COLUMNS, "box", "log", VERSION_COLUMN, "tenths", "boot", "uptime")
# Written only where there are rounds from tables.
TABLE_COLUMNS = ("table_round", "player", "from_total")
# These come last. They follow from the others, so they are not read back, and older exports lack them.
SITTING_COLUMNS = ("sitting", "place_in_sitting")
# Each column that holds one of a round's numbers, and the name of that number in `Rounds`.
NUMBER_IN_COLUMN = {
    "round": "seq",
    "tenths": "tenths",
    "boot": "boot",
    "uptime": "uptime",
    "table_round": "number",
    "player": "player",
    "from_total": "from_total",
    "time_utc": "utc",
}

_MONTHS = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What a spreadsheet would not keep as text.
_NOT_TEXT = re.compile(
    rf"""
    [-=+@'\#].*                      # a formula, an error such as #N/A, or its own mark for text
    | true | false
    | (?=.*\d)                       # or something with a digit,
      (?![1-9]\d{{0,9}}$)            # other than a plain whole number, which comes back the same,
      (?>                            # that is made only of the parts of numbers, dates and times:
        [\W\d]                       #   digits, spaces and punctuation
        | (?<=\d)[et](?=[-+\d])      #   the e of 1e5, or the T between a date and a time
        | [ap]m\b | (?<=[ ])[ap]\b   #   am and pm, or a and p for short
        | {_MONTHS}
      )+
    """,
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)


def as_text(text: str) -> str:
    """Put an apostrophe before any text that a spreadsheet would change, or run as a formula."""
    if _NOT_TEXT.fullmatch(text) or text != text.strip():
        return "'" + text
    return text


def from_text(cell: str) -> str:
    """The reverse of `as_text`."""
    if cell.lstrip().startswith("'"):
        return cell.lstrip().removeprefix("'")
    return cell.strip()
