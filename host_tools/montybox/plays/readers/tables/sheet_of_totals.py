"""Read a sheet of totals, as that many rounds in no known order."""

from collections import Counter

import numpy as np

from montybox.errors import MontyboxError
from montybox.plays.coded import Coded, Coder, Ints
from montybox.plays.origins import NO_PLAY, TABLE, TOTALS, Origin, Part, sift
from montybox.plays.readers.grid import Row, Sheet
from montybox.plays.readers.tables import cells
from montybox.plays.readers.tables.columns import NoPlays
from montybox.plays.readers.tables.gather import Naming, gather
from montybox.plays.readers.tables.headers import (
    DATE,
    LABEL,
    PLAYER,
    WON,
)
from montybox.plays.readers.tables.hints import Hints
from montybox.plays.readers.tables.rows import blank_play
from montybox.plays.readers.tables.totals import Totals
from montybox.plays.rounds import Play, Rounds, Stint, check_size
from montybox.words import told


def read_totals(naming: Naming, sheet: Sheet, totals: Totals, hints: Hints) -> Part:
    name, layout = naming.name, totals.layout
    _refuse_a_second_table(name, totals, sheet)
    places = [each.column.index for each in totals.counted]
    places += [each.index for each in layout.columns if each.role not in (PLAYER, DATE)]
    rows = gather(naming, sheet, layout, places, hints)
    blank = blank_play(naming.label)._replace(rule=naming.rule)
    read = [_read_row(totals, blank, dict(zip(places, some, strict=True))) for some in rows.different]
    if WON not in layout.roles:  # Where rows are outcomes, the losses may well equal the wins.
        _mark_the_sum(read, rows.codes)
    outcomes = [each if isinstance(each, str) else blank for each in read]
    kept, skipped = sift(name, [*outcomes, TOTALS, ""], rows.codes, layout.header_row + 2, rows.numbers)
    codes = rows.codes[kept.numbers["seq"] - layout.header_row - 2].tolist()
    rounds = _as_rounds(
        name, [each for code in codes if isinstance(each := read[code], dict)], kept.numbers["utc"]
    )
    roles = {
        " ".join(filter(None, (each.choice, each.measure))): each.column.header for each in totals.counted
    }
    roles |= {column.role: column.header for column in layout.columns}
    notes = [told("Its rows are totals, so the order of play is unknown."), *rows.notes]
    if totals.scores_both:
        notes.append(told("Both choices were scored on the same rounds."))
    return Part(rounds, Origin(name, TABLE, len(rounds), roles, notes, skipped), rows.warnings)


def _read_row(totals: Totals, blank: Play, by_place: dict[int, str]) -> dict[Play, int] | str:
    """How many rounds of each kind a row holds, or why it has none."""
    row = [by_place.get(index, "") for index in range(max(by_place) + 1)]
    if _is_the_headers(totals, row):
        return NO_PLAY
    counts = totals.read(row)
    if isinstance(counts, str):
        return counts
    labels = (row[column.index].strip() for column in totals.layout.columns if column.role == LABEL)
    labelled = blank._replace(label=next(filter(None, labels), blank.label))
    kinds = {
        labelled._replace(choice=choice, won=won): count for (choice, won), count in counts.items() if count
    }
    return kinds or NO_PLAY


def _refuse_a_second_table(name: str, totals: Totals, sheet: Sheet) -> None:
    """Under headers that come again, the rows may be another class's, or only what was expected."""
    if not totals.layout.roles & {PLAYER, LABEL}:
        below = sheet.head[totals.layout.header_row + 1 :]
        for number, row in enumerate(below, start=totals.layout.header_row + 2):
            if _is_the_headers(totals, row):
                raise MontyboxError(
                    told(
                        "{name} holds a second table from row {number}. Give each class its own tab, "
                        "and leave out any that is only expected.",
                        name=name,
                        number=str(number),
                    )
                )


def _is_the_headers(totals: Totals, row: Row) -> bool:
    return all(
        cells.plain(each.column.sample([row])[0]) == cells.plain(each.column.header)
        for each in totals.counted
    )


def _mark_the_sum(read: list[dict[Play, int] | str], codes: Ints) -> None:
    """A last row with as many games of each choice as all the others together is their total.

    Its name is no guide, and its wins may have been added up wrongly.
    """
    counted = [code for code in codes.tolist() if code >= 0 and not isinstance(read[code], str)]
    above, last = Counter[str](), Counter[str]()
    for at, code in enumerate(counted, start=1):
        for play, count in each.items() if isinstance(each := read[code], dict) else ():
            (last if at == len(counted) else above)[play.choice] += count
    if len(counted) > 2 and above == last and counted.count(counted[-1]) == 1:
        read[counted[-1]] = told("it has as many games as all the rows above, so it is taken for their total")


def _as_rounds(name: str, rows: list[dict[Play, int]], times: Ints) -> Rounds:
    if not rows:
        raise NoPlays(told("{name} has no rounds under its headers.", name=name))
    total = sum(sum(row.values()) for row in rows)
    check_size(total, name)
    kinds: Coder[Play] = Coder()
    parts = [(at, kinds.code(play), count) for at, row in enumerate(rows) for play, count in row.items()]
    at, kind, count = np.array(parts).T
    return Rounds.of(
        Coded(kinds.values, kind.repeat(count)),
        Coded.repeated(Stint("", name), total),
        seq=np.arange(1, total + 1),
        utc=times[at].repeat(count),
        from_total=np.ones(total, np.int64),
    )
