import json
import resource
import subprocess
import sys
import time
from contextlib import closing

import pytest

from montybox.config import read_memory
from montybox.device import pull as pulling
from montybox.device.pico import Pico as Link
from tests.rig.boxes import archived, fill_log, flashed_pico
from tests.rig.player import CLOSED, play_round, play_rounds

SEEN = "car, pick, opened, choice"


@pytest.fixture
def pull(run):
    return lambda pico, *more: json.loads(run("pull", "--device", pico.port, "--json", *more).stdout)


def start_pull(pico, **options):
    command = [sys.executable, "-m", "montybox", "pull", "--device", pico.port, "--json"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def test_the_archive_matches_what_the_servos_showed_and_takes_each_round_once(pico, pull, db):
    seen = play_rounds(pico, 4)
    assert pull(pico, "--label", " Year 9 ") == {"new": 4, "total": 4, "damaged": 0, "unlogged": 0}
    assert pull(pico)["new"] == 0
    seen += play_rounds(pico.wait_until_ready(), 2)
    label = "10b'); DROP TABLE rounds; -- Größe"
    assert pull(pico, "--label", label)["new"] == 2
    assert archived(db, SEEN) == seen
    assert archived(db, "label") == ["Year 9"] * 4 + [label] * 2


def test_only_segments_that_have_grown_are_read(unplugged, pull, monkeypatch):
    fill_log(unplugged, rounds=1200)
    pull(unplugged.plug_in())
    play_round(unplugged.wait_until_ready())
    read, paths = Link.read, []
    monkeypatch.setattr(Link, "read", lambda link, path: paths.append(path) or read(link, path))
    assert pull(unplugged)["new"] == 1
    assert len([path for path in paths if path.startswith("log/")]) == 1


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
        lambda files: outputs.extend(pico.circuit.levels + pico.circuit.pulse_us) or confirm(files),
    )
    assert pull(pico)["total"] == 0
    assert set(outputs) == {0}
    assert pico.wait_until_ready().doors() == CLOSED
    play_round(pico)
    assert pull(pico)["total"] == 1


def test_a_box_stopped_for_20_s_does_not_reboot(pico):
    with closing(Link(pico.port)) as link:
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
    with closing(Link(pico.port)) as link:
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
    assert "essay.docx" in run("pull", "--device", pico.port, "--db", essay, exit_code=1).stderr
    assert (essay.read_bytes(), pico.console) == (b"PK" * 500, b"")


def test_a_box_whose_firmware_is_broken_is_pulled_with_a_warning(pico, run, monkeypatch):
    monkeypatch.setenv("MONTYBOX_TIMEOUT", "3")
    play_round(pico)
    pico.unplug()
    pico.image.replace("montybox_fw/app.py", b"def broken(")
    result = run("pull", "--device", pico.plug_in().port)
    assert "Pulled 1 new round" in result.stdout
    assert "did not start again" in result.stderr
