"""One row of someone's table as a play of the classic game, or the reason why it is none."""

from collections.abc import Sequence
from functools import partial

from montybox.archive.sources import IMPORTED
from montybox.plays.origins import HEADERS, NO_PLAY
from montybox.plays.readers.tables import cells
from montybox.plays.readers.tables.columns import Column
from montybox.plays.readers.tables.headers import (
    CAR,
    CHOICE,
    DOOR_ROLES,
    FINAL,
    LABEL,
    OPENED,
    OTHER,
    PICK,
    SWITCHING,
    WON,
)
from montybox.plays.rounds import BOTH, UNRECORDED, Play
from montybox.words import Told, say, told
from montybox_fw.games import hosts, rules
from montybox_fw.games.mystery import is_mystery

WANTED = {CHOICE: told("stick or switch"), WON: told("a win or a loss"), SWITCHING: told("a win or a loss")}


class Fault(Told):
    """Why a row is no round. `lacks` is the role that it has no readable cell for, if that is the reason."""

    lacks = ""

    @classmethod
    def lacking(cls, role: str, reason: str) -> "Fault":
        fault = cls(reason)
        fault.lacks, fault.again = role, partial(say, reason)
        return fault


def blank_play(label: str) -> Play:
    return Play(IMPORTED, label, hosts.CLASSIC, *(rules.NO_DOOR,) * 4, "", "")


def read_row(blank: Play, columns: Sequence[Column], row: Sequence[str], first_number: int) -> Play | str:
    """Fill in `blank` from a cell for each column."""
    filled = [
        (column, cell)
        for column, cell in zip(columns, row, strict=True)
        if (cell.strip() if column.role == LABEL else not cells.is_blank(cell))
    ]
    if filled and all(cells.plain(cell) == cells.plain(column.header) for column, cell in filled):
        return HEADERS
    said: dict[str, int | str] = {}
    faults = []
    for column, cell in filled:
        value = column.read(cell, first_number)
        if value is None or (column.role in DOOR_ROLES and value not in rules.DOORS):
            wanted = WANTED.get(column.role, told("one of three doors"))
            faults.append(
                Fault.lacking(
                    column.role,
                    told(
                        '"{cell}" under "{header}" is not {wanted}',
                        cell=cell.strip()[:40],
                        header=column.header,
                        wanted=wanted,
                    ),
                )
            )
        elif said.setdefault(column.role, value) != value:
            faults.append(
                _contradiction(
                    told(
                        '"{header}" differs from the other {role} column',
                        header=column.header,
                        role=column.role,
                    )
                )
            )
    label = str(said.pop(LABEL, blank.label))
    if not (said or faults):
        return NO_PLAY
    car, pick, opened, other, final = (
        int(said.get(role, rules.NO_DOOR)) for role in (CAR, PICK, OPENED, OTHER, FINAL)
    )
    if other and pick and other != pick:
        if opened and opened == other:
            faults.append(_contradiction(told("one door is both open and closed")))
        opened = opened or rules.final_door(pick, other, rules.SWITCH)
    elif other and pick:
        faults.append(_contradiction(told("the other door is the one that was picked")))
    play = blank._replace(label=label, car=car, pick=pick, opened=opened, final=final)
    outcome = faults[0] if faults else _with_result(play, said, {column.role for column in columns})
    # A host who opens the car or the player's door leaves nothing sensible to write in the rest of the row.
    is_evidence = opened and opened in (car, pick)
    return (
        play._replace(choice=rules.VOID, final=rules.NO_DOOR)
        if is_evidence and not isinstance(outcome, Play)
        else outcome
    )


def _with_result(play: Play, said: dict[str, int | str], roles: set[str]) -> Play | Fault:
    if SWITCHING in roles:
        switched = play._replace(choice=rules.SWITCH, final=rules.NO_DOOR)
        scored = _with_outcome(switched, said.get(SWITCHING))
        return scored._replace(choice=BOTH) if isinstance(scored, Play) else scored
    choices = {str(said[CHOICE])} if CHOICE in said else set()
    if play.pick and play.final:
        choices.add(rules.STICK if play.final == play.pick else rules.SWITCH)
    if len(choices) > 1:
        return _contradiction(told("the choice does not match the doors"))
    if choices:
        return _with_outcome(play._replace(choice=choices.pop()), said.get(WON))
    if is_mystery(play.rule) and play.car and play.pick and OPENED in roles and not play.opened:
        return play._replace(choice=rules.VOID)  # He made no offer, which is a clue.
    if not roles & {CHOICE, FINAL} and play.car and play.pick and play.opened:
        return play._replace(choice=UNRECORDED)
    return Fault.lacking(CHOICE, told("the choice is missing"))


def _with_outcome(play: Play, recorded: object) -> Play | Fault:
    outcomes = ({bool(recorded)} if recorded is not None else set()) | _outcome_by_doors(
        play, recorded is not None
    )
    if len(outcomes) > 1:
        return _contradiction(told("the outcome does not match the doors"))
    return (
        play._replace(won=outcomes.pop()) if outcomes else Fault.lacking(WON, told("the outcome is missing"))
    )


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


def _contradiction(how: str) -> Fault:
    return Fault.lacking("", told("it contradicts itself ({how})", how=how))
