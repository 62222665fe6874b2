"""The files to print, once the solid model has passed its checks, and what the slicer says of them."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from build123d import export_step, export_stl

from .. import measured
from ..design import Design
from ..faults import refuse
from . import assembly, clearances, printing, sight
from .pieces import FACET_ANGLE, FACET_ERROR
from .stage import Stage

NO_DATE = "2000-01-01T00:00:00"  # so that an unchanged part's file stays unchanged


def make(design: Design) -> dict[str, bytes]:
    stage = Stage(design)
    files, prints = checked_files(stage), []
    with tempfile.TemporaryDirectory() as folder:
        for part in stage.printed:
            stl = Path(folder) / "part.stl"
            stl.write_bytes(files[f"stl/{part.name}.stl"])
            prints.append(measured.Print(part.name, part.copies, *printing.sliced(design, stl)))
    bounds = [piece.solid.bounding_box() for piece in stage.whole()]
    outside = [
        round(max(box[axis + 3] for box in bounds) - min(box[axis] for box in bounds)) for axis in range(3)
    ]
    found = measured.Measured(prints, outside, round(sight.share_seen(stage), 3))
    refuse(printing.too_heavy(design, found.grams))
    return {measured.FILE: found.as_file(), **{f"hardware/{name}": data for name, data in files.items()}}


def checked_files(stage: Stage) -> dict[str, bytes]:
    refuse(faults(stage))
    files: dict[str, bytes] = {}
    with tempfile.TemporaryDirectory() as folder:
        for part in stage.printed:
            solid, stl, step = printing.on_the_bed(part), Path(folder) / "stl", Path(folder) / "step"
            solid.label = part.name
            export_stl(solid, stl, FACET_ERROR, FACET_ANGLE)
            export_step(solid, step, timestamp=NO_DATE)
            files |= {f"stl/{part.name}.stl": stl.read_bytes(), f"step/{part.name}.step": step.read_bytes()}
    return files


def faults(stage: Stage) -> Iterator[str]:
    for part in stage.printed:
        yield from printing.faults(stage.design, part)
    for check in (
        clearances.at_rest,
        clearances.in_motion,
        clearances.screws_bite,
        clearances.module_comes_out,
        sight.wrong_prize,
        sight.right_prize,
    ):
        yield from check(stage)
    yield from clearances.in_order(assembly.steps(stage))
