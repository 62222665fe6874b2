"""Commands on real plays: report and export."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

import montybox
from montybox.cli.options import (
    TypedPath,
    checked_output,
    db_option,
    json_option,
    language_option,
    print_json,
)
from montybox.cli.reading_options import filter_options, table_options, take_table_reader
from montybox.cli.terminal import TERMINAL, warn
from montybox.languages import speaking
from montybox.languages.language import Language
from montybox.languages.numbers import so_many_rounds

reveal_option = click.option("--reveal", is_flag=True, help="Show who each mystery host was.")


@click.command(epilog='Example: montybox report --without-label "staff test" --html class.html')
@click.argument("files", nargs=-1, type=TypedPath(), metavar="[FILE]...")
@db_option
@filter_options
@table_options
@click.option(
    "--html", type=TypedPath(), metavar="OUT.html", help="Also save the report as one page, with charts."
)
@click.option(
    "--plot",
    type=TypedPath(dir_okay=False),
    metavar="OUT.png",
    help="Also save the chart of the game with most rounds, as .png, .svg or .pdf.",
)
@language_option
@reveal_option
@json_option
def report(
    files: Sequence[Path],
    db: Path,
    html: Path | None,
    plot: Path | None,
    language: Language | None,
    reveal: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Stick against switch: is it rigged, or was that luck?

    Reads the archive, or each FILE: an archive, a log, an export, anyone's table of plays or totals (CSV,
    XLSX, XLS or ODS), or a folder of these.
    """
    from montybox.actions.reading import make_filters
    from montybox.actions.report import report_on
    from montybox.reports.page import write_page
    from montybox.reports.sources import all_warnings, origin_lines

    if html:
        checked_output(html, (".html", ".htm"), [*files, db])
    if plot:
        from montybox.views.style import picture_format, save_figure

        picture_format(checked_output(plot, (), [*files, db]))
    tables = take_table_reader(options)
    result = report_on(files, db, make_filters(**options), tables, reveal)
    if html:
        with speaking(language):
            write_page(result, html)
    if plot:
        with speaking(language):
            save_figure(montybox.plot(result), plot)
    if language and not (html or plot):
        warn("--language is for --html and --plot. The terminal is always in English.")
    if as_json:
        print_json(montybox.as_dict(result))
        if any(origin.columns for origin in result.origins):
            TERMINAL.tell("\n".join(origin_lines(result)))
    else:
        montybox.show(result)
    # Last, where they are still on the screen after a long report.
    for warning in all_warnings(result.origins, result.warnings):
        warn(warning)
    if html:
        click.echo(f"Saved the page as {html}.", err=True)
    if plot:
        click.echo(f"Saved the chart as {plot}.", err=True)


@click.command(epilog="Example: montybox export 7B.csv --label 7B")
@click.argument("out", type=TypedPath(), metavar="OUT.csv")
@db_option
@filter_options
@reveal_option
def export(out: Path, db: Path, reveal: bool, **filters: Any) -> None:
    """Save the archive's rounds as a CSV file for a spreadsheet."""
    from montybox.actions import report as reports
    from montybox.actions.reading import make_filters

    exported = reports.export(db, checked_output(out, (".csv",), [db]), make_filters(**filters), reveal)
    for warning in exported.warnings:
        warn(warning)
    click.echo(f"Saved {so_many_rounds(exported.rounds)} in {out}.")


COMMANDS: list[click.Command] = [report, export]
