"""Where headers leave a column's role open, try each reading against the rules of the game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product

from montybox.errors import MontyboxError
from montybox.plays.readers.grid import MAX_COLUMNS, Row
from montybox.plays.readers.tables import cells
from montybox.plays.readers.tables.columns import Column, Layout, list_headers
from montybox.plays.readers.tables.headers import (
    CHOICE,
    DOOR_ROLES,
    FINAL,
    OPENED,
    OTHER,
    PICK,
    ROLES,
    SWITCHING,
    WON,
    is_no_record,
    possible_roles,
    says_first,
    words_of,
)
from montybox.plays.readers.tables.rows import blank_play, read_row
from montybox.plays.rounds import Play
from montybox.plays.statistics.likelihood import likelihood
from montybox.words import told
from montybox_fw.games import hosts, rules

# A reading that is only a guess must be borne out by this many rows, nearly all of them following the rules.
FEWEST_ROWS, NEARLY_ALL = 8, 0.9
MOST_READINGS = 2000
Counts = Counter[tuple[str, bool]]


def settle_by_trial(name: str, layout: Layout, rows: Sequence[Row]) -> Layout:
    """A clear header is believed even against the rules, since such rows are what the audit is for."""
    layout = _scoring_both(layout, rows)
    options = dict(_open_columns(layout, rows))
    fixed = [column for column in layout.columns if column.index not in options]
    if not options or (
        all(index in {each.index for each in layout.columns} for index in options)
        and _obeys(layout, rows) >= 0.5
        and not _has_rivals(layout)
    ):
        return layout
    readings = []
    for roles in islice(product(*options.values()), MOST_READINGS):
        chosen = [
            replace(Column.of(role, index, layout.headers), inferred=True)
            for index, role in zip(options, roles, strict=True)
            if role
        ]
        if chosen and len({each.role for each in chosen} - {each.role for each in fixed}) == len(chosen):
            columns = sorted([*fixed, *chosen], key=lambda column: ROLES.index(column.role))
            if _is_borne_out(reading := replace(layout, columns=columns), chosen, rows):
                readings.append(reading)
    fullest = [
        reading for reading in readings if len(reading.columns) == max(len(each.columns) for each in readings)
    ]
    if not fullest:
        return layout
    if rival := next((each for each in fullest if _counts(each, rows) != _counts(fullest[0], rows)), None):
        if layout.has_choice and layout.has_outcome and not _has_rivals(layout):
            return layout
        one, other = (
            ", ".join(f'{c.role} = "{c.header}"' for c in each.columns if c.inferred)
            for each in (fullest[0], rival)
        )
        raise MontyboxError(
            told(
                "{name} can be read in two ways that follow the rules and give different counts: "
                "{one}; or {other}. {headers}",
                name=name,
                one=one,
                other=other,
                headers=list_headers(layout.headers),
            ),
            "Choose with --column car=HEADER, and the like for pick, opened and final.",
        )
    by_header = {(column.index, column.role) for column in layout.columns}
    return replace(
        layout,
        columns=[
            replace(each, inferred=False)
            if each not in fixed and (each.index, each.role) in by_header
            else each
            for each in fullest[0].columns
        ],
    )


def _scoring_both(layout: Layout, rows: Sequence[Row]) -> Layout:
    """Columns called "Stay" and "Switch" say what was chosen, or what would have won.

    It is what would have won if nothing else says who won, or if taking them as choices makes every round a
    win.
    """
    marks = [
        column
        for column in layout.columns
        if column.role == CHOICE and "yes" in column.words and not column.insisted
    ]
    if {column.words["yes"] for column in marks} != {rules.STICK, rules.SWITCH} or WON in layout.roles:
        return layout
    if any(
        word.endswith("ed") or word in ("stuck", "kept")
        for column in marks
        for word in words_of(column.header)
    ):
        return layout  # "Stayed" is something that was done.
    if layout.has_outcome:
        counts = _counts(layout, rows)
        if counts.total() < FEWEST_ROWS or not all(won for _, won in counts):
            return layout
    scores = [replace(Column.of(SWITCHING, column.index, layout.headers), inferred=True) for column in marks]
    return replace(
        layout,
        columns=sorted(
            [*(each for each in layout.columns if each not in marks), *scores],
            key=lambda each: ROLES.index(each.role),
        ),
    )


def _open_columns(layout: Layout, rows: Sequence[Row]) -> Iterator[tuple[int, list[str]]]:
    """Each column of doors whose role is in doubt, and the roles to try. "" is for leaving it out."""
    used = {column.index: column for column in layout.columns}
    doors = [column.sample(rows) for column in layout.columns if column.role in DOOR_ROLES]
    picks = [column for column in layout.columns if column.role == PICK]
    for index, header in enumerate(layout.headers[:MAX_COLUMNS]):
        if column := used.get(index):
            roles = [role for role in possible_roles(header) if role in DOOR_ROLES]
            # "Choice" beside "First choice" is the final one.
            roles += [FINAL] * (column.role == PICK and len(picks) > 1 and not says_first(header))
            if column.role in DOOR_ROLES and len(roles) > 1 and not column.insisted:
                yield index, roles
        elif header.strip() and not is_no_record(header):
            sample = Column("", index, header).sample(rows)
            values = [cells.door(cell, 1) for cell in sample if not cells.is_blank(cell)]
            holds_doors = sum(value in (0, 1, 2, 3) for value in values) >= NEARLY_ALL * len(values)
            if holds_doors and len(set(values) - {None}) >= 3 and sample not in doors:
                yield (
                    index,
                    [
                        *(role for role in DOOR_ROLES if role not in layout.roles or role in (OPENED, OTHER)),
                        "",
                    ],
                )


def _has_rivals(layout: Layout) -> bool:
    return sum(column.role == PICK for column in layout.columns) > 1


def _is_borne_out(layout: Layout, guessed: list[Column], rows: Sequence[Row]) -> bool:
    """The rules must hold, and must be a real test of each guess: with its doors moved round, they fail."""
    if (
        not layout.is_enough
        or len(_outcomes(layout, rows)) < FEWEST_ROWS
        or _obeys(layout, rows) < NEARLY_ALL
    ):
        return False
    by_header = [
        column
        for column in guessed
        if column.role in [*possible_roles(column.header), FINAL] and possible_roles(column.header)
    ]
    return all(
        _obeys(layout, rows, turned=column) < NEARLY_ALL for column in guessed if column not in by_header
    )


def _outcomes(layout: Layout, rows: Sequence[Row], turned: Column | None = None) -> list[Play | str]:
    columns = layout.playing
    table = [
        row
        for row in zip(*(column.sample(rows) for column in columns), strict=True)
        if any(map(str.strip, row))
    ]
    numbers = {
        cells.door_number(cell)
        for row in table
        for column, cell in zip(columns, row, strict=True)
        if column.role in DOOR_ROLES
    }
    first = 0 if 0 in numbers and 3 not in numbers else 1

    def read(row: tuple[str, ...]) -> Play | str:
        moved = [
            str((cells.door(cell, first) or 0) % 3 + first) if column == turned else cell
            for column, cell in zip(columns, row, strict=True)
        ]
        return read_row(blank_play(""), columns, moved, first)

    read_once = {row: read(row) for row in set(table)}
    return [read_once[row] for row in table]


def _obeys(layout: Layout, rows: Sequence[Row], turned: Column | None = None) -> float:
    outcomes = _outcomes(layout, rows, turned)
    return sum(isinstance(each, Play) and likelihood(hosts.CLASSIC, each) > 0 for each in outcomes) / max(
        1, len(outcomes)
    )


def _counts(layout: Layout, rows: Sequence[Row]) -> Counts:
    return Counter((each.choice, each.won) for each in _outcomes(layout, rows) if isinstance(each, Play))
