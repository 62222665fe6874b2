"""`python -m hardware`: check the design, then write its files."""

import math
from dataclasses import replace
from pathlib import Path

import click

from . import checks, outputs
from .design import LASER, Design
from .flap import Flap

LIMITS = {"thickness": (2.5, 5), "kerf": (0, 0.5), "button": (12, 30)}


def _size(context: click.Context, option: click.Parameter, value: float | None) -> float | None:
    least, most = LIMITS[str(option.name)]
    if value is not None and (math.isnan(value) or not least <= value <= most):
        raise click.BadParameter(f"it must be from {least} to {most} mm.")
    return value


@click.command()
@click.option("--thickness", type=float, callback=_size, help="Of your sheet as measured, in mm.")
@click.option("--kerf", type=float, callback=_size, help="The width that your laser burns away, in mm.")
@click.option("--button", type=float, callback=_size, help="The hole that your buttons need, in mm.")
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), help="A folder for your laser files."
)
def main(out: Path | None, **sizes: float | None) -> None:
    """Rebuild the cut files, templates, drawings and tables. With --out, cut files in your own sizes."""
    given = {name: size for name, size in sizes.items() if size is not None}
    try:
        if out:
            design = replace(Design(), **given)  # type: ignore[arg-type]
            _refuse(checks.faults(design))
            _write(out, outputs.laser_files(design))
        elif given:
            raise click.UsageError("Add --out FOLDER, so that your sizes do not replace the standard files.")
        else:
            _rebuild(outputs.ROOT)
    except OSError as error:
        raise click.ClickException(f"{error.filename}: {error.strerror}") from error


def _rebuild(root: Path) -> None:
    _refuse([*(f for design in LASER for f in checks.faults(design)), *checks.flaps(LASER[0], Flap())])
    files = outputs.everything(root)
    for name in outputs.left_over(root, files):
        (root / name).unlink()
        click.echo(f"Removed {root / name}")
    _write(root, files)


def _refuse(faults: list[str]) -> None:
    if faults:
        raise click.ClickException("This design would not work: " + "; ".join(dict.fromkeys(faults)) + ".")


def _write(folder: Path, files: dict[str, bytes]) -> None:
    for name in outputs.stale(folder, files):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(files[name])
        click.echo(f"Wrote {folder / name}")
    click.echo(f"All {len(files)} files are up to date.")


if __name__ == "__main__":
    main(prog_name="python -m hardware")
