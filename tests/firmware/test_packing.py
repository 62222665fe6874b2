"""Packed segments: their format, the box that packs them, and the commands that read them."""

import json
import random
from contextlib import closing
from itertools import islice, pairwise
from pathlib import Path

import pytest

from montybox.archive.box.unpacking import unpack
from montybox.device import firmware
from montybox.device.pico import Pico
from montybox.device.settings import read_memory
from montybox_fw.drivers.shelf import BLOCK_BYTES, RESERVED_BYTES, SEGMENT_ROUNDS
from montybox_fw.formats import packing, record
from tests.rig import pins
from tests.rig.boxes import (
    LOG_ID,
    archived,
    fill_log,
    fill_to_the_brim,
    install_release,
    let_it_pack,
    long_round,
    small_pico,
)
from tests.rig.paths import FIXTURES
from tests.rig.player import STICK, finish_round, open_doors, play_round, wait_for
from tests.rig.visitors import visitors

SAMPLE = FIXTURES / "packed-v1"
FIRST = f"{LOG_ID}-0000001"
HEADER = record.header("B1", LOG_ID).encode()
RELEASE_FILLS_ITS_LOG = """
from montybox_fw import loop
from montybox_fw.formats.record import Round
store, played = loop.app.store, Round("ignorant", 1)
played.pick, played.opened, played.choice = 2, 3, "switch"
while not store.memory.unlogged[1]:
    store.keep(played, 0)
"""


def pack(text):
    packer = packing.Packer()
    return packing.HEADER + b"".join(map(packer.pack, text.splitlines(keepends=True))) + packer.end()


def text_of(rounds):
    return HEADER + "".join(record.encode(played) + "\n" for played in rounds).encode()


def odd_text():
    """Every kind of line, and numbers on both sides of what four bytes can hold."""
    chance, rounds = random.Random(1), [long_round(seq) for seq in range(1, 151)]
    for before, played in pairwise(rounds):
        gap = chance.choice([9] * 9 + [-1, 0, 511, 512, 65_535, 65_536])
        drift = chance.choice([0] * 12 + [-86_400, -5, -4, 3, 4])
        played.uptime, played.utc = before.uptime + gap, before.utc + gap + drift
        played.tenths = chance.choice([0, 45, 45, 1023, 1024])
    for played in rounds[20:30]:
        played.utc = 0
    for played in rounds[40:50]:
        played.rule = "Großmutter"
    for played in rounds[60:70]:
        played.rule, played.opened, played.mixed, played.first = "bertrand", 0, 2, "goat"
    lines = text_of(rounds[:80] + rounds[81:]).splitlines(keepends=True)
    lines[100] = lines[100].replace(b"switch", b"stick")
    lines[110] = lines[110].replace(b"ignorant", b"\xff\x00")
    lines[120] = lines[120][:-1]
    return b"".join(lines)[:-9]


def finished(pico):
    return [*pico.image.sizes(record.PACKED), *pico.image.sizes(record.SHELF)]


def reported(run, path):
    result = run("report", path, "--json")
    return sum(group["rounds"] for group in json.loads(result.stdout)["groups"]), result.stderr


@pytest.mark.parametrize(("rule", "is_dated"), [("classic", True), ("bertrand", True), ("classic", False)])
def test_a_museums_segment_packs_into_one_block(rule, is_dated):
    text = text_of(islice(visitors(rule, is_dated=is_dated), SEGMENT_ROUNDS))
    assert len(pack(text)) < BLOCK_BYTES - 400
    assert unpack(pack(text)) == text


def test_the_first_version_still_opens_and_any_damage_to_it_is_noticed():
    packed = (SAMPLE / f"{FIRST}.bin").read_bytes()
    assert unpack(packed) == (SAMPLE / f"{FIRST}.csv").read_bytes()
    for at in range(len(packed)):
        for damaged in (packed[:at], packed[:at] + bytes([packed[at] ^ 1 << at % 8]) + packed[at + 1 :]):
            with pytest.raises(ValueError, match="checksum"):
                unpack(damaged)


def test_the_first_version_still_means_every_play_that_it_can_hold():
    """A round's checksum is made afresh when it is unpacked, so a changed code would pass unnoticed."""
    text = (SAMPLE / "every-play.csv").read_bytes()
    assert unpack((SAMPLE / "every-play.bin").read_bytes()) == text
    assert len(pack(text)) < 5 * text.count(b"\n")


def test_a_packed_file_reports_as_its_text_does_and_a_newer_one_is_refused(run, tmp_path):
    plain, packed = tmp_path / f"{FIRST}.csv", tmp_path / f"{FIRST}.bin"
    text = odd_text().replace(b"\xff", b"?")  # It would hide that the file is in UTF-8.
    plain.write_bytes(text)
    packed.write_bytes(pack(text))
    from_text, from_packed = (run("report", path).output for path in (plain, packed))
    assert "damaged" in from_text
    assert from_packed.replace(".bin", ".csv").split() == from_text.split()
    assert reported(run, packed.rename(tmp_path / "renamed"))[0] == 145

    packed.write_bytes(record.seal(f"{packing.MAGIC},2").encode() + b"\nanything")
    assert "newer Montybox" in run("report", packed, exit_code=1).stderr


def precompile_release(pico):
    """As its own `flash` did. As source, it would free far more room than the update takes."""
    files = pico.image.everything()
    modules = {
        path.removeprefix("montybox_fw/").replace(".py", ".mpy"): firmware.bytecode(path, text)
        for path, text in files.items()
        if path.startswith("montybox_fw/")
    }
    pico.image.remove("montybox_fw")
    pico.image.replace("montybox_fw/__init__.mpy", modules.pop("packed.mpy"))
    pico.image.replace(f"montybox_fw/{firmware.PACK}", firmware._pack(modules))


def test_a_box_that_a_release_filled_makes_room_and_loses_nothing(tmp_path, run):
    with small_pico(tmp_path / "full", room=100) as pico:
        precompile_release(install_release(pico, "b5a7002"))
        fill_log(pico, segments=12)
        with closing(Pico(pico.plug_in().wait_until_ready().port)) as link:
            link.stop()
            link.run(RELEASE_FILLS_ITS_LOG)
        logged = [vars(played) for played in pico.image.rounds()]
        run("flash", "--device", pico.port)
        assert read_memory(pico.image).percent_full == 100
        let_it_pack(let_it_pack(pico))
        assert read_memory(pico.image).percent_full < 30
        assert max(pico.image.sizes(record.PACKED)) < min(pico.image.sizes(record.SHELF)), "the oldest first"
        assert pico.image.free_bytes() > RESERVED_BYTES
        play_round(pico)
        assert [vars(played) for played in pico.image.rounds()[:-1]] == logged
        assert read_memory(pico.image).unlogged[1] == 1


def test_odd_lines_are_packed_copied_pulled_and_then_make_way(tmp_path, run, db):
    with small_pico(tmp_path / "small") as pico:
        rounds = fill_log(pico, rounds=1200)
        odd = odd_text().replace(HEADER, record.header("B" + pico.circuit.serial_number, LOG_ID).encode())
        odd += b"\n" + random.Random(1).randbytes(5000).replace(b"\n", b"").replace(b"\r", b"")
        pico.image.replace(f"{record.SHELF}/{FIRST}.csv", odd)
        pulled = json.loads(run("pull", "--device", pico.plug_in().port, "--json").stdout)
        pico.unplug()
        pico.image.remove("memory.txt")  # So the box does not know that it was pulled.
        let_it_pack(pico.plug_in())
        first, second = (f"{record.PACKED}/{name}" for name in sorted(pico.image.sizes(record.PACKED)))
        assert unpack(pico.image.read(first)) == odd
        assert not pico.image.sizes(record.SHELF)

        again = json.loads(run("pull", "--device", pico.port, "--json").stdout)
        assert (pulled["damaged"], again) == (5, pulled | {"new": 0, "damaged": 0})
        assert "more fit" in run("doctor", "--device", pico.port).stdout

        pico.unplug()
        pico.image.kill_block(second, 0)
        for path, content in pico.image.everything().items():
            (tmp_path / "copy" / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "copy" / path).write_bytes(content)
        (tmp_path / "copy" / record.HALF_PACKED).write_bytes(packing.HEADER)
        result = run("pull", "--device", pico.plug_in().port, "--db", tmp_path / "other.sqlite", "--json")
        lost = json.loads(result.stdout)
        count, warnings = reported(run, tmp_path / "copy" / "log")
        assert count == lost["total"] == rounds - lost["missing"] < pulled["total"]
        for said in (warnings, result.stderr):
            assert (said.count("a packed part of the log"), Path(second).name in said) == (1, True)

        fill_to_the_brim(pico.wait_until_ready())
        assert not pico.image.sizes(record.PACKED)
        assert archived(db)[-1] == rounds


def test_packing_waits_for_a_quiet_spell_and_no_press_or_ctrl_c_disturbs_it(tmp_path):
    with small_pico(tmp_path) as pico:
        rounds = fill_log(pico, rounds=600)
        pico.plug_in().run(4500)
        for _ in range(3):
            pico.press(STICK)
            pico.run(4000)
        assert not pico.image.sizes(record.PACKED)
        pico.run(2000)  # It is part of the way through.
        play_round(pico)
        assert not pico.image.sizes(record.PACKED)
        pico.send(ctrl_c_in_write=3, run_ms=30_000)
        pico.wait_until(lambda: not pico.running)
        let_it_pack(pico.power_cycle())
        assert finished(pico) == [f"{FIRST}.bin"]
        assert [played.seq for played in pico.image.rounds()] == list(range(1, rounds + 2))


def test_a_tap_that_is_over_before_the_flash_is_written_still_picks_its_door(tmp_path):
    with small_pico(tmp_path) as pico:
        fill_log(pico, rounds=600)
        pico.plug_in().send(tap_in_write=pins.BUTTONS[1])
        wait_for(pico, lambda: open_doors(pico), within_ms=20_000, step_ms=500)
        pico.press(STICK)
        finish_round(pico)
        assert pico.image.rounds()[-1].pick == 2


def test_a_packed_segment_of_other_rounds_is_neither_replaced_nor_reused_unpulled(tmp_path):
    """A backup was copied back, and then an older Montybox pulled the box, which saw no packed file."""
    with small_pico(tmp_path) as pico:
        fill_log(pico, rounds=600)
        pico.image.replace(f"{record.PACKED}/{FIRST}.bin", pack(odd_text()))
        before = pico.image.everything()
        let_it_pack(pico.plug_in()).unplug()
        assert pico.image.everything() | {"memory.txt": b""} == before | {"memory.txt": b""}

        remembered = read_memory(pico.image)
        remembered.pulled = (LOG_ID, 1)
        pico.image.replace("memory.txt", remembered.text())
        fill_to_the_brim(pico.plug_in())
        assert [name for name in finished(pico) if FIRST in name] == [f"{FIRST}.bin"]
