"""Commands on real plays: report, export, relabel, import and backup."""

import functools
import glob
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from montybox.cli.options import TypedPath, db_option, json_option, print_json
from montybox.cli.terminal import warn
from montybox.errors import InputError, MontyboxError
from montybox.paths import require_folder_for
from montybox.plays.notes import clean_label
from montybox_fw.core import rules

if TYPE_CHECKING:
    from montybox.plays.filters import Filters

Command = Callable[..., None]


def _check_hosts(_context: click.Context, _option: click.Parameter, hosts: Sequence[str]) -> Sequence[str]:
    names = (*rules.HOSTS, rules.MYSTERY)
    for host in hosts:
        if host.lower() not in names and not rules.is_mystery(host.lower()):
            raise click.BadParameter(f"{host!r} is not one of {', '.join(names)}, or a mystery's id.")
    return hosts


def _choices(*names: str) -> dict[str, Any]:
    return {"multiple": True, "type": click.Choice(names, case_sensitive=False)}


_TEXT = {"multiple": True, "metavar": "TEXT"}
_DAY = {
    "type": click.DateTime(["%Y-%m-%d"]),
    "metavar": "YYYY-MM-DD",
    "callback": lambda _c, _o, day: day and day.date(),
}
_FILTERS: dict[tuple[str, str], dict[str, Any]] = {
    ("--label", "labels"): {**_TEXT, "help": "Only rounds with this label."},
    ("--without-label", "without_labels"): {**_TEXT, "help": "Leave out rounds with this label."},
    ("--box", "boxes"): {"multiple": True, "metavar": "BOX", "help": "Only this box, by its name or id."},
    ("--game", "games"): {**_choices(rules.MONTY, rules.BERTRAND), "help": "Only this game."},
    ("--host", "hosts"): {
        "multiple": True,
        "metavar": "HOST",
        "callback": _check_hosts,
        "help": "Only this host: a name, mystery, or one mystery's id.",
    },
    ("--source", "sources"): {
        **_choices("box", "virtual", "scripted", "imported"),
        "help": "Only this source.",
    },
    ("--since", "since"): {**_DAY, "help": "Only rounds from this local day on."},
    ("--until", "until"): {**_DAY, "help": "Only rounds up to and including this local day."},
}


def filter_options(command: Command) -> Command:
    """Adds the filter flags, and hands them to `command` as one `filters` argument."""

    @functools.wraps(command)
    def with_filters(**arguments: Any) -> None:
        from montybox.plays.filters import Filters

        filters = Filters(**{name: arguments.pop(name) for _, name in _FILTERS})
        command(filters=filters, **arguments)

    decorated: Command = with_filters
    for names, settings in reversed(_FILTERS.items()):
        decorated = click.option(*names, **settings)(decorated)
    return decorated


reveal_option = click.option("--reveal", is_flag=True, help="Show who each mystery host was.")
_PATH = TypedPath()


@click.command(epilog='Example: montybox report --without-label "staff test" --html class.html')
@click.argument("files", nargs=-1, type=_PATH, metavar="[FILE]...")
@db_option
@filter_options
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="ROLE=HEADER",
    help="Which column of a table holds car, pick, opened, final, choice, won, label or player.",
)
@click.option("--html", type=_PATH, metavar="OUT.html", help="Also save the report as one page, with charts.")
@reveal_option
@json_option
def report(
    files: Sequence[Path],
    db: Path,
    filters: "Filters",
    columns: Sequence[str],
    html: Path | None,
    reveal: bool,
    as_json: bool,
) -> None:
    """Stick against switch: is it rigged, or was that luck?

    Reads the archive, or each FILE: an archive, a log or a folder of logs copied off a box, an export, or
    anyone's CSV, TSV or XLSX table of plays.
    """
    from montybox.plays.analysis import analyse
    from montybox.plays.load import load
    from montybox.views.report.data import report_json
    from montybox.views.report.origins import origin_lines, warning_lines
    from montybox.views.report.terminal import print_report

    roles = _roles(columns)
    html = html and _output(html, (".html", ".htm"), [*files, db])
    paths = _inputs(files) or [_archive(db)]
    result = analyse(load(paths, filters, columns=roles, reveal=reveal))
    if html:
        from montybox.views.report.page import write_page

        write_page(result, html)
    if as_json:
        print_json(report_json(result))
        if any(origin.columns for origin in result.origins):
            click.echo("\n".join(origin_lines(result)), err=True)
    else:
        print_report(result)
    # Last, where they are still on the screen after a long report.
    for warning in warning_lines(result.origins, result.warnings):
        warn(warning)
    if html:
        click.echo(f"Saved the page as {html}.", err=True)


@click.command(epilog="Example: montybox export 7B.csv --label 7B")
@click.argument("out", type=_PATH, metavar="OUT.csv")
@db_option
@filter_options
@reveal_option
def export(out: Path, db: Path, filters: "Filters", reveal: bool) -> None:
    """Save the archive's rounds as a CSV file for a spreadsheet."""
    from montybox.plays.export import EXCEL_ROWS, write_export
    from montybox.plays.load import load
    from montybox.views.words import counted

    out = _output(out, (".csv",), [db])
    reading = load([_archive(db)], filters, reveal=reveal)
    write_export(reading.rounds, out, reveal)
    for warning in reading.warnings:
        warn(warning)
    if len(reading.rounds) >= EXCEL_ROWS:
        warn(
            f"Excel opens only the first {EXCEL_ROWS:,} rows. Export less at a time with --since or --label."
        )
    click.echo(f"Saved {counted(len(reading.rounds), 'round')} in {out}.")


@click.command(epilog="Example: montybox relabel 7B --label 7A --since 2026-03-02")
@click.argument("new")
@db_option
@filter_options
def relabel(new: str, db: Path, filters: "Filters") -> None:
    """Give the label NEW to the rounds that match the filters."""
    from montybox.plays import archived
    from montybox.views.words import counted

    if not filters:
        raise InputError(
            'Say which rounds to relabel, such as --label OLD, or --label "" for those with none.'
        )
    new = clean_label(new)
    old_labels, warnings = archived.relabel(db, new, filters)
    for warning in warnings:
        warn(warning)
    if not old_labels:
        raise MontyboxError("No round matches the filters, so nothing was changed.")
    for old, rounds in sorted(old_labels.items()):
        click.echo(f'Relabelled {counted(rounds, "round")} from "{old}" to "{new}".')


@click.command("import", epilog="Example: montybox import old-laptop.sqlite")
@click.argument("files", nargs=-1, required=True, type=_PATH, metavar="FILE...")
@db_option
def import_files(files: Sequence[Path], db: Path) -> None:
    """Add the plays of other archives, backups, exports or copied logs.

    Each round is stored once, with its label. The files are not changed.
    """
    from montybox.plays.keeping import import_plays
    from montybox.views.report.origins import warning_lines
    from montybox.views.words import counted

    imported = import_plays(_inputs(files), db)
    for warning in warning_lines(imported.origins, imported.warnings):
        warn(warning)
    click.echo(f"Imported {counted(imported.new, 'new round')}, and left out {imported.held:,} already held.")
    if imported.labelled:
        click.echo(f"Of those, {imported.labelled:,} had no label and now have one.")
    click.echo(f"{db} holds {counted(imported.total, 'round')}.")


@click.command(epilog="Example: montybox backup plays-2026.sqlite")
@click.argument("out", type=_PATH)
@db_option
def backup(out: Path, db: Path) -> None:
    """Save a copy of the archive, even while other commands are using it.

    OUT is a file or a folder. `montybox import` brings the plays back.
    """
    from montybox.plays.keeping import back_up
    from montybox.views.words import counted

    out = _output(out / f"montybox-{date.today()}.sqlite" if out.is_dir() else out, (), [db])
    click.echo(f"Saved {counted(back_up(db, out), 'round')} in {out}.")


def _roles(columns: Sequence[str]) -> dict[str, str]:
    from montybox.plays.tables.headers import ROLES

    roles: dict[str, str] = {}
    for column in columns:
        role, _, header = (part.strip() for part in column.partition("="))
        if role.lower() not in ROLES or not header:
            raise InputError(f"--column {column} is not ROLE=HEADER. The roles are {', '.join(ROLES)}.")
        if role.lower() in roles or header in roles.values():
            raise InputError(f"--column {column} repeats a role or a header. Give each once.")
        roles[role.lower()] = header
    return roles


def _archive(db: Path) -> Path:
    """Unlike a FILE, --db can only be an archive."""
    from montybox.plays.archive import open_archive

    with open_archive(db):
        return db


def _inputs(files: Sequence[Path]) -> list[Path]:
    """Windows shells leave *.csv as it is typed."""
    found = []
    for path in files:
        if not (matches := [path] if path.exists() else sorted(map(Path, glob.glob(str(path))))):
            raise InputError(f"There is no file {path}. Check its name, and the folder that you are in.")
        found += matches
    return found


def _output(path: Path, suffixes: Sequence[str], inputs: Sequence[Path]) -> Path:
    """Refuse before the work starts, and before a slip of the hand replaces someone's plays."""
    if suffixes and path.suffix.lower() not in suffixes:
        raise InputError(f"Cannot save {path}: its name must end with {suffixes[0]}.")
    require_folder_for(path)
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise InputError(f"Cannot save {path}: the plays are read from it. Choose another name.")
    return path


COMMANDS: list[click.Command] = [report, export, relabel, import_files, backup]
