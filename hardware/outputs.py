"""Every generated file, by its path from the repository's root."""

from pathlib import Path

from . import case, circuit, shopping, tables
from .design import LASER, Design
from .draw import breadboard, figures, formats, laser, supply, templates
from .flap import Flap

ROOT = Path(__file__).parent.parent
# These hold generated files and nothing else.
FOLDERS = ("hardware/laser", "hardware/print", "docs/drawings")
FIT_TEST_SHEET = (60, 70)


def laser_files(design: Design) -> dict[str, bytes]:
    sheets = laser.sheets(design, case.sheet_parts(design))
    named = {f"sheet-{number}": (sheet, design.bed) for number, sheet in enumerate(sheets, start=1)}
    named["lids-in-clear-acrylic"] = (laser.sheets(design, case.clear_parts(design))[0], design.bed)
    named["fit-test"] = (laser.sheets(design, case.fit_test(design))[0], FIT_TEST_SHEET)
    files = {}
    for name, (sheet, size) in named.items():
        title = f"Montybox {name}, for {design.thickness:g} mm sheet and a {design.kerf:g} mm kerf"
        files[f"{name}.svg"] = formats.sheet_svg(sheet, size, title)
        files[f"{name}.dxf"] = formats.dxf(sheet)
    return files


def everything(root: Path) -> dict[str, bytes]:
    files = {
        f"hardware/laser/{design.thickness:g}mm/{name}": data
        for design in LASER
        for name, data in laser_files(design).items()
    }
    design = LASER[0]
    bought = shopping.items(design, len(laser.sheets(design, case.sheet_parts(design))))
    files["hardware/parts.csv"] = shopping.as_csv(bought)
    return files | _printed(design) | _drawings(design) | _guides(root, design, bought)


def stale(root: Path, files: dict[str, bytes]) -> list[str]:
    return [
        name
        for name, data in files.items()
        if not (root / name).is_file()
        or formats.substance((root / name).read_bytes()) != formats.substance(data)
    ]


def left_over(root: Path, files: dict[str, bytes]) -> list[str]:
    found = [
        path
        for folder in FOLDERS
        for kind in ("svg", "dxf", "pdf")
        for path in (root / folder).rglob(f"*.{kind}")
    ]
    return sorted({path.relative_to(root).as_posix() for path in found} - files.keys())


def _printed(design: Design) -> dict[str, bytes]:
    sets = {
        "pictures": templates.pictures(design),
        "blank-discs": templates.blank_discs(design),
        "flaps": templates.flaps(design, Flap()),
        "wire-labels": templates.wire_labels(circuit.steps()),
    }
    return {
        f"hardware/print/{name}-{paper}.pdf": formats.pdf(
            templates.pages(pages, size), size, f"Montybox {name}"
        )
        for name, pages in sets.items()
        for paper, size in templates.PAPERS.items()
    }


def _drawings(design: Design) -> dict[str, bytes]:
    steps = circuit.steps()
    drawings = {
        "finished-box": figures.finished_box(design),
        "exploded-box": figures.exploded_box(design),
        "exploded-door": figures.exploded_door(design),
        "door-section": figures.door_section(design),
        "supply": supply.diagram(design),
        "door-positions": figures.door_positions(design),
        "flap-positions": figures.flap_positions(design, Flap()),
        "wiring": breadboard.diagram(steps),
    } | {f"wiring-{step.name}": breadboard.diagram([step]) for step in steps}
    return {
        f"docs/drawings/{name}.svg": formats.figure_svg(drawing, "Montybox: " + name.replace("-", " "))
        for name, drawing in drawings.items()
    }


def _guides(root: Path, design: Design, bought: list[shopping.Item]) -> dict[str, bytes]:
    steps = circuit.steps()
    filling = {step.name: tables.connections(step) for step in steps} | {
        "pins": tables.by_header_pin(steps),
        "ladder": tables.ladder((root / "docs/build.md").read_text(encoding="utf-8"), bought),
        "computed": tables.computed(design),
    }
    return {
        page: tables.fill((root / page).read_text(encoding="utf-8"), filling).encode()
        for page in ("docs/build.md", "docs/wiring.md", "README.md")
    }
