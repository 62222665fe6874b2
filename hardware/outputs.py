"""Every file that is made without the heavy tools, by its path from the repository's root."""

from pathlib import Path

from . import circuit, measured, shopping, stamps, tables
from .design import Design
from .draw import breadboard, carton, figures, formats, supply, templates
from .flap import Flap

ROOT = Path(__file__).parent.parent
# These hold generated files and nothing else.
FOLDERS = (
    "hardware/stl",
    "hardware/step",
    "hardware/board",
    "hardware/print",
    "docs/drawings",
    "docs/renders",
)
GUIDES = ("docs/build.md", "docs/stage-design.md", "docs/wiring.md", "README.md")


def everything(root: Path) -> dict[str, bytes]:
    design, found = Design(), measured.read(root)
    bought = shopping.items(design, found.grams)
    guides = _guides(root, design, bought, found)
    return {"hardware/parts.csv": shopping.as_csv(bought), **_printed(design), **_drawings(design), **guides}


def stale(root: Path, files: dict[str, bytes]) -> list[str]:
    return [
        name
        for name, data in files.items()
        if not (root / name).is_file()
        or formats.substance((root / name).read_bytes()) != formats.substance(data)
    ]


def left_over(root: Path, files: dict[str, bytes]) -> list[str]:
    """Of the kinds that are generated. KiCad, say, leaves files of its own beside a board that it opens."""
    wanted = {*files, *stamps.stamped_files(root)}
    kinds = {Path(name).suffix for name in wanted}
    found = (path for folder in FOLDERS for path in (root / folder).glob("*") if path.suffix in kinds)
    return sorted({path.relative_to(root).as_posix() for path in found} - wanted)


def _printed(design: Design) -> dict[str, bytes]:
    sets = {
        "stage": templates.stage(design),
        "flaps": templates.flaps(design, Flap()),
        "wire-labels": templates.wire_labels(),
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
        "supply": supply.diagram(design),
        "linkage": figures.linkage_positions(design),
        "flap-box": carton.finished(Flap()),
        "flap-positions": figures.flap_positions(design, Flap()),
        "wiring": breadboard.diagram(steps),
    } | {f"wiring-{step.name}": breadboard.diagram([step]) for step in (*steps, circuit.own_supply())}
    return {
        f"docs/drawings/{name}.svg": formats.figure_svg(drawing, "Montybox: " + name.replace("-", " "))
        for name, drawing in drawings.items()
    }


def _guides(
    root: Path, design: Design, bought: list[shopping.Item], found: measured.Measured
) -> dict[str, bytes]:
    steps, pages = circuit.steps(), {page: (root / page).read_text(encoding="utf-8") for page in GUIDES}
    filling = {step.name: tables.connections(step) for step in (*steps, circuit.own_supply())} | {
        "pins": tables.by_header_pin(steps),
        "ladder": tables.ladder(pages["docs/build.md"], bought, found),
        "errors": tables.errors(design),
        "fits": tables.fits(design),
        "prints": tables.prints(found),
        "computed": tables.computed(design, found),
    }
    return {page: tables.fill(text, filling).encode() for page, text in pages.items()}
