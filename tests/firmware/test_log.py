"""The log on real littlefs: how much it holds, what happens when it is full, and damage."""

import json
from contextlib import closing

import pytest

from montybox.device import firmware
from montybox.device.pico import Pico
from montybox.device.settings import read_memory
from montybox_fw.drivers.log import SEGMENT_ROUNDS
from montybox_fw.formats import record
from tests.rig.boxes import (
    LOG_ID,
    archived,
    fill_log,
    fill_to_the_brim,
    flashed_pico,
    small_pico,
)
from tests.rig.image import PICO_BLOCKS, PICO_W_BLOCKS
from tests.rig.player import as_seen, play_round, play_rounds

PHOTOS = """
try:
    for number in range(999):
        with open(f"photo{number}", "wb") as file:
            file.write(bytes(4000))
except OSError:
    pass
"""


def fill_with_packed(pico, segments):
    with pico.image.mounted() as littlefs:
        littlefs.makedirs(record.PACKED)
        for index in range(segments):
            name = record.segment_name("L00000bad", 1 + index * SEGMENT_ROUNDS, record.PACKED_SUFFIX)
            with littlefs.open(f"{record.PACKED}/{name}", "wb") as file:
                file.write(bytes(3600))


@pytest.fixture
def full_pico(tmp_path):
    with small_pico(tmp_path / "full") as pico:
        fill_log(pico, segments=2)
        pico.logged = fill_to_the_brim(pico.plug_in())
        yield pico


@pytest.mark.parametrize(("blocks", "promised"), [(PICO_BLOCKS, 150_000), (PICO_W_BLOCKS, 75_000)])
def test_the_log_has_room_for_what_is_promised_and_no_warning_comes_sooner(tmp_path, blocks, promised):
    """Blocks stand in for packed segments here. `make soak` fills the log with real ones."""
    with flashed_pico(tmp_path, blocks) as pico:
        fill_with_packed(pico, promised // SEGMENT_ROUNDS + 1)
        play_round(pico.plug_in().wait_until_ready())
        assert read_memory(pico.image).unlogged[1] == 0
        assert 60 < read_memory(pico.image).percent_full < 80


def test_a_full_box_plays_on_warns_counts_and_overwrites_nothing(full_pico, run, db):
    pico = full_pico
    pico.run_monkey(seed=3, rounds=80)
    pico.run(200)
    logged, unlogged = len(pico.image.rounds()), read_memory(pico.image).unlogged[1]
    assert (logged, unlogged) == (pico.logged, 80)
    assert pico.power_cycle().news() == "Log full: pull!"
    assert pico.lamps() in ([True] * 3, [False] * 3)
    assert "Run `montybox pull`" in run("doctor", "--device", pico.port, exit_code=1).stdout

    result = run("pull", "--device", pico.port, "--json")
    assert json.loads(result.stdout) == {
        "new": logged,
        "total": logged,
        "damaged": 0,
        "unlogged": unlogged,
        "missing": 0,
    }
    assert f"{unlogged} rounds went unlogged" in result.stderr
    assert pico.wait_until_ready().news() == ""

    seen = play_rounds(pico, 3)
    assert pico.image.rounds()[0].seq > 1, "the oldest segment was reclaimed"
    assert as_seen(pico.image.rounds()[-3:]) == seen
    assert json.loads(run("pull", "--device", pico.port, "--json").stdout)["unlogged"] == 0
    assert archived(db) == list(range(1, logged + 4))


@pytest.mark.parametrize("as_source", [False, True])
def test_a_full_box_can_still_be_configured_and_flashed(full_pico, run, monkeypatch, tmp_path, as_source):
    if as_source:
        monkeypatch.setattr(firmware, "_compiled", dict)
    run("config", "--device", full_pico.port, "host=lazy", "language=de")
    run("envelope", tmp_path / "sheet.html", "--rounds", 999, "--device", full_pico.port)
    run("flash", "--device", full_pico.port)
    assert len(full_pico.image.rounds()) == full_pico.logged


def test_a_full_box_whose_reserve_is_taken_can_be_flashed_once_it_is_pulled(full_pico, run):
    full_pico.unplug()
    full_pico.image.replace("photo.jpg", bytes(18 * 4096))
    device = ("--device", full_pico.plug_in().port)
    assert "Pull its plays" in run("flash", *device, exit_code=1).stderr
    run("pull", *device)
    run("flash", *device)


def test_the_box_warns_from_80_percent(tmp_path):
    with flashed_pico(tmp_path, PICO_W_BLOCKS) as pico:
        fill_with_packed(pico, 110)
        play_round(pico.plug_in().wait_until_ready())
        assert any(row.startswith("Log 8") for row in pico.screen())


def test_pulled_segments_stay_while_there_is_room(unplugged, run):
    rounds = fill_log(unplugged, segments=2)
    run("pull", "--device", unplugged.plug_in().port)
    play_round(unplugged.wait_until_ready())
    assert len(unplugged.image.rounds()) == rounds + 1


def test_a_flash_filled_by_other_files_never_stops_the_game_or_a_pull(pico, run, db):
    play_round(pico)
    with closing(Pico(pico.port)) as link:
        link.stop()
        link.run(PHOTOS)
    play_rounds(pico.power_cycle(), 2)
    run("pull", "--device", pico.port)
    assert archived(db) == [1]
    assert "flash is full" in run("flash", "--device", pico.port, exit_code=1).stderr
    play_round(pico.wait_until_ready())


@pytest.mark.parametrize(
    "damage", [lambda text: text[:-9], lambda text: text[:-9] + b"\xff" * 300, lambda _: b""]
)
def test_a_damaged_end_costs_its_own_lines_and_no_number_is_used_twice(unplugged, run, db, damage):
    fill_log(unplugged, rounds=5)
    path = f"log/{LOG_ID}-0000001.csv"
    play_round(unplugged.plug_in().wait_until_ready())
    unplugged.unplug()
    damaged = damage(unplugged.image.read(path))
    unplugged.image.replace(path, damaged)
    seen = play_round(unplugged.plug_in().wait_until_ready())
    pulled = json.loads(run("pull", "--device", unplugged.port, "--json").stdout)
    kept = 5 if damaged else 0
    assert (pulled["new"], pulled["damaged"]) == (kept + 1, int(kept > 0))
    assert archived(db)[-1] > 6
    assert archived(db, "boot")[-1] == 14
    assert archived(db, "car, pick, opened, choice")[-1] == seen


def test_a_damaged_memory_loses_the_tally_and_no_round(pico):
    play_rounds(pico, 2)
    pico.unplug()
    pico.image.replace("memory.txt", pico.image.read("memory.txt").replace(b"1", b"7"))
    play_round(pico.plug_in().wait_until_ready())
    assert [played.seq for played in pico.image.rounds()] == [1, 2, 3]
    assert read_memory(pico.image).score("classic").numbers()[2::2] == [0, 1]


def test_a_boot_and_a_round_cost_no_more_with_a_long_log(tmp_path):
    costs = []
    for segments in (2, 33):
        with flashed_pico(tmp_path) as pico:
            fill_log(pico, segments=segments)
            boot = pico.plug_in().wait_until_ready().done["flash_reads"]
            first = pico.run_monkey(seed=1, rounds=1)["flash_reads"]
            costs.append((boot, pico.run_monkey(seed=2, rounds=100)["flash_reads"] - first))
    assert costs[1] == pytest.approx(costs[0], rel=0.15)
