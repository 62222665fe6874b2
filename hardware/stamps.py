"""Tells, without the heavy tools, whether what they made is stale.

Each job in cad/ leaves a stamp: a hash of all that went in, and of each file that came out.
"""

import hashlib
import io
import json
import tokenize
import tomllib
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


def is_fresh(root: Path, job: str, inputs: str) -> bool:
    stamp = _read(root).get(job)
    if not stamp or stamp["from"] != inputs:
        return False
    return all(
        (root / name).is_file() and _hash((root / name).read_bytes()) == made
        for name, made in stamp["files"].items()
    )


def stamp(root: Path, job: str, inputs: str, files: dict[str, bytes]) -> None:
    made = {"from": inputs, "files": {name: _hash(data) for name, data in files.items()}}
    stamps = json.dumps(_read(root) | {job: made}, indent=1, sort_keys=True)
    (root / FILE).write_bytes(stamps.encode() + b"\n")


def inputs_of(root: Path, job: str) -> str:
    """A hash of the job's code, of the tools' versions, and of what it takes from the rest of the project."""
    module = f"hardware.cad.{job}"
    imported = grimp.build_graph("hardware", cache_dir=None).find_upstream_modules(module)
    modules = sorted({module, *imported, *SCRIPTS.get(job, ())})
    paths = [root / f"{name.replace('.', '/')}.py" for name in modules]
    code = [_without_comments(path.read_text(encoding="utf-8")) for path in paths if path.is_file()]
    return _hash(repr((code, _tools(root), JOBS[job]())).encode())


def stamped_files(root: Path) -> set[str]:
    return {name for stamp in _read(root).values() for name in stamp["files"]}


def _read(root: Path) -> dict[str, Any]:
    return dict(json.loads((root / FILE).read_bytes())) if (root / FILE).is_file() else {}


def _without_comments(source: str) -> list[str]:
    """So that anyone can mend a comment, with no heavy tools."""
    lines = source.splitlines()
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            row, column = token.start
            lines[row - 1] = lines[row - 1][:column].rstrip()
    return [line for line in lines if line]


def _tools(root: Path) -> list[str]:
    heavy = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))["dependency-groups"][
        "hardware"
    ]
    locked = (root / "hardware/requirements.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in locked if line.partition("==")[0] in heavy]


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
