"""Emulated Picos in the states that tests start from."""

import sqlite3
import tempfile
import zipfile
from contextlib import closing
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from click.testing import CliRunner

from montybox.cli import montybox
from montybox.device.changes import apply_changes, parse_changes
from montybox.device.pico import Pico
from montybox_fw.drivers.shelf import BLOCK_BYTES, RESERVED_BYTES, SEGMENT_ROUNDS
from montybox_fw.formats import record
from tests.rig.image import PICO_BLOCKS
from tests.rig.paths import FIXTURES
from tests.rig.pico import EmulatedPico

LOG_ID, PACKED_LOG = "L0000abcd", "L00000bad"
OLD_SEGMENT_BYTES = 32_704  # Before 2.0.0, a segment ended at this size.
BYTECODE_VERSION = 6
RELEASES = ("0b59f5f", "b5a7002")  # those before 2.0.0. The fixtures have their firmware.
_FILL = """
from montybox_fw.board import Board
from montybox_fw.formats.record import Round
from montybox_fw.drivers.store import Store
store, played = Store(Board()), Round("ignorant", 1)
played.pick, played.opened, played.choice = 2, 3, "switch"
played.tenths, played.uptime, played.utc = 45, 345678, 1790000000
def fill(rounds):
    return all(store.log.append(played) for _ in range(rounds))
"""
# Blocks of room for the log, in a flash that is soon full.
SMALL_ROOM, NO_ROOM_FOR_A_SEGMENT = 26, 10


def command(*arguments, exit_codes=(0,)):
    """Run `montybox` in this process, where there is no `run` fixture."""
    result = CliRunner().invoke(montybox, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code in exit_codes, result.output
    return result.stdout


def flashed_pico(folder, blocks=PICO_BLOCKS, **options):
    pico = EmulatedPico(folder, blocks, **options)
    pico.image.path.write_bytes(_flashed_image(blocks))
    return pico


def small_pico(folder, room=SMALL_ROOM, **options):
    """Its flash grows with the firmware, so that the log always has the same room."""
    return flashed_pico(folder, _blocks_beside_the_log() + room, **options)


def install_first_release(pico):
    return install_release(pico, "0b59f5f")


def install_release(pico, commit):
    """Put a release's firmware on a Pico that is off, in place of any other."""
    if pico.image.sizes("montybox_fw"):
        pico.image.remove("montybox_fw")
    with zipfile.ZipFile(FIXTURES / f"firmware-{commit}.zip") as release:
        for name in release.namelist():
            if name.endswith(".py"):
                pico.image.replace(name, release.read(name))
    return pico


def wrong_clock(utc):
    """Within this, the computer's clock stands at `utc`."""
    return mock.patch("montybox.computer.clock.time", SimpleNamespace(time=lambda: utc))


def configure(pico, *changes):
    """Change the settings of a Pico that is off."""
    apply_changes(pico.image, parse_changes(changes))


def fill_log(pico, rounds=10**6, segments=10**6, log=LOG_ID):
    """Give a Pico that is off a long past, in long lines, and in segments as older firmware cut them."""
    header = record.header("B" + pico.circuit.serial_number, log)
    texts, first = {}, None
    for seq in range(1, rounds + 1):
        line = record.encode(long_round(seq)) + "\n"
        if not first or len(texts[first]) + len(line) > OLD_SEGMENT_BYTES:
            if len(texts) == segments:
                seq -= 1
                break
            first, texts[seq] = seq, header
        texts[first] += line
    for first, text in texts.items():
        folder = record.FOLDER if first == max(texts) else record.SHELF
        pico.image.replace(f"{folder}/{record.segment_name(log, first)}", text.encode())
    return seq


def fill_segment(pico, lacking):
    """Give a Pico that is off one segment, which so many more rounds will finish."""
    rounds = SEGMENT_ROUNDS - lacking
    lines = "".join(record.encode(long_round(seq)) + "\n" for seq in range(1, rounds + 1))
    header = record.header("B" + pico.circuit.serial_number, LOG_ID)
    pico.image.replace(f"{record.FOLDER}/{record.segment_name(LOG_ID, 1)}", (header + lines).encode())
    return rounds


def fill_with_packed(pico, segments, size=3600):
    """Stand-ins, which take the room and hold no round."""
    with pico.image.mounted() as littlefs:
        littlefs.makedirs(record.PACKED)
        for index in range(segments):
            name = record.segment_name(PACKED_LOG, 1 + index * SEGMENT_ROUNDS, record.PACKED_SUFFIX)
            with littlefs.open(f"{record.PACKED}/{name}", "wb") as file:
                file.write(bytes(size))


def fill_to_the_brim(pico):
    """With no idle moment, so nothing is packed."""
    with closing(Pico(pico.port)) as link:
        link.stop()
        link.run(_FILL)
        while link.ask("fill(200)"):
            pass
        rounds = link.ask("store.log.next_seq") - 1
    pico.power_cycle()
    return rounds


def let_it_pack(pico):
    """Leave a box alone for long enough to pack a few segments."""
    pico.run(20_000)
    return pico


def restart_game(pico, meanwhile=lambda link: None):
    """With the power on all the time, as mpremote or Thonny would."""
    with closing(Pico(pico.port)) as link:
        link.stop()
        meanwhile(link)
        link.start()
    pico.wait_until(lambda: pico.running)
    return pico.wait_until_ready()


def let_hours_pass(pico, hours, run=EmulatedPico.run):
    pico.state["shortest_sleep_ms"] = 60_000
    run(pico, int(hours * 3_600_000))
    pico.state["shortest_sleep_ms"] = 1
    return pico


def long_round(seq):
    played = record.Round("ignorant", 1)
    played.pick, played.opened, played.choice = 2, 3, "switch"
    played.seq, played.tenths, played.boot, played.uptime, played.utc = seq, 45, 12, 345_678, 1_790_000_000
    return played


def stored(db, query):
    with closing(sqlite3.connect(db)) as connection:
        return connection.execute(query).fetchall()


def archived(db, columns="seq"):
    rows = stored(db, f"SELECT {columns} FROM rounds ORDER BY box, log, seq")
    return rows if "," in columns else [row[0] for row in rows]


@cache
def _blocks_beside_the_log():
    with tempfile.TemporaryDirectory() as folder, flashed_pico(Path(folder)) as pico:
        return PICO_BLOCKS - (pico.image.free_bytes() - RESERVED_BYTES) // BLOCK_BYTES


@cache
def _flashed_image(blocks):
    with tempfile.TemporaryDirectory() as folder, EmulatedPico(Path(folder), blocks) as pico:
        command("flash", "--device", pico.plug_in().port)
        pico.unplug()
        with pico.image.mounted() as littlefs:
            littlefs.remove("memory.txt")  # It vouches for the clock of the Pico that was flashed.
        return pico.image.path.read_bytes()
