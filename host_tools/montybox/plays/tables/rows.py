"""One row of someone's table as a play of the classic game, or the reason why it is none."""

from collections.abc import Sequence

from montybox.plays.reading import HEADERS, NO_PLAY
from montybox.plays.rounds import Play
from montybox.plays.tables import cells
from montybox.plays.tables.headers import CAR, CHOICE, DOOR_ROLES, FINAL, LABEL, OPENED, PICK, WON
from montybox.plays.tables.layout import Column
from montybox_fw.core import rules

CONTRADICTS = "it contradicts itself"
WANTED = {CHOICE: "stick or switch", WON: "a win or a loss"}
MISSING = {CHOICE: "the choice is missing", WON: "the outcome is missing"}


def read_row(blank: Play, columns: Sequence[Column], row: Sequence[str], first_number: int) -> Play | str:
    """Fill in `blank` from a cell for each column."""
    said: dict[str, int | str] = {}
    filled = [(column, cell) for column, cell in zip(columns, row, strict=True) if not cells.is_blank(cell)]
    if filled and all(cells.plain(cell) == cells.plain(column.header) for column, cell in filled):
        return HEADERS
    for column, cell in filled:
        value = column.read(cell, first_number)
        if value is None or (column.role in DOOR_ROLES and value not in rules.DOORS):
            wanted = WANTED.get(column.role, "one of three doors")
            return f'"{cell.strip()[:40]}" under "{column.header}" is not {wanted}'
        if said.setdefault(column.role, value) != value:
            return f'{CONTRADICTS} ("{column.header}" differs from the other {column.role} column)'
    label = str(said.pop(LABEL, blank.label))
    if not said:
        return NO_PLAY
    car, pick, opened, final = (int(said.get(role, rules.NO_DOOR)) for role in (CAR, PICK, OPENED, FINAL))
    play = blank._replace(label=label, car=car, pick=pick, opened=opened, final=final)
    choices = {str(said[CHOICE])} if CHOICE in said else set()
    if pick and final:
        choices.add(rules.STICK if final == pick else rules.SWITCH)
    if len(choices) != 1:
        return f"{CONTRADICTS} (the choice does not match the doors)" if choices else MISSING[CHOICE]
    play = play._replace(choice=choices.pop())
    outcomes = ({bool(said[WON])} if WON in said else set()) | _outcome_by_doors(play, WON in said)
    if len(outcomes) != 1:
        return f"{CONTRADICTS} (the outcome does not match the doors)" if outcomes else MISSING[WON]
    return play._replace(won=outcomes.pop())


def _outcome_by_doors(play: Play, is_recorded: bool) -> set[bool]:
    if play.car and play.final:
        return {play.final == play.car}
    if not (play.car and play.pick):
        return set()
    if play.choice == rules.STICK or play.pick == play.car:
        return {(play.pick == play.car) == (play.choice == rules.STICK)}
    # A switch from a goat finds the car, unless the host broke his rule. That is for the audit to find.
    broke_rule = play.opened in (play.car, play.pick)
    return set() if broke_rule and is_recorded else {play.opened != play.car}
