"""`montybox envelope`: seal the cars of the next rounds."""

from pathlib import Path

import click

from montybox.cli.options import (
    TypedPath,
    checked_output,
    db_option,
    device_option,
    json_option,
    language_option,
    print_json,
)
from montybox.cli.terminal import TERMINAL
from montybox.languages import speaking
from montybox.languages.language import Language
from montybox.languages.numbers import so_many_rounds


@click.command(epilog="Example: montybox envelope envelope.html --rounds 30")
@click.argument("out", type=TypedPath(dir_okay=False), metavar="OUT.html")
@click.option("--rounds", metavar="N", default="30", show_default=True, help="How many cars to draw.")
@device_option
@db_option
@language_option
@json_option
def envelope(
    out: Path, rounds: str, device: str | None, db: Path, language: Language | None, as_json: bool
) -> None:
    """Seal the next rounds' cars in an envelope, for a sceptic.

    It loads them on to the box, and saves a sheet to print and fold. Afterwards the report lists the same
    rounds to tick off. `--device virtual` is the virtual box. Only --json shows the cars.
    """
    from montybox.actions.envelope import draw_envelope, seal_with_sheet
    from montybox.reports.envelopes import sheet
    from montybox.views.html import stylesheet

    drawn = draw_envelope(rounds)
    sheet_file = checked_output(out, (".html", ".htm"), [])
    with speaking(language):
        page = sheet(drawn.id, drawn.cars, stylesheet("envelope.css"))
    seal_with_sheet(device, db, drawn, page, sheet_file, TERMINAL)
    if as_json:
        print_json({"cars": [int(car) for car in drawn.cars], "id": drawn.id})
    else:
        click.echo(f"Envelope {drawn.id} holds the next {so_many_rounds(len(drawn.cars))}.")
        click.echo(f"Print {out}, fold it, and hand it to the sceptic before anyone plays.")
