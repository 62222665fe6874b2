"""Whether a part prints, and what that takes."""

import math
import re
import tempfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import trimesh
from build123d import Part, Pos
from manifold3d import CrossSection, JoinType, Manifold

from ..design import Design
from .pieces import meshed, triangles
from .programs import run
from .solids import Printed

LAYER = 0.2
STEEPEST = 46  # so that a face of 45° passes, however it is meshed
LEDGE = 1.3  # how far a layer can stand out over nothing
LONGEST_BRIDGE = 26
SLICER = "prusa-slicer"
# All else is PrusaSlicer's own default, which is a slow printer with a 0.4 mm nozzle.
SETTINGS = {
    "layer-height": LAYER,
    "first-layer-height": LAYER,
    "perimeters": 3,
    "top-solid-layers": 4,
    "fill-density": "15%",
    "skirts": 0,
}


def on_the_bed(part: Printed) -> Part:
    """The way up that it prints, with its middle over the origin."""
    solid = part.on_the_bed * part.solid
    size = solid.bounding_box()
    return Pos(-size.center().X, -size.center().Y, -size.min.Z) * solid


def faults(design: Design, part: Printed) -> Iterator[str]:
    solid = on_the_bed(part)
    if len(solid.solids()) != 1 or not solid.is_valid:
        yield f"the {part.name} is not one solid"
    elif max(solid.bounding_box().size) > design.bed:
        yield f"the {part.name} does not fit the bed"
    elif heights := list(_unsupported_heights(meshed(solid))):
        yield f"the {part.name} needs support at {min(heights):.1f} mm"


def too_heavy(design: Design, grams: float) -> Iterator[str]:
    if grams > design.most_grams:
        yield f"the parts weigh {grams:.0f} g, which is over {design.most_grams:g}"


def sliced(design: Design, stl: Path) -> tuple[float, int]:
    """The grams and the minutes of one print."""
    bed = f"{design.bed:g}"
    settings = SETTINGS | {
        "bed-shape": f"0x0,{bed}x0,{bed}x{bed},0x{bed}",
        "center": f"{design.bed / 2:g},{design.bed / 2:g}",
        "filament-density": 1000 * design.plastic.grams_per_cubic_mm,
    }
    with tempfile.TemporaryDirectory() as folder:
        code = Path(folder) / "part.gcode"
        options = [f"--{name}={value}" for name, value in settings.items()]
        run(SLICER, "--export-gcode", *options, "--output", code, stl)
        notes = dict(re.findall(r"^; (.*?) = (.*)$", code.read_text(encoding="utf-8"), re.MULTILINE))
    seconds_in = {"d": 86400, "h": 3600, "m": 60, "s": 1}
    time = notes["estimated printing time (normal mode)"]
    seconds = sum(int(count) * seconds_in[unit] for count, unit in re.findall(r"(\d+)([dhms])", time))
    return float(notes["filament used [g]"]), round(seconds / 60)


def _unsupported_heights(shape: Manifold) -> Iterator[float]:
    """A face may lean out at 45°. One that is flatter must be a short ledge or a bridge."""
    mesh = triangles(shape)
    leans_too_far = mesh.face_normals[:, 2] < -math.sin(math.radians(STEEPEST))
    overhangs = np.flatnonzero(leans_too_far & (mesh.triangles_center[:, 2] > LAYER / 2))
    for patch in trimesh.graph.connected_components(mesh.face_adjacency, nodes=overhangs):
        corners = mesh.triangles[patch]
        bottom = float(corners[..., 2].min())
        from_below = CrossSection([triangle[::-1, :2].copy() for triangle in corners])
        # A ledge cannot stand on another ledge, and a bridge has to reach what it spans.
        firm = shape.slice(bottom - LAYER / 2) ^ shape.slice(max(bottom - LEDGE, LAYER / 2)).offset(LEDGE)
        ends = firm ^ from_below.offset(LEDGE)
        spanned = ends.offset(LONGEST_BRIDGE / 2, JoinType.Miter).offset(-LONGEST_BRIDGE / 2, JoinType.Miter)
        if (from_below - (firm + spanned).offset(LEDGE)).area() > 0.05:
            yield bottom
    # The tip of a spike has no flat face, and starts in mid-air all the same.
    for low, high in pairwise(np.arange(LAYER / 2, shape.bounding_box()[5], LAYER)):
        under = shape.slice(low).offset(LAYER)
        if any((island ^ under).is_empty() for island in shape.slice(high).decompose()):
            yield float(high)
