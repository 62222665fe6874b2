"""Sets aside the rows that could pass for rounds: summaries, sums, and the unused rows of a form."""

import numpy as np

from montybox.played.ranges import is_in_any
from montybox.readers.skipped_rows import EMPTY_ROW, SKIPPED, TOTALS
from montybox.readers.tables.hints import TableHints
from montybox.readers.tables.rows.body import Body
from montybox.readers.tables.rows.doubtful_rows import Certainty, DoubtfulRows
from montybox.readers.tables.rows.second_table import refuse_a_table_within
from montybox.readers.tables.rows.sums import sums_in
from montybox.readers.tables.rows.unused_rows import unused_rows_in
from montybox.readers.tables.words.summaries import summaries_among


def set_aside(body: Body, hints: TableHints) -> list[DoubtfulRows]:
    """Returns the rows that were left in, and yet may be no rounds."""
    body.set_aside(summaries_among(body.first_cells, hints.english, body.layout.is_totals), TOTALS)
    body.set_aside(body.first_cells.where(lambda cell: not cell.strip()), EMPTY_ROW)
    refuse_a_table_within(body)
    # These are sought before the user's rows are skipped, in case those were chosen for last week's sheet.
    doubtful = sums_in(body) if body.layout.is_totals else unused_rows_in(body)
    for rows in doubtful:
        if rows.certainty == Certainty.SURE:
            body.set_aside(np.array(rows.indexes), rows.why)
    if hints.skip:
        played = body.played()
        body.set_aside(played[is_in_any(played + body.first_number, hints.skip)], SKIPPED)
    return [rows for rows in doubtful if np.isin(rows.indexes, body.played()).any()]
