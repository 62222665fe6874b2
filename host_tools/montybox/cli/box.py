"""Commands for a physical box: flash, pull and config."""

from dataclasses import asdict
from pathlib import Path

import click

from montybox.cli.calibrate import calibrate
from montybox.cli.doctor import doctor
from montybox.cli.options import db_option, device_option, json_option, label_option, print_json, warn
from montybox.cli.visiting import progress, visiting
from montybox.errors import MontyboxError
from montybox.views.words import counted
from montybox_fw.core import rules, settings


@click.command(epilog="Example: montybox flash")
@device_option
def flash(device: str | None) -> None:
    """Put the game on a Pico that has MicroPython.

    The log and the settings are kept, and the game is left running.
    """
    from montybox.device.install import install, save_other_programs
    from montybox.device.visit import visit

    with visit(device) as box:
        click.echo(f"Found MicroPython {box.micropython} on {box.pico.port}.", err=True)
        for name, copy in save_other_programs(box.pico, Path.cwd()):
            click.echo(f"The Pico held someone's {name}. It is saved as {copy}.")
        try:
            install(box.pico, progress("Copying the firmware"))
        except KeyboardInterrupt:
            raise MontyboxError(
                "The flash was stopped, and no play is lost. Run it again to finish."
            ) from None
        box.set_clock()
    if not box.running:
        raise MontyboxError("The firmware is copied, but the game did not start. Run `montybox doctor`.")
    click.echo(f"Box {box.id} is flashed and verified, and the game is running. Press a door button.")


@click.command(epilog='Example: montybox pull --label "Year 9"')
@device_option
@db_option
@label_option
@json_option
def pull(device: str | None, db: Path, label: str, as_json: bool) -> None:
    """Copy new plays from the box to this computer.

    It also sets the box's clock, and leaves the game running.
    """
    from montybox.config import read_settings
    from montybox.device.pull import pull
    from montybox.plays.archive import open_archive

    with open_archive(db, create=True) as archive, visiting(device) as box:
        stored = pull(box, archive, label, progress("Reading the log"))
        _warn_of_damage(read_settings(box.pico))
    if stored.damaged:
        warn(f"{counted(stored.damaged, 'damaged line')} of the log could not be read. The rest is pulled.")
    if stored.unlogged:
        warn(f"{counted(stored.unlogged, 'round')} went unlogged while the flash was full. Pull more often.")
    if as_json:
        print_json(asdict(stored))
        return
    labelled = f' labelled "{label}"' if label and stored.new else ""
    click.echo(f"Pulled {counted(stored.new, 'new round')}{labelled} from box {box.id}.")
    if label and not stored.new:
        click.echo(f'To label rounds that were pulled without one: montybox relabel "{label}" --label ""')
    named = click.get_current_context().get_parameter_source("db") == click.core.ParameterSource.COMMANDLINE
    report = f'montybox report --db "{db}"' if named else "montybox report"
    click.echo(f"{db} holds {counted(stored.total, 'round')}. See them with `{report}`.")


_SETTINGS_HELP = "\n".join(
    [
        "\b",
        *(f"{key}={'|'.join(choices)}" for key, choices in settings.CHOICES.items()),
        "mystery=new   start a new mystery",
        "tally=clear   clear the scoreboard, and keep the log",
        f"door1_closed, door1_goat, door1_car, ...={settings.MIN_PULSE} to {settings.MAX_PULSE} microseconds",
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

    `menu=off` locks the menu that holding stick and switch together opens.
    """
    from montybox.config import TALLY, apply_changes, parse_changes, read_settings

    wanted = parse_changes(changes)
    with visiting(device) as box:
        box.require_firmware()
        stored = read_settings(box.pico)
        _warn_of_damage(stored)
        if wanted:
            stored = apply_changes(box.pico, wanted)
    if as_json:
        print_json(stored.values)
        return
    unused = {"host": stored.mode() == rules.BERTRAND, rules.MYSTERY: stored.mode() != rules.MYSTERY}
    for key, value in stored.values.items():
        if not unused.get(key):
            click.echo(f"{key}={value}")
    if TALLY in wanted:
        click.echo("The tally is cleared. The log is untouched.")


def _warn_of_damage(stored: settings.Settings) -> None:
    if stored.faults:
        warn(f"The box's settings were damaged, and defaults stand in: {'; '.join(stored.faults)}.")


COMMANDS = [flash, pull, config, calibrate, doctor]
