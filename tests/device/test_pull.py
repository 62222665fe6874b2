import json
import resource
import signal
import subprocess
import sys
import time
from contextlib import closing

import pytest
import serial

from montybox.device import pull as pulling
from montybox.device.pico import Pico
from montybox.device.pico_files import PicoFiles
from montybox.device.settings import read_memory, read_settings
from montybox.virtual.circuit import CLOCK_AFTER_RESET
from tests.rig.boxes import archived, configure, fill_log, flashed_pico
from tests.rig.player import CLOSED, play_round, play_rounds

SEEN = "car, pick, opened, choice"


def start_pull(pico, **options):
    command = [sys.executable, "-m", "montybox", "pull", "--device", pico.port, "--json"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def test_the_archive_matches_what_the_servos_showed_and_takes_each_round_once(pico, pull, run, db):
    seen = play_rounds(pico, 4)
    assert pull(pico, "--label", " Year 9 ") == {
        "new": 4,
        "total": 4,
        "damaged": 0,
        "unlogged": 0,
        "missing": 0,
    }
    assert "montybox relabel" in run("pull", "--device", pico.port, "--label", "late").stdout
    seen += play_rounds(pico.wait_until_ready(), 2)
    label = "10b'); DROP TABLE rounds; -- Größe"
    assert pull(pico, "--label", label)["new"] == 2
    assert archived(db, SEEN) == seen
    assert archived(db, "label") == ["Year 9"] * 4 + [label] * 2


def test_only_segments_that_have_grown_are_read(unplugged, pull, monkeypatch):
    fill_log(unplugged, rounds=1200)
    pull(unplugged.plug_in())
    play_round(unplugged.wait_until_ready())
    read, paths = PicoFiles.read, []
    monkeypatch.setattr(PicoFiles, "read", lambda files, path: paths.append(path) or read(files, path))
    assert pull(unplugged)["new"] == 1
    assert len([path for path in paths if path.endswith(".csv")]) == 1


def test_two_boxes_share_an_archive(pico, pull, db, tmp_path):
    with flashed_pico(tmp_path / "other", serial_number="0123456789abcdef") as other:
        for box in (pico, other.plug_in().wait_until_ready()):
            play_round(box)
            pull(box)
    assert archived(db, "box, seq") == [("B0123456789abcdef", 1), ("Be66038b7134f2a2c", 1)]


def test_a_board_that_formatted_itself_is_not_mistaken_for_its_past(pico, pull, run, db):
    play_round(pico)
    pull(pico)
    pico.unplug()
    pico.image.path.write_bytes(bytes(pico.image.path.stat().st_size))
    assert "has no Montybox on it" in run("pull", "--device", pico.plug_in().port, exit_code=1).stderr
    run("flash", "--device", pico.port)
    play_round(pico.wait_until_ready())
    assert pull(pico)["new"] == 1
    assert archived(db) == [1, 1]


def test_a_pull_in_mid_move_quiets_the_box_and_logs_no_false_round(pico, pull, monkeypatch):
    pico.press(2)
    pico.run(600)
    assert "moving" in pico.doors()
    outputs, confirm = [], pulling.confirm
    monkeypatch.setattr(
        pulling,
        "confirm",
        lambda box: outputs.extend(pico.circuit.levels + pico.circuit.pulse_us) or confirm(box),
    )
    assert pull(pico)["total"] == 0
    assert set(outputs) == {0}
    assert pico.wait_until_ready().doors() == CLOSED
    play_round(pico)
    assert pull(pico)["total"] == 1


def test_a_box_stopped_for_20_s_does_not_reboot(pico):
    with closing(Pico(pico.port)) as link:
        link.stop()
        started = pico.circuit.ms
        pico.send(run_ms=30_000)
        link.run("import time\nwitness = 1\nfor _ in range(2200): time.sleep_ms(10)")
        assert link.ask("(witness, time.ticks_ms())") > (1, started + 20_000)


@pytest.mark.parametrize("zone", ["Pacific/Auckland", "America/Los_Angeles"])
def test_dates_are_utc_and_none_is_invented(pico, db, monkeypatch, zone):
    monkeypatch.setenv("TZ", zone)
    play_round(pico)
    play_round(pico.power_cycle())
    pico.state["shortest_sleep_ms"] = 1000
    pico.run(3_600_000)
    pico.state["shortest_sleep_ms"] = 1
    assert start_pull(pico).communicate()[0]
    pulled_at = time.time()
    play_round(pico.wait_until_ready())
    play_round(pico.power_cycle())
    assert start_pull(pico.power_cycle()).communicate()[0]
    earlier_boot, an_hour_ago, after_the_pull, after_a_power_cut = archived(db, "utc")
    assert earlier_boot == after_a_power_cut == 0
    assert an_hour_ago == pytest.approx(pulled_at - 3605, abs=15)
    assert after_the_pull == pytest.approx(pulled_at, abs=15)


def test_a_change_of_settings_does_not_cost_earlier_rounds_their_dates(pico, pull, run, db):
    play_round(pico)
    run("config", "--device", pico.port, "host=lazy")
    pull(pico.power_cycle())
    assert archived(db, "utc") == [pytest.approx(time.time(), abs=40)]


def test_a_clock_that_another_tool_set_to_local_time_is_not_trusted(pico, pull, db):
    pull(pico)
    with closing(Pico(pico.port)) as link:
        link.stop()
        link.run("import machine; machine.RTC().datetime((2030, 1, 1, 0, 12, 0, 0, 0))")
        link.start()
    pico.wait_until(lambda: pico.running)
    play_round(pico.wait_until_ready())
    pull(pico.power_cycle())
    assert archived(db, "utc") == [0]


def test_two_pulls_at_once_store_each_round_once(unplugged, db):
    fill_log(unplugged, rounds=900)
    unplugged.plug_in()
    pulls = [start_pull(unplugged) for _ in range(2)]
    assert sorted(json.loads(pull.communicate()[0])["new"] for pull in pulls) == [0, 900]
    assert archived(db) == list(range(1, 901))


def test_a_full_disk_on_the_pc_loses_nothing(unplugged, pull, db):
    pull(unplugged.plug_in())
    unplugged.unplug()
    fill_log(unplugged, rounds=1200)
    limit = db.stat().st_size + 8192
    process = start_pull(
        unplugged.plug_in(), preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
    )
    message = process.communicate()[1]
    assert (process.returncode, message.count("\n")) == (1, 1)
    assert "Cannot use the archive" in message
    assert (archived(db), read_memory(unplugged.image).pulled) == ([], ("", 0))
    play_round(unplugged.wait_until_ready())
    assert pull(unplugged)["new"] == 1201


def test_ctrl_c_during_a_pull_leaves_the_game_running(pico, run, monkeypatch):
    play_round(pico)

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(pulling, "collect", interrupt)
    run("pull", "--device", pico.port, exit_code=1)
    play_round(pico.wait_until_ready())


def test_a_file_that_is_no_archive_is_refused_before_the_box_is_stopped(pico, run, tmp_path):
    essay = tmp_path / "essay.docx"
    essay.write_bytes(b"PK" * 500)
    message = run("pull", "--device", pico.port, "--db", essay, exit_code=1).stderr
    assert "essay.docx" in message
    assert "move it aside" in message
    assert (essay.read_bytes(), pico.console) == (b"PK" * 500, b"")


def test_a_box_whose_firmware_is_broken_is_pulled_with_a_warning(pico, run, monkeypatch):
    monkeypatch.setenv("MONTYBOX_TIMEOUT", "3")
    play_round(pico)
    pico.unplug()
    pico.image.replace("montybox_fw/__init__.py", b"def broken(")
    result = run("pull", "--device", pico.plug_in().port)
    assert "Pulled 1 new round" in result.stdout
    assert "did not start again" in result.stderr


@pytest.mark.parametrize(
    "path", ["log", "log/old", "log/old/L0000abcd-0000001.csv", "memory.txt", "settings.json"]
)
def test_a_passing_error_of_the_port_is_never_taken_for_a_missing_file(unplugged, run, db, monkeypatch, path):
    fill_log(unplugged, rounds=600)
    configure(unplugged, "door1_car=2250", "sound=off")
    play_round(unplugged.plug_in().wait_until_ready())
    write, faults = serial.Serial.write, [serial.SerialTimeoutException("Write timeout")]

    def fail_once(port, sent):
        if faults and f"stat({path!r})".encode() in sent:
            raise faults.pop()
        return write(port, sent)

    monkeypatch.setattr(serial.Serial, "write", fail_once)
    assert "stopped answering" in run("pull", "--device", unplugged.port, exit_code=1).stderr
    assert read_memory(unplugged.image).pulled == ("", 0)
    assert read_memory(unplugged.image).score("classic").switches == 1
    assert not read_settings(unplugged.image).is_on("sound")
    run("pull", "--device", unplugged.power_cycle().port)
    assert archived(db) == list(range(1, 602))


def test_a_box_restored_from_a_backup_loses_no_new_round(pico, pull, run, db):
    play_round(pico)
    backup = pico.image.path.read_bytes()
    for pick, rounds in ((1, 1), (2, 2), (3, 3)):
        pico.unplug()
        pico.image.path.write_bytes(backup)
        pico.plug_in().wait_until_ready()
        for _ in range(rounds):
            play_round(pico, pick)
        assert pull(pico)["new"] == rounds + (pick == 1)
    play_round(pico.wait_until_ready())
    assert pull(pico)["new"] == 1
    assert json.loads(run("report", "--json").stdout)["groups"][0]["rounds"] == 8


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM])
def test_closing_the_terminal_in_mid_pull_leaves_the_game_running(unplugged, number):
    fill_log(unplugged, rounds=5000)
    process = start_pull(unplugged.plug_in(), preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
    while b"ignorant" not in unplugged.console and process.poll() is None:
        time.sleep(0.005)
    process.send_signal(number)
    assert (process.communicate()[0], process.returncode) == ("", 1)
    play_round(unplugged.wait_until_ready())


def test_the_clock_after_a_reset_is_not_trusted_even_if_it_fits_the_mark(unplugged):
    remembered = read_memory(unplugged.image)
    remembered.mark_clock(CLOCK_AFTER_RESET + 200 * 2**27, 0)
    assert remembered.clock_mark == CLOCK_AFTER_RESET * 1000 % 2**30
    unplugged.image.replace("memory.txt", remembered.text())
    play_round(unplugged.plug_in().wait_until_ready())
    assert unplugged.image.rounds()[0].utc == 0


def test_a_label_with_bytes_that_are_no_text_is_cleaned_as_relabel_does(pico, pull, db):
    play_round(pico)
    pull(pico, "--label", "7\udcffB")
    assert archived(db, "label") == ["7?B"]
