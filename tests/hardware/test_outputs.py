"""The committed files are fresh, and say what the design says when other programs read them."""

import json
import re
import shutil
import sys
import tomllib
from itertools import groupby
from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image, ImageSequence
from shapely import box

from hardware import carrier, checks, linkage, measured, motion, one_round, outputs, stamps, tables
from hardware.__main__ import main
from hardware.bought import SCREWDRIVER
from hardware.design import Design
from hardware.draw import formats, templates
from hardware.draw.canvas import bounds
from hardware.flap import Flap
from hardware.outputs import ROOT
from hardware.shapes import rings
from montybox_fw.drivers import doors
from montybox_fw.formats import wiring


@pytest.fixture(scope="module")
def files():
    return outputs.everything(ROOT)


@pytest.fixture
def copy(tmp_path):
    for folder in ("docs", "hardware"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in ("README.md", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    return tmp_path


def stale_jobs(root):
    return [job for job in stamps.JOBS if not stamps.is_fresh(root, job, stamps.inputs_of(root, job))]


def test_no_output_is_stale(files):
    stale = [*outputs.stale(ROOT, files), *outputs.left_over(ROOT, files), *stale_jobs(ROOT)]
    assert stale == [], "run `make hardware`"


def test_a_changed_missing_or_spare_file_is_noticed(files, copy):
    edits = {
        "hardware/print/stage-a4.pdf": (b"Bleiben", b"Bleibt"),
        "hardware/print/flaps-a4.pdf": (b"/Producer", b"/Producer "),  # not on any page
        "docs/wiring.md": (b"| j20 |", b"| j19 |"),
    }
    for name, (old, new) in edits.items():
        assert old in files[name]
        (copy / name).write_bytes(files[name].replace(old, new))
    (copy / "hardware/parts.csv").rename(copy / "hardware/stl/old.stl")
    (copy / "hardware/board/carrier.kicad_prl").touch()
    assert {*outputs.stale(copy, files)} == {
        "hardware/print/stage-a4.pdf",
        "docs/wiring.md",
        "hardware/parts.csv",
    }
    assert outputs.left_over(copy, files) == ["hardware/stl/old.stl"]


@pytest.mark.parametrize(
    ("name", "jobs"),
    [
        ("hardware/design.py", ["parts", "board", "pictures"]),
        ("hardware/cad/module.py", ["parts", "pictures"]),
        ("hardware/cad/kicad_script.py", ["board"]),
        ("hardware/stl/door.stl", ["parts"]),
        ("docs/renders/round.gif", ["pictures"]),
        ("hardware/shopping.py", []),
    ],
)
def test_a_change_makes_stale_just_the_heavy_jobs_that_it_touches(copy, name, jobs):
    with (copy / name).open("ab") as file:
        file.write(b"pass\n")
    assert stale_jobs(copy) == jobs


@pytest.mark.parametrize(
    ("name", "old", "new", "jobs"),
    [
        ("hardware/design.py", "# of the doorstep", "# of the step", []),
        ("hardware/requirements.txt", "build123d==", "build123d==1", ["parts", "board", "pictures"]),
        ("hardware/requirements.txt", "ruff==", "ruff==1", []),
    ],
)
def test_a_new_heavy_tool_makes_them_stale_and_a_comment_does_not(copy, name, old, new, jobs):
    text = (copy / name).read_text(encoding="utf-8")
    assert old in text
    (copy / name).write_text(text.replace(old, new), encoding="utf-8")
    assert stale_jobs(copy) == jobs


def test_an_edit_during_a_job_leaves_it_stale(copy, monkeypatch):
    def make(_design):
        (copy / "hardware/cad/kicad_script.py").write_text("edited = True")
        return {name: (ROOT / name).read_bytes() for name in board_files}

    board_files = json.loads((ROOT / stamps.FILE).read_text())["board"]["files"]
    (copy / "hardware/board/gerbers.zip").unlink()
    monkeypatch.setitem(sys.modules, "hardware.cad.board", SimpleNamespace(make=make))
    monkeypatch.setattr(outputs, "ROOT", copy)
    assert CliRunner().invoke(main, catch_exceptions=False).exit_code == 0
    assert stale_jobs(copy) == ["board"]


def test_a_change_in_the_firmware_makes_the_heavy_files_stale(monkeypatch):
    monkeypatch.setattr(doors, "RAMP_MS", 480)
    assert stale_jobs(ROOT) == ["pictures"]
    monkeypatch.setitem(wiring.PINS, "buzzer", "21")
    monkeypatch.setattr(wiring, "MAX_PULSE", 2400)
    assert stale_jobs(ROOT) == ["parts", "board", "pictures"]


def test_every_part_ships_as_an_stl_that_lies_on_the_bed_and_as_a_step_file():
    triangle = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    for each in measured.read(ROOT).prints:
        corners = np.fromfile(ROOT / f"hardware/stl/{each.part}.stl", triangle, offset=84)["corners"].astype(
            float
        )
        assert corners[..., 2].min() == pytest.approx(0, abs=0.001)
        assert np.ptp(corners, axis=(0, 1)).max() <= 180
        solid_grams = np.linalg.det(corners).sum() / 6 * Design().plastic.grams_per_cubic_mm
        assert 0.7 * solid_grams < each.grams < 1.05 * solid_grams
        assert (ROOT / f"hardware/step/{each.part}.step").read_bytes().startswith(b"ISO-10303-21;")


def test_the_animations_round_is_won_by_switching_and_its_doors_are_alike_until_they_open():
    film = one_round.frames()
    assert [pressed for pressed, _ in groupby(frame.pressed for frame in film) if pressed] == [1, 5]
    assert any("You win" in frame.words for frame in film)
    assert film[0].pulses == film[-1].pulses == (1500, 1500, 1500)
    assert (750, 750, 2250) in {tuple(sorted(frame.pulses)) for frame in film}
    with Image.open(ROOT / "docs/renders/round.gif") as animation:
        lasts = sum(still.info["duration"] for still in ImageSequence.Iterator(animation))
    assert lasts == len(film) * one_round.FRAME_MS


def test_a_users_install_has_none_of_the_heavy_tools():
    heavy = tomllib.loads((ROOT / "pyproject.toml").read_text())["dependency-groups"]["hardware"]
    for locked in ("requirements.txt", "requirements-dev.txt"):
        assert not {*re.findall(r"^[\w-]+", (ROOT / locked).read_text(), re.MULTILINE)} & {*heavy}


@pytest.mark.parametrize(("paper", "points"), [("a4", [841.89, 595.28]), ("letter", [792, 612])])
def test_pages_are_true_size(files, paper, points):
    for name in ("stage", "flaps", "wire-labels"):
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
        *templates.stage(Design()),
        *templates.flaps(Design(), Flap()),
        *templates.wire_labels(),
    ]
    pages = templates.pages(whole, paper)
    assert len(pages) == len(whole)
    for page in pages:
        assert box(6, 6, paper[0] - 6, paper[1] - 6).contains(box(*bounds(page)))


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


def test_the_guides_show_every_picture_and_link_every_file_that_a_builder_needs(files):
    links = re.findall(r"\]\(([^)#]+)\)", b"".join(files[guide] for guide in outputs.GUIDES[:-1]).decode())
    linked = {(ROOT / "docs" / link).resolve() for link in [*links, "renders/round.gif"]}
    needed = [
        name for name in (*files, *stamps.stamped_files(ROOT)) if not name.endswith((".md", ".step", ".json"))
    ]
    assert [name for name in needed if ROOT / name not in linked] == []


def test_the_guides_own_figures_are_the_designs(files):
    guides = " ".join(b"".join(files[guide] for guide in outputs.GUIDES).decode().split())
    design, flap = Design(), Flap()
    for words in (
        f"a bed of {design.bed:g} × {design.bed:g} mm",
        f"weigh under {design.most_grams:g} g",
        f"The servo has {checks.TORQUE_MARGIN} times",
        f"the link {checks.SHUTTING_MARGIN} times",
        f"a shaft of {SCREWDRIVER} mm",
        f"presses with under {checks.MOST_FORCE} N",
        "This {} × {} mm board".format(*carrier.SIZE),
        f"its shaft {flap.setback:g} mm behind",
        f"each stick to {flap.stick:g} mm",
    ):
        assert words in guides


def test_the_slider_stands_the_door_straight_out_where_the_guide_says(files):
    design, least, most = Design(), wiring.MIN_PULSE, wiring.MAX_PULSE
    assert b"seven eighths of the way" in files["docs/build.md"]
    assert motion.angle_of(design.servo, (least + most) / 2) == 0
    there = motion.angle_of(design.servo, least + (most - least) * 7 / 8)
    assert there == pytest.approx(linkage.straight_out(design), abs=2)


def test_rounding_is_not_tipped_by_the_last_bit():
    assert formats.fixed(0.0625 + 1e-12) == formats.fixed(0.0625 - 1e-12)
    assert str(formats.fixed(-1e-9)) == "0.0"


def test_an_outline_is_written_alike_however_it_was_computed():
    joined = box(0, 0, 1 + 1e-12, 1) | box(1, 0, 3, 1)
    assert rings(joined) == rings(box(0, 0, 3, 1, ccw=False)) == [((0, 0), (3, 0), (3, 1), (0, 1))]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--running", "3"], "from 0.2 to 0.3"),
        (["--slit", "nan"], "from 0.5 to 1.5"),
        (["--slit", "1"], "Add --out"),
    ],
)
def test_bad_sizes_are_refused(arguments, message):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 2
    assert message in result.output


def test_without_the_heavy_tools_it_says_how_to_get_them(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "build123d", None)
    result = CliRunner().invoke(main, ["--slit", "1", "--out", str(tmp_path)], catch_exceptions=False)
    assert "build123d is missing. Run this by way of `make hardware` or `make parts`." in result.output
