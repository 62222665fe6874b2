"""Cut the power at every flash operation of a scenario, and check what is left.

Each scenario runs once on real littlefs while its erases and writes are recorded. A cut point is the flash
as it stood before one of them, or with that one torn.
"""

import random
import re
import shutil
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

from montybox.actions.envelope import put_envelope
from montybox.archive.box.lesson import tell_of_lesson
from montybox.archive.box.log import BoxLog
from montybox.archive.collect import collect
from montybox.archive.database import open_archive
from montybox.archive.envelopes import SEALED
from montybox.archive.lessons import Lesson
from montybox.device import firmware
from montybox.device.settings import read_memory, read_settings
from montybox.device.visit import visit
from montybox_fw.formats.envelope import Envelope
from tests.rig import pins
from tests.rig.boxes import (
    BYTECODE_VERSION,
    SMALL_ROOM,
    archived,
    command,
    configure,
    fill_log,
    fill_segment,
    fill_to_the_brim,
    let_it_pack,
    small_pico,
)
from tests.rig.image import BLOCK_BYTES
from tests.rig.pico import EmulatedPico
from tests.rig.player import STICK, SWITCH, play_round, play_rounds

TEARS = ("not begun", "half done", "random bits")
SEALED_CARS = "12312312"
LESSON_NAMES, ROUNDS_A_LESSON = ("7A", "7B"), 3
OLD_MARK = b"# the old firmware\n"


@dataclass
class Recording:
    name: str
    image: bytes
    archive: Path  # as it stood at the start
    rounds_before: int
    seen: list
    writes: list  # address, content, how many results had begun to show, and in how many rounds a door had
    settings: list  # before and after

    def cut_points(self):
        return [(index, tear) for index in range(len(self.writes)) for tear in TEARS]


def rounds(pico, db, count):
    yield
    return play_rounds(pico, count)


def envelope(pico, db, count):
    drawn = Envelope()
    drawn.id, drawn.cars = "000001", SEALED_CARS
    put_envelope(pico.image, drawn)
    yield
    return play_rounds(pico, min(count, len(SEALED_CARS) + 1))


def lesson(pico, db, count):
    """It is told of one lesson and then of the next, each with rounds."""
    yield
    seen = []
    for name in LESSON_NAMES:
        with visit(pico.port) as box:
            tell_of_lesson(box.log, Lesson(name, name, 0, 0), box.clocks()[0])
        seen += play_rounds(pico.wait_until_ready(), ROUNDS_A_LESSON)
    return seen


def segment_change(pico, db, count):
    fill_segment(pico, lacking=1)
    yield
    seen = play_rounds(pico, min(count, 8))
    assert len(BoxLog(pico.image).growing()) == len(pico.image.sizes("log/old")) == 1
    return seen


def reclaiming(pico, db, count):
    fill_log(pico, segments=2)
    fill_to_the_brim(pico.plug_in())
    command("pull", "--device", pico.port, "--db", db)
    oldest = min(pico.image.sizes("log/old"))
    yield
    seen = play_rounds(pico, min(count, 8))
    assert oldest not in pico.image.sizes("log/old")
    return seen


def packing(pico, db, count):
    """Two segments are packed, with a round played in the middle of the first."""
    fill_log(pico, rounds=1200)
    yield
    pico.run(5000)
    seen = play_rounds(pico, 1)
    let_it_pack(pico)
    assert (len(pico.image.sizes("log/packed")), pico.image.sizes("log/old")) == (2, {})
    return seen


def settings_by_menu(pico, db, count):
    configure(pico, "door1_closed=1500", "door2_closed=1500", "sound=off")
    yield
    pico.press(STICK, SWITCH, ms=2200)
    for button in (1, 2, 3, STICK):
        pico.press(button)
    return []


def settings_by_command(pico, db, count):
    configure(pico, "sound=off")
    yield
    command("config", "--device", pico.port, "host=lazy", "menu=off", "tally=clear")
    return []


def pulling(pico, db, count):
    fill_log(pico, rounds=700)
    yield
    command("pull", "--device", pico.port, "--db", db)
    return []


def flashing(pico, db, count):
    with pico.image.mounted() as littlefs:
        littlefs.remove("montybox_fw", recursive=True)
    for path, text in firmware.sources().items():
        pico.image.replace(f"montybox_fw/{path}", OLD_MARK + text)
    fill_log(pico, rounds=30)
    configure(pico, "sound=off")
    yield
    with chdir(db.parent):  # The old firmware is saved there.
        command("flash", "--device", pico.port)
    return []


# Each prepares a Pico, yields, and then does what is to be cut short.
SCENARIOS = (
    rounds,
    envelope,
    lesson,
    segment_change,
    reclaiming,
    packing,
    settings_by_menu,
    settings_by_command,
    pulling,
    flashing,
)
AMPLE_ROOM, ROOM_FOR = 160, {reclaiming: SMALL_ROOM, packing: SMALL_ROOM + 10}


def record(scenario, folder, count):
    db = folder / "before.sqlite"
    room = ROOM_FOR.get(scenario, AMPLE_ROOM)
    with small_pico(folder / "recorded", room) as pico, open_archive(db, create=True):
        steps = scenario(pico, db, count)
        next(steps)
        pico.unplug()
        image, settings = pico.image.path.read_bytes(), [read_settings(pico.image).values]
        rounds_before = max([played.seq for played in pico.image.rounds()], default=0)
        pico.state["journals"] = True
        pico.events.clear()
        pico.plug_in().wait_until_ready()
        try:
            next(steps)
        except StopIteration as end:
            seen = end.value
        pico.unplug()
        settings.append(read_settings(pico.image).values)
        recording = Recording(
            scenario.__name__, image, db, rounds_before, seen, _writes(pico.events), settings
        )
        assert _flash_at(recording, len(recording.writes), TEARS[0]) == pico.image.path.read_bytes()
    return recording


def check_cut(recording, index, tear, folder):
    with EmulatedPico(folder / "cut", len(recording.image) // BLOCK_BYTES) as pico:
        pico.image.path.write_bytes(_flash_at(recording, index, tear))
        envelope_row = pico.plug_in().wait_until_ready().news()
        new_round = play_round(pico)
        if recording.name == "packing":
            assert not let_it_pack(pico).image.sizes("log/old"), "packing did not go on"
        pico.unplug()
        files = pico.image.everything()
        assert "crashes.txt" not in files
        assert read_settings(pico.image).values in recording.settings
        assert read_settings(pico.image).faults == []
        _assert_firmware_is_whole(files)

        db = Path(shutil.copy(recording.archive, folder / "after.sqlite"))
        assert read_memory(pico.image).pulled[1] <= len(archived(db))
        with open_archive(db) as archive:
            box = "B" + pico.circuit.serial_number
            stored, again = (collect(BoxLog(pico.image, box), archive) for _ in range(2))
            sealed = SEALED.select(archive)
    assert (stored.damaged, stored.unlogged, again.new) == (0, 0, 0)
    assert archived(db) == list(range(1, stored.total + 1))
    *survivors, last = archived(db, "car, pick, opened, choice")[recording.rounds_before :]
    assert (survivors, last) == (recording.seen[: len(survivors)], new_round)
    assert len(survivors) >= recording.writes[index][2], "a result was shown and then lost"
    if recording.name == "lesson":
        _assert_no_name_is_wrong(archived(db, "label"), recording.writes[index][2])
    if recording.name == "envelope":
        _assert_envelope_is_in_step(
            envelope_row, new_round, sealed, archived(db, "car"), recording.writes[index][3]
        )


def _assert_no_name_is_wrong(labels, shown):
    *before_the_cut, after_the_cut = labels
    played = [name for name in LESSON_NAMES for _ in range(ROUNDS_A_LESSON)]
    assert before_the_cut[:shown] == played[:shown], "a round that was shown has lost its class"
    assert all(label in (name, "") for label, name in zip(before_the_cut, played, strict=False))
    assert after_the_cut == "", "a name was guessed"


def _assert_envelope_is_in_step(row, new_round, sealed, logged_cars, partly_shown):
    assert all(logged_cars[each.seq - 1] == int(SEALED_CARS[each.number - 1]) for each in sealed)
    if number := re.fullmatch(r"Envelope (\d)/8", row):
        assert int(number[1]) > partly_shown, "a car that was partly shown was played again"
        assert (int(number[1]), len(logged_cars)) in [(each.number, each.seq) for each in sealed]
        assert new_round.car == int(SEALED_CARS[int(number[1]) - 1])
    else:
        assert partly_shown >= len(SEALED_CARS) - 1, "the envelope was lost"


def _assert_firmware_is_whole(files):
    old = {path: OLD_MARK + text for path, text in firmware.sources().items()}
    for folder in ("montybox_fw/", "lib/montybox_fw/"):
        if held := {
            path.removeprefix(folder): content for path, content in files.items() if path.startswith(folder)
        }:
            assert held in (old, firmware.files_for(BYTECODE_VERSION)), "old and new are mixed"
            return
    raise AssertionError("no firmware")


def _writes(events):
    writes, begun, shown, ajar = [], 0, 0, 0
    for event, facts in events:
        if facts:
            before, ajar = ajar, sum(facts["last_pulse_us"][gpio] not in (0, 1500) for gpio in pins.SERVOS)
            begun += before < 1 <= ajar
            shown += before < 2 <= ajar  # The host's door is open, and a second one has begun to move.
        if event == "write":
            writes.append((facts["address"], bytes.fromhex(facts["content"]), shown, begun))
    return writes


def _flash_at(recording, index, tear):
    flash = bytearray(recording.image)
    for address, content, *_ in recording.writes[:index]:
        flash[address : address + len(content)] = content
    if tear != TEARS[0]:
        address, content, *_ = recording.writes[index]
        noise, size = random.Random(index), len(content)
        done = (
            noise.randbytes(size)
            if tear == TEARS[2]
            else (b"\xff" * noise.randrange(1, size)).ljust(size, b"\0")
        )
        old, new, changed = (
            int.from_bytes(part) for part in (flash[address : address + size], content, done)
        )
        flash[address : address + size] = (old & ~changed | new & changed).to_bytes(size)
    return bytes(flash)
