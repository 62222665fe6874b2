"""The best guess about each unclear table, as the flags that a user would type to confirm it."""

import re
from collections.abc import Sequence

from montybox.computer.paths import command_line, with_flags
from montybox.played.ranges import as_typed
from montybox.readers.errors import Unclear
from montybox.readers.tables.columns.column import Basis, Column
from montybox.readers.tables.columns.layout import Layout
from montybox.readers.tables.columns.proposal import Proposal
from montybox.readers.tables.hints import columns_called
from montybox.readers.tables.roles import LOSSES, WINS, Role
from montybox.readers.tables.seen import SeenTable
from montybox.readers.tables.words import cells
from montybox_fw.games.rules import STICK, SWITCH

_TYPED_SIDES: dict[object, str] = {STICK: "stick", SWITCH: "switch", True: "win", False: "lose"}
_SAFE_IN_ANY_SHELL = re.compile(r"[\w ?()/'.,:+-]{1,60}")


def advice_about(tables: Sequence[SeenTable], typed: Sequence[str]) -> str:
    """For a terminal: the command that was `typed`, with flags added for each unclear table."""
    added = []
    forms_done = set()
    for table in tables:
        if not isinstance(table.problem, Unclear):
            continue
        flags = [] if table.form in forms_done else _flags_for_its_form(table.proposal)
        forms_done.add(table.form)
        prefix = f"{table.info.key}:" if len(tables) > 1 else ""
        for flag, value in flags + _flags_of_its_own(table):
            added += [flag, prefix + value]
    guess = "This command holds the best guess."
    if "--skip" in added:
        guess += " To count every row, take out --skip."
    return f"\n{guess} Correct whatever is wrong in it, and run it:\n{command_line(with_flags(typed, added))}"


def typed_role(column: Column) -> Role:
    """The role that a user would give for this column to be read in this way."""
    if column.role != Role.BOTH:
        return column.role
    # Such a column reads as True where switching wins. So a "win" that reads as False is one by sticking.
    choice = STICK if column.read("win") is False else SWITCH
    measure = WINS if column.read("yes") == column.read("win") else LOSSES
    return Role(f"{choice}_{measure}")


def typed_words(layout: Layout) -> dict[str, str]:
    """For each meaning that --value would give, the cell that is guessed to have it."""
    typed = {}
    for column in layout.playing:
        for word, side in column.guessed_words.items():
            typed[_TYPED_SIDES[side]] = next(cell for cell in column.filled if cells.word(cell) == word)
    return typed


def _flags_for_its_form(proposal: Proposal) -> list[tuple[str, str]]:
    """These also serve any other table with the same headers."""
    layout = proposal.layout
    roles = {column: typed_role(column) for column in layout.playing if column.basis != Basis.USER}
    roles |= {column: Role.IGNORE for column in proposal.spare if column.basis != Basis.GUESS}
    left_to_right = sorted(roles, key=lambda column: column.index)
    flags = [("--column", f"{roles[column]}={_typed_header(column, layout)}") for column in left_to_right]
    return flags + [("--value", f"{meaning}={cell}") for meaning, cell in typed_words(layout).items()]


def _flags_of_its_own(table: SeenTable) -> list[tuple[str, str]]:
    flags = []
    choice = table.proposal.layout.choice
    if choice and choice != table.hints.choice:
        flags.append(("--all", choice))
    if table.skip != as_typed(table.hints.skip):
        flags.append(("--skip", table.skip))
    return flags


def _typed_header(column: Column, layout: Layout) -> str:
    """Its position instead, if another column has the same header or some shell would change it."""
    is_its_own = columns_called(column.header, layout.sample.headers) == [column.index]
    if is_its_own and _SAFE_IN_ANY_SHELL.fullmatch(column.header):
        return column.header
    return f"#{column.index + 1}"
