"""The lamps in Stick and Switch, and the strip: from `config` to the pins, the feed and `doctor`."""

from contextlib import closing

import pytest

from montybox.actions.check import check
from montybox.actions.user_interface import UserInterface
from montybox.device.pico import Pico
from montybox_fw.drivers.lights import Lights
from montybox_fw.formats.wiring_checks import FEWEST_PIXELS, MOST_PIXELS
from tests.rig.boxes import configure
from tests.rig.player import STICK, SWITCH, finish_round, reach_offer

FITTED = ("choice_lamps=13,14", "strip=15,14")


def drawn(strip):
    """A letter for each pixel: orange, blue or dark."""
    pixels = [strip[start : start + 3] for start in range(0, len(strip), 3)]
    return "".join("o" if red else "b" if blue else "." for _green, red, blue in pixels)


def choice_lamps(pico):
    return pico.circuit.levels[13:15]


def loaded_on_stopping(pico):
    """The names of the modules."""
    with closing(Pico(pico.port)) as link:
        link.stop()
        modules = link.ask("list(sys.modules)", first="import sys")
    return {name.split(".")[-1] for name in modules if name.startswith("montybox_fw")}


def test_they_follow_the_game_and_go_dark_with_it_and_other_boxes_do_not_load_them(pico, run):
    optional = {"lights", "watchdog", "exhibit", "explanations", "menu", "packer", "packing", "prize_signals"}
    pico.run(10_000)
    assert loaded_on_stopping(pico) & {"doors", *optional} == {"doors"}
    run("config", "--device", pico.port, *FITTED)
    pico.wait_until_ready()
    for car, button, bars in (
        (1, STICK, "oooooo........"),
        (2, STICK, "...ooo........"),
        (2, SWITCH, "...ooo..bbbbbb"),
        (3, STICK, "....oo..bbbbbb"),
    ):
        pico.send(draws=[car - 1, 0])
        assert choice_lamps(pico) == [0, 0]
        reach_offer(pico, 1)
        assert choice_lamps(pico) == [1, 1]
        pico.hold(button)
        pico.run(30)
        assert choice_lamps(pico) == [0, 0]
        pico.hold()
        finish_round(pico)
        assert drawn(pico.circuit.strip) == bars

    pico.power_cycle().events.clear()
    pico.run(6000)
    assert [drawn(facts["strip"]) for event, facts in pico.events if event == "pixels"] == [bars] * 2
    reach_offer(pico, 1)
    with closing(Pico(pico.port)) as link:
        while not (status := link.poll_status()):
            pass
    assert status["lights"] == {"choose": True, "bars": [6, 2, 6]}
    assert "lights" in loaded_on_stopping(pico)
    assert (choice_lamps(pico), drawn(pico.circuit.strip)) == ([0, 0], "." * 14)


def test_no_strip_draws_more_than_150_ma_or_lets_its_bars_touch():
    for pixels in range(FEWEST_PIXELS, MOST_PIXELS + 1):
        sent = []
        lights = Lights([], pixels, sent.append)
        for lit in range(1, 2 * lights.full_bar + 1):
            lights.show_bars(lit // 2, lit - lit // 2)
            assert 1 * pixels + 20 * sum(sent[-1]) / 255 <= 150
            seen = drawn(sent[-1])
            assert (len(seen), seen.count("."), "ob" in seen) == (pixels, pixels - lit, False)


class Builder(UserInterface):
    """Answers from the pins. `sides` are the choices that the first and the second of each are really at."""

    def __init__(self, pico, sides):
        self.pico, self.sides = pico, sides

    def choose(self, question, answers):
        strip = drawn(self.pico.circuit.strip)
        if "end to end" in str(question):
            return "yes" if strip == "oooooo..bbbbbb" and "none" not in self.sides else "no"
        lit = [int("o" in strip), int("b" in strip)] if "side" in str(question) else choice_lamps(self.pico)
        return dict(zip([(1, 0), (0, 1)], self.sides, strict=True))[tuple(lit)]


@pytest.mark.parametrize(
    ("sides", "verdict", "advice"),
    [
        (
            ("stick", "switch"),
            "ok",
            ["stick button's lamp works", "switch button's lamp works", "strip works"],
        ),
        (("switch", "stick"), "FAULT", ["on pin 17 (GP13)", "on pin 19 (GP14)", "wrong way round"]),
        (("none", "none"), "FAULT", ["goes to pin 17 (GP13)", "goes to pin 19 (GP14)", "pin 20 (GP15)"]),
    ],
    ids=["sound", "crossed", "dark"],
)
def test_doctor_tries_them(unplugged, sides, verdict, advice):
    configure(unplugged, *FITTED, "lamps=none", "servos=none", "buzzer=none", "i2c=none")
    unplugged.hold(1, 2, 3, 4, 5)  # Doctor does not ask for a press of a button that is stuck.
    findings = []
    check(unplugged.plug_in().port, Builder(unplugged, sides), findings.append, hands_on=True)
    for finding, words in zip(findings[-3:], advice, strict=True):
        assert (finding.verdict, words in str(finding.what)) == (verdict, True), finding
