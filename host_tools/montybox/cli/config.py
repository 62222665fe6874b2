"""`montybox config`: show or change a box's settings."""

import click

from montybox.cli.options import device_option, json_option, print_json
from montybox.cli.terminal import TERMINAL
from montybox_fw.formats import settings, wiring
from montybox_fw.formats.wiring_checks import EXAMPLES

_SETTINGS_HELP = "\n".join(
    [
        "\b",  # Click leaves a paragraph that starts with this unwrapped.
        *(f"{key}={'|'.join(choices)}" for key, choices in settings.CHOICES.items()),
        "language=de|en|es|fr   what the display speaks",
        "name=TEXT     what reports call this box, from its next pull",
        "mystery=new   start a new mystery",
        "tally=clear   clear the scoreboard, and keep the log",
        "envelope=cancel   stop playing a sealed envelope",
        f"door1_closed, door1_goat, door1_car, ...={wiring.MIN_PULSE} to {wiring.MAX_PULSE} microseconds",
        "car_name=TEXT goat_name=TEXT   what the display calls the prizes",
        "",
        "\b",
        "Wiring, by GP numbers. These are the standard. Any part but the buttons may be none.",
        *(f"{key}={pins}" for key, pins in wiring.PINS.items()),
        *(f"{key}={'|'.join(choices)}" for key, choices in wiring.CHOICES.items()),
        "wiring=standard   go back to all of those",
        f"choice_lamps={EXAMPLES['choice_lamps']}   adds lamps in Stick and Switch",
        f"strip={EXAMPLES['strip']}   adds a WS2812 strip: its pin, and how many pixels",
        "",
        "Example: montybox config host=lazy sound=off",
    ]
)


@click.command(epilog=_SETTINGS_HELP)
@click.argument("changes", nargs=-1, metavar="[KEY=VALUE]...")
@device_option
@json_option
def config(changes: tuple[str, ...], device: str | None, as_json: bool) -> None:
    """Show or change the box's settings.

    `menu=off` locks the menu that holding stick and switch together opens. `remote=off` stops the page
    from pressing the box's buttons, and `wait` is the time allowed for a choice.
    """
    from montybox.actions.configure import configure
    from montybox.device.changes import TALLY, parse_changes

    wanted = parse_changes(changes)
    configured = configure(device, wanted, TERMINAL)
    if as_json:
        print_json(configured.by_key())
        return
    for key, value in configured.in_use().items():
        click.echo(f"{key}={value}")
    if TALLY in wanted:
        click.echo("The tally is cleared. The log is untouched.")
