"""Each check passes the real designs, and names the fault when one dimension is wrong."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from shapely import MultiPoint, box

from hardware import case, checks, door, motion
from hardware.design import LASER, Design, Door, Servo
from hardware.draw import faces, laser
from hardware.draw.canvas import place
from hardware.flap import Flap
from hardware.shapes import circle, rings
from hardware.solids import Solid, collide
from montybox_fw.formats import wiring
from montybox_fw.games import rules


def with_door(**sizes):
    return Design(door=Door(**sizes))


@pytest.mark.parametrize("design", [*LASER, Design(thickness=2.5), Design(thickness=5, button=30)])
def test_the_design_has_no_fault(design):
    assert checks.faults(design) == []


@pytest.mark.parametrize(
    ("check", "design", "fault"),
    [
        (checks.clearance, with_door(disc=150), "the disc hits the tray wall"),
        (checks.clearance, with_door(disc_gap=3), "the disc hits the lid"),
        (checks.clearance, with_door(disc_gap=4.5), "the screw hits the lid"),
        (checks.clearance, with_door(screw_length=12), "the screw hits the servo"),
        (checks.clearance, with_door(bolts=((-50, -50), (50, 50))), "the disc hits the bolt"),
        (checks.clearance, with_door(size=160), "the left side hits the lid"),
        (checks.clearance, Design(lamp_height=80), "the lamp hits the lid"),
        (checks.clearance, Design(depth=55), "the back hits the servo"),
        (checks.clearance, Design(button=45), "the front hits the button 1"),
        (checks.clearance, Design(button_depth=60), "the buttons reach the table"),
        (checks.assembly, with_door(bolt_length=35), "the bolts are too short"),
        (checks.assembly, Design(servo=Servo(ears=26)), "the servo's ears are not held"),
        (
            checks.assembly,
            Design(breadboard=(83, 10, 90)),
            "the tray cannot be taken out past the breadboard",
        ),
        (checks.back, Design(back_slack=1), "the back cannot swing in"),
        (checks.back, Design(lock_screw=5), "the back lifts out past its screw"),
        (checks.out_of_reach, with_door(window=64), "the lid does not cover the window"),
        (checks.out_of_reach, with_door(gauge_width=6), "a finger fits through the tray or the back"),
        (checks.webs, Design(height=266, finger=28), "the left side has a web under 2.5 mm"),
        (checks.webs, with_door(slot_from=5), "the disc has a web under 2.5 mm"),
        (checks.cutting, Design(height=284), "the front does not fit the laser's bed"),
        (checks.cutting, with_door(disc_gap=-6), "the tray wall has no room for its name"),
        (checks.prizes, with_door(picture=44), "the car is not whole"),
        (checks.prizes, with_door(turn=30), "the goat shows on the way to the car"),
        (checks.prizes, with_door(window=54), "a closed door shows a picture"),
        (checks.prizes, with_door(disc=136), "the disc's edge shows in the window"),
        (checks.pulses, with_door(turn=62), "the default pulse misses the goat"),
        (checks.pulses, with_door(gauge_angle=8), "the gauge may refuse every tooth"),
        (checks.pulses, with_door(gauge_angle=17), "the clamp leaves no room to calibrate"),
        (
            checks.power,
            Design(servo=Servo(torque=30)),
            "the servo has less than 3 times the torque that it needs",
        ),
        (checks.power, Design(port_milliamps=500), "the supply cannot start a servo"),
        (checks.leads, Design(socket_jumper=200), "the lamp's wires are too short"),
        (checks.leads, Design(button_lead=0), "the button's wires are too short"),
    ],
)
def test_a_wrong_dimension_is_found(check, design, fault):
    assert fault in list(check(design))


@pytest.mark.parametrize(
    ("name", "value", "fault"),
    [
        ("MAX_PULSE", 2260, "the clamp leaves no room to calibrate"),
        ("DEFAULT_PULSES", wiring.DEFAULT_PULSES | {rules.CAR: 2000}, "the default pulse misses the car"),
    ],
)
def test_a_wrong_pulse_in_the_firmware_is_found(monkeypatch, name, value, fault):
    monkeypatch.setattr(wiring, name, value)
    assert fault in checks.pulses(Design())


@pytest.mark.parametrize(
    ("name", "value", "fault"),
    [
        ("WIRE_SLOT", (60, 24), "a finger fits through the front, from under the buttons"),
        ("COVER_MARGIN", 2, "the display is not covered"),
    ],
)
def test_an_opening_that_a_child_could_use_is_found(monkeypatch, name, value, fault):
    monkeypatch.setattr(case, name, value)
    assert fault in checks.out_of_reach(Design())


def test_a_tray_that_lacks_a_wall_is_found_open(monkeypatch):
    three = door.tray_walls(Design(thickness=4))[:3]
    monkeypatch.setattr(door, "tray_walls", lambda _: three)
    assert "a tray is open at its side" in checks.out_of_reach(Design(thickness=4))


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
        (Flap(panel=(100, 120)), ["the buttons are crowded on their panel"]),
        (Flap(doorway_width=80), ["a card hits the doorway"]),
        (Flap(carton_depth=350), ["the servo's wires are too short"]),
        (Flap(lintel=70), ["a card hits the doorway"]),
        (Flap(pitch=112), ["neighbouring cards can meet"]),
        (Flap(setback=50), ["a card does not push the flap over"]),
        (Flap(setback=18, doorway_width=120), ["a card holds the flap open"]),
    ],
)
def test_the_flap_build(flap, faults):
    assert list(checks.flaps(Design(), flap)) == faults


@pytest.mark.parametrize("prize", motion.PRIZES)
def test_the_printed_disc_brings_each_picture_upright_to_the_window(prize):
    sizes = Door()
    turned = place(faces.disc(Design()), turn=motion.SIDE[prize] * sizes.turn)
    upright = points_of(faces.artwork(prize, sizes.picture))
    assert circle(sizes.picture).contains(upright)
    in_window = points_of(place(turned, (0, -sizes.window_rise))) & circle(sizes.picture)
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
