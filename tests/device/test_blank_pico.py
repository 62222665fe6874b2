"""From BOOTSEL mode to a running game. The drive is a folder, and micropython.org a server on loopback."""

import errno
import socket
from collections import deque
from contextlib import closing
from itertools import islice

import pytest
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from montybox.device import bootsel, mirror, ports
from montybox.device.download import download
from montybox.device.micropython import BOARDS, RELEASE
from montybox.errors import MontyboxError
from montybox.languages import named, speaking
from tests.rig.bootsel import RP2040, RP2350, bootsel_drive, make_uf2, serving
from tests.rig.player import play_round
from tests.rig.terminal import Terminal

FILES = {
    board.key: make_uf2(board.name.replace(" 2", "2"), RP2350 if "2" in board.key else RP2040)
    for board in BOARDS
}


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    (tmp_path / "site").mkdir()
    for board in BOARDS:
        (tmp_path / "site" / f"{board.build}-{RELEASE}.uf2").write_bytes(FILES[board.key])
    with serving(tmp_path / "site") as address:
        monkeypatch.setenv("MONTYBOX_MICROPYTHON_URL", address)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield tmp_path / "site"


@pytest.fixture
def drive(tmp_path, blank_pico, monkeypatch):
    monkeypatch.setattr(bootsel, "MOUNT_FOLDERS", (str(tmp_path / "media"),))
    with bootsel_drive(tmp_path / "media" / "RPI-RP2", blank_pico.plug_in) as folder:
        yield folder


def installed(drive):
    return [file.read_bytes() for file in drive.glob("*.uf2")]


def test_it_finds_the_drive_downloads_and_flashes_the_new_pico_and_no_other(
    drive, blank_pico, pico, run, monkeypatch
):
    def comports():
        attached = [
            ListPortInfo(each.port, skip_link_detection=True) for each in (pico, blank_pico) if each.is_on
        ]
        for port in attached:
            port.vid, port.pid = ports.MICROPYTHON_PICO
        return attached

    monkeypatch.setattr(list_ports, "comports", comports)
    assert "Be66038b7135a7b31 is flashed" in run("flash", "--board", "pico-w").stdout
    assert (installed(drive), pico.console) == ([FILES["pico-w"]], b"")
    play_round(blank_pico.wait_until_ready())


@pytest.mark.parametrize("answer", ["y", "n"])
def test_in_a_terminal_it_asks_which_board_and_whether_to_download(drive, blank_pico, answer):
    with Terminal("flash", "--drive", drive, "--device", blank_pico.port) as terminal:
        terminal.answer("Which board is it? (pico, pico-w)", "pico")
        terminal.answer("Download MicroPython 1.26.1 for the Pico,", answer)
        terminal.expect("the game is running" if answer == "y" else "Nothing was changed")
        assert terminal.exit_code() == (answer == "n")
    assert installed(drive) == [FILES["pico"]] * (answer == "y")


def test_with_nobody_to_ask_it_does_not_guess_the_board(drive, run):
    assert "--board pico or --board pico-w" in run("flash", exit_code=2).stderr
    assert installed(drive) == []


def test_a_file_is_installed_on_a_pico_2_with_no_download(blank_pico, run, tmp_path, site):
    file = (site / f"RPI_PICO2_W-{RELEASE}.uf2").rename(tmp_path / "mine.uf2")
    with bootsel_drive(tmp_path / "E", blank_pico.plug_in, "RP2350") as drive:
        result = run("flash", "--micropython", file, "--drive", drive, "--device", blank_pico.port)
    assert "is for a Pico 2 W" in result.stderr
    assert installed(drive) == [FILES["pico2-w"][512:]], "the first block would erase the end of the flash"


def test_a_drive_that_may_not_be_written_to_is_blamed_on_the_computer(drive, run, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(bootsel, "open", refuse, raising=False)
    assert "Schools often block USB drives" in run("flash", "--board", "pico", exit_code=1).stderr


def test_the_page_offers_the_game_to_a_pico_that_has_only_micropython(blank_pico, monkeypatch):
    monkeypatch.setattr(mirror, "SILENCE_S", 1)
    blank_pico.plug_in().wait_until(lambda: not blank_pico.running)
    with closing(mirror.follow_box(blank_pico.port, deque())) as news:
        assert list(islice(filter(None, news), 3)) == [mirror.NO_GAME] * 3
    assert blank_pico.image.everything() == {}


@pytest.mark.parametrize(
    ("content", "words", "exit_code"),
    [
        (b"", "not a UF2", 1),
        (b"<html>Sign in to the school's network</html>" * 99, "not a UF2", 1),
        (FILES["pico"][:-512], "cut short", 1),
        (FILES["pico"][:-100], "cut short", 1),
        (FILES["pico"][:512] + bytes(512) + FILES["pico"][1024:], "damaged", 1),
        (make_uf2(family=0xADA52840), "no Pico has", 1),
        (make_uf2(program="flash_nuke"), "not MicroPython", 1),
        (make_uf2(program="MicroPython v1.22.2"), "1.24 or later", 1),
        (FILES["pico2"], "for the RP2350 chip", 2),
        (FILES["pico-w"], "for a Pico W, not a Pico", 2),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_refused_and_nothing_is_copied(drive, run, tmp_path, content, words, exit_code):
    (tmp_path / "x.uf2").write_bytes(content)
    assert (
        words
        in run("flash", "--micropython", tmp_path / "x.uf2", "--board", "pico", exit_code=exit_code).stderr
    )
    assert installed(drive) == []


@pytest.mark.parametrize("trouble", ["no network", "no answer", "no file", "half a file"])
def test_a_failed_download_says_what_to_download(drive, run, site, monkeypatch, trouble):
    file = site / f"RPI_PICO-{RELEASE}.uf2"
    file.unlink() if trouble == "no file" else file.write_bytes(FILES["pico"][:20_480])
    monkeypatch.setenv("MONTYBOX_TIMEOUT", "0.2")
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if trouble == "no answer":
            port.listen()
        if trouble in ("no network", "no answer"):
            monkeypatch.setenv("MONTYBOX_MICROPYTHON_URL", f"http://127.0.0.1:{port.getsockname()[1]}")
        message = run("flash", "--board", "pico", exit_code=1).stderr
    assert f"/{file.name} and bring it here" in message
    assert f"--micropython {file.name}" in message
    assert installed(drive) == []


def test_the_cause_of_a_failed_download_is_translated_with_the_rest(site):
    (site / BOARDS[0].file_name).write_bytes(FILES["pico"][:20_480])
    with pytest.raises(MontyboxError, match=r"\(The download is cut short or damaged\)") as failure:
        download(BOARDS[0])
    with speaking(named("de")):
        assert "beschädigt)" in str(failure.value.notice.what)


def test_a_working_micropython_is_never_replaced(drive, pico, run, site):
    result = run("flash", "--device", pico.port, "--micropython", site / f"RPI_PICO-{RELEASE}.uf2")
    assert "MicroPython is kept" in result.stderr
    assert installed(drive) == []


def test_a_pico_that_never_comes_back_is_told_the_cure_for_an_endless_boot_py(run, tmp_path, monkeypatch):
    monkeypatch.setenv("MONTYBOX_TIMEOUT", "0.2")
    with bootsel_drive(tmp_path / "E") as drive:
        message = run(
            "flash", "--drive", drive, "--board", "pico", "--device", tmp_path / "x", exit_code=1
        ).stderr
    assert all(words in message for words in ("boot.py", "flash_nuke.uf2", "erases every file"))
