import pytest

from montybox.device.settings import read_settings
from tests.rig.boxes import configure
from tests.rig.player import STICK, SWITCH, play_round, play_rounds


def use_menu(pico, *buttons):
    pico.press(STICK, SWITCH, ms=2200)
    for button in buttons:
        pico.press(button)
    pico.run(300)


def test_a_choice_made_on_the_box_survives_a_power_cut_and_is_logged(pico):
    use_menu(pico, 1, STICK)
    play_round(pico.power_cycle())
    assert [played.rule for played in pico.image.rounds()] == ["lazy"]


@pytest.mark.parametrize("leave", [lambda pico: pico.press(SWITCH), lambda pico: pico.run(31_000)])
def test_cancelling_or_walking_away_changes_nothing(pico, leave):
    use_menu(pico, 1, 3)
    leave(pico)
    play_round(pico)
    assert pico.screen()[0] == "Classic host"
    assert pico.image.read("settings.json") is None


def test_a_museum_can_lock_the_menu(unplugged):
    configure(unplugged, "menu=off")
    use_menu(unplugged.plug_in().wait_until_ready())
    assert unplugged.screen()[:2] == ["Classic host", "Pick a door"]


def test_the_tally_survives_a_power_cut_and_clears_without_touching_the_log(pico):
    play_rounds(pico, 3)
    pico.power_cycle()
    assert [counts[-2:] for counts in pico.tally()] == ["/1", "/2"]
    use_menu(pico, 2, STICK)
    assert pico.power_cycle().tally() == ["0/0", "0/0"]
    assert len(pico.image.rounds()) == 3


def test_a_mystery_is_kept_until_a_new_one_is_started(unplugged):
    configure(unplugged, "host=mystery")
    mystery = read_settings(unplugged.image).rule()
    pico = unplugged.plug_in().wait_until_ready()
    use_menu(pico, *[1] * 8, 3, STICK)
    assert pico.power_cycle().screen()[0] == "Mystery host"
    pico.send(draws=[0, int(mystery[1:3], 16) ^ 0x80, 0, *range(100)])
    use_menu(pico, 2, 2, STICK)
    renewed = read_settings(pico.image).rule()
    assert renewed != mystery
    assert pico.power_cycle().screen()[0] == "Mystery host"


def test_with_no_display_the_lamps_count_the_games_in_binary(unplugged):
    unplugged.state["display_address"] = 0
    use_menu(unplugged.plug_in().wait_until_ready(), 1, 1, 1, 1)
    assert unplugged.lamps() == [True, False, True]
