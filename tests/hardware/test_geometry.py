"""Each check passes the real designs, and names the fault when one dimension is wrong."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from shapely import MultiPoint, box

from hardware import case, checks, motion
from hardware.design import CARD, LASER, Design, Door, Servo
from hardware.draw import faces, laser
from hardware.draw.canvas import place
from hardware.flap import Flap
from hardware.shapes import circle, rings
from hardware.solids import Solid, collide
from montybox_fw.formats import settings
from montybox_fw.games import rules


def with_door(**sizes):
    return Design(door=Door(**sizes))


@pytest.mark.parametrize("design", [*LASER, CARD, Design(thickness=2.5), Design(thickness=5, button=30)])
def test_the_design_has_no_fault(design):
    assert checks.faults(design) == []


@pytest.mark.parametrize(
    ("check", "design", "fault"),
    [
        (checks.clearance, with_door(disc=158), "the disc hits the left side"),
        (checks.clearance, with_door(disc=158), "the disc hits the disc"),
        (checks.clearance, with_door(disc_gap=2), "the disc hits the pane"),
        (checks.clearance, with_door(lamp_drop=78), "the disc hits the lamp"),
        (checks.clearance, with_door(bolts=((-62, -62), (62, -62), (15, 80))), "the thread hits the bolt"),
        (checks.clearance, with_door(shutter_height=80), "the shutter hits the eyelet"),
        (checks.clearance, with_door(shutter_width=71), "the shutter hits the rails"),
        (checks.clearance, with_door(washer=62), "the washer hits the lips"),
        (checks.clearance, with_door(card=2.5), "the shutter is tight in its channel"),
        (checks.clearance, with_door(lip=3), "the shutter can leave its channel"),
        (checks.clearance, with_door(lip_top=20), "the shutter can leave its channel"),
        (checks.clearance, with_door(lip=8), "the lips cover part of the window"),
        (checks.clearance, Design(above_shaft=110), "the top hits the servo plate"),
        (checks.clearance, Design(depth=48), "the back hits the servo"),
        (checks.clearance, Design(button=45), "the front hits the button 1"),
        (checks.clearance, Design(button_depth=60), "the buttons reach the table"),
        (checks.assembly, with_door(lip_top=50), "the shutter cannot be put in past the bolt head"),
        (checks.assembly, with_door(bolt_length=25), "the bolts are too short"),
        (checks.prizes, with_door(slack=7), "the goat is not whole"),
        (checks.prizes, with_door(picture=50), "the car is not whole"),
        (checks.prizes, with_door(turn=30, slack=-20), "the goat shows on the way to the car"),
        (checks.secrecy, with_door(slack=-45), "a closed door shows a picture"),
        (checks.secrecy, with_door(shutter_height=52), "a closed shutter does not cover its window"),
        (checks.secrecy, with_door(turn=55), "lifting a shutter by hand shows a prize"),
        (
            checks.strength,
            with_door(shutter_grams=15),
            "the servo has less than 3 times the torque that it needs",
        ),
        (checks.pulses, with_door(turn=62), "the default pulse misses the goat"),
        (
            checks.pulses,
            Design(servo=Servo(microseconds_per_degree=9)),
            "the clamp lets the shutter reach the eyelet",
        ),
    ],
)
def test_a_wrong_dimension_is_found(check, design, fault):
    assert fault in check(design)


@pytest.mark.parametrize(
    ("name", "value", "fault"),
    [
        ("MAX_PULSE", 2450, "the clamp lets the shutter reach the eyelet"),
        ("MIN_PULSE", 550, "the clamp lets the shutter reach the eyelet"),
        ("MAX_PULSE", 2260, "the clamp leaves no room to calibrate the car"),
        ("DEFAULT_PULSES", settings.DEFAULT_PULSES | {rules.CAR: 2000}, "the default pulse misses the car"),
    ],
)
def test_a_wrong_pulse_in_the_firmware_is_found(monkeypatch, name, value, fault):
    monkeypatch.setattr(settings, name, value)
    assert fault in checks.pulses(Design())


def test_walls_in_the_wrong_order_do_not_go_on(monkeypatch):
    sides_first = dict(
        sorted(case.ASSEMBLY.items(), key=lambda step: not step[0].endswith(("front", "side")))
    )
    monkeypatch.setattr(case, "ASSEMBLY", sides_first)
    assert "the floor cannot slide on past the left side" in checks.assembly(Design())


def as_cut(design, kerf):
    """The walls that a beam of this width leaves when it follows the design's cut file."""
    return {
        name: replace(
            wall, profile=laser.beam_path(wall.profile, design.kerf).buffer(-kerf / 2, join_style="mitre")
        )
        for name, wall in case.walls(design).items()
    }


@pytest.mark.parametrize("design", LASER)
def test_joints_mate_only_with_the_right_kerf(design):
    assert len(case.joints(design)) == 14
    assert list(checks.joints(design, as_cut(design, design.kerf))) == []
    assert "the front hits the floor" in checks.joints(design, as_cut(design, design.kerf - 0.1))
    loose = "the joint between the front and the floor is loose"
    assert loose in checks.joints(design, as_cut(design, design.kerf + 0.1))


@pytest.mark.parametrize(("change", "fault"), [(1, "hits"), (-1, "is loose")])
@pytest.mark.parametrize("design", LASER)
def test_joints_do_not_mate_in_another_thickness(design, change, fault):
    walls = {
        name: replace(wall, span=(wall.span[0], wall.span[1] + change))
        for name, wall in case.walls(design).items()
    }
    assert any(fault in found for found in checks.joints(design, walls))


@pytest.mark.parametrize(
    ("flap", "faults"),
    [
        (Flap(), []),
        (Flap(doorway_width=80), ["a card hits the doorway"]),
        (Flap(lintel=70), ["a card hits the doorway"]),
        (Flap(pitch=112), ["neighbouring cards can meet"]),
        (Flap(setback=50), ["a card does not push the flap over"]),
        (Flap(setback=18, doorway_width=120), ["a card holds the flap open"]),
    ],
)
def test_the_flap_build(flap, faults):
    assert list(checks.flaps(Design(), flap)) == faults


def test_the_motion_gives_the_expected_figures():
    door = Door()
    assert [round(motion.lift(door, angle), 1) for angle in (-70, 0, 70)] == [69.7, 0, 69.7]
    assert round(motion.angle_for(door, motion.lift_to_open(door))) == 13
    assert round(motion.angle_for(door, motion.lift_to_clear(door))) == 61
    assert [round(motion.torque(door, friction)) for friction in (motion.SMOOTH, motion.ROUGH)] == [23, 43]


@pytest.mark.parametrize("prize", motion.PRIZES)
def test_the_printed_disc_brings_each_picture_upright_to_the_window(prize):
    door = Door()
    turned = place(faces.disc(Design()), turn=motion.SIDE[prize] * door.turn)
    upright = points_of(faces.artwork(prize, door.picture))
    assert circle(door.picture).contains(upright)
    in_window = points_of(place(turned, (0, door.window_drop))) & circle(door.window)
    assert in_window.hausdorff_distance(upright) < 0.001


def points_of(drawing):
    return MultiPoint([point for shape in drawing for path in shape.paths for point in path])


@st.composite
def notched_solids(draw):
    """An L-shaped solid on a small grid, with the unit cubes that it fills."""
    axis, start, left, low = (draw(st.integers(0, 2)) for _ in range(4))
    x, y = draw(st.sampled_from([(0, 0), (0, 1), (1, 0), (1, 1)]))
    squares = [(left + i, low + j) for i in (0, 1) for j in (0, 1) if (i, j) != (x, y)]
    profile = box(left, low, left + 2, low + 2) - box(left + x, low + y, left + x + 1, low + y + 1)
    return Solid("", axis, (start, start + 1), profile), {(*at[:axis], start, *at[axis:]) for at in squares}


@given(notched_solids(), notched_solids())
def test_collisions_agree_with_counting_cubes(a, b):
    assert collide(a[0], b[0]) == bool(a[1] & b[1])


def test_an_outline_is_written_alike_however_it_was_computed():
    joined = box(0, 0, 1 + 1e-12, 1) | box(1, 0, 3, 1)
    assert rings(joined) == rings(box(0, 0, 3, 1, ccw=False)) == [((0, 0), (3, 0), (3, 1), (0, 1))]
