"""Turns a sheet whose layout is settled into rounds, with their classes, players and dates."""

from typing import NamedTuple

import numpy as np

from montybox.archive.labels import folded
from montybox.languages.messages import Text, in_english, lazy_gettext
from montybox.played.coded import Coded, Ints, Numbering
from montybox.played.origins import TABLE, FileContents, Origin, Skipped
from montybox.played.play import Play
from montybox.played.rounds import LogIds, Rounds, check_size
from montybox.readers.errors import NoPlays
from montybox.readers.grid import Sheet
from montybox.readers.skipped_rows import rounds_and_skipped
from montybox.readers.tables.columns.layout import Layout
from montybox.readers.tables.columns.row_reading import NoRound, Plays, RowReading
from montybox.readers.tables.hints import TableHints
from montybox.readers.tables.info import TableInfo
from montybox.readers.tables.rows import doubts, not_rounds
from montybox.readers.tables.rows.body import Body, read_body
from montybox.readers.tables.rows.tags import TaggedRowReader
from montybox.readers.tables.words.dates import read_dates

MOST_PLAYERS_COMPARED = 300  # with the names of other tables, which this one may sum up


class TableContents(NamedTuple):
    contents: FileContents
    contradictions: list[int]  # the numbers of the rows that were skipped because they contradict themselves


def read_table(
    info: TableInfo, sheet: Sheet, layout: Layout, hints: TableHints, date_order: str | None
) -> TableContents:
    name = info.name
    body = read_body(name, sheet, layout, TaggedRowReader(info, layout).read)
    doubtful_rows = not_rounds.set_aside(body, hints)
    warnings = doubts.doubts_about(body, doubtful_rows)

    outcomes = [_play_or_reason(reading) for reading in body.readings]
    numbers = _numbers(body, info.one_player)
    rounds, skipped = rounds_and_skipped(name, outcomes, body.codes, body.first_number, numbers)
    if not len(rounds):
        raise NoPlays(lazy_gettext("{name} has no rounds under its headers.", name=name))
    if body.dates:
        dates = body.dates.take(body.played())
        times, about_dates = read_dates(name, dates.values, date_order)
        rounds.numbers["utc"] = np.array(times, np.int64)[dates.codes]
        warnings += about_dates
    if layout.is_totals:
        rounds = _from_totals(name, body.plays(), rounds.numbers)

    columns: dict[str, str] = {}
    for column in layout.columns:
        columns.setdefault(str(column.role), column.header)
    players = frozenset(body.players.values[:MOST_PLAYERS_COMPARED] if body.players else ())
    origin = Origin(name, TABLE, len(rounds), columns, skipped=skipped, players=players)
    return TableContents(FileContents(rounds, origin, warnings), _contradictions(body, skipped))


def _play_or_reason(reading: RowReading) -> Play | Text:
    """For now, a row of totals stands as one round with its first play. `_from_totals` makes the rest."""
    return reading.reason if isinstance(reading, NoRound) else next(iter(reading))


def _numbers(body: Body, one_player: bool) -> dict[str, Ints]:
    """For each row: its number in the sheet, its round's number, and its player's, where 0 is nobody."""
    row_numbers = np.arange(len(body.codes)) + body.first_number
    if body.players:
        names: Numbering[str] = Numbering()
        names.code("")  # No name comes first, so that it is 0.
        players = names.encode(map(folded, body.players.values))[body.players.codes]
    else:
        players = np.full(len(row_numbers), 1 if one_player else 0)
    round_numbers = row_numbers if body.round_numbers is None else body.round_numbers
    return {"seq": row_numbers, "number": round_numbers, "player": players}


def _from_totals(name: Text, rows: list[Plays], numbers: dict[str, Ints]) -> Rounds:
    """Totals, as that many rounds in no known order. Each round has the number and the time of its row."""
    different_plays: Numbering[Play] = Numbering()
    codes = different_plays.encode(play for plays in rows for play in plays)
    counts = [count for plays in rows for count in plays.values()]
    rounds_in_row = [sum(plays.values()) for plays in rows]
    total = sum(counts)
    check_size(total, name)
    return Rounds.of(
        Coded(different_plays.values, codes.repeat(counts)),
        Coded.repeated(LogIds("", in_english(name)), total),
        seq=np.arange(1, total + 1),
        from_total=np.ones(total, np.int64),
        number=numbers["number"].repeat(rounds_in_row),
        utc=numbers["utc"].repeat(rounds_in_row),
    )


def _contradictions(body: Body, skipped: list[Skipped]) -> list[int]:
    reasons = {each.reason for each in body.readings if isinstance(each, NoRound) and each.is_contradiction}
    return sorted(number for each in skipped if each.reason in reasons for number in each.rows)
