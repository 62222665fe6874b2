"""Commands that look after the archive: relabel, remove, undo, import and backup."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from montybox.cli.options import TypedPath, checked_output, db_option
from montybox.cli.reading_options import filter_options, table_options, take_table_reader, typed_command
from montybox.cli.terminal import TERMINAL, warn
from montybox.computer.paths import command_line, with_flags
from montybox.errors import MontyboxError, Notice
from montybox.languages.messages import ngettext
from montybox.languages.numbers import so_many_rounds

if TYPE_CHECKING:
    from montybox.actions.importing import Imported
    from montybox.actions.mend import PlannedChange
    from montybox.archive.changes import Change

CAN_UNDO = "`montybox undo` takes it back."
yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Only say what would be done.")


@click.command(epilog="Example: montybox relabel 7B --label 7A --since 2026-03-02T10:30")
@click.argument("new")
@db_option
@filter_options
@yes_option
@dry_run_option
def relabel(new: str, db: Path, yes: bool, dry_run: bool, **filters: Any) -> None:
    """Give the label NEW to the rounds that match the filters."""
    from montybox.actions.mend import plan_relabel
    from montybox.actions.reading import make_filters

    planned = plan_relabel(db, new, make_filters(**filters))
    if change := _ask_and_carry_out(db, planned, yes, dry_run):
        for old, rounds in sorted(change.classes.items()):
            what = so_many_rounds(rounds) if rounds else "the class"
            TERMINAL.announce(f'Relabelled {what} from "{old}" to "{change.label}".')
        TERMINAL.tell(CAN_UNDO)


@click.command(epilog='Example: montybox remove --label "staff test"')
@db_option
@filter_options
@yes_option
@dry_run_option
def remove(db: Path, yes: bool, dry_run: bool, **filters: Any) -> None:
    """Take the rounds that match the filters out of the archive.

    No later pull or older backup brings them back.
    """
    from montybox.actions.mend import plan_remove
    from montybox.actions.reading import make_filters
    from montybox.reports.changes import done

    planned = plan_remove(db, make_filters(**filters))
    if change := _ask_and_carry_out(db, planned, yes, dry_run):
        TERMINAL.announce(done(change))
        TERMINAL.tell(CAN_UNDO)


def _ask_and_carry_out(db: Path, planned: "PlannedChange", yes: bool, dry_run: bool) -> "Change | None":
    """Returns what was done, if anything."""
    from montybox.actions.mend import carry_out
    from montybox.reports import changes

    _show_plan(changes.planned(planned.change), dry_run)
    for warning in planned.warnings:
        warn(warning)
    if dry_run:
        return None
    if yes or _user_agrees():
        return carry_out(db, planned)
    return None


def _show_plan(plan: str, dry_run: bool) -> None:
    """Only results go to stdout, and the plan is the result only of a dry run."""
    if dry_run:
        TERMINAL.announce(plan)
    else:
        TERMINAL.tell(plan)


def _user_agrees() -> bool:
    """With no terminal to ask in, giving the command counts as agreeing."""
    if TERMINAL.confirm("Go ahead?") is False:
        click.echo("Nothing was changed.")
        return False
    return True


@click.command(epilog="Example: montybox undo")
@db_option
@yes_option
@dry_run_option
def undo(db: Path, yes: bool, dry_run: bool) -> None:
    """Take back the latest relabel, remove or import.

    Run it again to take back the one before.
    """
    from montybox.actions import mend
    from montybox.reports.changes import done, undone

    change = mend.latest_change(db)
    if change is None:
        raise MontyboxError("There is no relabel, remove or import to undo.")
    _show_plan(f"The latest change: {done(change)}", dry_run)
    if dry_run:
        return
    must_ask = mend.should_ask_before_undoing(change) and not yes
    if must_ask and not _user_agrees():
        return
    TERMINAL.announce(undone(mend.undo(db, change.id)))


@click.command("import", epilog="Example: montybox import old-laptop.sqlite")
@click.argument("files", nargs=-1, required=True, type=TypedPath(), metavar="FILE...")
@db_option
@click.option("--label", metavar="TEXT", default="", help="The class that played a table's rounds.")
@click.option(
    "--replace/--keep-both",
    default=None,
    help="Whether a table is a later version of a kept one, where that is in doubt.",
)
@click.option("--other-plays", is_flag=True, help="No table is a summary or a part of a kept one.")
@click.option(
    "--always-other-plays", is_flag=True, help="The same, and ask no more about the totals in question."
)
@table_options
@dry_run_option
def import_files(
    files: Sequence[Path],
    db: Path,
    label: str,
    replace: bool | None,
    other_plays: bool,
    always_other_plays: bool,
    dry_run: bool,
    **options: Any,
) -> None:
    """Add the plays in a spreadsheet, a backup or another file.

    It also takes archives, exports and copied logs. Each round is stored once, with its label. The files
    are not changed.
    """
    from montybox.actions.importing import import_plays, preview_import
    from montybox.actions.keeping_tables.may_be_kept import IfInDoubt, MayBeKept
    from montybox.actions.reading import find_files
    from montybox.readers.load import load
    from montybox.reports.sources import all_warnings, table_lines

    tables = take_table_reader(options, label=label, kept_in=db)
    reading = load(find_files(files), tables=tables, to_keep=True)
    for line in table_lines(reading.origins):
        TERMINAL.tell(line)

    if replace is None:
        if_in_doubt = IfInDoubt.ASK
    elif replace:
        if_in_doubt = IfInDoubt.REPLACE
    else:
        if_in_doubt = IfInDoubt.KEEP_BOTH
    if other_plays:
        if_in_doubt |= IfInDoubt.OTHER_PLAYS
    if always_other_plays:
        if_in_doubt |= IfInDoubt.ALWAYS_OTHER_PLAYS
    run = preview_import if dry_run else import_plays
    try:
        imported = run(reading, db, if_in_doubt)
    except MayBeKept as question:
        raise MontyboxError(question.notice.what, _commands_that_answer()) from question
    _show_import(imported, all_warnings(reading.origins, reading.warnings + imported.warnings), db, dry_run)


def _commands_that_answer() -> str:
    to_replace = command_line(with_flags(typed_command(), ["--replace"]))
    to_keep_both = command_line(with_flags(typed_command(), ["--keep-both"]))
    return f"\nFor a later version, run:\n{to_replace}\nFor other plays, run:\n{to_keep_both}"


def _show_import(imported: "Imported", warnings: list[Notice], db: Path, dry_run: bool) -> None:
    """An import asks nothing first, so it is run once, and its plan is worded from its result."""
    from montybox.reports.changes import done, kept_out, left_out, planned

    _show_plan(planned(imported.change), dry_run)
    if not dry_run:
        new = ngettext("{count} new round", "{count} new rounds", imported.new)
        click.echo(f"Imported {new}, and left out {imported.held:,} already held.")
    for warning in warnings:
        warn(warning)
    if imported.labelled:
        click.echo(f"Of those held, {imported.labelled:,} had no label, and get one.")
    if imported.removed_here:
        TERMINAL.announce(left_out(imported.removed_here))
    if imported.removed_in_files:
        TERMINAL.announce(kept_out(imported.removed_in_files))
    if dry_run:
        return
    if imported.change.classes:
        TERMINAL.announce(done(imported.change))
        TERMINAL.tell(CAN_UNDO)
    click.echo(f"{db} holds {so_many_rounds(imported.total)}.")


@click.command(epilog="Example: montybox backup plays-2026.sqlite")
@click.argument("out", type=TypedPath())
@db_option
def backup(out: Path, db: Path) -> None:
    """Save a copy of the archive, which holds all your plays.

    OUT is a file, or a folder that exists. Other commands may be running. `montybox import` brings the
    plays back.
    """
    from montybox.actions.backup import back_up

    if out.is_dir():
        out /= f"montybox-{date.today()}.sqlite"
    saved = back_up(db, checked_output(out, (), [db]))
    click.echo(f"Saved {so_many_rounds(saved)} in the file {out}.")


COMMANDS: list[click.Command] = [relabel, remove, undo, import_files, backup]
