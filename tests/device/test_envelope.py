"""The sealed envelope, from the command to the report."""

import json
import re
from contextlib import closing

import pytest

from montybox.actions.envelope import draw_envelope, put_envelope
from montybox.archive.box.folder_flash import FolderFlash
from montybox.device.changes import apply_changes, parse_changes
from montybox.device.pico import Pico
from montybox.device.settings import read_envelope
from montybox.virtual.box import VirtualBox, folder_for
from montybox_fw.formats import envelope, record
from tests.rig.player import STICK, play_round, play_rounds, reach_offer, wait_until_closed
from tests.rig.terminal import Terminal


@pytest.fixture
def seal(run, tmp_path):
    def seal(device, rounds):
        result = run("envelope", tmp_path / "sheet.html", "--rounds", rounds, "--device", device, "--json")
        return json.loads(result.stdout)["cars"]

    return seal


def listed(run, *arguments):
    return [each["cars"] for each in json.loads(run("report", "--json", *arguments).stdout)["envelopes"]]


def test_numbers_and_cars_stay_in_step_whatever_happens_to_a_round(pico, seal, pull, run, tmp_path):
    cars = seal(pico.port, 6)
    sheet = (tmp_path / "sheet.html").read_text()
    assert list(map(int, re.findall(r">(\d)</td>", sheet))) == cars
    assert pico.wait_until_ready().news() == "Envelope 1/6"
    seen = [play_round(pico).car]

    reach_offer(pico, 1)
    assert "Envelope 2/6" in pico.screen()
    pico.state["shortest_sleep_ms"] = 20
    pico.run(61_000)  # The player walks away.
    wait_until_closed(pico)

    reach_offer(pico, 1)
    assert pico.power_cycle().news() == "Envelope 4/6"
    reach_offer(pico, 1)
    pull(pico)
    assert pico.wait_until_ready().news() == "Envelope 5/6"
    seen += [each.car for each in play_rounds(pico, 2)]
    assert seen == [cars[0], *cars[4:]]

    assert pico.power_cycle().news() == "Envelope used up"
    play_round(pico)
    assert pico.news() == ""
    assert pull(pico)["total"] == 5
    assert listed(run) == [[*cars[:2], None, None, *cars[4:]]]
    assert re.search(
        r"Car behind door +{} +{} +- +- +{} +{}".format(*cars[:2], *cars[4:]), run("report").stdout
    )

    run("backup", tmp_path / "backup.sqlite")
    run("import", tmp_path / "backup.sqlite", "--db", tmp_path / "other.sqlite")
    assert listed(run, "--db", tmp_path / "other.sqlite") == listed(run)


def test_nothing_that_a_player_can_see_depends_on_the_cars_to_come(unplugged):
    image, sights = unplugged.image.path.read_bytes(), []
    for cars in ("1111", "1232"):
        unplugged.unplug()
        unplugged.image.path.write_bytes(image)
        drawn = envelope.Envelope()
        drawn.id, drawn.cars = "000001", cars
        put_envelope(unplugged.image, drawn)
        pico = unplugged.plug_in().wait_until_ready()
        play_round(pico, 2)
        with closing(Pico(pico.port)) as link:
            while not (status := link.poll_status()):
                pass
        sights.append((pico.done["pixels"], status | {"log": ""}))
    assert sights[0] == sights[1]


def test_only_json_prints_the_cars(pico, run, tmp_path):
    output = run("envelope", tmp_path / "sheet.html", "--device", pico.port).output.replace(str(tmp_path), "")
    held = read_envelope(pico.image)
    assert re.findall(r"\d+", output) == [held.id, "30"]


def test_a_second_envelope_keeps_the_first_ones_unpulled_rounds(pico, seal, pull, run):
    first = seal(pico.port, 3)
    play_round(pico.wait_until_ready())
    second = seal(pico.port, 2)
    play_round(pico.wait_until_ready())
    run("config", "envelope=cancel", "--device", pico.port)
    play_round(pico.wait_until_ready())
    pull(pico)
    assert listed(run) == [first[:1], second[:1]]


def test_it_works_on_the_virtual_box_and_waits_through_bertrands_box(seal, run, db):
    cars, box = seal("virtual", 12), VirtualBox(folder_for(db), step_ms=20)
    box.run(1000)
    seen = play_rounds(box, 6)
    for change in ("game=bertrand", "host=classic"):
        apply_changes(box.files, parse_changes([change]))
        box.restart()
        box.run(1000)
        if change == "game=bertrand":
            for button in (1, STICK):
                box.press(button)
                box.run(5000)
    seen += play_rounds(box, 6)
    assert box.archive_plays(db).new == 13
    assert listed(run) == [[each.car for each in seen]] == [cars]


def test_every_door_is_as_likely():
    cars = "".join(draw_envelope(999).cars for _ in range(10))
    assert all(abs(cars.count(door) - 3330) < 300 for door in "123")  # over six standard deviations


@pytest.mark.parametrize("rounds", ["0", "1000", "ten"])
def test_a_bad_number_of_rounds_is_refused(run, tmp_path, rounds):
    assert "--rounds must be" in run("envelope", tmp_path / "a.html", "--rounds", rounds, exit_code=2).output


def test_a_newer_envelope_is_refused_with_no_sheet(unplugged, run, tmp_path):
    newer = record.seal(json.dumps({"version": 2, "cars": "111"})).encode()
    unplugged.image.replace(envelope.FILE, newer)
    command = ("envelope", tmp_path / "sheet.html", "--device", unplugged.port)
    play_round(unplugged.plug_in().wait_until_ready())
    assert "from a newer Montybox" in run(*command, exit_code=1).output
    assert (unplugged.image.read(envelope.FILE), list(tmp_path.glob("*.html"))) == (newer, [])


def test_a_terminal_asks_before_it_replaces_an_envelope(seal, db, tmp_path):
    cars = seal("virtual", 5)
    with Terminal("envelope", tmp_path / "second.html", "--device", "virtual") as terminal:
        terminal.answer("is not used up. Replace it?", "n")
        assert terminal.exit_code() == 1
    assert list(map(int, read_envelope(FolderFlash(folder_for(db))).cars)) == cars
    assert not (tmp_path / "second.html").exists()
