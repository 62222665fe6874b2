"""The form in which a user says which of the dropped tables repeat others."""

from typing import NamedTuple

from montybox.languages.messages import Text
from montybox.readers.copies.suspicion import Strength
from montybox.readers.tables.reader import TableReader
from montybox.views.html import render
from montybox.web.server.query import Query

# The fields of this form. Each value is a table's key.
COPY_FIELDS = ("leave_out", "count")


class Choice(NamedTuple):
    key: str
    name: Text
    is_ticked: bool
    rows: str = ""  # if the tick leaves out only these


def render_copies(tables: TableReader, query: Query) -> str:
    """It lists the tables under suspicion, and those that were answered for, so that a slip can be mended."""
    choices = [
        Choice(each.key, each.name, is_ticked=each.strength >= Strength.LIKELY, rows=each.rows)
        for each in tables.suspicions
    ]
    choices += [Choice(info.key, info.name, is_ticked=True) for info in tables.left_out]
    choices += [
        Choice(table.info.key, table.info.name, is_ticked=False)
        for table in tables.seen
        if table.info.key in tables.hints.count
    ]
    other_fields = [
        (name, value)
        for name, values in query.items()
        for value in values
        if name not in (*COPY_FIELDS, "label")  # Other tables may bring other classes.
    ]
    return render(
        "web/reports/copies.html",
        choices=choices,
        is_in_doubt=any(each.strength < Strength.PROVEN for each in tables.suspicions),
        hidden_fields=other_fields,
    )
