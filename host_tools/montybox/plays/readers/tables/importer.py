"""Read a whole sheet of someone's plays, and refuse one that would be misread."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from montybox.errors import MontyboxError, Notice
from montybox.plays.origins import NO_PLAY, TABLE, TOTALS, Origin, Part, sift
from montybox.plays.readers.grid import HEAD_ROWS, Row, Sheet
from montybox.plays.readers.tables import cells
from montybox.plays.readers.tables.columns import Column, Layout, NoPlays
from montybox.plays.readers.tables.dates import read_dates
from montybox.plays.readers.tables.doubts import Doubts
from montybox.plays.readers.tables.headers import (
    CHOICE,
    DATE,
    DOOR_ROLES,
    FINAL,
    LABEL,
    NAME_ROLES,
    OTHER,
    PICK,
    PLAYER,
    SWITCHING,
    WON,
    says_first,
    words_of,
)
from montybox.plays.readers.tables.hints import Hints
from montybox.plays.readers.tables.layout import find_layout
from montybox.plays.readers.tables.rows import WANTED, Fault, blank_play, read_row
from montybox.plays.readers.tables.summaries import closing_summaries, first_words, is_surely_a_summary
from montybox.plays.readers.tables.totals import Totals, find_totals
from montybox.plays.rounds import BOTH, Coder, Ints, Play, Rounds, check_size, folded, join
from montybox_fw.games import MODES, hosts

MAX_DIFFERENT_ROWS = 100_000
# A door number that is this much rarer than the rest is a slip of the pen.
SLIPS = 0.1
# Codes for rows that are no rounds. They count back from the end of a list of outcomes.
_EMPTY, _SUMMARY = -1, -2
_OTHER_RULES = {*MODES, "biased"} - {hosts.CLASSIC}


class Naming(NamedTuple):
    """`name` tells a sheet from all others. Rows with no label get `label`, and may all be `one_player`'s."""

    name: str
    label: str
    one_player: bool = False


def read_table(naming: Naming, sheet: Sheet, hints: Hints) -> Part:
    """As totals if it holds counts, and otherwise as a row for each round."""
    if hints.words:
        sheet = Sheet.of(
            sheet.title,
            ([hints.english(cell) for cell in row] for chunk in sheet.chunks(0, 0) for row in chunk),
        )
        hints = replace(
            hints, columns={role: hints.english(header) for role, header in hints.columns.items()}
        )
    totals = None if hints.columns.keys() - set(NAME_ROLES) else find_totals(naming.name, sheet.head)
    try:
        layout = find_layout(naming.name, sheet.head, hints.columns)
    except MontyboxError:
        if not totals:
            raise
    else:
        if not totals or (_reads_every_row(layout, sheet.head) and WON not in totals.layout.roles):
            return _read_rounds(naming, sheet, layout, hints)
    return _read_totals(naming, sheet, totals, hints)


def _reads_every_row(layout: Layout, head: list[Row]) -> bool:
    """Counts of 0 and 1 also pass for yes and no. A larger one shows that they are counts."""
    marks = [column for column in layout.playing if column.role in (WON, SWITCHING)]
    rows = [row for row in head[layout.header_row + 1 :] if not is_surely_a_summary(first_words(row))]
    return not any(
        column.read(cell) is None and any(map(str.isdigit, cell))
        for column in marks
        for cell in column.sample(rows)[:-3] or column.sample(rows)
    )


@dataclass(frozen=True)
class _Rows:
    """A sheet's rows below its headers.

    Row i has the cells `different[codes[i]]`, unless its code is below 0.
    """

    different: list[tuple[str, ...]]
    codes: Ints
    numbers: dict[str, Ints]  # each row's number in the sheet, its player and its time
    notes: list[str]
    warnings: list[Notice]


def _read_rounds(naming: Naming, sheet: Sheet, layout: Layout, hints: Hints) -> Part:
    name = naming.name
    columns = [column for column in layout.columns if column.role not in (PLAYER, DATE)]
    settings = _setting_columns(layout, sheet.head)
    rows = _gather(naming, sheet, layout, [column.index for column in columns] + settings, hints)
    times = np.bincount(rows.codes[rows.codes >= 0], minlength=len(rows.different)).tolist()
    first_number = _first_door_number(name, columns, rows.different, times)
    _check_one_layout(name, columns, rows.different)
    blank = blank_play(name, naming.label)
    outcomes = [
        _other_game(layout, settings, row[len(columns) :])
        or read_row(blank, columns, row[: len(columns)], first_number)
        for row in rows.different
    ]
    _check_both_sides(name, columns, rows.different, outcomes, times)
    rounds, skipped = sift(name, [*outcomes, TOTALS, ""], rows.codes, layout.header_row + 2, rows.numbers)
    if not len(rounds):
        raise NoPlays(f"{name} has no rounds under its headers.")
    warnings = Doubts(name, layout, sheet.head, rounds).refuse_or_warn()
    roles = {column.role: column.header for column in reversed(layout.columns)}
    notes = _notes(layout, columns, rows.different, first_number) + rows.notes
    return Part(
        rounds,
        Origin(name, TABLE, len(rounds), dict(reversed(roles.items())), notes, skipped),
        rows.warnings + warnings,
    )


def _read_totals(naming: Naming, sheet: Sheet, totals: Totals, hints: Hints) -> Part:
    name, layout = naming.name, totals.layout
    places = [each.column.index for each in totals.counted] + [
        each.index for each in layout.columns if each.role not in (PLAYER, DATE)
    ]
    rows = _gather(
        naming, sheet, layout, [*places, places[0]], hints
    )  # With a single place, a row would be no tuple.
    blank, labels = (
        blank_play(name, naming.label),
        [column for column in layout.columns if column.role == LABEL],
    )
    kinds: Coder[Play] = Coder()
    outcomes, rounds_of = list[Play | str](), {}
    for code, some in enumerate(rows.different):
        row = [dict(zip(places, some, strict=False)).get(index, "") for index in range(max(places) + 1)]
        counts = totals.read(row)
        if isinstance(counts, str) or not any(counts.values()):
            is_header = all(
                cells.plain(row[each.column.index]) == cells.plain(each.column.header)
                for each in totals.counted
            )
            outcomes.append(counts if isinstance(counts, str) and not is_header else NO_PLAY)
            continue
        label = next(filter(None, (row[column.index].strip() for column in labels)), naming.label)
        rounds_of[code] = {
            kinds.code(blank._replace(label=label, choice=choice, won=won)): count
            for (choice, won), count in counts.items()
            if count
        }
        outcomes.append(blank)
    kept, skipped = sift(
        name,
        [*outcomes, TOTALS, ""],
        rows.codes,
        layout.header_row + 2,
        {**rows.numbers, "tenths": rows.codes},
    )
    parts = [
        (at, kind, count)
        for at, code in enumerate(kept.numbers["tenths"].tolist())
        for kind, count in rounds_of[code].items()
    ]
    if not parts:
        raise NoPlays(f"{name} has no rounds under its headers.")
    check_size(sum(count for *_, count in parts), name)
    at, kind, count = np.array(parts).T
    numbers = {key: kept.numbers[key][at].repeat(count) for key in ("seq", "utc")}
    rounds = Rounds.of(kinds.values, kind.repeat(count), from_total=np.ones(count.sum(), np.int64), **numbers)
    roles = {
        " ".join(filter(None, (each.choice, each.measure))): each.column.header for each in totals.counted
    }
    roles |= {column.role: column.header for column in layout.columns}
    notes = ["Its rows are totals, so the order of play is unknown.", *rows.notes]
    notes += ["Both choices were scored on the same rounds."] * any(
        play.choice == BOTH for play in rounds.plays
    )
    return Part(
        rounds.take(np.arange(len(rounds))),
        Origin(name, TABLE, len(rounds), roles, notes, skipped),
        rows.warnings,
    )


def _gather(naming: Naming, sheet: Sheet, layout: Layout, places: list[int], hints: Hints) -> _Rows:
    """The one pass over a whole sheet. Rows with the same cells at `places` are read only once."""
    headings = [column for column in layout.columns if _heads_its_rows(column, layout, sheet.head)]
    above = {column.index: "" for column in headings}
    # A name or a time makes every row different, so those columns are coded apart.
    apart = {
        column.role: (column, Coder[str](), list[Ints]())
        for column in layout.columns
        if column.role in (PLAYER, DATE)
    }
    coder: Coder[tuple[str, ...]] = Coder()
    firsts: Coder[str] = Coder()
    codes, first_codes = list[Ints](), list[Ints]()
    cells_of: Callable[[Row], tuple[str, ...]] = (
        itemgetter(*places) if len(places) > 1 else lambda row: (row[places[0]],)
    )
    for chunk in sheet.chunks(
        layout.header_row + 1, max(places + [column.index for column in layout.columns]) + 1
    ):
        leading = [row[0] or next(filter(str.strip, row), "") for row in chunk]
        # Numbered rows all have another first cell, and none of them is a summary.
        first_codes.append(firsts.encode(["0" if cell[:1].isdigit() else cell for cell in leading]))
        if above:
            chunk = [_filled_down(row, above) for row in chunk]
        codes.append(coder.encode(map(cells_of, chunk)))
        if len(coder) > MAX_DIFFERENT_ROWS:
            raise MontyboxError(
                f"{naming.name} has over {MAX_DIFFERENT_ROWS:,} different rows, so its columns cannot be "
                "doors, choices and labels.",
                "Choose others with --column ROLE=HEADER.",
            )
        for column, values, parts in apart.values():
            parts.append(values.encode(map(itemgetter(column.index), chunk)))
    code, first = join(codes), join(first_codes)
    words = [first_words([cell]) or cell.strip() for cell in firsts.values]
    code[np.array([is_surely_a_summary(each) for each in words], bool)[first]] = _SUMMARY
    code[np.array([not cell for cell in firsts.values], bool)[first]] = _EMPTY
    tail = first[-HEAD_ROWS:].tolist()
    code[[len(code) - len(tail) + at for at in closing_summaries([words[each] for each in tail])]] = _SUMMARY

    numbers, warnings = (
        {
            "seq": np.arange(len(code)) + layout.header_row + 2,
            "player": np.full(len(code), int(naming.one_player)),
        },
        list[Notice](),
    )
    if PLAYER in apart:
        names: Coder[str] = Coder()
        numbers["player"] = names.encode(["", *map(folded, apart[PLAYER][1].values)])[1:][
            join(apart[PLAYER][2])
        ]
    if DATE in apart:
        column, values, parts = apart[DATE]
        is_used = np.bincount(join(parts)[code >= 0], minlength=len(values)) > 0
        times, warnings = read_dates(
            naming.name,
            column.header,
            [cell * used for cell, used in zip(values.values, is_used.tolist(), strict=True)],
            hints.dates,
        )
        numbers["utc"] = np.array(times, np.int64)[join(parts)]
    notes = [
        f'An empty cell under "{column.header}" is taken to repeat the one above.' for column in headings
    ]
    return _Rows(coder.values, code, numbers, notes, warnings)


def _heads_its_rows(column: Column, layout: Layout, head: list[Row]) -> bool:
    """A class or a name is often written once, or in a merged cell, beside the first of its rounds."""
    if column.role not in NAME_ROLES:
        return False
    below = head[layout.header_row + 1 :]
    rounds = [
        row
        for row in below
        if all(play.read(play.sample([row])[0]) is not None for play in layout.playing[:1]) and any(row)
    ]
    named = [bool(cell.strip()) for cell in column.sample(rounds)]
    return any(named[:1]) and sum(named) <= (len(named) + 1) / 2 < len(named)


def _filled_down(row: Row, above: dict[int, str]) -> Row:
    above.update({index: row[index] for index in above if row[index].strip()})
    return [above.get(index, cell) for index, cell in enumerate(row)]


def _first_door_number(
    name: str, columns: Sequence[Column], rows: Sequence[Sequence[str]], times: list[int]
) -> int:
    seen: Counter[int] = Counter()
    for row, count in zip(rows, times, strict=True):
        for column, cell in zip(columns, row, strict=False):
            if column.role in DOOR_ROLES and (door := cells.door(cell, 1)) is not None:
                seen[min(door, 4) if cells.door_number(cell) is not None or door > 3 else 1] += count
    if seen[4] > max(len(columns), SLIPS * seen.total()):
        raise MontyboxError(f"{name} has doors past 3. A report is about games with three doors.")
    if min(seen[0], seen[3]) > max(1, SLIPS * max(seen[0], seen[3])) or seen[0] == seen[3] > 0:
        raise MontyboxError(
            f"{name} has both a door 0 and a door 3. Number the doors 1, 2, 3 in every column."
        )
    return 0 if seen[0] > seen[3] else 1


def _setting_columns(layout: Layout, head: list[Row]) -> list[int]:
    """Columns that may say that a row is from another game. Under "Game" there may just be numbering."""
    used = {column.index for column in layout.columns}
    return [
        index
        for index, header in enumerate(layout.headers)
        if index not in used
        and (_counts_doors(header) or cells.plain(header) in ("host", "rule", "game", "variant"))
        and len(set(Column("", index, header).sample(head))) < HEAD_ROWS / 2
    ]


def _counts_doors(header: str) -> bool:
    return words_of(header) - {"number", "num", "no", "n", "of", "total"} == {"doors"}


def _other_game(layout: Layout, settings: list[int], row: Sequence[str]) -> str:
    for index, cell in zip(settings, row, strict=True):
        header, value = layout.headers[index].strip(), cells.plain(cell)
        if value in _OTHER_RULES or (_counts_doors(header) and value.isdecimal() and value != "3"):
            return f'"{cell.strip()}" under "{header}" is not the classic game with three doors'
    return ""


def _check_one_layout(name: str, columns: Sequence[Column], rows: Sequence[Sequence[str]]) -> None:
    headers = [cells.plain(column.header) for column in columns]
    for row in rows:
        said = [cells.plain(cell) for cell in row[: len(columns)]]
        if sum(cell in headers and cell != own for cell, own in zip(said, headers, strict=True)) > 1:
            raise MontyboxError(
                f"{name} holds a second table with its columns in another order. Give it its own file."
            )


def _check_both_sides(
    name: str,
    columns: Sequence[Column],
    rows: Sequence[Sequence[str]],
    outcomes: Sequence[Play | str],
    times: list[int],
) -> None:
    """If only the wins are marked, skipping the other rows would leave a game that is always won."""
    plays = [
        play
        for play, count in zip(outcomes, times, strict=True)
        if count and isinstance(play, Play) and play.chose
    ]
    played = [(place, column) for place, column in enumerate(columns) if column.role not in NAME_ROLES]
    for role, sides in ((CHOICE, {play.choice for play in plays}), (WON, {play.won for play in plays})):
        faults = Counter[str]()
        for row, fault, count in zip(rows, outcomes, times, strict=True):
            if isinstance(fault, Fault) and fault.lacks == role:
                faults[fault] += count * any(column.read(row[place]) is not None for place, column in played)
        if len(sides) == 1 and faults.total() > 1:
            side = sides.pop() if role == CHOICE else "win" if sides.pop() else "loss"
            raise MontyboxError(
                f"{name}: every row that can be read is a {side}, and in {faults.total():,} others "
                f"{faults.most_common(1)[0][0]}. To skip them would mislead. Write {WANTED[role]} in each."
            )


def _notes(
    layout: Layout, columns: Sequence[Column], rows: Sequence[Sequence[str]], first_number: int
) -> list[str]:
    """Everything that was taken on trust."""
    notes = ["Doors 0, 1 and 2 are shown as 1, 2 and 3."] if first_number == 0 else []
    meanings = {OTHER: "the door left closed", SWITCHING: "the result of a choice that every row scores"}
    for column in columns:
        if column.inferred:
            meaning = meanings.get(column.role, f"the {column.role} column")
            notes.append(f'Going by its cells, "{column.header}" is {meaning}.')
    if SWITCHING in layout.roles:
        notes.append("Each row scores both choices, and counts as one round.")
    elif not layout.has_choice:
        notes.append("No choices were recorded, so these rounds can only be checked for rigging.")
    checked = {FINAL, WON, SWITCHING} & {column.role for column in columns}
    for place, column in enumerate(columns):
        if column.role == PICK and not (checked or column.insisted or says_first(column.header)):
            notes.append(f'"{column.header}" is taken as the first pick, before any switch.')
        yeses = [row[place].strip() for row in rows if cells.TICKS.get(cells.word(row[place]))]
        if column.role in (CHOICE, WON) and yeses and (value := column.read(yeses[0])) is not None:
            means = value if column.role == CHOICE else "a win" if value else "a loss"
            notes.append(f'"{yeses[0]}" under "{column.header}" means {means}.')
    return notes
