"""The log on real littlefs: how much it holds, what happens when it is full, and damage."""

import json
from contextlib import closing

import pytest

from montybox.device import firmware
from montybox.device.pico import Pico
from montybox.device.settings import read_memory
from montybox_fw.drivers.shelf import RESERVED_BYTES, SEGMENT_ROUNDS
from montybox_fw.formats import record
from montybox_fw.formats.memory import Memory
from tests.rig.boxes import (
    BYTECODE_VERSION,
    LOG_ID,
    PACKED_LOG,
    archived,
    configure,
    fill_log,
    fill_segment,
    fill_to_the_brim,
    fill_with_packed,
    flashed_pico,
    let_it_pack,
    small_pico,
)
from tests.rig.image import PICO_BLOCKS, PICO_W_BLOCKS
from tests.rig.player import as_seen, play_round, play_rounds

COUNT_LOOKS = """
from montybox_fw import loop
from montybox_fw.formats import record
parse, looks, played = record.parse_segment_name, [], record.Round("classic", 1)
played.pick, played.opened, played.choice = 2, 3, "switch"
record.parse_segment_name = lambda name: looks.append(1) or parse(name)
def looks_in_a_round():
    looks.clear()
    loop.app.store.keep(played, 0)
    return len(looks)
"""
PHOTOS = """
try:
    for number in range(999):
        with open(f"photo{number}", "wb") as file:
            file.write(bytes(4000))
        print(number)  # The whole takes nearly as long as a link waits for a silent box.
except OSError:
    pass
"""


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
        play_round(let_it_pack(pico.plug_in()))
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


def test_a_full_box_can_still_be_configured_and_flashed(full_pico, run, tmp_path):
    assert sum(map(len, firmware.files_for(BYTECODE_VERSION).values())) < 0.7 * RESERVED_BYTES
    run("config", "--device", full_pico.port, "host=lazy", "language=de")
    run("envelope", tmp_path / "sheet.html", "--rounds", 999, "--device", full_pico.port)
    run("flash", "--device", full_pico.port)
    assert len(full_pico.image.rounds()) == full_pico.logged


@pytest.mark.parametrize("cause", ["a photo in the reserve", "no compiler"])
def test_a_full_box_with_no_room_for_firmware_is_flashed_once_it_is_pulled(tmp_path, run, monkeypatch, cause):
    with small_pico(tmp_path / "full", room=50) as pico:
        fill_log(pico, segments=5)
        fill_to_the_brim(pico.plug_in())
        pico.unplug()
        if cause == "no compiler":
            monkeypatch.setattr(firmware, "_compiled", dict)
        else:
            pico.image.replace("photo.jpg", bytes(18 * 4096))
        device = ("--device", pico.plug_in().port)
        assert "Pull its plays" in run("flash", *device, exit_code=1).stderr
        run("pull", *device)
        run("flash", *device)
        play_round(pico.wait_until_ready())


@pytest.mark.parametrize(("segments", "size"), [(110, 3600), (62, 7000)])
def test_the_box_warns_from_80_percent_unless_it_is_an_exhibit(tmp_path, segments, size):
    with flashed_pico(tmp_path, PICO_W_BLOCKS) as pico:
        fill_with_packed(pico, segments, size)
        assert let_it_pack(pico.plug_in()).news().startswith("Log 8")
        assert len(set(pico.lamps())) == 1, "they blink together"
        pico.unplug()
        configure(pico, "exhibit=on")
        assert "Log" not in " ".join(let_it_pack(pico.plug_in()).screen())
        assert sum(pico.lamps()) == 1, "they chase each other"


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


@pytest.mark.parametrize("is_pulled", [False, True])
def test_no_round_waits_while_a_years_segments_are_looked_at(unplugged, is_pulled):
    """Not even the first after a start, one that starts a segment, or one for which another makes way."""
    segments = 258 if is_pulled else 245
    rounds = fill_segment(unplugged, lacking=2)
    fill_with_packed(unplugged, segments)
    remembered = Memory()
    remembered.written = (LOG_ID, rounds)
    remembered.pulled_packed = {PACKED_LOG: 10**6} if is_pulled else {}
    unplugged.image.replace("memory.txt", remembered.text())
    with closing(Pico(unplugged.plug_in().wait_until_ready().port)) as link:
        link.stop()
        link.run(COUNT_LOOKS)
        assert link.ask("max([looks_in_a_round() for _ in range(600)])") < 10
    assert read_memory(unplugged.image).written == (LOG_ID, rounds + 600)
    assert (len(unplugged.image.sizes(record.PACKED)) < segments) == is_pulled
