"""Tells, without the heavy tools, whether what they made is stale.

Each job in cad/ leaves a stamp: a hash of all that went in, and of each file that came out.
"""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import grimp

from montybox.device import header
from montybox_fw.formats import wiring

from . import motion, one_round
from .design import Design
from .draw import faces, formats

FILE = "hardware/stamps.json"


def _pulses() -> object:
    return (wiring.DEFAULT_PULSES, wiring.MIN_PULSE, wiring.MAX_PULSE)


def _pins() -> object:
    return (wiring.PINS, header.PIN_NAMES, header.DISPLAY_POWER, header.SERVO_POWER)


def _scenes() -> object:
    design = Design()
    papers = [
        *(faces.card(design.module, prize) for prize in motion.PRIZES),
        *faces.choice_labels(design.console.label),
    ]
    return (_pulses(), _pins(), one_round.frames(), [formats.figure_svg(paper, "") for paper in papers])


# Each job is a module of cad/, with what it takes from the firmware and the tool.
JOBS: dict[str, Callable[[], object]] = {"parts": _pulses, "board": _pins, "pictures": _scenes}
# It is run and not imported.
SCRIPTS = {"board": {"hardware.cad.kicad_script"}}


def is_fresh(root: Path, job: str) -> bool:
    stamp = _read(root).get(job)
    if not stamp or stamp["from"] != _all_that_goes_in(root, job):
        return False
    return all(
        (root / name).is_file() and _hash((root / name).read_bytes()) == made
        for name, made in stamp["files"].items()
    )


def stamp(root: Path, job: str, files: dict[str, bytes]) -> None:
    made = {
        "from": _all_that_goes_in(root, job),
        "files": {name: _hash(data) for name, data in files.items()},
    }
    (root / FILE).write_bytes(
        json.dumps(_read(root) | {job: made}, indent=1, sort_keys=True).encode() + b"\n"
    )


def stamped_files(root: Path) -> set[str]:
    return {name for stamp in _read(root).values() for name in stamp["files"]}


def _read(root: Path) -> dict[str, Any]:
    return dict(json.loads((root / FILE).read_bytes())) if (root / FILE).is_file() else {}


def _all_that_goes_in(root: Path, job: str) -> str:
    module = f"hardware.cad.{job}"
    imported = grimp.build_graph("hardware", cache_dir=None).find_upstream_modules(module)
    paths = [
        root / f"{name.replace('.', '/')}.py" for name in sorted({module, *imported, *SCRIPTS.get(job, ())})
    ]
    return _hash(b"".join(path.read_bytes() for path in paths if path.is_file()) + repr(JOBS[job]()).encode())


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
