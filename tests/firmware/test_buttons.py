from bisect import bisect

from hypothesis import example, given
from hypothesis import strategies as st

from montybox_fw.app import STEP_MS
from montybox_fw.drivers.buttons import Buttons

DOWN_AT_US, UP_AT_US = 100_000, 200_000


def presses(edges_us, phase_us):
    """Sample a contact that changes at each of these times."""
    down = set()
    buttons, count = Buttons(down.__contains__), 0
    for now_us in range(phase_us, 400_000, STEP_MS * 1000):
        down.clear()
        if bisect(sorted(edges_us), now_us) % 2:
            down.add(1)
        count += buttons.step(STEP_MS)
    return count


def bounces(within_us):
    return st.lists(st.integers(0, within_us), min_size=31, max_size=31)


@given(bounces(6000), bounces(6000) | bounces(25_000), st.integers(0, STEP_MS * 1000))
@example([0], [0, 7000, 22_000], 0)
def test_a_press_that_bounces_30_times_each_way_is_one_press(going_down, coming_up, phase_us):
    edges = [DOWN_AT_US + us for us in going_down] + [UP_AT_US + us for us in coming_up]
    assert presses(edges, phase_us) == 1


@given(st.integers(0, STEP_MS * 1000))
def test_two_quick_presses_are_two(phase_us):
    assert presses([100_000, 130_000, 180_000, 210_000], phase_us) == 2
