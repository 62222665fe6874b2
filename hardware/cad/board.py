"""The carrier board's files, by way of KiCad 6, and a picture of what its Gerbers say."""

import io
import json
import os
import re
import tempfile
import zipfile
from dataclasses import asdict
from pathlib import Path

from .. import carrier
from ..design import Design
from ..faults import refuse
from . import schematic
from .programs import run

KICAD_PYTHON = os.environ.get("KICAD_PYTHON", "/usr/bin/python3")
SCRIPT = Path(__file__).with_name("kicad_script.py")
FOLDER = "hardware/board"
# From the top down.
LAYER_COLOURS = {
    "*.drl": "#101010FF",
    "*.gts": "#e0b84cFF",
    "*.gto": "#ffffffFF",
    "*.gm1": "#ffffffFF",
    "*.gtl": "#1f7a48FF",
}


def make(design: Design) -> dict[str, bytes]:
    board = carrier.Board(design.supply)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        refuse(lay_out(board, folder))
        return {
            f"{FOLDER}/carrier.kicad_pcb": (folder / "carrier.kicad_pcb").read_bytes(),
            f"{FOLDER}/gerbers.zip": _zipped(folder / "gerbers"),
            "docs/renders/schematic.svg": schematic.drawn(board),
            "docs/renders/carrier.png": _picture(folder / "gerbers"),
        }


def lay_out(board: carrier.Board, folder: Path) -> list[str]:
    """Writes KiCad's files into the folder, and returns all that its rule check finds, warnings too."""
    plan = {
        "size": carrier.SIZE,
        "holes": carrier.HOLES,
        "ground": carrier.GROUND,
        **{
            kind: [asdict(each) for each in getattr(board, kind)]
            for kind in ("components", "tracks", "markings")
        },
    }
    run(KICAD_PYTHON, SCRIPT, folder, given=json.dumps(plan))
    report = (folder / "rule-check.txt").read_text(encoding="utf-8")
    findings = re.findall(r"^\[.*(?:\n +.*)*", report, re.MULTILINE)
    return ["KiCad finds " + " ".join(finding.split()) for finding in findings]


def _zipped(folder: Path) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(folder.iterdir()):
            archive.write(path, path.name)
    return file.getvalue()


def _picture(gerbers: Path) -> bytes:
    """By a viewer that is not KiCad's, so it also shows that the files can be read."""
    layers = [(path, colour) for kind, colour in LAYER_COLOURS.items() for path in sorted(gerbers.glob(kind))]
    picture = gerbers.with_name("carrier.png")
    options = [
        "--export=png",
        "--antialias",
        "--dpi=300",
        "--border=2",
        "--background=#14532f",
        f"--output={picture}",
    ]
    colours = [f"--foreground={colour}" for _, colour in layers]
    run("gerbv", *options, *colours, *(path for path, _ in layers))
    return picture.read_bytes()
