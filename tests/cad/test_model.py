"""Each check of the solid model names the fault in a bad design. `make hardware` checks the real one."""

from dataclasses import replace

import pytest
import trimesh
from build123d import Box, Cone, Pos, Rot, import_step
from click.testing import CliRunner

from hardware import forces, measured, shopping
from hardware.__main__ import main
from hardware.cad import assembly, clearances, console, module, parts, printing, sight
from hardware.cad.solids import Printed
from hardware.cad.stage import Stage
from hardware.design import ConsoleSizes, Design, LinkSizes, ModuleSizes, Tolerance
from hardware.faults import DesignFault
from hardware.outputs import ROOT

DENSITY = Design().plastic.grams_per_cubic_mm


@pytest.fixture(scope="module")
def stage():
    return Stage(Design())


@pytest.mark.parametrize(
    ("check", "design", "fault"),
    [
        (clearances.at_rest, Design(console=ConsoleSizes(door_buttons=45)), "the display hits the button 2"),
        (clearances.at_rest, Design(console=ConsoleSizes(height=54)), "the breadboard hits the left half"),
        (clearances.in_motion, Design(module=ModuleSizes(front=-55)), "the link hits the base"),
        (clearances.in_motion, Design(link=LinkSizes(loops=(-20, 16.3, -20))), "the link hits the servo"),
        (clearances.in_motion, Design(link=LinkSizes(crank=25.5)), "the link's loops hit each other"),
        (clearances.in_motion, Design(module=ModuleSizes(card_out=31)), "the car card hits the house"),
        (clearances.in_motion, Design(tolerance=Tolerance(printer=0.3)), "the door hits the house"),
        (sight.wrong_prize, Design(module=ModuleSizes(overlap=-3)), "the goat shows in a closed module"),
        (
            sight.wrong_prize,
            Design(link=LinkSizes(squeeze=0)),
            "the goat shows when it should not",
        ),
        (
            sight.right_prize,
            Design(module=ModuleSizes(widest=70)),
            "an open door does not show enough of its prize",
        ),
    ],
)
def test_a_wrong_dimension_is_found(check, design, fault):
    assert fault in check(Stage(design))


@pytest.mark.timeout(600)
def test_a_bad_design_gets_no_files_and_every_kind_of_check_has_its_say(monkeypatch):
    monkeypatch.setattr(module, "COLUMN_DEPTH", 16)
    monkeypatch.setattr(console, "BOARD_DEPTH", 2)
    bad = Design(
        bed=170, module=ModuleSizes(widest=70, overlap=-3, card_out=31), console=ConsoleSizes(door_buttons=45)
    )
    with pytest.raises(DesignFault) as refusal:
        parts.checked_files(Stage(bad))
    for fault in (
        "the console-left does not fit the bed",
        "the display hits the button 2",
        "the car card hits the house",
        "a screw has too little to bite into",
        "the module screws cannot come out past the roof",
        "the goat shows in a closed module",
        "an open door does not show enough of its prize",
        "the module screws cannot go on past the roof",
    ):
        assert fault in refusal.value.message


def test_the_guide_gives_the_checks_own_figures():
    guide = (ROOT / "docs/stage-design.md").read_text(encoding="utf-8")
    for words in (
        f"{len(sight.AROUND) * len(sight.UP) * len(sight.NEAR_AND_FAR):,} eyes",
        f"every {sight.SERVO_STEP}° of the servo",
        f"{sight.PLAYER_DISTANCE // 10} cm away",
        f"ledges of {printing.LEDGE:g} mm and bridges of up to {printing.LONGEST_BRIDGE} mm",
    ):
        assert words in guide


def test_the_wrong_order_is_found(stage):
    steps = {step.name: step for step in assembly.steps(stage)}
    house_first = replace(steps["door"], onto=[*steps["door"].onto, *steps["house"].moves[0].pieces])
    assert "the door cannot go on past the house" in clearances.in_order([house_first])


def test_the_steps_use_every_piece_and_the_guide_keeps_their_order(stage):
    steps = assembly.steps(stage)
    last = [*steps[-1].onto, *(piece for move in steps[-1].moves for piece in move.pieces)]
    assert sorted(piece.name for piece in last) == sorted(piece.name for piece in stage.whole())
    guide = (ROOT / "docs/build.md").read_text(encoding="utf-8")
    places = [guide.index(f"renders/{step.name}.jpg") for step in steps]
    assert places == sorted(places)


@pytest.mark.parametrize(
    ("solid", "fault"),
    [
        (Box(181, 10, 10), "does not fit the bed"),
        (Box(5, 5, 5) + Pos(X=9) * Box(5, 5, 5), "is not one solid"),
        (Box(5, 5, 10) + Pos(Z=6) * Box(9, 5, 2), "needs support at 10.0 mm"),
        (Box(40, 5, 10) - Pos(Z=-1) * Box(30, 5, 8), "needs support at 8.0 mm"),
        (Cone(2, 12, 5), "needs support at 0.0 mm"),
        (Box(40, 6, 20) - Pos(Z=-1) * Box(20, 6, 18) + Pos(Z=5) * Cone(0, 2, 7), "needs support at 11.7 mm"),
        (
            Box(40, 5, 10) - Box(24, 5, 6) - Pos(Z=4) * Box(1, 5, 2),
            "needs support at 8.0 mm",
        ),
        (
            Box(2, 5, 4)
            + [Pos(X=0.45 * step, Z=1.9 + 0.2 * step) * Box(2 + 0.9 * step, 5, 0.2) for step in range(1, 20)],
            "needs support at 4.4 mm",
        ),
        (Box(40, 5, 10) - Pos(Z=-1) * Box(20, 5, 8), None),
        (Cone(2, 12, 10.1), None),
    ],
)
def test_what_would_not_print_is_found(solid, fault):
    found = list(printing.faults(Design(), Printed("part", solid, 1, Rot())))
    assert found == ([f"the part {fault}"] if fault else [])


def test_the_house_would_not_print_upside_down(stage):
    house = next(part for part in stage.printed if part.name == "house")
    assert "needs support" in next(printing.faults(Design(), replace(house, on_the_bed=Rot(X=180))))


def test_too_much_plastic_is_found():
    grams = measured.read(ROOT).grams
    assert list(printing.too_heavy(Design(most_grams=600), grams)) == [
        f"the parts weigh {grams:.0f} g, which is over 600"
    ]


def test_the_slicer_weighs_a_thin_plate_as_solid(tmp_path):
    trimesh.creation.box((50, 40, 1)).export(tmp_path / "plate.stl")
    grams, minutes = printing.sliced(Design(), tmp_path / "plate.stl")
    assert grams == pytest.approx(50 * 40 * DENSITY, rel=0.05)
    assert 5 < minutes < 60


def test_the_shipped_files_are_closed_solids_of_the_models_size(stage):
    for part in stage.printed:
        stl = trimesh.load_mesh(ROOT / f"hardware/stl/{part.name}.stl")
        step = import_step(ROOT / f"hardware/step/{part.name}.step")
        assert stl.is_watertight
        assert [stl.volume, step.volume] == pytest.approx([part.solid.volume] * 2, rel=0.01)


def test_the_sums_take_no_less_than_the_real_weights(stage):
    grams = {part.name: part.solid.volume * DENSITY for part in stage.printed}
    assert forces.door_grams(Design()) >= grams["door"]
    assert grams["turntable"] + 2 <= forces.TURNTABLE_GRAMS


def test_the_parts_list_has_every_screw(stage):
    assert len(stage.console.seats()) + 3 * len(stage.module.seats()) == shopping.SCREWS
    assert 3 * len(stage.module.servo_seats()) == shopping.SERVO_SCREWS


@pytest.mark.timeout(600)
def test_parts_with_the_loosest_fits_pass_every_check_and_are_looser(tmp_path):
    fits = ["--running", "0.3", "--snug", "0.4", "--pilot", "0.95", "--slit", "1.5"]
    result = CliRunner().invoke(main, [*fits, "--out", str(tmp_path / "my box")], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    ours, standard = (
        trimesh.load_mesh(folder / "stl/display-bar.stl")
        for folder in (tmp_path / "my box", ROOT / "hardware")
    )
    assert ours.volume < standard.volume
