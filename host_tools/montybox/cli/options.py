"""Options and output that several commands share."""

import json
from pathlib import Path

import click


def _default_archive() -> Path:
    from platformdirs import user_data_path

    return user_data_path("montybox", appauthor=False) / "plays.sqlite"


def clean_label(text: str) -> str:
    return text.strip().encode(errors="replace").decode()  # A terminal can send bytes that are no text.


db_option = click.option(
    "--db",
    type=click.Path(dir_okay=False, path_type=Path),
    envvar="MONTYBOX_DB",
    default=_default_archive,
    # Windows shells leave ~ as it is typed.
    callback=lambda _context, _option, path: path.expanduser(),
    help="The archive of plays. Default: MONTYBOX_DB, or one in your data folder.",
)
device_option = click.option(
    "--device", metavar="PORT", help="A port such as COM3, or id:SERIAL. Default: the one attached Pico."
)
label_option = click.option(
    "--label",
    default="",
    callback=lambda _context, _option, text: clean_label(text),
    help="A name for the new rounds, such as the class that played them.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object and nothing else.")


def print_json(result: object) -> None:
    click.echo(json.dumps(result, allow_nan=False))


def warn(message: str) -> None:
    click.echo(f"Warning: {message}", err=True)
