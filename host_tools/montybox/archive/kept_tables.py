"""What is known of each spreadsheet whose rounds were imported. Its rounds have its id as their `box`."""

from typing import NamedTuple

from montybox.archive.sql_table import SqlTable


class KeptTable(NamedTuple):
    id: str
    name: str
    columns: str = "{}"  # JSON: each role, and its header
    contradictions: str = "[]"  # JSON: the numbers of the rows that were skipped for contradicting themselves
    form: str = ""  # a hash of its headers, by which another copy of the same form is recognised
    hints: str = ""  # JSON: the columns and words that the user gave, if any
    replaces: str = ""  # the id of its earlier edition


class NotASummary(NamedTuple):
    """Totals of which the user has said that they hold no other table's rounds."""

    series: str  # It names next week's totals too.


KEPT_TABLES = SqlTable("tables", KeptTable, key_length=1)
NOT_SUMMARIES = SqlTable("not_summaries", NotASummary, key_length=1)
