import json

import pytest

from montybox.device.changes import parse_changes
from montybox.device.settings import read_settings
from montybox_fw.formats import record
from montybox_fw.games import hosts
from montybox_fw.games.mystery import SUSPECTS, host_behind
from tests.rig.boxes import configure
from tests.rig.player import play_round


@pytest.fixture
def config(run, unplugged):
    return lambda *changes, **options: run("config", "--device", unplugged.port, *changes, **options)


def test_a_change_is_played_at_once_and_survives_a_flash(pico, config, run):
    assert json.loads(config("HOST=Lazy", "sound=no", "--json").stdout)["sound"] == "off"
    assert pico.wait_until_ready().screen()[0] == "Lazy host"
    run("flash", "--device", pico.port)
    assert "host=lazy\nsound=off" in config().stdout
    config("game=bertrand")
    assert pico.wait_until_ready().screen()[0] == "Bertrand's box"
    config("host=angel")
    assert pico.wait_until_ready().screen()[0] == "Angel host"


@pytest.mark.parametrize(
    "words", [["host", "=", "lazy"], ["host=", "lazy"], [" Host = LAZY "], ["host=lazy"] * 2]
)
def test_a_change_may_be_typed_loosely(words):
    assert parse_changes(words) == {"host": "lazy"}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ("lazy", "KEY=VALUE"),
        ("hots=lazy", "Did you mean host?"),
        ("host=biased", "host must be one of classic"),
        ("host=bertrand", "Write game=bertrand"),
        ("host=", "host must be one of"),
        ("host=lazy host=devil", "twice"),
        ("door1_goat=100", "from 650 to 2350"),
        ("door1_goat=" + "9" * 5000, "from 650 to 2350"),
        ("door1_goat=750.5", "whole number"),
        ("mystery=m0001", "mystery=new"),
        ("game=bertrand host=lazy", "has no host"),
        ("mystery=new host=lazy", "another host"),
        ("host=');machine.reset()#", "host must be one of"),
    ],
)
def test_a_bad_change_is_refused_before_any_box_is_sought(run, changes, words):
    assert words in run("config", "--device", "absent", *changes.split(), exit_code=2).stderr


def test_a_door_that_would_not_close_is_refused_and_the_game_goes_on(pico, config):
    assert "between" in config("door1_closed=2300", exit_code=2).stderr
    assert pico.image.read("settings.json") is None
    play_round(pico.wait_until_ready())


def test_clearing_the_tally_keeps_the_log(pico, config):
    play_round(pico)
    config("tally=clear")
    assert pico.wait_until_ready().tally() == ["0/0", "0/0"]
    assert len(pico.image.rounds()) == 1


def test_damaged_settings_fall_back_are_reported_and_can_be_repaired(unplugged, config, run):
    unplugged.image.replace("settings.json", b'{"version": 1, "host": "lazy", "door1_goat": 99999}')
    play_round(unplugged.plug_in().wait_until_ready())
    assert (unplugged.screen()[0], unplugged.news()) == ("Lazy host", "Settings damaged")
    for command in ("config", "pull"):
        assert "door1_goat must be" in run(command, "--device", unplugged.port).stderr
    config("sound=on")
    assert (config().stderr, unplugged.wait_until_ready().news()) == ("", "")


@pytest.mark.parametrize(
    ("name", "content"), [("settings.json", '{"version": 2}'), ("memory.txt", record.seal('{"version": 2}'))]
)
@pytest.mark.parametrize("command", [["flash"], ["pull"], ["config", "host=lazy"]])
def test_files_of_a_newer_version_are_refused_untouched(unplugged, run, name, content, command):
    unplugged.image.replace(name, content.encode())
    before = unplugged.image.path.read_bytes()
    assert "newer Montybox" in run(*command, "--device", unplugged.plug_in().port, exit_code=1).stderr
    assert unplugged.image.path.read_bytes() == before


def test_nothing_names_the_mystery_host_until_it_is_revealed(pico, config, run, tmp_path):
    said = config("host=mystery").output
    mystery = read_settings(pico.image).rule()
    pico.wait_until_ready().run_monkey(seed=1, rounds=12)
    said += config("host=mystery", "--json").output + run("pull", "--device", pico.port).output
    said += run("doctor", "--device", pico.port).output
    run("export", tmp_path / "plays.csv")
    stored = [content for path, content in pico.image.everything().items() if not path.startswith("montybox")]
    everything = said + b"".join(stored).decode() + (tmp_path / "plays.csv").read_text()
    assert not any(host in everything for host in SUSPECTS)
    assert {played.rule for played in pico.image.rounds()} == {mystery}
    assert json.loads(run("report", "--json").stdout)["groups"][0]["host"] not in hosts.NAMES
    assert host_behind(mystery) in run("report", "--reveal", "--json").stdout
    assert (
        len({json.loads(config("mystery=new", "--json").stdout)["mystery"] for _ in range(2)} | {mystery}) > 1
    )


def test_a_damaged_mystery_is_reported_rather_than_quietly_replaced(unplugged, config):
    unplugged.image.replace("settings.json", b'{"version": 1, "host": "mystery", "mystery": "?"}')
    screen = unplugged.plug_in().wait_until_ready().screen()
    assert (screen[0], screen[3]) == ("Mystery host", "Settings damaged")
    assert "mystery is not" in config().stderr


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace(b"\n}", b",\n}"),
        lambda text: text.replace(b",", b""),
        lambda text: text.decode().encode("utf-16"),
        lambda text: text.rstrip(b"}\n"),
    ],
)
def test_the_box_and_the_pc_read_hand_edited_settings_alike_and_nothing_is_wiped(unplugged, config, resave):
    configure(unplugged, "host=lazy", "door1_car=2200")
    unplugged.image.replace("settings.json", resave(unplugged.image.read("settings.json")))
    assert unplugged.plug_in().wait_until_ready().screen()[0] == "Lazy host"
    assert (
        "host=lazy\nsound=off\nmenu=on\nremote=on\nwait=1min\ndisplay=auto\nexhibit=off\ndoor1_closed=1500\ndoor1_goat=750\ndoor1_car=2200"
        in config("sound=off").stdout
    )


def test_a_box_is_named_in_every_archives_report(pico, config, run, tmp_path):
    play_round(pico)
    assert "name=Room 4 <b>Süd" in config("name = Room 4 <b>Süd", "sound=off").stdout
    for db in (tmp_path / "a.sqlite", tmp_path / "b.sqlite"):
        assert 'from box "Room 4 <b>Süd"' in run("pull", "--device", pico.port, "--db", db).stdout
        assert "Box: Room 4 <b>Süd (2a2c)" in run("report", db, "--box", "room 4 <b>süd").stdout
