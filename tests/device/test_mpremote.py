"""The commands of docs/mpremote.md, as they are written, with the real mpremote."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from dev.firmware_lists import LISTS
from montybox_fw.drivers.shelf import HEADROOM_BYTES, RESERVED_BYTES
from tests.rig.boxes import fill_segment, fill_to_the_brim, fill_with_packed, flashed_pico
from tests.rig.image import BLOCK_BYTES, PICO_W_BLOCKS
from tests.rig.paths import ROOT
from tests.rig.player import as_seen, play_round, play_rounds

INSTALL, FETCH, FREE = re.findall(r"```sh\n(.*)\n```", (ROOT / "docs" / "mpremote.md").read_text("utf-8"))
NEEDED_BLOCKS = int(re.search(r"NEEDED_BLOCKS = (\d+)", (ROOT / "firmware" / "make_way.py").read_text())[1])


@pytest.fixture
def follow(tmp_path):
    shutil.copytree(ROOT / "firmware", tmp_path / "firmware")

    def follow(pico, line, exit_code=0):
        assert re.fullmatch(r"mpremote [\w ./:+-]+", line), "every shell must leave it as it is"
        command = [sys.executable, "-m", "mpremote", "connect", pico.port, *line.split()[1:]]
        done = subprocess.run(command, cwd=tmp_path, timeout=120, capture_output=True, text=True)
        assert done.returncode == exit_code, done.stdout + done.stderr
        if not exit_code:
            pico.wait_until(lambda: pico.running)
            pico.wait_until_ready()
        return done.stdout + done.stderr

    return follow


@pytest.mark.parametrize("path", LISTS, ids=lambda path: path.name)
def test_the_lists_of_files_are_in_step_with_the_firmware(path):
    assert path.read_text("ascii") == LISTS[path](), "Run `make firmware-lists`."


def test_the_game_is_installed_on_a_new_pico_and_its_first_round_is_fetched(
    blank_pico, follow, run, tmp_path
):
    follow(blank_pico.plug_in(), INSTALL)
    assert "No such file or directory" in follow(blank_pico, FETCH, exit_code=1)
    assert "nothing to free" in follow(blank_pico, FREE)
    play_round(blank_pico)
    follow(blank_pico, FETCH)
    assert '"rounds": 1,' in run("report", tmp_path / "log", "--json").stdout


def test_the_last_releases_line_still_installs_it(blank_pico, follow, tmp_path):
    for cache in list(tmp_path.rglob("__pycache__")):  # as that release's manual asked
        shutil.rmtree(cache)
    follow(
        blank_pico.plug_in(), "mpremote cp -r firmware/montybox_fw : + cp firmware/main.py :main.py + reset"
    )
    assert [play_round(blank_pico)] == as_seen(blank_pico.image.rounds())


def test_source_takes_over_from_a_pack(unplugged, follow, run):
    unplugged.image.replace("montybox_fw/modules.pack", b"It would not run.")
    follow(unplugged.plug_in(), INSTALL)
    play_round(unplugged)
    assert "up to date" in run("doctor", "--device", unplugged.port).stdout
    assert not {"modules.pack", "__init__.mpy", "stamp.txt"} & set(unplugged.image.sizes("montybox_fw"))


def test_an_install_is_refused_unless_it_leaves_the_log_room(tmp_path, follow):
    with flashed_pico(tmp_path / "w", PICO_W_BLOCKS) as pico:
        fill_with_packed(pico, 92)
        before = pico.image.everything()
        assert "too little room" in follow(pico.plug_in(), INSTALL, exit_code=1)
        assert pico.image.everything() == before

        while pico.image.free_bytes() < (NEEDED_BLOCKS - 16) * BLOCK_BYTES:
            pico.unplug()
            pico.image.remove(f"log/packed/{min(pico.image.sizes('log/packed'))}")
        for _ in range(2):
            follow(pico.power_cycle(), INSTALL)
        assert 0 < pico.image.free_bytes() - RESERVED_BYTES < HEADROOM_BYTES
        assert fill_to_the_brim(pico) > 300


def test_only_finished_files_with_an_exact_copy_are_freed(unplugged, follow, run, tmp_path):
    logged = fill_segment(unplugged, lacking=1)
    pico = unplugged.plug_in()
    follow(pico, FETCH)
    play_rounds(pico, 3)  # These finish the file that was copied, and begin another.
    (finished,) = (f"log/old/{name}" for name in pico.image.sizes("log/old"))
    assert f"Kept /{finished}" in follow(pico, FREE)

    follow(pico, FETCH)
    exact = (tmp_path / finished).read_bytes()
    for changed in (exact[:300], exact.replace(b"switch", b"swatch", 1), exact + b"\n"):
        (tmp_path / finished).write_bytes(changed)
        assert f"Kept /{finished}" in follow(pico, FREE)
    assert len(pico.image.rounds()) == logged + 3

    (tmp_path / finished).write_bytes(exact)
    assert f"Freed /{finished}" in follow(pico, FREE)
    assert not pico.image.sizes("log/old")
    play_round(pico)
    follow(pico, FETCH)
    groups = json.loads(run("report", tmp_path / "log", "--json").stdout)["groups"]
    assert sum(group["rounds"] for group in groups) == logged + 4
