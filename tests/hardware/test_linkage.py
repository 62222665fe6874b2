"""The bent link and its forces, against what is known by other ways."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware import forces, linkage
from hardware.design import Design

DESIGN = Design()
servo_angles, openings = st.floats(-89, 89), st.floats(0, DESIGN.module.widest)


def test_a_half_ring_is_as_stiff_as_the_textbook_says(monkeypatch):
    """Pulled along its diameter, it gives by πR³/2EI for each newton."""
    squeezed = abs(linkage.lever_post(DESIGN, 0) - linkage.crank_post(DESIGN, 0))
    radius = (squeezed + 0.01) / 2
    half_ring = radius - radius * np.exp(-1j * np.linspace(0, math.pi, 200))
    monkeypatch.setattr(linkage, "relaxed_line", lambda _: half_ring)
    assert linkage.bent_link(DESIGN, 0, 0).pull == pytest.approx(-0.01 / (math.pi * radius**3 / 2), rel=0.005)


@given(servo_angles, openings)
def test_a_bent_link_joins_its_posts_and_keeps_its_length(servo_angle, opening):
    line = linkage.bent_link(DESIGN, servo_angle, opening).middle_line
    posts = [linkage.lever_post(DESIGN, opening), linkage.crank_post(DESIGN, servo_angle)]
    assert [line[0], line[-1]] == pytest.approx(posts, abs=0.01)
    assert np.abs(np.diff(line)).sum() == pytest.approx(np.abs(np.diff(linkage.relaxed_line(DESIGN))).sum())


@pytest.mark.parametrize(("servo_angle", "opening"), [(70, 5), (-70, 5), (10, 100), (-40, 60)])
def test_the_torques_are_how_the_links_energy_changes(servo_angle, opening):
    def energy(servo_angle, opening):
        link, relaxed = DESIGN.link, np.diff(linkage.relaxed_line(DESIGN))
        bent = np.diff(linkage.bent_link(DESIGN, servo_angle, opening).middle_line)
        bends = np.angle(bent[1:] / bent[:-1] * relaxed[:-1] / relaxed[1:])
        stiffness = (
            DESIGN.plastic.stiffest
            * link.height
            * (link.thickness + DESIGN.tolerance.link_thickness) ** 3
            / 12
        )
        return stiffness / 2 * (bends**2).sum() / np.abs(relaxed).mean()

    load, step = forces.load(DESIGN, servo_angle, opening), math.radians(1)
    by_the_door = (energy(servo_angle, opening + 0.5) - energy(servo_angle, opening - 0.5)) / step
    by_the_servo = (energy(servo_angle + 0.5, opening) - energy(servo_angle - 0.5, opening)) / step
    assert (load.on_door, load.on_servo) == pytest.approx((-by_the_door, abs(by_the_servo)), rel=0.01)


@pytest.mark.parametrize("side", [-1, 1])
def test_a_door_waits_for_the_wrong_prize_to_go_and_then_only_opens(side):
    angles = [linkage.opening(DESIGN, side * angle) for angle in range(90)]
    assert angles == sorted(angles)
    assert (angles[20], angles[-1]) == (0, DESIGN.module.widest)
    assert angles[70] > 100
