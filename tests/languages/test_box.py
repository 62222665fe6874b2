"""The display in another language, on real MicroPython, read back from its pixels."""

import json

import pytest

from montybox_fw.formats import language
from tests.rig.player import STICK, SWITCH, play_round, reach_offer


@pytest.mark.parametrize(
    ("code", "ready", "offer", "menu"),
    [
        ("de", ["Normaler Monty", "Wähle eine Tür"], "Bei 1 bleiben,", "Wechseln: zurück"),
        ("es", ["Monty clásico", "Elige una puerta"], "¿Mantienes la 1", "Cambiar: salir"),
        ("fr", ["Monty normal", "Choisis ta porte"], "Garder la 1 ou", "Réglages"),
    ],
)
def test_the_display_and_its_menu_speak_the_chosen_language(pico, run, code, ready, offer, menu):
    settings = run("config", f"language={code.upper()}", "--device", pico.port, "--json").stdout
    assert json.loads(settings)["language"] == code
    assert pico.power_cycle().screen()[:2] == ready
    pico.press(STICK, SWITCH, ms=2200)
    assert menu in pico.screen()
    pico.press(SWITCH)
    reach_offer(pico, 1)
    assert pico.screen()[0] == offer
    run("config", "language=en", "--device", pico.port)
    assert pico.wait_until_ready().screen()[:2] == ["Classic host", "Pick a door"]


def test_flashing_keeps_the_language_and_renews_its_words(unplugged, run):
    old = language.Language()
    old.code, old.words = "de", {"Classic host": "Alt"}
    unplugged.image.replace(language.FILE, old.text())
    assert unplugged.plug_in().wait_until_ready().screen()[:2] == ["Alt", "Pick a door"]
    run("flash", "--device", unplugged.port)
    assert unplugged.wait_until_ready().screen()[:2] == ["Normaler Monty", "Wähle eine Tür"]


def test_damaged_words_leave_the_box_playing_in_english(unplugged):
    unplugged.image.replace(language.FILE, b'{"words": \xff')
    play_round(unplugged.plug_in().wait_until_ready())
    assert unplugged.screen()[0] == "Classic host"
