"""The committed files are fresh, and say what the design says when other programs read them."""

import re
import shutil
from itertools import combinations

import ezdxf
import pytest
import svgelements
from click.testing import CliRunner
from shapely import MultiPoint, Polygon, box

from hardware import case, circuit, outputs, shopping, tables
from hardware.__main__ import main
from hardware.design import LASER, Design
from hardware.draw import formats, templates
from hardware.draw.canvas import bounds
from hardware.flap import Flap
from hardware.outputs import ROOT


@pytest.fixture(scope="module")
def files():
    return outputs.everything(ROOT)


def test_no_output_is_stale(files):
    assert outputs.stale(ROOT, files) + outputs.left_over(ROOT, files) == [], "run `make hardware`"


def test_a_changed_missing_or_spare_file_is_noticed(files, tmp_path):
    for folder in ("docs", "hardware"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "README.md", tmp_path)
    edits = {
        "hardware/laser/3mm/sheet-1.dxf": (b"CUT", b"CUP"),
        "hardware/print/pictures-a4.pdf": (b"Door 1", b"Door 4"),
        "hardware/print/flaps-a4.pdf": (b"/Producer", b"/Producer "),  # not on any page
        "docs/wiring.md": (b"| j20 |", b"| j19 |"),
    }
    for name, (old, new) in edits.items():
        assert old in files[name]
        (tmp_path / name).write_bytes(files[name].replace(old, new))
    (tmp_path / "hardware/parts.csv").rename(tmp_path / "docs/drawings/old.svg")
    assert {*outputs.stale(tmp_path, files)} == {*edits, "hardware/parts.csv"} - {
        "hardware/print/flaps-a4.pdf"
    }
    assert outputs.left_over(tmp_path, files) == ["docs/drawings/old.svg"]


def dxf_cuts(path):
    lines = ezdxf.readfile(path).modelspace().query('POLYLINE[layer=="CUT"]')
    assert all(line.is_closed for line in lines)
    return [Polygon([(point.x, point.y) for point in line.points()]) for line in lines]


def svg_cuts(path):
    svg = svgelements.SVG.parse(str(path), ppi=25.4)
    red = [shape for shape in svg.elements() if isinstance(shape, svgelements.Path) and shape.stroke == "red"]
    return [Polygon([(step.end.x, svg.height - step.end.y) for step in shape]) for shape in red]


@pytest.mark.parametrize(("suffix", "read"), [("dxf", dxf_cuts), ("svg", svg_cuts)])
@pytest.mark.parametrize("design", LASER)
def test_the_sheets_hold_every_part_once_at_true_size(design, suffix, read):
    paths = sorted((ROOT / f"hardware/laser/{design.thickness:g}mm").glob(f"sheet-*.{suffix}"))
    assert len(paths) == 6
    areas = []
    for path in paths:
        cuts = read(path)
        outlines = [a for a in cuts if not any(b is not a and b.contains(a) for b in cuts)]
        assert all(box(4, 4, 491, 275).contains(outline) for outline in outlines)
        assert all(a.distance(b) > 1 for a, b in combinations(outlines, 2))
        for outline in outlines:
            part = Polygon(outline.exterior, [cut.exterior for cut in cuts if outline.contains_properly(cut)])
            areas.append(part.buffer(-design.kerf / 2, join_style="mitre").area)
    assert sorted(areas) == pytest.approx(
        sorted(part.profile.area for part in case.sheet_parts(design)), abs=2
    )


@pytest.mark.parametrize("design", LASER)
def test_every_cut_part_has_lettering_on_it(design):
    for path in (ROOT / f"hardware/laser/{design.thickness:g}mm").glob("*.dxf"):
        cuts, scored = dxf_cuts(path), ezdxf.readfile(path).modelspace().query('POLYLINE[layer=="SCORE"]')
        starts = MultiPoint([tuple(next(iter(line.points())))[:2] for line in scored])
        assert all(
            cut.intersects(starts) for cut in cuts if not any(other.contains_properly(cut) for other in cuts)
        )


@pytest.mark.parametrize(("paper", "points"), [("a4", [841.89, 595.28]), ("letter", [792, 612])])
def test_pages_are_true_size(files, paper, points):
    for name in ("pictures", "blank-discs", "flaps", "wire-labels"):
        data = files[f"hardware/print/{name}-{paper}.pdf"].decode("latin-1")
        sizes = re.findall(r"/MediaBox \[ 0 0 (\S+) (\S+) \]", data)
        assert [float(side) for side in sizes[0]] == pytest.approx(points, abs=0.01)
        assert data.count("2.834646 0 0 2.834646 0 0 cm") == len(sizes)  # points in a millimetre
        lines = re.findall(r"n (\S+) (\S+) m (\S+) (\S+) l\n", data)
        spans = [(round(float(c) - float(a), 2), round(float(d) - float(b), 2)) for a, b, c, d in lines]
        assert min(spans.count((100, 0)), spans.count((0, 100))) >= len(sizes)


@pytest.mark.parametrize("paper", templates.PAPERS.values())
def test_what_is_cut_from_one_page_is_not_split_or_lost_in_its_margin(paper):
    whole = [
        *templates.pictures(Design()),
        *templates.flaps(Design(), Flap()),
        *templates.wire_labels(circuit.steps()),
    ]
    pages = templates.pages(whole, paper)
    assert len(pages) == len(whole)
    for page in pages:
        assert box(6, 6, paper[0] - 6, paper[1] - 6).contains(box(*bounds(page)))


def test_the_full_box_has_under_half_the_first_releases_45_fasteners():
    assert shopping.fasteners(Design()) == 22


def test_a_rungs_time_is_the_sum_of_its_steps_and_the_readme_agrees(files):
    guide = (
        "## Rung 1: a\n1. **Cut, 50 min.** Go.\n2. **Glue, 25 min.**\n## Then\n1. **No rung.**\n## Rung 2: "
        "b\n"
    )
    assert tables.minutes_of_rungs(guide) == [75, 0]
    with pytest.raises(ValueError, match="has no time"):
        tables.minutes_of_rungs("## Rung 1: a\n1. **Sand.**")
    ladders = [re.findall(rb"\| \d\. .*", files[page]) for page in ("README.md", "docs/build.md")]
    assert ladders[0] == ladders[1]
    assert b"| 20 min |" in ladders[0][0]


def test_the_guides_show_every_drawing_and_link_every_pdf(files):
    guides = (files["docs/build.md"] + files["docs/wiring.md"]).decode()
    linked = {(ROOT / "docs" / link).resolve() for link in re.findall(r"\]\(([^)#]+\.(?:svg|pdf))\)", guides)}
    assert linked == {
        (ROOT / name).resolve() for name in files if name.startswith(("docs/dr", "hardware/print"))
    }


def test_the_guides_own_figures_are_the_designs(files):
    guide, design, flap = " ".join(files["docs/build.md"].decode().split()), Design(), Flap()
    for words in (
        "a bed of {:g} × {:g} mm".format(*design.bed),
        f"sheet {design.tolerance.thickness:g} mm too thick",
        f"A kerf of {design.kerf:g} mm",
        f"its shaft {flap.setback:g} mm behind",
        f"each stick to {flap.stick:g} mm",
    ):
        assert words in guide


def test_rounding_is_not_tipped_by_the_last_bit():
    assert formats.fixed(0.0625 + 1e-12) == formats.fixed(0.0625 - 1e-12)
    assert str(formats.fixed(-1e-9)) == "0.0"


def test_laser_files_in_your_own_sizes(tmp_path):
    arguments = ["--thickness", "3.2", "--kerf", "0.2", "--button", "28", "--out", str(tmp_path / "my box")]
    assert CliRunner().invoke(main, arguments, catch_exceptions=False).exit_code == 0
    slot = min(dxf_cuts(tmp_path / "my box/fit-test.dxf"), key=lambda cut: cut.area)
    assert slot.area == pytest.approx((20 - 0.2) * (3.2 - 0.2))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--thickness", "30"], "from 2.5 to 5 mm"),
        (["--kerf", "nan"], "from 0 to 0.5 mm"),
        (["--kerf", "0.2"], "Add --out"),
    ],
)
def test_bad_sizes_are_refused(arguments, message):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 2
    assert message in result.output
