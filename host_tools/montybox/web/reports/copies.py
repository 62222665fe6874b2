"""The form in which a user says which of the dropped tables repeat others."""

from typing import NamedTuple

from montybox.languages.messages import Text
from montybox.played.ranges import as_typed
from montybox.readers.copies.suspicion import Strength
from montybox.readers.tables.reader import TableReader
from montybox.views.html import render
from montybox.web.server.query import Query

# The fields of this form. Each value is a table's key.
COPY_FIELDS = ("leave_out", "count")
MOST_OTHER_TABLES = 40


class Choice(NamedTuple):
    key: str
    name: Text
    is_ticked: bool
    rows: str = ""  # if the tick leaves out only these


def render_copies(tables: TableReader, query: Query) -> str:
    """It stays once it is answered, so that a slip can be mended."""
    in_question = [
        Choice(each.key, each.name, is_ticked=each.strength >= Strength.LIKELY, rows=each.rows)
        for each in tables.suspicions
    ]
    in_question += [Choice(key, name, is_ticked=True) for key, name in tables.left_out.items()]
    suspected = {choice.key for choice in in_question}
    readable = [
        Choice(table.info.key, table.info.name, is_ticked=False, rows=table.skip)
        for table in tables.seen
        if not table.problem or table.info.key in tables.hints.count
    ]
    readable += [
        Choice(table.key, table.name, is_ticked=False, rows=as_typed(tables.rows_to_skip_in(table)))
        for table in tables.in_archives
    ]
    others = []  # The guess may have taken the wrong one of two, so any table can be left out.
    for choice in readable:
        if choice.key in suspected:
            continue
        if choice.key in tables.hints.count:
            in_question.append(choice._replace(is_ticked=bool(choice.rows)))
        else:
            others.append(choice._replace(rows=""))
    asked_again = tuple(f"{choice.key}:" for choice in in_question if choice.key in tables.hints.count)
    other_fields = [
        (name, value)
        for name, values in query.items()
        for value in values
        if name not in (*COPY_FIELDS, "label")  # Other tables may bring other classes.
        and not (name == "skip" and value.startswith(asked_again))
    ]
    return render(
        "web/reports/copies.html",
        in_question=in_question,
        others=others[:MOST_OTHER_TABLES],
        is_in_doubt=any(each.strength < Strength.PROVEN for each in tables.suspicions),
        hidden_fields=other_fields,
    )
