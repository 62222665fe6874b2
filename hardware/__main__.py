"""`python -m hardware`: check the design, then write its files."""

from importlib import import_module
from pathlib import Path

import click

from . import checks, outputs, stamps
from .design import Design
from .faults import refuse
from .own_sizes import OWN_SIZES, with_sizes


def _size_options(command: click.Command) -> click.Command:
    def in_range(context: click.Context, option: click.Parameter, value: float | None) -> float | None:
        size = OWN_SIZES[str(option.name)]
        if value is not None and not size.least <= value <= size.most:
            raise click.BadParameter(f"it must be from {size.least:g} to {size.most:g}.")
        return value

    command.params += [
        click.Option([f"--{name}"], type=float, callback=in_range, help=f"{size.meaning}.")
        for name, size in OWN_SIZES.items()
    ]
    return command


@_size_options
@click.command()
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="A folder for your own parts.")
def main(out: Path | None, **sizes: float | None) -> None:
    """Rebuild the files that are stale. With --out, make the printed parts with your own fits."""
    design = with_sizes(Design(), {name: size for name, size in sizes.items() if size is not None})
    if design != Design() and not out:
        raise click.UsageError("Add --out FOLDER, so that your sizes do not replace the standard files.")
    refuse(checks.faults(design))
    try:
        if out:
            _own_parts(design, out)
        else:
            _rebuild(design, outputs.ROOT)
    except ModuleNotFoundError as error:
        raise click.ClickException(
            f"{error.name} is missing. Run this by way of `make hardware` or `make parts`."
        ) from error
    except OSError as error:
        raise click.ClickException(f"{error.filename}: {error.strerror}") from error


def _own_parts(design: Design, out: Path) -> None:
    from .cad import parts, stage

    out.mkdir(parents=True, exist_ok=True)
    click.echo("Modelling and checking the parts, which takes a few minutes.")
    _write(out, parts.checked_files(stage.Stage(design)))


def _rebuild(design: Design, root: Path) -> None:
    # These are read first, so that an edit during the minutes of a job does not pass for done.
    inputs = {job: stamps.inputs_of(root, job) for job in stamps.JOBS}
    for job in stamps.JOBS:
        if not stamps.is_fresh(root, job, inputs[job]):
            click.echo(f"Making the {job}.")
            made = import_module(f"hardware.cad.{job}").make(design)
            _write(root, made)
            stamps.stamp(root, job, inputs[job], made)
    files = outputs.everything(root)
    _write(root, files)
    for name in outputs.left_over(root, files):
        (root / name).unlink()
        click.echo(f"Removed {root / name}")
    click.echo("Everything is up to date.")


def _write(folder: Path, files: dict[str, bytes]) -> None:
    for name in outputs.stale(folder, files):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(files[name])
        click.echo(f"Wrote {folder / name}")


if __name__ == "__main__":
    main(prog_name="python -m hardware")
